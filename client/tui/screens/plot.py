"""A figure over time, as a line of half blocks."""

from collections.abc import Sequence

from kinapa.client.presenter.core.description import Plot
from kinapa.client.tui.toolkit import palette
from kinapa.client.tui.toolkit.canvas import Canvas, Rect


def draw_plot(canvas: Canvas, area: Rect, plot: Plot) -> None:
    """The last row has the dates."""
    low, high, rows = min(plot.values), max(plot.values), area.h - 1
    labels = {area.y + rows - 1: f"{low:.0f}", area.y: f"{high:.0f}"}
    margin = max(map(len, labels.values())) + 1
    line = Rect(area.x + margin + 1, area.y, area.w - margin - 1, rows)
    if line.w < 2 or rows < 2:
        return
    if canvas.painted:
        canvas.fill(line, " ", "bg:panel")
    for y in range(line.y, line.bottom):
        canvas.put(area.x, y, labels.get(y, "").rjust(margin - 1) + " │", palette.FAINT)
    scale, before = (2 * rows - 1) / (high - low or 1), None
    for column in range(line.w):
        level = round((high - _between(plot.values, column / (line.w - 1))) * scale)
        # A steep stretch is joined to the column before.
        start = level if before is None else before + (level > before) - (level < before)
        lit, before = range(min(start, level), max(start, level) + 1), level
        for row in range(rows):
            if shape := 2 * (2 * row in lit) + (2 * row + 1 in lit):
                canvas.put(line.x + column, line.y + row, " ▄▀█"[shape], palette.KEY)
    canvas.put(line.x, line.bottom, plot.first, palette.FAINT)
    if line.w > len(plot.first) + len(plot.last):
        canvas.put(line.right - len(plot.last), line.bottom, plot.last, palette.FAINT)


def _between(values: Sequence[float], share: float) -> float:
    whole, part = divmod(share * (len(values) - 1), 1)
    left, right = values[int(whole)], values[min(int(whole) + 1, len(values) - 1)]
    return left + (right - left) * part
