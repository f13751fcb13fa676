"""Text measured in terminal cells, in any script."""

import re
import unicodedata
from functools import lru_cache

import wcwidth

from kinapa.protocol.text import printable

# Latin letters, common punctuation, lines, blocks and our own signs, which take one cell.
_CERTAIN = re.compile(r"[ -~\xa0-\xac\xae-\u024f\u2010-\u2027\u2500-\u25fc←↑→↓♛✓♥♠★♣♦✿♪]*")
_STAND_INS = {
    "+": "╭╮╰╯╔╗╚╝✓",
    "-": "─",
    "|": "│║",
    "=": "═━",
    "#": "┏┓┗┛┃█▋▊▉",
    ":": "▒",
    ".": "░·…",
    '"': "▀“”«»",
    "o": "▄œ°○",
    "^": "▲↑",
    "v": "▼↓",
    ">": "►→",
    "<": "◄←",
    "*": "♛★◆●",
    "x": "×",
    "'": "’",
    " ": "▏▎▍▌",
}
_ASCII = {ord(char): plain for plain, chars in _STAND_INS.items() for char in chars}


def is_certain(text: str) -> bool:
    """Whether terminals agree on its width."""
    return _CERTAIN.fullmatch(text) is not None


@lru_cache(maxsize=2048)
def split(text: str, ascii_only: bool = False) -> tuple[str, ...]:
    """One string for each cell. A wide grapheme is followed by an empty one."""
    text = printable(text).replace("\xa0", " ")
    if text.isascii() or (is_certain(text) and not ascii_only):
        return tuple(text)
    cells: list[str] = []
    for grapheme in wcwidth.iter_graphemes(text):
        wide = min(2, wcwidth.width(grapheme))
        if ascii_only:
            plain = unicodedata.normalize("NFD", grapheme.translate(_ASCII))[0]
            cells += (plain if plain.isascii() else "?") * wide
        else:
            cells += [grapheme, ""][:wide]
    return tuple(cells)


def width(text: str) -> int:
    return len(split(text))


def fit(text: str, room: int) -> str:
    if width(text) <= room:
        return text
    return wcwidth.clip(printable(text), 0, room - 1, fillchar="") + "…" if room > 0 else ""


@lru_cache(maxsize=2048)
def wrap(text: str, room: int) -> tuple[str, ...]:
    text = printable(text).strip(" ")
    if text and width(text) <= room:
        return (text,)
    # Only at spaces, so that an address or a flag stays whole.
    return tuple(wcwidth.wrap(text, max(2, room), line_break="ascii", break_on_hyphens=False))
