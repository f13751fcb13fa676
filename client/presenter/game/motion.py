"""Cards, crowns, Sheep and Foxes travel across the table during a moment."""

from collections.abc import Iterator
from functools import partial

from kinapa.client.presenter.core.description import Place, Transfer
from kinapa.client.presenter.game.pieces import card_info
from kinapa.client.presenter.game.timeline import Timeline
from kinapa.client.texts.names import Names
from kinapa.engine import cards, events

TRAVEL_SECONDS = 0.55


def transfers(timeline: Timeline, names: Names, discreet: bool) -> Iterator[Transfer]:
    """This lists what travels during the current moment, from where and to where."""
    _, view, before = names.texts, names.view, timeline.before
    kind = timeline.moment and timeline.moment.kind
    if not before or kind not in ("transfer", "foxes", "lay", "crown"):
        return
    end = min(timeline.end, timeline.start + TRAVEL_SECONDS)
    move, seat = partial(Transfer, start=timeline.start, end=end), partial(Place, "seats")
    emperor = seat(view.emperor)
    for event in view.events:
        match event:
            case events.Demanded(index, card):
                yield move("card", seat(index), emperor, card=card_info(card, _))
            case events.Drawn(index, card):
                yield move(
                    "card", seat(index), emperor, card=card_info(None if discreet else card, _)
                )
            case events.Given(index, card):
                yield move(
                    "card", emperor, seat(index), card=card_info(None if discreet else card, _)
                )
            case events.Lied(index):
                yield move("fox", None, seat(index))
            case events.Laid(index, number):
                animal = card_info(cards.pair(number)[0], _)
                yield move("card", emperor, Place("objects", index), card=animal)
            case events.Crowned(index, by):
                yield move("crown", seat(by), seat(index))
                for other, (was, now) in enumerate(zip(before.view.seats, view.seats, strict=True)):
                    if now.sheep != was.sheep:
                        ends = (None, seat(other)) if now.sheep else (seat(other), None)
                        yield move("sheep", *ends)
            case events.Pardoned(index):
                yield move("fox", seat(index), None)
