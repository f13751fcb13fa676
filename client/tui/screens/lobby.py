"""The table before a game: who is here, how others can join, and the options."""

from collections.abc import Sequence

from kinapa.client.presenter.core.description import Invitation, LobbyPage, LogLine
from kinapa.client.texts import Texts
from kinapa.client.tui.board.log import Log, draw_log
from kinapa.client.tui.screens.invitations import (
    draw_invitation_lines,
    draw_qr_column,
    draw_ways_above_qr,
    invitation_lines,
)
from kinapa.client.tui.screens.people import SEATS_ROWS, draw_people, draw_seats
from kinapa.client.tui.toolkit import palette, text_width
from kinapa.client.tui.toolkit.canvas import Canvas, Rect, Span
from kinapa.client.tui.toolkit.lines import Line, draw_lines, flowed, wrapped
from kinapa.client.tui.toolkit.menu import MenuList, draw_menu
from kinapa.client.tui.toolkit.theme import badge
from kinapa.client.tui.toolkit.widgets import draw_panel, prompt_span, span

_LEAST_BESIDE_QR, _LEAST_SIDE_BY_SIDE = 36, 76  # columns
_LEAST_MENU_ROWS, _MOST_INVITATION_ROWS = 6, 9


def draw_lobby(
    canvas: Canvas,
    page: LobbyPage,
    menu: MenuList,
    log: Log,
    chat: Sequence[LogLine],
    notice: LogLine | None,
    _: Texts,
) -> None:
    area, ways, column = canvas.area.inset(1, 1), list(page.invitations), None
    if with_qr := draw_ways_above_qr(canvas, ways, _LEAST_BESIDE_QR):
        column, ways = with_qr
        area = Rect(area.x, column.area.y, column.area.x - 3, area.bottom - column.area.y)
    with canvas.narrowed(area.right + 1):
        area = _draw_seats(canvas, area, page, 18 if column else 24).centred(116, 32)
        stacked = bool(column) and area.w < _LEAST_SIDE_BY_SIDE
        if stacked:
            area = area._replace(w=area.w + 1)
        area = _draw_note(canvas, area, span(notice) if notice else _note(page, menu))
        phones_note = column.invitation.note if column and not column.below else ""
        area = _draw_invitations(canvas, area, ways, phones_note, len(page.people))
        if stacked:
            _draw_stacked(canvas, area, page, menu, chat, _)
        else:
            _draw_side_by_side(canvas, area, page, menu, log, chat, _)
    if column:
        draw_qr_column(canvas, column)


