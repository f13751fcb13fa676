"""The podium and the awards, at the end of a match or a party."""

from collections.abc import Sequence
from random import Random

from kinapa.client.presenter.core.description import Award, PodiumPlace
from kinapa.client.tui.toolkit import font, palette, text_width
from kinapa.client.tui.toolkit.canvas import Canvas, Rect
from kinapa.client.tui.toolkit.colours import blend
from kinapa.client.tui.toolkit.lines import Line, draw_lines, flowed, wrapped
from kinapa.client.tui.toolkit.theme import badge

_METALS = ("#ffd160", "#c6ccd6", "#d78f5f")
_ENGRAVING = "#3a2c14"
_CROWN_COLOURS = {"g": "#ffd160", "d": "#d79a1e", "r": "#e0484f", "w": "#fff3c4"}
_SMALL_CROWN = ("w..w..w", "gg.g.gg", "gggrggg", "ddddddd")
_LARGE_CROWN = (
    "w.....w.....w",
    "g....ggg....g",
    "gg...ggg...gg",
    "ggg.ggggg.ggg",
    "ggggggggggggg",
    "ggrgggrgggrgg",
    ".ggggggggggg.",
    ".ddddddddddd.",
)
_AWARDS = {
    "liar": ("▲", palette.GOLD),
    "caught": ("×", palette.BAD),
    "memory": ("◆", palette.KEY),
    "guesser": ("?", palette.GOOD),
    "streak": ("►", palette.GOOD),
    "games": ("◆", palette.KEY),
}


def draw_podium(canvas: Canvas, area: Rect, places: Sequence[PodiumPlace]) -> None:
    """The first in the middle, and each step as high as its place."""
    large = area.h >= 16
    order = [*places[1:2], places[0], *places[2:3]]
    each = min(24 if large else 15, area.w // len(order))
    crown = _LARGE_CROWN if large else _SMALL_CROWN
    highest, x = area.h - len(crown) // 2 - 1 - large, area.centred(each * len(order), 1).x
    for index, place in enumerate(order):
        rank = min(place.place, 3) - 1
        tall = max(2, highest - rank * (2 if large else 1))
        step = Rect(x + each * index, area.bottom - tall, each, tall)
        _draw_step(canvas, step, place, _METALS[rank], 2 if large else 1)
        emblem, colour = badge(place.badge, canvas)
        name, style = f"{emblem} {place.name}", f"bold fg:{colour}"
        if canvas.painted:
            name, style = f" {text_width.fit(name, each - 2)} ", f"bold fg:on_accent bg:{colour}"
        canvas.centre(step, step.y - 1, name, style)
        if not rank:
            left, top = step.centred(len(crown[0]), 1).x, step.y - 1 - len(crown) // 2
            if canvas.painted:
                canvas.sprite(left, top, crown, _CROWN_COLOURS)
            else:
                canvas.centre(step, step.y - 2, "\\ ♛ /", palette.GOLD)


def draw_confetti(canvas: Canvas, area: Rect) -> None:
    chance = Random(0)  # so that it lies still
    for index in range(area.w * area.h // 45):
        x, y = area.x + chance.randrange(area.w), area.y + int(area.h * chance.random() ** 2)
        canvas.put(x, y, "▘▝▖▗▀▄"[index % 6], f"fg:{badge(index, canvas)[1]}")


def award_lines(award: Award, room: int, roomy: bool) -> list[Line]:
    sign, style = _AWARDS[award.kind]
    title = f"{sign} {award.title}", style
    if roomy:
        return [[title], [(award.names, palette.BOLD)], *wrapped(award.detail, palette.FAINT, room)]
    first = flowed((title, (f"  {award.names}", palette.BOLD)), room)
    return [*first[:2], [(f"  {award.detail}", palette.FAINT)]]


def draw_award_row(canvas: Canvas, area: Rect, awards: Sequence[Award]) -> None:
    each = min(38, area.w // len(awards))
    x = area.centred(each * len(awards), 1).x
    for index, award in enumerate(awards):
        card = Rect(x + each * index + 1, area.y, each - 2, area.h)
        lines = award_lines(award, card.w - 2, roomy=True)
        if canvas.painted:
            canvas.fill(card._replace(y=card.y + 1, h=card.h - 1), " ", "bg:panel")
            canvas.put(card.x, card.y, "▂" * card.w, _AWARDS[award.kind][1])
        else:
            canvas.box(card, palette.FAINT)
        top = card.y + (2 if canvas.painted and len(lines) < card.h - 1 else 1)
        inside = Rect(card.x + 1, top, card.w - 2, card.bottom - top - (not canvas.painted))
        draw_lines(canvas, inside, lines, centred=True)


def _draw_step(canvas: Canvas, step: Rect, place: PodiumPlace, metal: str, scale: int) -> None:
    digit = place.large or str(place.place)
    if not canvas.painted:
        style = palette.GOLD if place.place == 1 else palette.PLAIN
        canvas.box(step, style)
        canvas.centre(step, step.y, f" {digit} ", palette.BOLD)
        canvas.centre(step.inset(1, 0), step.y + step.h // 2, place.figure, style)
        return
    canvas.fill(step, " ", f"bg:{metal}")
    canvas.put(step.x, step.y, "▄" * step.w, f"fg:{metal} bg:{blend(metal, '#ffffff', 0.55)}")
    canvas.fill(step._replace(x=step.right - 1, w=1), " ", f"bg:{blend(metal, '#000000', 0.25)}")
    if dots := font.largest(digit, step.w, min(7 * scale, 2 * step.h - 3)):
        dots = ("", *dots)  # half a row lower, clear of the step's edge
        face = step._replace(h=step.h - 1).centred(len(dots[1]), (len(dots) + 1) // 2)
        canvas.sprite(face.x, max(face.y, step.y + (face.h < step.h - 1)), dots, {"#": _ENGRAVING})
    else:
        canvas.centre(step, step.bottom - 2, digit, f"bold fg:{_ENGRAVING} bg:{metal}")
    canvas.centre(step, step.bottom - 1, place.figure, f"bold fg:{_ENGRAVING}")
