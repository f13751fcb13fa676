"""Who is in the lobby: as a list and, on a large painted screen, along the table's edge."""

from collections.abc import Sequence

from kinapa.client.presenter.core.description import PersonInfo
from kinapa.client.texts import Texts
from kinapa.client.tui.toolkit import palette, text_width
from kinapa.client.tui.toolkit.canvas import Canvas, Rect, Span
from kinapa.client.tui.toolkit.colours import blend
from kinapa.client.tui.toolkit.lines import line_width
from kinapa.client.tui.toolkit.scenery import draw_felt
from kinapa.client.tui.toolkit.theme import badge
from kinapa.client.tui.toolkit.widgets import span

SEATS_ROWS = 13
_PAWN = (
    "...ccccc...",
    "..clccccc..",
    "..ccccccs..",
    "..ccccccs..",
    "...cccss...",
    "....sss....",
    "..ccccccc..",
    ".clcccccss.",
    "ccccccccsss",
    "ccccccccsss",
    "ccccccccsss",
    "sssssssssss",
)


def draw_people(canvas: Canvas, area: Rect, people: Sequence[PersonInfo], _: Texts) -> None:
    shown = people if len(people) <= area.h else people[: max(0, area.h - 1)]
    for y, person in enumerate(shown, area.y):
        tag = _bubble(canvas, person.bubble.text, area.w // 2) if person.bubble else _tag(person)
        room = area.w - text_width.width(tag[0]) - 1
        you = f" {person.you}" if person.you else ""
        emblem, colour = badge(person.badge, canvas)
        name = text_width.fit(f"{emblem} {person.name}", room - text_width.width(you))
        spans = [(name, f"bold fg:{colour}"), (you, palette.KEY)]
        team = (person.team and f" · {person.team}", palette.FAINT)
        canvas.spans(
            area.x, y, [*spans, team] if line_width([*spans, team]) <= room else spans, room
        )
        canvas.put(area.x + room + 1, y, *tag)
    if more := len(people) - len(shown):
        canvas.put(area.x, area.bottom - 1, _("and {count} more", count=more), palette.FAINT)


def draw_seats(canvas: Canvas, area: Rect, people: Sequence[PersonInfo]) -> None:
    draw_felt(canvas, area)
    each = min(22, area.w // max(1, len(people)))
    left = area.centred(each * len(people), 1).x
    for index, person in enumerate(people):
        seat = Rect(left + each * index, area.y + 1, each - 1, area.h - 2)
        emblem, colour = badge(person.badge, canvas)
        x, y = seat.centred(len(_PAWN[0]), 1).x, seat.y + 2
        light, shade = blend(colour, "#ffffff", 0.6), blend(colour, "#000000", 0.25)
        canvas.sprite(x, y, _PAWN, {"c": colour, "l": light, "s": shade})
        canvas.put(x + len(_PAWN[0]) // 2, y + 4, emblem, "fg:on_accent")
        canvas.centre(seat, y + 6, person.name, palette.BOLD)
        canvas.centre(seat, y + 7, *_tag(person))
        if person.bubble:
            canvas.centre(seat, seat.y, *_bubble(canvas, person.bubble.text, seat.w))
            canvas.centre(seat, seat.y + 1, "▀", "fg:chat")


def _tag(person: PersonInfo) -> Span:
    text, style = span(next(iter(person.tags), None))
    return f"✓ {text}" if style == palette.GOOD else text, style


def _bubble(canvas: Canvas, text: str, room: int) -> Span:
    style = "bold fg:on_accent bg:chat" if canvas.painted else f"reverse {palette.CHAT}"
    return f" {text_width.fit(text, room - 2)} ", style