def _draw_seats(canvas: Canvas, area: Rect, page: LobbyPage, rows: int) -> Rect:
    """Draws them only if that leaves `rows`. Returns the area that is left, as do the next two."""
    if canvas.painted and area.h >= rows + SEATS_ROWS and len(page.people) <= min(8, area.w // 14):
        draw_seats(canvas, Rect(0, area.y, canvas.area.w, SEATS_ROWS), page.people)
        return Rect(area.x, area.y + SEATS_ROWS, area.w, area.h - SEATS_ROWS)
    return area


def _draw_note(canvas: Canvas, area: Rect, note: Span) -> Rect:
    rows = max(2, min(len(text_width.wrap(note[0], area.w - 2)), area.h // 3))
    below = Rect(area.x + 1, area.bottom - rows, area.w - 2, rows)
    canvas.paragraph(below, below.y, *note)
    return area._replace(h=area.h - rows)


def _draw_invitations(
    canvas: Canvas, area: Rect, ways: Sequence[Invitation], phones_note: str, people: int
) -> Rect:
    if canvas.area.h < 20:  # room only for what a phone cannot do without
        lines = invitation_lines([way for way in ways if way.qr], canvas.area.w, rows=1)
    else:
        spare = area.h - (people + 2) - _LEAST_MENU_ROWS
        rows = max(2 * len(ways), min(spare, _MOST_INVITATION_ROWS))
        lines = invitation_lines(ways, canvas.area.w, rows)
        note = wrapped(phones_note, palette.FAINT, area.w - 1) if phones_note else []
        lines = note + lines if len(note) + len(lines) <= spare else lines
    y = draw_invitation_lines(canvas, area.x + 1, area.y, lines) + (canvas.area.h >= 28)
    return area._replace(y=y, h=area.bottom - y)


def _notes(page: LobbyPage) -> str:
    return f"{page.standing} {page.rules_note}".strip()


def _draw_stacked(
    canvas: Canvas, area: Rect, page: LobbyPage, menu: MenuList, chat: Sequence[LogLine], _: Texts
) -> None:
    people = area._replace(h=max(3, min(len(page.people) + 2, area.h - _LEAST_MENU_ROWS)))
    draw_panel(canvas, people, page.heading)
    draw_people(canvas, people.inset(2, 1), page.people, _)
    rest = area._replace(y=people.bottom, h=area.h - people.h)
    notes = wrapped(_notes(page), palette.KEY, area.w - 2) if _notes(page) else []
    if rest.h - len(notes) >= _LEAST_MENU_ROWS:
        y = draw_lines(canvas, rest.inset(1, 0), notes)
        rest = rest._replace(y=y, h=rest.bottom - y)
    _draw_menu_and_chat(canvas, rest, page, menu, chat, _)


def _draw_menu_and_chat(
    canvas: Canvas, area: Rect, page: LobbyPage, menu: MenuList, chat: Sequence[LogLine], _: Texts
) -> int:
    """Returns the menu's height."""
    rows = max(3, min(len(menu.shown) + 2, area.h - 4 if chat and area.h >= 12 else area.h))
    panel = area._replace(h=rows)
    draw_panel(canvas, panel, page.items_heading)
    draw_menu(canvas, panel.inset(1, 1), menu)
    if area.h - rows >= 3:
        _draw_chat(canvas, panel._replace(y=panel.bottom, h=area.h - rows), chat, _)
    return rows


def _draw_side_by_side(
    canvas: Canvas,
    area: Rect,
    page: LobbyPage,
    menu: MenuList,
    log: Log,
    chat: Sequence[LogLine],
    _: Texts,
) -> None:
    y, room, split = area.y, area.h, area.w * 9 // 20 if area.w >= 60 else 0
    right = area._replace(x=area.x + split, w=area.w - split)
    rows = _draw_menu_and_chat(canvas, right, page, menu, chat, _)
    if not split:
        return
    notes = wrapped(_notes(page), palette.KEY, split - 3)
    if log.anchor is None:
        notes += wrapped(page.advice, palette.GOLD, split - 3)
    people = Rect(area.x, y, split - 1, min(len(page.people) + 2, max(10, room - 3), room))
    if canvas.painted:  # level with the other panel
        people = people._replace(h=max(people.h, min(rows, room - len(notes) - 3)))
    draw_panel(canvas, people, page.heading)
    draw_people(canvas, people.inset(2, 1), page.people, _)
    end = draw_lines(canvas, Rect(area.x + 1, people.bottom, split - 3, room - people.h), notes)
    if end < area.bottom:
        draw_log(canvas, Rect(area.x + 2, end, split - 4, area.bottom - end), log)


def _draw_chat(canvas: Canvas, area: Rect, chat: Sequence[LogLine], _: Texts) -> None:
    draw_panel(canvas, area, _("Chat"))
    inside = area.inset(2, 1)
    lines: list[Line] = []
    for message in chat[-inside.h :]:
        author = message.author, palette.BOLD
        if message.badge is not None:
            emblem, colour = badge(message.badge, canvas)
            author = f"{emblem} {message.author}", f"bold fg:{colour}"
        lines += flowed((author, (f" {message.text}", palette.PLAIN)), inside.w)
    draw_lines(canvas, inside, lines[-inside.h :])


def _note(page: LobbyPage, menu: MenuList) -> Span:
    if page.prompt.tone == "warning":
        return prompt_span(page.prompt)
    return (menu.chosen and menu.chosen.about) or page.prompt.text, palette.PLAIN
