"""A stored JSON object carries a checksum, since SQLite does not notice a changed value.

The checksum is one more field, which release 1.0 ignores and did not write.
"""

import zlib

_FIELD = ',"crc":"'
_LENGTH = len(_FIELD) + len('01234567"}')


def with_checksum(text: str) -> str:
    return f'{text[:-1]}{_FIELD}{zlib.crc32(text[:-1].encode()):08x}"}}'


def checked_text(text: str) -> str:
    """This returns the text, or raises ValueError if it has changed since `with_checksum`."""
    if not isinstance(text, str):
        raise ValueError("not text")
    if text[-_LENGTH:].startswith(_FIELD) and text != with_checksum(text[:-_LENGTH] + "}"):
        raise ValueError("wrong checksum")
    return text
