"""Lines of styled text, which can be counted and scrolled before they are drawn."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from kinapa.client.tui.toolkit import text_width
from kinapa.client.tui.toolkit.canvas import Canvas, Rect, Span

Line = Sequence[Span]

_WORD = re.compile(r" *[^ ]+")


def line_width(line: Line) -> int:
    return sum(text_width.width(text) for text, _ in line)


def padded(text: str, room: int, share: float = 0) -> str:
    """Exactly `room` wide, with that `share` of the slack on the left."""
    text = text_width.fit(text, room)
    slack = room - text_width.width(text)
    return "".join((" " * int(slack * share), text, " " * (slack - int(slack * share))))


def wrapped(text: str, style: str, room: int) -> list[Line]:
    return [[(line, style)] for line in text_width.wrap(text, room)]


@lru_cache(maxsize=256)
def flowed(spans: tuple[Span, ...], room: int) -> tuple[Line, ...]:
    """Wrapped between words, whatever their styles."""
    lines: list[list[Span]] = [[]]
    for text, style in spans:
        for word in _words(text, room):
            if lines[-1] and line_width(lines[-1]) + text_width.width(word) > room:
                lines.append([])
            line = lines[-1]
            if line and line[-1][1] == style:
                line[-1] = line[-1][0] + word, style
            else:
                line.append((word if line else word.lstrip(" "), style))
    return tuple(filter(None, lines))


def _words(text: str, room: int) -> Iterator[str]:
    """Each with the spaces before it. One that is longer than a line comes in pieces."""
    for word in _WORD.findall(text):
        if text_width.width(word) <= room:
            yield word
        else:
            yield from (f" {piece}" for piece in text_width.wrap(word, room))


def draw_lines(canvas: Canvas, area: Rect, lines: Iterable[Line], centred: bool = False) -> int:
    """As many as fit. Returns the row that follows."""
    y = area.y
    for _, line in zip(range(area.h), lines, strict=False):
        indent = max(0, area.w - line_width(line)) // 2 if centred else 0
        canvas.spans(area.x + indent, y, line, area.w - indent)
        y += 1
    return y
