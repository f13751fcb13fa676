"""The player's hand, and the keys and pointers on whatever can be picked."""

from collections.abc import Sequence

from kinapa.client.presenter.core.description import CardInfo, Choice
from kinapa.client.tui.board.cards import card_places, draw_card
from kinapa.client.tui.toolkit import palette
from kinapa.client.tui.toolkit.canvas import DOUBLE, HEAVY, Canvas, Rect, Span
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


def draw_pointer(canvas: Canvas, area: Rect, choice: Choice | None, emperors: bool = False) -> None:
    """Make an area clickable, and mark it if the player's pointer or the Emperor's is on it."""
    if choice:
        canvas.on_click(area, TakeOffer(choice.offer.id))
    mine = bool(choice and choice.pointed)
    if not mine and not emperors:
        return
    style, middle = palette.CURSOR if mine else palette.GOLD, area.y + (area.h - 1) // 2
    if canvas.painted:
        bar = f"fg:on_accent bg:{'key' if mine else 'gold'}"
        for x, arrow in ((area.x - 1, "►"), (area.right, "◄")):
            canvas.fill(Rect(x, area.y, 1, area.h), " ", bar)
            canvas.put(x, middle, arrow, bar)
        return
    edge = (HEAVY if mine else DOUBLE)[-1]
    for x, arrow in ((area.x, "►"), (area.right - 1, "◄")):
        canvas.fill(Rect(x, area.y + 1, 1, area.h - 2), edge, style)
        canvas.put(x, middle, arrow, f"{style} reverse")


def draw_hand(canvas: Canvas, area: Rect, hand: Sequence[CardInfo]) -> None:
    for card, place in zip(hand, card_places(area, len(hand)), strict=True):
        draw_card(canvas, place, card)
        draw_pointer(canvas, place, card.choice)
        key = key_span(canvas, key_of(card.choice), bool(card.choice and card.choice.pointed))
        if not canvas.painted:
            canvas.centre(place, place.y, *key)
        elif place.w < 14 and card.number >= 10 and place.h > 5 and key[0]:
            canvas.put(place.right - 1, place.y, key[0].strip(), key[1])  # clear of the digits
        else:
            canvas.put(place.right - len(key[0]), place.y, *key)
