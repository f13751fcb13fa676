"""Text measured in terminal cells, in any script."""

import unicodedata
from functools import lru_cache

from prompt_toolkit.utils import get_cwidth

from kinapa.protocol.text import printable

# Terminals disagree on how wide these make their neighbours, so they are not drawn.
_UNSTEADY = dict.fromkeys([0x200C, 0x200D, 0xFE0E, 0xFE0F, *range(0x1F3FB, 0x1F400)])
_STAND_INS = {
    "+": "╭╮╰╯╔╗╚╝✓",
    "-": "─",
    "|": "│║",
    "=": "═━",
    "#": "┏┓┗┛┃█▋▊▉",
    ":": "▒",
    ".": "░·…",
    '"': "▀“”«»",
    "o": "▄œ°",
    "^": "▲↑",
    "v": "▼↓",
    ">": "►→",
    "<": "◄←",
    "*": "♛★◆",
    "x": "×",
    "'": "’",
    " ": "▏▎▍▌",
}
_ASCII = {ord(char): plain for plain, chars in _STAND_INS.items() for char in chars}


@lru_cache(maxsize=2048)
def split(text: str, ascii_only: bool = False) -> tuple[str, ...]:
    """One string for each cell. A wide character is followed by an empty one."""
    text = printable(text).translate(_UNSTEADY).replace("\xa0", " ")
    cells: list[str] = []
    for char in text:
        wide = get_cwidth(char)
        if ascii_only and not char.isascii():
            plain = unicodedata.normalize("NFD", char.translate(_ASCII))[0]
            cells += (plain if plain.isascii() else "?") * wide
        elif wide:
            cells += [char, ""][:wide]
        elif cells:
            cells[-1 if cells[-1] else -2] += char
    return tuple(cells)


def width(text: str) -> int:
    return len(split(text))


def fit(text: str, room: int) -> str:
    cells = split(text)
    if len(cells) <= room:
        return text
    return _head(cells, room - 1) + "…" if room > 0 else ""


@lru_cache(maxsize=512)
def wrap(text: str, room: int) -> tuple[str, ...]:
    room = max(2, room)
    lines = [""]
    for word in text.split(" "):
        if lines[-1] and width(f"{lines[-1]} {word}") <= room:
            lines[-1] += f" {word}"
            continue
        if lines[-1]:
            lines.append("")
        while width(word) > room:
            lines[-1] = _head(split(word), room)
            word = "".join(split(word))[len(lines[-1]) :]
            lines.append("")
        lines[-1] = word
    return tuple(filter(None, lines))


def _head(cells: tuple[str, ...], room: int) -> str:
    """Never half of a wide character."""
    return "".join(cells[: room if cells[room] else room - 1])
