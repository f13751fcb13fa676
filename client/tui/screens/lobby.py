"""The table before a game: who is here, how others can join, and the options."""

from collections.abc import Sequence

from kinapa.client.presenter.description import Invitation, LobbyPage, Message
from kinapa.client.texts import Texts
from kinapa.client.tui.board.log import Log, draw_log
from kinapa.client.tui.screens.people import SEATS_ROWS, draw_people, draw_seats
from kinapa.client.tui.toolkit import palette
from kinapa.client.tui.toolkit.canvas import Canvas, Rect, Span
from kinapa.client.tui.toolkit.lines import Line, draw_lines, flowed, wrapped
from kinapa.client.tui.toolkit.menu import Menu, draw_menu
from kinapa.client.tui.toolkit.theme import badge
from kinapa.client.tui.toolkit.widgets import draw_panel, prompt_span, span


def draw_lobby(
    canvas: Canvas,
    page: LobbyPage,
    menu: Menu,
    log: Log,
    chat: Sequence[Message],
    notice: Message | None,
    _: Texts,
) -> None:
    area = canvas.area.inset(1, 1)
    if canvas.painted and area.h >= 24 + SEATS_ROWS and len(page.people) <= min(8, area.w // 14):
        draw_seats(canvas, Rect(0, area.y, canvas.area.w, SEATS_ROWS), page.people)
        area = Rect(area.x, area.y + SEATS_ROWS, area.w, area.h - SEATS_ROWS)
    area = area.centred(116, 32)
    y = _draw_invitations(canvas, area, page.invitations) if area.h >= 18 else area.y
    y += area.h >= 26
    below = Rect(area.x + 1, area.bottom - 2, area.w - 2, 2)
    canvas.paragraph(below, below.y, *span(notice) if notice else _note(page, menu))
    room, split = below.y - y, area.w * 9 // 20 if area.w >= 60 else 0
    rows = max(3, min(len(menu.shown) + 2, room - 4 if chat and room >= 12 else room))
    panel = Rect(area.x + split, y, area.w - split, rows)
    draw_panel(canvas, panel, page.items_heading)
    draw_menu(canvas, panel.inset(1, 1), menu)
    if room - rows >= 3:
        _draw_chat(canvas, panel._replace(y=panel.bottom, h=room - rows), chat, _)
    if not split:
        return
    notes = wrapped(page.rules_note, palette.KEY, split - 3)
    if log.anchor is None:
        notes += wrapped(page.advice, palette.GOLD, split - 3)
    people = Rect(area.x, y, split - 1, min(len(page.people) + 2, max(10, room - 3), room))
    if canvas.painted:  # level with the other panel
        people = people._replace(h=max(people.h, min(rows, room - len(notes) - 3)))
    draw_panel(canvas, people, page.heading)
    draw_people(canvas, people.inset(2, 1), page.people, _)
    end = draw_lines(canvas, Rect(area.x + 1, people.bottom, split - 3, room - people.h), notes)
    if end < below.y:
        draw_log(canvas, Rect(area.x + 2, end, split - 4, below.y - end), log)


def _draw_chat(canvas: Canvas, area: Rect, chat: Sequence[Message], _: Texts) -> None:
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


def _note(page: LobbyPage, menu: Menu) -> Span:
    if page.prompt.tone == "warning":
        return prompt_span(page.prompt)
    return (menu.chosen and menu.chosen.about) or page.prompt.text, palette.PLAIN


def _draw_invitations(canvas: Canvas, area: Rect, invitations: Sequence[Invitation]) -> int:
    """Returns the row that follows."""
    lines: list[list[Span]] = []
    for invitation in invitations:
        gap = " " if lines else "  "
        lines.append([(invitation.label + gap, ""), (f" {invitation.command} ", palette.CROWN)])
        if invitation.note:
            lines.append([(invitation.note, palette.FAINT)])
    top = area.y if len(lines) > 2 else area.y + 1
    for y, line in enumerate(lines, top):
        canvas.spans(area.x + 1, y, line, area.w - 1)
    return top + len(lines)
