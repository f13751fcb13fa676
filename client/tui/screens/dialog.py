"""A box that lies over the page: text to read, scores, a menu or a field."""

from kinapa.client.presenter.description import Dialog
from kinapa.client.texts import Texts
from kinapa.client.tui.board.scores import COLUMN, draw_scores
from kinapa.client.tui.screens.cursor import Cursor
from kinapa.client.tui.toolkit import palette, text_width
from kinapa.client.tui.toolkit.canvas import Canvas, Rect, Span
from kinapa.client.tui.toolkit.intents import NOTHING, Act, Edit, Intent, Steer, Submit
from kinapa.client.tui.toolkit.menu import STEPS, Menu, draw_menu
from kinapa.client.tui.toolkit.widgets import Hint, draw_panel, key_hint, scroll_hints

_NARROW, _WIDE = 56, 92
_CLOSING_KEYS = ("enter", "q", "?", "r", "s")  # beside Esc, for what is only read


def dialog_menu(dialog: Dialog, cursor: Cursor) -> Menu:
    return Menu(dialog.id, dialog.items, cursor.mark(dialog.id))


def hidden_lines(dialog: Dialog, screen: Rect) -> int:
    return max(0, len(_lines(dialog, screen)) + _rows_below_text(dialog) - (screen.h - 4))


def read_key(dialog: Dialog, cursor: Cursor, key: str) -> Intent | None:
    if key == "escape":
        return Act(dialog.cancel.id)
    if dialog.field:
        return Submit(dialog.id, dialog.field.submit.id) if key == "enter" else Edit(dialog.id)
    if dialog.items:
        return dialog_menu(dialog, cursor).read(key)
    if key in STEPS:
        return Steer(dialog.id, key)
    return Act(dialog.cancel.id) if key in _CLOSING_KEYS else None


def key_hints(dialog: Dialog, screen: Rect, _: Texts) -> list[Hint]:
    if dialog.field:
        hints = [key_hint("enter", _("confirm"), _)]
    elif dialog.items:
        hints = [Hint("↑↓", _("choose")), key_hint("enter", _("do it"), _)]
    else:
        hints = scroll_hints(_) if hidden_lines(dialog, screen) else []
    return [*hints, key_hint("escape", dialog.cancel.label, _)]


def draw_dialog(canvas: Canvas, dialog: Dialog, cursor: Cursor) -> None:
    screen, asks = canvas.area, bool(dialog.field or dialog.items)
    lines, below, hidden = _lines(dialog, screen), _rows_below_text(dialog), 0
    frame = screen.inset(0, 1).centred(_width(dialog, screen) + 4, len(lines) + below + 2)
    canvas.on_click(screen.inset(0, 1), "escape")
    canvas.on_click(frame, NOTHING)
    canvas.fill(frame)
    draw_panel(canvas, frame, dialog.title, palette.CURSOR)
    inside = frame.inset(2, 1)
    if not asks:
        hidden = hidden_lines(dialog, screen)
    top = min(cursor.mark(dialog.id).place, hidden)
    lines = lines[top:][: max(0, inside.h - min(below, 3))]
    for y, line in enumerate(lines, inside.y):
        canvas.put(inside.x, y, *line)
    if lines and top < hidden:
        canvas.put(inside.right - 4, inside.bottom, " ▼ ", palette.KEY)

    rest = Rect(inside.x, inside.y + len(lines), inside.w, inside.h - len(lines))
    if dialog.field:
        editor = cursor.editor(dialog.id, dialog.field)
        editor.draw(canvas, Rect(rest.x, rest.y + 1, rest.w, 1), "► ")
        canvas.paragraph(rest, rest.y + 2, dialog.field.error, palette.BAD)
    elif dialog.items:
        _draw_items(canvas, rest, dialog_menu(dialog, cursor))
    elif dialog.grid:
        draw_scores(canvas, rest, dialog.grid)


def _draw_items(canvas: Canvas, area: Rect, menu: Menu) -> None:
    rows = max(1, min(len(menu.shown), area.h - 4))
    draw_menu(canvas, Rect(area.x, area.y + 1, area.w, rows), menu)
    if menu.chosen:
        canvas.paragraph(area, area.y + rows + 2, menu.chosen.about, palette.FAINT)


def _width(dialog: Dialog, screen: Rect) -> int:
    if dialog.field or dialog.items:
        width = _NARROW
    elif dialog.grid:
        width = 40 if len(dialog.grid.rows) < screen.h - 4 else 4 * COLUMN
    else:
        width = _WIDE
    return min(width, screen.w - 4)


def _lines(dialog: Dialog, screen: Rect) -> list[Span]:
    lines: list[Span] = []
    for paragraph in () if dialog.grid else dialog.paragraphs:  # which say the same as a grid
        if lines and paragraph.tone == "heading":
            lines.append(("", ""))
        wrapped = text_width.wrap(paragraph.text, _width(dialog, screen))
        lines += [(line, palette.TONES[paragraph.tone]) for line in wrapped]
    return [("", ""), *lines] if lines and (dialog.field or dialog.items) else lines


def _rows_below_text(dialog: Dialog) -> int:
    if dialog.field:
        return 4
    if dialog.items:
        return len(dialog_menu(dialog, Cursor()).shown) + 4
    return len(dialog.grid.rows) + 1 if dialog.grid else 0
