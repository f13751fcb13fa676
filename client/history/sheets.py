"""Rows are written as CSV or Markdown, escaped so that no name acts as a formula or a link."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence

from kinapa.protocol.text import printable

_MARKUP = re.compile(r"[\\|*_`<>\[\]&~$]")
# Chat programs find links, mentions and emoji even when escaped, so a word joiner breaks them up.
_LINKS = re.compile(r"[@#](?=\S)|\.(?=\w)|:(?=[^\s\d])")
# Chat programs differ in how markup is escaped, so plain lines have a look-alike for each sign.
_LOOK_ALIKES = str.maketrans("*`~|<>[]\\&$", "∗ˋ∼∣‹›⟦⟧⧵＆＄")
_LONE_UNDERSCORE = re.compile(r"(?<![^\W_])_|_(?![^\W_])")


def chat_text(text: str) -> str:
    """This gives a name as plain text that no chat takes for markup, a link or a mention."""
    plain = _LONE_UNDERSCORE.sub("＿", printable(text).translate(_LOOK_ALIKES))
    return _LINKS.sub("\\g<0>\u2060", plain)


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    sheet = io.StringIO()
    csv.writer(sheet, lineterminator="\n").writerows(map(_csv_cell, row) for row in rows)
    return sheet.getvalue()


def _csv_cell(cell: object) -> object:
    if isinstance(cell, bool):
        return str(cell).lower()
    if not isinstance(cell, str):
        return cell
    # A spreadsheet set to French starts a new cell at each semicolon.
    return ";".join("'" * _is_formula(part) + part for part in printable(cell).split(";"))


def _is_formula(text: str) -> bool:
    return unicodedata.normalize("NFKC", text).lstrip(' "').startswith(tuple("=+-@\u2212"))


def as_markdown(rows: Iterable[Sequence[str]], left: int) -> str:
    """The rows become a table headed by the first. The first `left` columns align left."""
    headings, *cells = ([markdown_text(cell) for cell in row] for row in rows)
    rule = ["---" if place < left else "---:" for place in range(len(headings))]
    return "".join(f"| {' | '.join(row)} |\n" for row in (headings, rule, *cells))


def markdown_text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", _LINKS.sub("\\g<0>\u2060", printable(text)))
