"""A sensible person: remembers the objects, builds pairs, and bluffs now and then."""

from collections import Counter
from collections.abc import Collection, Sequence
from random import Random

from kinapa.engine import cards
from kinapa.engine.bots.base import Bot
from kinapa.engine.cards import Card, Object
from kinapa.engine.events import Answered, Demanded, Drawn, Flipped
from kinapa.engine.legal import Question
from kinapa.engine.moves import Ask, Crown, Draw, Flip, Give, Move
from kinapa.engine.view import View

BLUFF = 0.2  # raises while holding the card
HIDE = 0.1  # stays down without it

# When the other team asks, two hands down turn its demand into a draw.
COVERED_BLUFF = 0.7  # raises with the card, when it has two partners who may stay down
COVER = 0.35  # stays down without it, although it could be crowned
URGENT_COVER = 0.85  # the same, with a Sheep or when the Emperor has a pair laid
# After so many draws from a partner that miss, it takes them for somebody who just never raises.
PATIENCE = 3


class Normal(Bot):
    def __init__(self, player: int, rng: Random) -> None:
        super().__init__(player, rng)
        self.objects: dict[int, Object] = {}
        self.asked = 0
        self.asked_by: set[tuple[int | None, int]] = set()  # each a player and a number
        self.exchanged_with: int | None = None  # the player whom the Emperor took a card from
        self.missed_draws = Counter[int | None]()  # its own, from each player

    def see(self, view: View) -> None:
        for event in view.events:
            if isinstance(event, Flipped):
                self.objects[event.index] = event.object
            elif isinstance(event, Answered):
                self.asked = event.number
                self.asked_by.add((view.seats[view.emperor].player, event.number))
            elif isinstance(event, Demanded | Drawn):
                self.exchanged_with = view.seats[event.seat].player
                own_draw = (
                    isinstance(event, Drawn) and view.seats[view.emperor].player == self.player
                )
                if own_draw and event.card and cards.number_of(event.card) != self.asked:
                    self.missed_draws[self.exchanged_with] += 1

    def move(self, view: View, legal: Sequence[Move]) -> Move:
        return max(legal, key=lambda move: (self.worth(view, move), self.rng.random()))

    def answer(self, view: View, question: Question) -> Collection[int]:
        return [seat for seat in question.seats if self.raises(view, seat, question.number)]

    def worth(self, view: View, move: Move) -> float:
        """How much this bot likes a move, beside the others of its kind."""
        hand = view.seats[view.emperor].cards
        match move:
            case Ask(number, signal):
                single = len(cards.held_of(number, hand)) == 1
                # A raised reserve or dummy leaves fewer seats down, so a demand is likelier.
                return 4 * single + 2 * self._knows_object(view, number) + bool(signal)
            case Draw(seat):
                return self._draw_worth(view, seat)
            case Give(card):
                return self._give_worth(view, card, hand)
            case Flip(index):
                if index not in self.objects:
                    return 1
                wanted = map(cards.object_for, cards.pairs_in(hand))
                return 2 if self.objects[index] in wanted else 0
            case Crown():
                return self._crown_worth(view, move)

    def raises(self, view: View, seat: int, number: int) -> bool:
        """Whether to raise one seat. A reserve's cards are unseen, so it mostly goes up."""
        holds = bool(cards.held_of(number, view.seats[seat].cards))
        if self.partners:
            return self._raises_for_team(view, seat, holds)
        return self.rng.random() < BLUFF if holds else self.rng.random() >= HIDE

    def partner_asks(self, view: View) -> bool:
        return view.seats[view.emperor].player in self.partners

    def _raises_for_team(self, view: View, seat: int, holds: bool) -> bool:
        if self.partner_asks(view):
            return not holds
        if holds:
            return self.rng.random() < (COVERED_BLUFF if len(self.partners) > 1 else BLUFF)
        urgent = view.seats[seat].sheep or view.seats[view.emperor].pairs
        return self.rng.random() >= (URGENT_COVER if urgent else COVER)

    def _knows_object(self, view: View, number: int) -> bool:
        thing = cards.object_for(number)
        return any(
            seen == thing and view.objects[index].pair is None
            for index, seen in self.objects.items()
        )

    def _draw_worth(self, view: View, index: int) -> float:
        """Face-up cards tell where the card is or is not. The rest is a guess, and varies."""
        seat = view.seats[index]
        if cards.held_of(self.asked, seat.face_up):
            return 1
        trusted = seat.player in self.partners and self.missed_draws[seat.player] < PATIENCE
        if trusted and not seat.foxes:  # A partner stays down with the card.
            return 0.9
        return self.rng.random() / seat.count if len(seat.face_up) < seat.count else 0

    def _give_worth(self, view: View, card: Card, hand: Sequence[Card]) -> float:
        number = cards.number_of(card)
        worth: float = -2 * (cards.twin(card) in hand) - self._knows_object(view, number)
        # Whoever asked for a number held its other card then, and may still.
        if self.partners and (self.exchanged_with, number) in self.asked_by:
            worth += 1.5 if self.exchanged_with in self.partners else -0.5
        return worth

    def _crown_worth(self, view: View, crown: Crown) -> float:
        heir = view.seats[crown.seat]
        if heir.player == self.player:
            return 9
        if heir.player in self.partners:
            return 5 + len(heir.pairs)
        # Whoever is named for the dummy leaves their own seat, and the pair laid there (8.4).
        left = view.seat_of(crown.player)
        unseated = 0 if left is None else len(view.seats[left].pairs)
        return unseated - 2 * len(heir.pairs)
