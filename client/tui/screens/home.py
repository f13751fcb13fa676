"""The home page: what the game is, the tables on this network, and the other ways to play.

The tables have a panel of their own, whose size does not depend on them, so that nothing in the
menu moves as they come and go.
"""

from msgspec.structs import replace

from kinapa.client.presenter.core.description import CardInfo, HomePage, LogLine, Offer
from kinapa.client.tui.board.cards import draw_card
from kinapa.client.tui.toolkit import art, palette, text_width
from kinapa.client.tui.toolkit.canvas import Canvas, Rect
from kinapa.client.tui.toolkit.intents import Use
from kinapa.client.tui.toolkit.menu import MenuList, draw_item, draw_menu, mark_more_below, window
from kinapa.client.tui.toolkit.scenery import draw_felt, draw_letters, letters_size
from kinapa.client.tui.toolkit.widgets import draw_panel, span

# On each side of the name, from the inside out.
_LEFT = (CardInfo("1a", 1, "cat"), CardInfo("2a", 2, "dog"))
_RIGHT = (CardInfo("1s", 1, "basket"), CardInfo("2s", 2, "kennel"))
_WIDEST, _LEAST_SIDE_BY_SIDE, _MENU_WIDTH = 88, 64, 32
_LEAST_SIGN_ROWS, _MOST_SIGN_ROWS, _PLAIN_SIGN_ROWS = 7, 19, 5
_STACKED_TABLES_ROWS = 7
_INDENT = 4  # This is where a menu's labels begin.


def draw_home(
    canvas: Canvas, area: Rect, page: HomePage, menu: MenuList, notice: LogLine | None
) -> None:
    block = area.centred(_WIDEST, area.h)
    stacked = block.w < _LEAST_SIDE_BY_SIDE
    note = span(notice) if notice else (menu.chosen.about if menu.chosen else "", palette.PLAIN)
    note_rows = max(2, len(text_width.wrap(notice.text if notice else "", block.w - 2)))
    panel_rows = len(page.items) + 2 + (_STACKED_TABLES_ROWS if stacked else 0)
    y = _draw_heading(canvas, block, page.about, block.h - panel_rows - note_rows)
    panels = Rect(block.x, y, block.w, max(7, min(panel_rows, block.bottom - y - note_rows)))
    if stacked:
        tables = panels._replace(h=min(_STACKED_TABLES_ROWS, max(4, panels.h // 2)))
        items = panels._replace(y=tables.bottom, h=panels.h - tables.h)
    else:
        tables = panels._replace(w=panels.w - _MENU_WIDTH - 1)
        items = panels._replace(x=tables.right + 1, w=_MENU_WIDTH)
    draw_panel(canvas, tables, page.heading)
    _draw_tables(canvas, tables.inset(1, 1), page, menu)
    draw_panel(canvas, items, page.items_heading)
    draw_menu(canvas, items.inset(1, 1), menu, page.items)
    below = Rect(block.x + 1, panels.bottom, block.w - 2, block.bottom - panels.bottom)
    canvas.paragraph(below, below.y, *note)


def _draw_heading(canvas: Canvas, area: Rect, about: str, rows: int) -> int:
    """Draws what `rows` can hold of the name and the line under it, and returns the next row."""
    lines = text_width.wrap(about, area.w)
    spare, y = rows - len(lines), area.y
    if canvas.painted and area.w >= 56 and spare >= _LEAST_SIGN_ROWS:
        tall = max(_LEAST_SIGN_ROWS, min(_MOST_SIGN_ROWS, spare - 3))
        _draw_sign(canvas, Rect(0, y, canvas.area.w, tall))
        y += tall + (spare - tall >= 2)
    elif area.w >= 52 and spare >= _PLAIN_SIGN_ROWS:
        title = art.large("KINAPA", 2)
        y += (spare - _PLAIN_SIGN_ROWS) // 2
        canvas.picture(area.centred(len(title[0]), 1).x, y, title, palette.TITLE)
        y += _PLAIN_SIGN_ROWS + (spare > _PLAIN_SIGN_ROWS)
    elif area.h < 12:  # The choices need every row.
        return y
    for line in lines:
        canvas.centre(area, y, line, palette.BOLD)
        y += 1
    return y + (y < area.y + rows)


def _draw_tables(canvas: Canvas, area: Rect, page: HomePage, menu: MenuList) -> None:
    """Each table has a row for its name, and then as many as its state needs."""
    listed, last = area._replace(h=area.h - 1), area._replace(y=area.bottom - 1, h=1)
    rows: list[tuple[Offer, str]] = []
    for table in page.tables:
        rows += [(table, text) for text in ("", *text_width.wrap(table.value, area.w - _INDENT))]
    place = next((place for place, (table, _) in enumerate(rows) if table == menu.chosen), 0)
    shown = window(len(rows), place, listed.h)
    for y, index in enumerate(shown, area.y):
        (table, state), line = rows[index], Rect(area.x, y, area.w, 1)
        if state:
            canvas.put(line.x + _INDENT, y, state, palette.FAINT)
            canvas.on_click(line, Use(menu.id, table.id, table.id))
        else:
            draw_item(canvas, line, menu.id, replace(table, value=""), table == menu.chosen)
    if not rows:
        canvas.put(area.x + _INDENT, area.y, page.placeholder, palette.FAINT, area.w - _INDENT)
    canvas.paragraph(listed.inset(1, 0), area.y + max(1, len(rows)), page.advice)
    draw_item(canvas, last, menu.id, page.not_listed, page.not_listed == menu.chosen)
    mark_more_below(canvas, listed, len(rows) - shown.stop)


def _draw_sign(canvas: Canvas, area: Rect) -> None:
    draw_felt(canvas, area)
    felt, large = area._replace(h=area.h - 1), area.h >= 13 and area.w >= 120
    scale, (w, h) = (3, (15, 11)) if large else (2, (9, min(felt.h, 7)))
    name = felt.centred(*letters_size("KINAPA", scale))
    inks = ("#d75f00", "#870000") if canvas.light else ("#ffe9a0", "#ff9440")
    shadow = canvas.theme.felt_line if canvas.light else canvas.theme.felt_shade
    draw_letters(canvas, name.x, name.y, "KINAPA", scale, *inks, shadow)
    for place, (left, right) in enumerate(zip(_LEFT, _RIGHT, strict=True)):
        away, y = scale + place * (w + 2), felt.centred(w, h).y
        if away + w < name.x and felt.h > 6:
            draw_card(canvas, Rect(name.x - away - w, y, w, h), left)
            draw_card(canvas, Rect(name.right + away, y, w, h), right)
