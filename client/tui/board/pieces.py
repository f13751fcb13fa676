"""The cards in the player's hand, and the objects in the middle."""

from collections.abc import Sequence

from kinapa.client.presenter.description import CardInfo, Choice, ObjectInfo
from kinapa.client.tui.toolkit import art, palette
from kinapa.client.tui.toolkit.canvas import DOUBLE, HEAVY, Canvas, Rect, Span
from kinapa.client.tui.toolkit.intents import Act
from kinapa.client.tui.toolkit.widgets import span


def card_style(card: CardInfo) -> str:
    return palette.ANIMAL if card.kind in ("cat", "dog") else palette.SHELTER


def card_span(card: CardInfo) -> Span:
    return (f"{card.card:>3}", card_style(card)) if card.card else ("▒▒▒", palette.BACK)


def key_style(choice: Choice | None) -> str:
    if not choice or choice.offer.closed:
        return palette.FAINT
    return palette.CHOSEN if choice.pointed else palette.KEY


def draw_choice(canvas: Canvas, area: Rect, choice: Choice | None) -> None:
    """Make a box clickable, and heavy if the pointer is on it."""
    if choice:
        canvas.on_click(area, Act(choice.offer.id))
        if choice.pointed:
            canvas.box(area, palette.CURSOR, HEAVY)


def draw_hand(canvas: Canvas, places: Sequence[Rect], hand: Sequence[CardInfo]) -> None:
    for card, area in zip(hand, places, strict=False):
        mark = span(card.mark)
        canvas.box(area, mark[1])
        draw_choice(canvas, area, card.choice)
        if card.choice and not card.choice.offer.closed:
            canvas.centre(area, area.y, f" {card.choice.offer.key} ", key_style(card.choice))
        canvas.centre(area.inset(1, 0), area.bottom - 1, *mark)
        _draw_face(canvas, area.inset(1, 1), card)


def draw_object(canvas: Canvas, area: Rect, thing: ObjectInfo) -> None:
    if thing.flipping:
        canvas.box(area, palette.GOOD if thing.pair else palette.GOLD, DOUBLE)
    else:
        canvas.box(area, palette.GOOD if thing.pair else palette.FAINT)
    draw_choice(canvas, area, thing.choice)
    canvas.centre(area, area.y, f" {thing.letter} ", key_style(thing.choice))

    inside = area.inset(1, 1)
    if not thing.face_up:
        canvas.fill(inside, "▒", palette.BACK)
        if thing.object:
            canvas.centre(inside, inside.y + inside.h // 2, f" {thing.object} ", palette.PLAIN)
        return
    canvas.fill(inside, " ", palette.OBJECT)
    large, small = art.LARGE_OBJECTS[thing.picture], [art.SMALL_OBJECTS[thing.picture]]
    for y, line in enumerate(large if inside.h > 2 else small, inside.y):
        canvas.centre(inside, y, line, palette.OBJECT)
    if thing.pair:
        canvas.fill(Rect(inside.x, inside.bottom - 1, inside.w, 1), " ", palette.RAISED)
        canvas.centre(inside, inside.bottom - 1, f"{thing.pair}★{thing.pair}", palette.RAISED)
    else:
        canvas.centre(inside, inside.bottom - 1, thing.object or "", f"{palette.OBJECT} bold")


def _draw_face(canvas: Canvas, inside: Rect, card: CardInfo) -> None:
    if not card.kind:
        canvas.fill(inside, "▒", palette.BACK)
        return
    style, pictures = card_style(card), art.LARGE_CARDS if inside.h > 3 else art.SMALL_CARDS
    canvas.fill(inside, " ", style)
    canvas.put(inside.x, inside.y, str(card.number), f"{style} bold")
    for y, line in enumerate(pictures[art.CARD_KINDS.index(card.kind)], inside.y + 1):
        canvas.centre(inside, y, line, style)
    canvas.centre(inside, inside.bottom - 1, card.word, style)
