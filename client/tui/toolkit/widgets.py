"""Parts that several pages share."""

from collections.abc import Sequence
from typing import NamedTuple

from kinapa.client.presenter.description import Grid, Message, Offer, Text
from kinapa.client.texts import Texts
from kinapa.client.tui.toolkit import palette, text_width
from kinapa.client.tui.toolkit.canvas import Canvas, Rect, Span

_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}


class Hint(NamedTuple):
    """A key and what it does. A click on the hint presses `sends`."""

    label: str
    does: str
    sends: str = ""


def key_hint(key: str, does: str, _: Texts) -> Hint:
    labels = {**_ARROWS, "enter": _("Enter"), "escape": _("Esc")}
    return Hint(labels.get(key, key), does, key)


def offer_hint(offer: Offer, _: Texts) -> Hint:
    return key_hint(offer.key, offer.label, _)


def scroll_hints(_: Texts) -> list[Hint]:
    return [Hint("↑", _("back up"), "pageup"), Hint("↓", _("more"), "pagedown")]


def span(text: Text | Message | None, before: str = "") -> Span:
    return (before + text.text, palette.TONES[text.tone]) if text and text.text else ("", "")


def hints_width(hints: Sequence[Hint]) -> int:
    return text_width.width("  ".join(f"{hint.label} {hint.does}" for hint in hints))


def draw_hints(canvas: Canvas, x: int, y: int, hints: Sequence[Hint], style: str = "") -> None:
    for hint in hints:
        if x + hints_width([hint]) > canvas.area.w:
            return
        end = canvas.put(x, y, hint.label, f"{style} bold" if style else palette.KEY)
        end = canvas.put(end, y, f" {hint.does}", style)
        if hint.sends:
            canvas.on_click(Rect(x, y, end - x, 1), hint.sends)
        x = end + 2


def draw_banner(canvas: Canvas, title: str, hints: Sequence[Hint]) -> None:
    canvas.fill(Rect(0, 0, canvas.area.w, 1), style=palette.BANNER)
    start = max(9, canvas.area.w - hints_width(hints) - 1)
    x = canvas.put(1, 0, "KINAPA  ", f"{palette.BANNER} bold")
    canvas.put(x, 0, title, palette.BANNER, start - x - 2)
    draw_hints(canvas, start, 0, hints, palette.BANNER)


def draw_panel(canvas: Canvas, area: Rect, title: str, style: str = palette.FAINT) -> None:
    canvas.box(area, style)
    canvas.put(area.x + 2, area.y, f" {title} ", palette.BOLD, area.w - 4)


def column_widths(grid: Grid) -> list[int]:
    lines = [grid.headings, *(row.cells for row in grid.rows)]
    return [max(map(text_width.width, column)) for column in zip(*lines, strict=True)]


def draw_grid(
    canvas: Canvas, area: Rect, grid: Grid, chosen: int | None = None, gap: int = 1
) -> None:
    """The last column of words takes up any slack, and the widest gives way if there is none."""
    widths = column_widths(grid)
    slack = area.w - sum(widths) - gap * (len(widths) - 1)
    widths[grid.words - 1] += max(0, slack)
    for _cell in range(-slack):
        widths[max(range(grid.words), key=widths.__getitem__)] -= 1
    lines = [(grid.headings, palette.FAINT)]
    for index, row in enumerate(grid.rows):
        style = palette.KEY if row.mine else palette.PLAIN
        lines.append((row.cells, palette.CHOSEN if index == chosen else style))
    for y, (cells, style) in enumerate(lines[: max(0, area.h)], area.y):
        x = area.x
        for column, (cell, width) in enumerate(zip(cells, widths, strict=True)):
            is_figure = column >= grid.words or (column < grid.words - 1 and cell.isdigit())
            indent = max(0, width - text_width.width(cell)) if is_figure else 0
            canvas.put(x + indent, y, cell, style, width)
            x += width + gap
