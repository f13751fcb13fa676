"""A party's scoreboard: beside a game, and on the whole screen between rounds."""

from msgspec.structs import replace

from kinapa.client.presenter.description import Grid, Message, ScoresPage
from kinapa.client.tui.board.caption import prompt_span
from kinapa.client.tui.toolkit import art, palette
from kinapa.client.tui.toolkit.canvas import Canvas, Rect
from kinapa.client.tui.toolkit.widgets import draw_grid, span

COLUMN = 25


def draw_scores(canvas: Canvas, area: Rect, grid: Grid) -> None:
    """As many as fit, best first; the reader is never left out."""
    tall = max(1, area.h - 1)
    columns = max(1, min(area.w // COLUMN, -(-len(grid.rows) // tall)))
    shown = grid.rows[: columns * tall]
    if left_out := [row for row in grid.rows[len(shown) :] if row.mine]:
        shown = (*shown[:-1], left_out[0])
    tall, each = -(-len(shown) // columns), min(38, area.w // columns)
    for place in range(columns):
        column = Rect(area.centred(each * columns, 1).x + each * place, area.y, each - 2, tall + 1)
        draw_grid(canvas, column, replace(grid, rows=shown[tall * place :][:tall]))


def draw_scores_page(canvas: Canvas, area: Rect, page: ScoresPage, notice: Message | None) -> None:
    area = area.centred(area.w, 10 + min(22, max(len(page.grid.rows), 4)))
    y = area.y + 1
    if page.champion and area.h >= 16:
        canvas.picture(area.centred(len(art.CROWN[0]), 1).x, y, art.CROWN, palette.GOLD)
        y += len(art.CROWN)
    canvas.centre(area, y, f" {page.headline} ", palette.CROWN if page.champion else palette.TITLE)
    canvas.centre(area, y + 1, *span(notice) if notice else prompt_span(page.prompt))
    draw_scores(canvas, Rect(area.x, y + 2, area.w, area.bottom - y - 2), page.grid)
