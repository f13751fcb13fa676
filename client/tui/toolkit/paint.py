"""Styles and sprites as a painted canvas holds them.

There, every cell's style ends with both colours: `bold fg:#rrggbb bg:#rrggbb`.
"""

from functools import lru_cache
from itertools import groupby, zip_longest
from typing import NamedTuple

from kinapa.client.tui.toolkit import palette
from kinapa.client.tui.toolkit.colours import blend, grey_of
from kinapa.client.tui.toolkit.theme import theme

INK, PAPER, ATTRIBUTES = slice(-18, -11), slice(-7, None), slice(-21)  # parts of a cell's style

_NAMES = {
    "ansicyan": "key",
    "ansimagenta": "title",
    "ansigreen": "good",
    "ansired": "bad",
    "ansiyellow": "gold",
    "ansiblue": "back",
    "ansibrightblue": "back",
    "ansiwhite": "paper",
    "ansiblack": "on_accent",
}
# Where a colour for a colour would not do.
_WHOLE_STYLES = {
    palette.BANNER: "fg:ink bg:raised",
    palette.CROWN: "fg:paper_ink bg:highlight",
    palette.ALERT: "bold fg:on_accent bg:bad",
    palette.ANIMAL: "fg:animal bg:paper",
    palette.SHELTER: "fg:shelter bg:paper",
    palette.OBJECT: "fg:paper_ink bg:paper",
    palette.CHAT: "fg:chat",
}


class Sprite(NamedTuple):
    runs: tuple[tuple[int, int, tuple[tuple[str, str], ...], tuple[str, ...]], ...]  # with papers
    halves: tuple[tuple[int, int, str, str], ...]  # one of the two colours is empty


@lru_cache(maxsize=4096)
def resolve(style: str, light: bool) -> tuple[str, str]:
    """A cell's style up to its background's colour, and that colour if the style has one."""
    for named, painted in _WHOLE_STYLES.items():
        if style.startswith(named):
            style = painted + style.removeprefix(named)
    colours, words = theme(light)._asdict(), style.split()
    given = {
        word[:2]: colours.get(_NAMES.get(word[3:], word[3:]), word[3:])
        for word in words
        if word[2:3] == ":"
    }
    ink, paper = given.get("fg", colours["ink"]), given.get("bg", "")
    if "dim" in words:
        ink = blend(ink, paper or colours["background"], 0.3) if "fg" in given else colours["muted"]
    if "reverse" in words:
        ink, paper = paper or colours["background"], ink
    kept = "".join(f"{word} " for word in ("bold", "italic", "underline") if word in words)
    return f"{kept}fg:{ink} bg:", paper


@lru_cache(maxsize=8192)
def pixels(top: str, bottom: str) -> tuple[str, str]:
    return " " if top == bottom else "▄", f"fg:{bottom} bg:{top}"


def pixels_of(char: str, style: str) -> tuple[str, str]:
    """The colours of a cell's upper and lower halves."""
    ink, paper = style[INK], style[PAPER]
    return ink if char in ("▀", "█") else paper, ink if char in ("▄", "█") else paper


@lru_cache(maxsize=1024)
def sprite(rows: tuple[str, ...], colours: tuple[tuple[str, str], ...]) -> Sprite:
    runs, halves, colour = [], [], dict(colours)
    for y, (upper, lower) in enumerate(zip_longest(rows[::2], rows[1::2], fillvalue="")):
        pairs = zip_longest(upper, lower, fillvalue=".")
        cells = [(x, colour.get(a, ""), colour.get(b, "")) for x, (a, b) in enumerate(pairs)]
        for opaque, group in groupby(cells, lambda cell: all(cell[1:])):
            run = list(group)
            if opaque:
                drawn = tuple(pixels(top, bottom) for _, top, bottom in run)
                runs.append((run[0][0], y, drawn, tuple(top for _, top, _ in run)))
            else:
                halves += [(x, y, top, bottom) for x, top, bottom in run if top or bottom]
    return Sprite(tuple(runs), tuple(halves))


@lru_cache(maxsize=4)
def dimmer(light: bool) -> "_Dimmed":
    return _Dimmed("#8c8a85" if light else "#07090c")


class _Dimmed(dict[tuple[str, str], tuple[str, str]]):
    """Each cell as it shows behind a dialog. A dictionary, since a frame asks for thousands."""

    _MOST = 20_000

    def __init__(self, shade: str) -> None:
        self._shade = shade

    def __missing__(self, cell: tuple[str, str]) -> tuple[str, str]:
        if len(self) > self._MOST:
            self.clear()
        greyer = (blend(colour, grey_of(colour), 0.5) for colour in (cell[1][INK], cell[1][PAPER]))
        ink, paper = (blend(colour, self._shade, 0.62) for colour in greyer)
        dimmed = self[cell] = cell[0], f"fg:{ink} bg:{paper}"
        return dimmed
