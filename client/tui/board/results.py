"""The summary at the end of a game, in the middle of the table."""

from msgspec.structs import replace

from kinapa.client.presenter.description import Result
from kinapa.client.tui.toolkit import palette
from kinapa.client.tui.toolkit.canvas import Canvas, Rect
from kinapa.client.tui.toolkit.widgets import draw_grid, span


def draw_result(canvas: Canvas, area: Rect, result: Result) -> None:
    rows = result.grid.rows
    middle = (len(rows) + 1) // 2
    halves = [rows] if len(rows) <= area.h - 4 else [rows[:middle], rows[middle:]]
    each = min(48, area.w // len(halves))
    block = area.centred(each * len(halves), len(halves[0]) + 4)
    canvas.centre(area, block.y, result.headline, palette.TITLE)
    for place, half in enumerate(halves):
        column = Rect(block.x + each * place, block.y + 1, each, len(half) + 1).inset(1, 0)
        if place:
            canvas.fill(Rect(column.x - 1, column.y, 1, column.h), "│", palette.FAINT)
            column = Rect(column.x + 1, column.y, column.w - 1, column.h)
        draw_grid(canvas, column, replace(result.grid, rows=half))
    for y, line in enumerate(result.lines, block.bottom - len(result.lines)):
        canvas.centre(area, y, *span(line))
    canvas.on_click(area, "r")
