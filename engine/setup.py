"""Dealing, and the opening position (sections 1, 7 and 8 of the rules)."""

from collections import Counter
from random import Random

import msgspec
from msgspec.structs import replace

from kinapa.engine import cards
from kinapa.engine.cards import HAND_SIZE, MANEKI_NEKO, MAX_SEATS, Card, Object
from kinapa.engine.events import Event, Looked, Secret, Started, Switched
from kinapa.engine.refusal import Refusal
from kinapa.engine.state import Seat, State

MIN_PLAYERS = 2
MAX_PLAYERS = MAX_SEATS


class Setup(msgspec.Struct, frozen=True):
    """All that chance decides before the first move."""

    players: int
    dummy: bool
    deal: tuple[tuple[Card, ...], ...]
    objects: tuple[Object, ...]


def has_dummy(players: int, wanted: bool) -> bool:
    """Always at three players, and by choice from four to seven."""
    return players == 3 or (wanted and 4 <= players < MAX_PLAYERS)


def seat_count(players: int, dummy: bool) -> int:
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise Refusal("player_count", count=players)
    if dummy != has_dummy(players, dummy):
        raise Refusal("dummy_misfit", count=players)
    return max(4, players + dummy)  # 1.1


def shuffle(players: int, dummy: bool, chance: Random) -> Setup:
    seats = seat_count(players, dummy)
    deck, objects = cards.deck(seats), cards.all_objects(seats)
    chance.shuffle(deck)
    chance.shuffle(objects)
    deal = tuple(cards.in_order(deck[seat::seats]) for seat in range(seats))
    return Setup(players, dummy, deal, tuple(objects))


def begun_by(setup: Setup, seat: int) -> Setup:
    """Gives this seat the Maneki Neko. Two whole hands change places, so the deal stays fair."""
    deal = list(setup.deal)
    dealt_to = next(index for index, hand in enumerate(deal) if MANEKI_NEKO in hand)
    deal[seat], deal[dealt_to] = deal[dealt_to], deal[seat]
    return replace(setup, deal=tuple(deal))


def check_setup(setup: Setup) -> None:
    """Refuse a set-up that no shuffle could give."""
    seats = seat_count(setup.players, setup.dummy)
    if len(setup.deal) != seats or any(len(hand) != HAND_SIZE for hand in setup.deal):
        raise Refusal("deal_shape", seats=seats)
    if missing := set(cards.deck(seats)).difference(*setup.deal):
        raise Refusal("deal_lacks", card=cards.in_order(missing)[0])
    if Counter(setup.objects) != Counter(cards.all_objects(seats)):
        raise Refusal("objects_wrong", last=cards.object_for(2 * seats))


def opening(setup: Setup) -> State:
    seats = [
        Seat(*_owner(index, setup.players), cards.in_order(hand))
        for index, hand in enumerate(setup.deal)
    ]
    events: list[Event | Secret] = []
    if any(seat.reserve and MANEKI_NEKO in seat.cards for seat in seats):  # 7.2
        for player, first in enumerate((0, 2)):
            events.append(Secret(Looked(first, seats[first].cards), (player,)))
            events.append(Switched(player, first + 1, first))
        seats = [replace(seat, reserve=not seat.reserve) for seat in seats]

    # The Maneki Neko is the lowest animal, so 1.5 and 8.2 are one rule.
    in_hand = {c: i for i, seat in enumerate(seats) if seat.holder is not None for c in seat.cards}
    first_card = cards.in_order(filter(cards.is_animal, in_hand))[0]
    emperor = in_hand[first_card]
    seats[emperor] = replace(seats[emperor], sheep=True)
    events.append(Started(emperor, first_card))
    covers = (None,) * len(setup.objects)
    return State(tuple(seats), setup.objects, covers, emperor, events=tuple(events))


def _owner(seat: int, players: int) -> tuple[int | None, bool]:
    """A seat's player, and whether it is their reserve."""
    if players == 2:
        return seat // 2, seat % 2 == 1  # 7.1
    return (seat if seat < players else None), False  # 8.1
