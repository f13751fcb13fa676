"""The history and the ladder: rows that scroll, under a cursor if they can be picked."""

from msgspec.structs import replace

from kinapa.client.presenter.core.description import Grid, ListPage, LogLine, Row
from kinapa.client.tui.screens.plot import draw_plot
from kinapa.client.tui.toolkit import palette
from kinapa.client.tui.toolkit.canvas import Canvas, Rect
from kinapa.client.tui.toolkit.grids import grid_lines, grid_width, legend_lines
from kinapa.client.tui.toolkit.intents import Intent, Steer, Use
from kinapa.client.tui.toolkit.lines import Line, draw_lines, line_width, wrapped
from kinapa.client.tui.toolkit.menu import STEPS, MenuCursor, offer_at, window
from kinapa.client.tui.toolkit.widgets import draw_scroll_bar, span

_NOTE_ROWS = 3
_GAP = 2
_WIDEST = 132
_PLOT_WIDTH = 100


def row_ids(page: ListPage) -> list[str]:
    """Nothing, if the rows cannot be picked."""
    return [row.offers[0].id for row in page.grid.rows if row.offers] if page.grid else []


def chosen_row(page: ListPage, mark: MenuCursor) -> Row | None:
    ids = row_ids(page)
    return page.grid.rows[mark.find(ids)] if page.grid and ids else None


def hidden_rows(page: ListPage, screen: Rect) -> int:
    if page.to_copy:
        return max(0, len(_lines(page, screen)) - _text_rows(screen))
    return max(0, len(page.grid.rows) - _rows_on_show(page, screen)) if page.grid else 0


def read_key(page: ListPage, mark: MenuCursor, key: str) -> Intent | None:
    if key in STEPS and key != "tab":
        return Steer(page.id, key)
    row = chosen_row(page, mark)
    offer = offer_at(key, row.offers) if row else None
    return Use(page.id, row.offers[0].id, offer.id) if row and offer else None


def draw_list(canvas: Canvas, page: ListPage, mark: MenuCursor, notice: LogLine | None) -> None:
    area, rows = canvas.area.inset(1, 1), _rows_on_show(page, canvas.area)
    area = area.centred(_WIDEST, area.h)
    canvas.centre(area, area.y, page.heading, palette.TITLE)
    if page.to_copy:
        _draw_text(canvas, area, page, mark, notice)
        return
    lines, plot_rows = _lines(page, canvas.area), _plot_rows(page, canvas.area)
    y = draw_lines(canvas, Rect(area.x, area.y + 1, area.w, len(lines)), lines, centred=True)
    if page.plot and plot_rows:
        draw_plot(
            canvas, Rect(area.x, y, area.w, plot_rows).centred(_PLOT_WIDTH, plot_rows), page.plot
        )
    body = Rect(area.x, y + plot_rows, area.w, rows + 1)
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
    if page.grid and not (notice or about[0]):
        draw_lines(canvas, note, legend_lines(page.grid, note.w), centred=True)
    canvas.paragraph(note, note.y, *span(notice) if notice else about)


def _draw_text(
    canvas: Canvas, area: Rect, page: ListPage, mark: MenuCursor, notice: LogLine | None
) -> None:
    """Lines that are meant for copying start at the left, as they will where they are pasted."""
    lines, hidden = _lines(page, canvas.area), hidden_rows(page, canvas.area)
    top, rows = min(mark.place, hidden), _text_rows(canvas.area)
    body = area.centred(max(map(line_width, lines)), rows)._replace(y=area.y + 2)
    draw_lines(canvas, body, lines[top : top + rows])
    draw_scroll_bar(canvas, Rect(area.right, body.y, 1, rows), top, hidden)
    canvas.centre(area, area.bottom - 1, *span(notice))


def _text_rows(screen: Rect) -> int:
    return max(1, screen.h - 5)


def _lines(page: ListPage, screen: Rect) -> list[Line]:
    width = min(screen.w - 2, _WIDEST)
    return [line for text in page.lines for line in wrapped(*span(text), width)]


def _plot_rows(page: ListPage, screen: Rect) -> int:
    return min(16, screen.h // 3 + 1) if page.plot and screen.h >= 18 else 0


def _rows_on_show(page: ListPage, screen: Rect) -> int:
    above = len(_lines(page, screen)) + _plot_rows(page, screen)
    return max(1, screen.h - 5 - above - (0 if page.plot else _NOTE_ROWS))


def _draw_rows(
    canvas: Canvas, area: Rect, among: str, grid: Grid, shown: range, cursor: int | None
) -> None:
    hidden = max(0, len(grid.rows) - len(shown))
    grid = replace(grid, rows=grid.rows[shown.start : shown.stop])
    if cursor is None or grid.words < len(grid.headings):
        area = area.centred(max(grid_width(grid, _GAP) + 4, 60), area.h)
    area = area._replace(h=len(grid.rows) + 1)
    if canvas.painted:
        canvas.fill(area, " ", "bg:panel")
        canvas.fill(area._replace(h=1), " ", "bg:raised")
    for y, (index, row) in enumerate(zip(shown, grid.rows, strict=False), area.y + 1):
        line = Rect(area.x, y, area.w, 1)
        if row.offers:
            canvas.on_click(line, Use(among, row.offers[0].id, row.offers[0].id))
        if index == cursor:
            canvas.fill(line, style=palette.CHOSEN)
            canvas.put(line.x, line.y, "►", palette.CHOSEN)
    inside = Rect(area.x + 2, area.y, area.w - (4 if canvas.painted else 2), area.h)
    chosen = None if cursor is None else cursor - shown.start
    draw_lines(canvas, inside, grid_lines(canvas, grid, inside.w, _GAP, chosen))
    draw_scroll_bar(canvas, Rect(area.right - 1, area.y + 1, 1, area.h - 1), shown.start, hidden)
