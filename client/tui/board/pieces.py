"""The player's hand, an answer's sign, and the keys and pointers on what can be picked."""

from collections.abc import Sequence

from kinapa.client.presenter.core.description import CardInfo, Choice
from kinapa.client.tui.board.cards import card_places, draw_card
from kinapa.client.tui.toolkit import palette
from kinapa.client.tui.toolkit.canvas import Canvas, Rect, Span
from kinapa.client.tui.toolkit.intents import TakeOffer


def key_of(choice: Choice | None) -> str:
    """Only what can be picked now carries a key."""
    return choice.offer.key if choice and not choice.offer.closed else ""


def key_span(canvas: Canvas, key: str, pointed: bool = False) -> Span:
    if not key:
        return "", ""
    if canvas.painted:
        return f" {key} ", "bold fg:on_accent bg:key" if pointed else "bold fg:key bg:raised"
    return f" {key} ", palette.CHOSEN if pointed else palette.KEY


def answer_span(canvas: Canvas, raised: bool, word: str) -> Span:
    lowered = "bold fg:ink bg:line" if canvas.painted else palette.LOWERED
    return (f" ▲ {word} ", f"{palette.RAISED} bold") if raised else (f" ▼ {word} ", lowered)


def draw_pointer(
    canvas: Canvas,
    area: Rect,
    choice: Choice | None,
    emperors: bool = False,
    clickable: Rect | None = None,
) -> None:
    """Makes an area clickable, and marks its sides if the player or the Emperor points at it."""
    if choice:
        canvas.on_click(clickable or area, TakeOffer(choice.offer.id))
    mine = bool(choice and choice.pointed)
    if not mine and not emperors:
        return
    bar = palette.CHOSEN if mine else palette.CROWN
    for x, arrow in ((area.x - 1, "►"), (area.right, "◄")):
        canvas.fill(Rect(x, area.y, 1, area.h), " ", bar)
        canvas.put(x, area.y + (area.h - 1) // 2, arrow, bar)


def card_key(card: CardInfo) -> str:
    """A card is picked by its own number. It needs a letter only while it is hidden."""
    return "" if card.kind else key_of(card.choice)


def draw_hand(canvas: Canvas, area: Rect, hand: Sequence[CardInfo]) -> None:
    for card, place in zip(hand, card_places(area.inset(1, 0), len(hand)), strict=True):
        draw_card(canvas, place, card)
        draw_pointer(canvas, place, card.choice)
        pointed = bool(card.choice and card.choice.pointed)
        canvas.centre(place, place.y, *key_span(canvas, card_key(card), pointed))
