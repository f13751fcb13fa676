"""How near each seat is to laying its pairs, as far as one player can tell."""

from collections.abc import Collection
from typing import NamedTuple

from kinapa.engine import cards
from kinapa.engine.bots.memory import Memory, Places
from kinapa.engine.cards import Card
from kinapa.engine.rules import FOXES_FOR_A_LIE
from kinapa.engine.view import View


class Standing(NamedTuple):
    """A card or a pair is ready by the odds of flipping its object. All zeros is no seat."""

    present: float = 0
    laid: float = 0
    sheep: float = 0
    foxes: float = 0
    reserve: float = 0
    pairs: float = 0
    ready_pairs: float = 0
    any_ready_single: float = 0
    ready_singles: float = 0
    wins: float = 0  # the odds of winning in its next turn, if that turn makes a pair
    wants: float = 0  # its ready singles whose twin this player holds
    eagerness: float = 0
    known: float = 0  # the share of its cards that this player can name

    @property
    def threat(self) -> float:
        return self.wins + self.laid + self.ready_pairs / 2 + self.any_ready_single / 4


class Hand(NamedTuple):
    """Cards in sight. A find is the odds of flipping an object, and the best comes first."""

    pairs: float
    first_pair_find: float
    second_pair_find: float
    safe_pairs: float  # whose object no other pair can use up
    first_single_find: float
    second_single_find: float
    third_single_find: float
    safe_singles: float
    exposed: float  # ready singles that a rival with no Sheep could ask for
    within_reach: float  # ready singles whose twin is in the reserve or the dummy


def standings(memory: Memory, view: View) -> list[Standing]:
    finds = {card: memory.objects.finds(cards.number_of(card)) for card in memory.places}
    twins = {card: memory.places[cards.twin(card)] for card in memory.places}
    return [_standing(memory, view, seat, finds, twins) for seat in range(len(view.seats))]


def _standing(
    memory: Memory, view: View, index: int, finds: dict[Card, float], twins: dict[Card, Places]
) -> Standing:
    seat, held = view.seats[index], memory.held_seat(view)
    pairs = ready_pairs = ready_singles = wants = known = 0.0
    no_ready_single = 1.0
    for card, places in memory.places.items():
        if odds := places.get(index):
            paired = odds * twins[card].get(index, 0)
            ready = (odds - paired) * finds[card]
            pairs += paired / 2
            ready_pairs += paired * finds[card] / 2
            no_ready_single *= 1 - ready
            ready_singles += ready / 2
            wants += ready * twins[card].get(held, 0)
            known += odds * odds / seat.count
    lays = min(ready_pairs, 1)
    if seat.pairs:
        wins = 1 - (1 - lays) * no_ready_single
    else:
        wins = lays * max(1 - no_ready_single, ready_pairs - 1)
    return Standing(
        present=1,
        laid=len(seat.pairs),
        sheep=seat.sheep,
        foxes=seat.foxes / FOXES_FOR_A_LIE,
        reserve=seat.reserve,
        pairs=pairs,
        ready_pairs=ready_pairs,
        any_ready_single=1 - no_ready_single,
        ready_singles=ready_singles,
        wins=wins,
        wants=wants,
        eagerness=memory.eagerness(seat.player),
        known=known,
    )


def hand_of(memory: Memory, view: View, held: Collection[Card], laid: Collection[int] = ()) -> Hand:
    """What these cards would be worth, once the numbers `laid` have used up their objects."""
    pairs = cards.pairs_in(held)
    singles = {card: n for card in held if (n := cards.number_of(card)) not in pairs}
    pair_finds = [
        memory.objects.finds(number, (*laid, *pairs[:i])) for i, number in enumerate(pairs)
    ]
    finds = {
        card: memory.objects.finds(number, (*laid, *pairs)) for card, number in singles.items()
    }
    exposed = within_reach = 0.0
    for card, ready in finds.items():
        for index, odds in memory.places[cards.twin(card)].items():
            if not memory.is_rival(view, index):
                within_reach += ready * odds
            elif not view.seats[index].sheep:
                exposed += ready * odds
    first_pair, second_pair, *_ = sorted([*pair_finds, 0, 0], reverse=True)
    first, second, third, *_ = sorted([*finds.values(), 0, 0, 0], reverse=True)
    return Hand(
        pairs=len(pairs),
        first_pair_find=first_pair,
        second_pair_find=second_pair,
        safe_pairs=sum(map(memory.objects.is_safe, pairs)),
        first_single_find=first,
        second_single_find=second,
        third_single_find=third,
        safe_singles=sum(map(memory.objects.is_safe, singles.values())) / 2,
        exposed=exposed,
        within_reach=within_reach,
    )
