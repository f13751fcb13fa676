"""The history and the ladder: rows that scroll, under a cursor if they can be picked."""

from msgspec.structs import replace

from kinapa.client.presenter.description import Grid, ListPage, Message, Row
from kinapa.client.tui.toolkit import palette
from kinapa.client.tui.toolkit.canvas import Canvas, Rect
from kinapa.client.tui.toolkit.intents import Intent, Steer, Use
from kinapa.client.tui.toolkit.menu import STEPS, Mark, offer_at, window
from kinapa.client.tui.toolkit.widgets import column_widths, draw_grid, span

_NOTE_ROWS = 3
_GAP = 2


def row_ids(page: ListPage) -> list[str]:
    """Nothing, if the rows cannot be picked."""
    return [row.offers[0].id for row in page.grid.rows if row.offers] if page.grid else []


def chosen_row(page: ListPage, mark: Mark) -> Row | None:
    ids = row_ids(page)
    return page.grid.rows[mark.find(ids)] if page.grid and ids else None


def hidden_rows(page: ListPage, screen: Rect) -> int:
    return max(0, len(page.grid.rows) - _rows_on_show(screen)) if page.grid else 0


def read_key(page: ListPage, mark: Mark, key: str) -> Intent | None:
    if key in STEPS and key != "tab":
        return Steer(page.id, key)
    row = chosen_row(page, mark)
    offer = offer_at(key, row.offers) if row else None
    return Use(page.id, row.offers[0].id, offer.id) if row and offer else None


def draw_list(canvas: Canvas, page: ListPage, mark: Mark, notice: Message | None) -> None:
    area, rows = canvas.area.inset(1, 1), _rows_on_show(canvas.area)
    canvas.centre(area, area.y, page.heading, palette.TITLE)
    body = Rect(area.x, area.y + 1, area.w, rows + 1)
    if not page.grid:
        text = body.centred(78, body.h)
        canvas.paragraph(text, text.y + 1, *span(page.note))
    elif ids := row_ids(page):
        cursor = mark.find(ids)
        _draw_rows(canvas, body, page.id, page.grid, window(len(ids), cursor, rows), cursor)
    else:
        top = min(mark.place, hidden_rows(page, canvas.area))
        _draw_rows(canvas, body, page.id, page.grid, range(top, top + rows), None)
    row, note = chosen_row(page, mark), Rect(area.x, area.bottom - _NOTE_ROWS, area.w, _NOTE_ROWS)
    about = row.about if row else "", palette.FAINT
    canvas.paragraph(note, note.y, *span(notice) if notice else about)


def _rows_on_show(screen: Rect) -> int:
    return max(1, screen.h - 5 - _NOTE_ROWS)


def _draw_rows(
    canvas: Canvas, area: Rect, among: str, grid: Grid, shown: range, cursor: int | None
) -> None:
    grid = replace(grid, rows=grid.rows[shown.start : shown.stop])
    if cursor is None:
        width = sum(width + _GAP for width in column_widths(grid))
        draw_grid(canvas, area.centred(width, area.h), grid, gap=_GAP)
        return
    for index, row in zip(shown, grid.rows, strict=True):
        line = Rect(area.x, area.y + 1 + index - shown.start, area.w, 1)
        canvas.on_click(line, Use(among, row.offers[0].id, row.offers[0].id))
        if index == cursor:
            canvas.fill(line, style=palette.CHOSEN)
            canvas.put(line.x, line.y, "►", palette.CHOSEN)
    inside = Rect(area.x + 2, area.y, area.w - 2, area.h)
    draw_grid(canvas, inside, grid, cursor - shown.start, _GAP)
