"""The table before a game: who is here, how others can join, and the options."""

from collections.abc import Sequence

from kinapa.client.presenter.description import Invitation, LobbyPage, Message, PersonInfo
from kinapa.client.texts import Texts
from kinapa.client.tui.board.caption import prompt_span
from kinapa.client.tui.board.log import Log, draw_log
from kinapa.client.tui.toolkit import palette, text_width
from kinapa.client.tui.toolkit.canvas import Canvas, Rect, Span
from kinapa.client.tui.toolkit.menu import Menu, draw_menu
from kinapa.client.tui.toolkit.widgets import draw_panel, span


def draw_lobby(
    canvas: Canvas, page: LobbyPage, menu: Menu, log: Log, notice: Message | None, _: Texts
) -> None:
    area = canvas.area.inset(1, 1).centred(104, 26)
    y = _draw_invitations(canvas, area, page.invitations) if area.h >= 18 else area.y
    rows = max(3, min(max(10, len(menu.shown) + 2), area.bottom - y - 2))
    split = area.w * 9 // 20 if area.w >= 60 else 0
    panel = Rect(area.x + split, y, area.w - split, rows)
    draw_panel(canvas, panel, page.items_heading)
    draw_menu(canvas, panel.inset(1, 1), menu)
    below = Rect(area.x + 1, area.bottom - 2, area.w - 2, 2)
    canvas.paragraph(below, below.y, *span(notice) if notice else _note(page, menu))
    if not split:
        return
    room = below.y - y
    people = Rect(area.x, y, split - 1, min(len(page.people) + 2, max(10, room - 3), room))
    draw_panel(canvas, people, page.heading)
    _draw_people(canvas, people.inset(2, 1), page.people, _)
    rest = Rect(area.x + 1, people.bottom, people.w - 2, room - people.h)
    if page.advice and log.anchor is None:
        canvas.paragraph(rest, rest.y, page.advice, palette.GOLD)
    elif rest.h > 0:
        draw_log(canvas, Rect(rest.x + 1, rest.y, rest.w - 1, rest.h), log)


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


def _draw_people(canvas: Canvas, area: Rect, people: Sequence[PersonInfo], _: Texts) -> None:
    shown = people if len(people) <= area.h else people[: max(0, area.h - 1)]
    for y, person in enumerate(shown, area.y):
        tag = span(next(iter(person.tags), None))
        if tag[1] == palette.GOOD:
            tag = f"✓ {tag[0]}", tag[1]
        room = area.w - text_width.width(tag[0]) - 1
        you = f" {person.you}" if person.you else ""
        name = text_width.fit(person.name, room - text_width.width(you))
        canvas.spans(area.x, y, [(name, palette.BOLD), (you, palette.KEY)], room)
        canvas.put(area.x + room + 1, y, *tag)
    if more := len(people) - len(shown):
        canvas.put(area.x, area.bottom - 1, _("and {count} more", count=more), palette.FAINT)
