"""JSON is read as people edit it: in any usual encoding, with comments and last commas."""

import json
import re
from typing import Any

from kinapa.engine.refusal import Refusal

TEXT_CHARS = 4000  # in any field, known or not
DIGITS = 40
# Each value takes many times its own size in memory. The largest export has fewer than these.
MOST_CONTAINERS, MOST_COMMAS = 4_000_000, 12_000_000

_STRING = r'"(?:\\.|[^"\\])*+"?'
_COMMENT = re.compile(rf"{_STRING}|(?://|#|```)[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_LAST_COMMA = re.compile(rf"{_STRING}|,(?=\s*+[]}}])", re.DOTALL)


def read_json(data: bytes, limit: int) -> Any:
    """This returns the value in `data`, with every key in lower case."""
    if len(data) > limit:
        raise Refusal("too_large", kib=limit // 1024)
    # A DOS editor may end a file with Ctrl-Z, and a web page pads with no-break spaces.
    text = _decode(data).lstrip("\ufeff").rstrip("\x1a\0 \t\r\n\xa0")
    if not text:
        raise Refusal("empty")
    if text.count("{") + text.count("[") > MOST_CONTAINERS or text.count(",") > MOST_COMMAS:
        raise Refusal("too_many_values")
    try:
        # JSON can escape half of a character, which nothing can print or send. It becomes "?".
        whole = json.dumps(_parse(text), ensure_ascii=False).encode(errors="replace")
        return json.loads(whole)
    except MemoryError:
        raise Refusal("too_many_values") from None
    except json.JSONDecodeError as error:
        raise Refusal("not_json", line=error.lineno, column=error.colno) from None
    except (RecursionError, ValueError):  # There are thousands of brackets, or of digits.
        raise Refusal("absurd_json") from None


def _parse(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_lower_keys, parse_int=_integer)
    except json.JSONDecodeError:
        for pattern in (_COMMENT, _LAST_COMMA):
            text = pattern.sub(_blank, text)
        return json.loads(text, object_pairs_hook=_lower_keys, parse_int=_integer)


def _integer(digits: str) -> int:
    if len(digits) > DIGITS:
        raise Refusal("absurd_json")
    return int(digits)


def _blank(found: re.Match[str]) -> str:
    """A comment or comma becomes spaces, so errors keep their line and column. A string stays."""
    return found[0] if found[0][0] == '"' else re.sub(".", " ", found[0])


def _decode(data: bytes) -> str:
    for encoding in (json.detect_encoding(data), "cp1252"):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise Refusal("not_text")


def _lower_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        name = key.strip().lower()
        if isinstance(value, str) and len(value) > TEXT_CHARS:
            raise Refusal("field_too_long", field=key[:40], most=TEXT_CHARS)
        if name in fields and fields[name] != value:
            raise Refusal("field_twice", field=key[:40])
        fields[name] = value
    return fields
