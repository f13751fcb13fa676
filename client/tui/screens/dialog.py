"""A box that lies over the page: text to read, scores, a menu or a field."""

from typing import NamedTuple

from kinapa.client.presenter.core.description import Dialog
from kinapa.client.texts import Texts
from kinapa.client.tui.screens import lies
from kinapa.client.tui.screens.cursor import Cursor
from kinapa.client.tui.toolkit import grids, palette
from kinapa.client.tui.toolkit.canvas import Canvas, Rect
from kinapa.client.tui.toolkit.intents import NOTHING, Edit, Intent, Steer, Submit, TakeOffer
from kinapa.client.tui.toolkit.lines import Line, draw_lines, line_width, wrapped
from kinapa.client.tui.toolkit.menu import STEPS, MenuList, draw_menu
from kinapa.client.tui.toolkit.widgets import (
    Hint,
    draw_panel,
    draw_scroll_bar,
    key_hint,
    scroll_hints,
)

_NARROW, _WIDE = 56, 92
_CLOSING_KEYS = ("enter", "q", "?", "r", "s")  # beside Esc, for what is only read


class _Content(NamedTuple):
    width: int
    lines: list[Line]  # which scroll
    headings: int | None  # the one among them that stays in sight
    legend: list[Line]  # which stays too
    below: int  # rows for the legend, a field or a menu

    def hidden(self, screen: Rect) -> int:
        return max(0, len(self.lines) + self.below - (screen.h - 4))


def dialog_menu(dialog: Dialog, cursor: Cursor) -> MenuList:
    return MenuList(dialog.id, dialog.items, cursor.mark(dialog.id))


def hidden_lines(dialog: Dialog, screen: Rect) -> int:
    return _content(Canvas(0, 0), dialog, screen).hidden(screen)


def read_key(dialog: Dialog, cursor: Cursor, key: str) -> Intent | None:
    if key == "escape":
        return TakeOffer(dialog.cancel.id)
    if dialog.field:
        return Submit(dialog.id, dialog.field.submit.id) if key == "enter" else Edit(dialog.id)
    if dialog.items:
        return dialog_menu(dialog, cursor).read(key)
    if key in STEPS:
        return Steer(dialog.id, key)
    return TakeOffer(dialog.cancel.id) if key in _CLOSING_KEYS else None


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
    content, behind = _content(canvas, dialog, screen), screen.inset(0, 1)
    tall = len(content.lines) + content.below + 2
    margin = int(not asks and tall + 2 <= behind.h)
    frame = behind.centred(content.width + 4, tall + 2 * margin)
    canvas.on_click(behind, "escape")
    canvas.on_click(frame, NOTHING)
    canvas.dim(behind)
    canvas.fill(frame)
    draw_panel(canvas, frame, dialog.title, palette.CURSOR)
    inside, hidden = frame.inset(2, 1 + margin), 0 if asks else content.hidden(screen)
    top = min(cursor.mark(dialog.id).place, hidden)
    text = inside._replace(h=max(0, inside.h - (min(content.below, 3) if asks else content.below)))
    lines = content.lines[top:]
    if content.headings is not None and content.headings < top:
        lines[0] = content.lines[content.headings]
    y = draw_lines(canvas, text, lines)
    draw_scroll_bar(canvas, text._replace(x=frame.right - 1, w=1), top, hidden)
    if text.h and top < hidden and not canvas.painted:
        canvas.put(inside.right - 4, inside.bottom, " ▼ ", palette.KEY)

    rest = Rect(inside.x, y, inside.w, inside.bottom - y)
    if dialog.field:
        editor = cursor.editor(dialog.id, dialog.field)
        if canvas.painted:
            canvas.fill(Rect(rest.x, rest.y + 1, rest.w, 1), " ", "bg:raised")
        editor.draw(canvas, Rect(rest.x, rest.y + 1, rest.w, 1), "► ")
        canvas.paragraph(rest, rest.y + 2, dialog.field.error, palette.BAD)
    elif dialog.items:
        _draw_items(canvas, rest, dialog_menu(dialog, cursor))
    else:
        draw_lines(canvas, rest, content.legend)


def _draw_items(canvas: Canvas, area: Rect, menu: MenuList) -> None:
    rows = max(1, min(len(menu.shown), area.h - 4))
    draw_menu(canvas, Rect(area.x, area.y + 1, area.w, rows), menu)
    if menu.chosen:
        canvas.paragraph(area, area.y + rows + 2, menu.chosen.about, palette.FAINT)


def _content(canvas: Canvas, dialog: Dialog, screen: Rect) -> _Content:
    grid, most = dialog.grid, screen.w - 4
    if dialog.field or dialog.items:
        width = min(_NARROW, most)
        lines = _paragraphs(dialog, width)
        below = 4 if dialog.field else len(dialog_menu(dialog, Cursor()).shown) + 4
        return _Content(width, [[], *lines] if lines else [], None, [], below)
    if not grid:
        return _Content(min(_WIDE, most), _paragraphs(dialog, min(_WIDE, most)), None, [], 0)
    if lies.is_picture(grid):
        width = min(max(lies.picture_width(grid), _NARROW + 16), most)
        rows, legend = lies.picture_lines(canvas, grid, width), lies.key_lines(canvas, grid, width)
    else:
        rows = grids.column_lines(canvas, grid, most, grids.column_count(grid, most, screen.h - 8))
        width = min(max(line_width(rows[0]), _NARROW), most)
        legend = grids.legend_lines(grid, width)
    indent = " " * ((width - line_width(rows[0])) // 2), ""
    text = _paragraphs(dialog, width)
    text = [*text, []] if text else []
    legend = [[], *legend] if legend and len(legend) < screen.h // 3 else []
    return _Content(
        width, [*text, *([indent, *row] for row in rows)], len(text), legend, len(legend)
    )


def _paragraphs(dialog: Dialog, width: int) -> list[Line]:
    lines: list[Line] = []
    for paragraph in dialog.paragraphs:
        if lines and paragraph.tone == "heading":
            lines.append([])
        lines += wrapped(paragraph.text, palette.TONES[paragraph.tone], width)
    return lines
