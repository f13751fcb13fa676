"""A frame in the making: its cells, what a click on them means, and when it goes stale."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from kinapa.client.tui.toolkit import paint, text_width
from kinapa.client.tui.toolkit.theme import theme

Span = tuple[str, str]  # text and style

ROUND, DOUBLE = "╭╮╰╯─│", "╔╗╚╝═║"
FRAME = 1 / 25
BLANK: Span = (" ", "")


class Rect(NamedTuple):
    x: int
    y: int
    w: int
    h: int

    @property
    def right(self) -> int:
        return self.x + self.w

    @property
    def bottom(self) -> int:
        return self.y + self.h

    def inset(self, dx: int, dy: int) -> "Rect":
        return Rect(self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy)

    def centred(self, w: int, h: int) -> "Rect":
        w, h = min(w, self.w), min(h, self.h)
        return Rect(self.x + (self.w - w) // 2, self.y + (self.h - h) // 2, w, h)


class Canvas:
    """Whatever is drawn outside it is left out, and no text can become a control sequence.

    On a painted one, a style with no background keeps that of the cell beneath, the palette's
    styles take the theme's colours, and a colour may be a name from the theme, as in `bg:panel`.
    """

    def __init__(
        self,
        width: int,
        height: int,
        ascii_only: bool = False,
        painted: bool = False,
        light: bool = False,
        coloured: bool = True,
    ) -> None:
        self.area = Rect(0, 0, width, height)
        self.ascii_only, self.painted, self.light = ascii_only, painted and not ascii_only, light
        self.coloured = coloured
        self.theme = theme(light)
        paper = self.theme.background
        blank = paint.pixels(paper, paper) if self.painted else BLANK
        self.rows = [[blank] * width for _ in range(height)]
        self.stale_after: float | None = None
        self.short_names: Mapping[str, Sequence[str]] = {}  # as a description has them
        self._papers = [[paper] * width for _ in range(height)]  # quicker than reading styles
        self._clicks: list[tuple[Rect, Hashable]] = []

    @contextmanager
    def narrowed(self, width: int) -> Iterator[None]:
        """Meanwhile, whatever is drawn takes the canvas to be only this wide."""
        whole, self.area = self.area, self.area._replace(w=width)
        try:
            yield
        finally:
            self.area = whole

    def put(self, x: int, y: int, text: str, style: str = "", room: int | None = None) -> int:
        """Write on one line, and return the column that follows."""
        paper = ""
        if self.painted:
            style, paper = paint.resolve(style, self.light)
        drawn = _cells(text, style + paper, room, self.ascii_only)
        width, end = self.area.w, x + len(drawn)
        if not (drawn and 0 <= y < len(self.rows) and max(0, x) < width and end > 0):
            return end
        if not (whole := x >= 0 and end <= width):
            drawn, x = _clipped(drawn, max(0, -x), width - x), max(0, x)
        if paper:
            self._papers[y][x : x + len(drawn)] = [paper] * len(drawn)
        elif self.painted:
            papers = self._papers[y][x : x + len(drawn)]
            if whole and papers.count(papers[0]) == len(papers):
                drawn = _cells(text, style + papers[0], room, False)
            else:
                drawn = _on_papers(drawn, tuple(papers))
        self._set(x, y, drawn)
        return end

    def sprite(self, x: int, y: int, rows: tuple[str, ...], colours: Mapping[str, str]) -> None:
        """Two rows of pixels to a cell. A letter that has no colour, such as ".", is clear."""
        if not self.painted:
            self._outline(x, y, rows, colours)
            return
        width, height = self.area.w, self.area.h
        runs, halves = paint.sprite(rows, tuple(colours.items()))
        for dx, dy, cells, papers in runs:
            start, stop = max(0, -x - dx), max(0, width - x - dx)
            if 0 <= y + dy < height and (shown := cells[start:stop]):
                left = x + dx + start
                self._papers[y + dy][left : left + len(shown)] = papers[start:stop]
                self._set(left, y + dy, shown)
        for dx, dy, top, bottom in halves:
            if 0 <= x + dx < width and 0 <= y + dy < height:
                above, below = paint.pixels_of(*self.rows[y + dy][x + dx])
                self._set(x + dx, y + dy, (paint.pixels(top or above, bottom or below),))

    def dim(self, area: Rect) -> None:
        """Push whole rows back, behind what is drawn next."""
        for y in range(max(0, area.y), min(area.bottom, self.area.h)):
            if self.painted:
                self.rows[y] = list(map(paint.dimmer(self.light).__getitem__, self.rows[y]))
                self._papers[y] = [style[paint.PAPER] for _, style in self.rows[y]]
            else:
                self.rows[y] = [BLANK if char == " " else (char, "dim") for char, _ in self.rows[y]]

    def spans(self, x: int, y: int, spans: Iterable[Span], room: int) -> int:
        limit = x + room
        for text, style in spans:
            x = self.put(x, y, text, style, limit - x)
        return x

    def short_name(self, name: str, room: int) -> str:
        """Gives the longest spelling of a person's name that fits, and that is nobody else's."""
        spellings = (name, *self.short_names.get(name, ()))
        fitting = (spelling for spelling in spellings if text_width.width(spelling) <= room)
        return next(fitting, None) or text_width.fit(spellings[-1], room)

    def centre(self, area: Rect, y: int, text: str, style: str = "") -> None:
        text = text_width.fit(text, area.w)
        self.put(area.x + (area.w - text_width.width(text)) // 2, y, text, style)

    def picture(self, x: int, y: int, lines: Iterable[str], style: str = "") -> None:
        for row, line in enumerate(lines, y):
            self.put(x, row, line, style)

    def paragraph(self, area: Rect, y: int, text: str, style: str = "") -> int:
        """Write wrapped text, and return the row that follows."""
        lines = text_width.wrap(text, area.w)[: max(0, area.bottom - y)]
        self.picture(area.x, y, lines, style)
        return y + len(lines)

    def fill(self, area: Rect, char: str = " ", style: str = "") -> None:
        self.picture(area.x, area.y, [char * area.w] * area.h, style)

    def box(self, area: Rect, style: str = "", edges: str = ROUND) -> None:
        nw, ne, sw, se, level, upright = tuple(edges)
        self.put(area.x, area.y, nw + level * (area.w - 2) + ne, style)
        for y in range(area.y + 1, area.bottom - 1):
            self.put(area.x, y, upright, style)
            self.put(area.right - 1, y, upright, style)
        self.put(area.x, area.bottom - 1, sw + level * (area.w - 2) + se, style)

    def on_click(self, area: Rect, meaning: Hashable) -> None:
        """Say what a click there means: an intent, or the name of a key to press."""
        self._clicks.append((area, meaning))

    def clicked(self, x: int, y: int) -> Hashable:
        for area, meaning in reversed(self._clicks):
            if area.x <= x < area.right and area.y <= y < area.bottom:
                return meaning
        return None

    def redraw_in(self, seconds: float) -> None:
        self.stale_after = seconds if self.stale_after is None else min(seconds, self.stale_after)

    def text(self) -> str:
        return "".join("".join(char for char, _ in row).rstrip() + "\n" for row in self.rows)

    def _set(self, x: int, y: int, cells: Sequence[Span]) -> None:
        row, after = self.rows[y], x + len(cells)
        # A wide character that this write would halve is blanked.
        if not row[x][0]:
            row[x - 1] = " ", row[x][1]
        if after < len(row) and not row[after][0]:
            row[after] = " ", row[after][1]
        row[x:after] = cells

    def _outline(self, x: int, y: int, rows: tuple[str, ...], colours: Mapping[str, str]) -> None:
        for line, (upper, lower) in enumerate(zip_longest(rows[::2], rows[1::2], fillvalue=""), y):
            for column, (top, bottom) in enumerate(zip_longest(upper, lower, fillvalue="."), x):
                if shape := 2 * (top in colours) + (bottom in colours):
                    self.put(column, line, " ▄▀█"[shape])


@lru_cache(maxsize=1024)
def _on_papers(cells: tuple[Span, ...], papers: tuple[str, ...]) -> tuple[Span, ...]:
    return tuple((char, style + paper) for (char, style), paper in zip(cells, papers, strict=True))


@lru_cache(maxsize=4096)
def _cells(text: str, style: str, room: int | None, ascii_only: bool) -> tuple[Span, ...]:
    chars = text_width.split(text if room is None else text_width.fit(text, room), ascii_only)
    return tuple((char, style) for char in chars)


def _clipped(drawn: tuple[Span, ...], start: int, stop: int) -> tuple[Span, ...]:
    kept, space = list(drawn[start:stop]), (" ", drawn[0][1])
    if not kept[0][0]:
        kept[0] = space
    if stop < len(drawn) and not drawn[stop][0]:
        kept[-1] = space
    return tuple(kept)
