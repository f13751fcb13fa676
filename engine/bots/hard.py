"""A strong player: puts a price on each choice from the odds, then adds a little whim.

Prices are rough: laying a first pair is worth about 1. They were tuned by simulation.
"""

from collections.abc import Collection, Sequence
from itertools import combinations
from math import prod
from random import Random

from kinapa.engine import cards
from kinapa.engine.bots.base import Bot
from kinapa.engine.bots.forecast import forecast
from kinapa.engine.bots.memory import Memory
from kinapa.engine.cards import Card
from kinapa.engine.legal import Question
from kinapa.engine.moves import Ask, Crown, Draw, Flip, Give, Move
from kinapa.engine.view import View

TURN = 0.5  # the least that the crown is worth, since it is one turn fewer for the others
BLIND = 0.25  # the odds of laying a pair with no known object to aim at
HURRY = 2.0  # a second pair is worth this much more than a first
HELD = 0.6  # a pair in hand, beside one that is laid
UNLAID = 0.1  # the part of its price that a pair keeps while its object is not found
FIRST_PAIR = -0.3  # a rival's first pair is even welcome: Emperors then shun that seat
LAST_PAIR = 1.5  # letting a rival lay the second
STAYS = 0.2  # a rival playing twice running
CAUGHT = 1.3  # Foxes with no crown to show for them: open cards, and two counts sat out
ROBBED = 0.5  # a draw from a hand with a pair in it
GIFT = 0.5  # a given card making a pair where it lands
UNSEAT = 0.7  # a seat turned into the dummy is out of play, but only until that is crowned
WHIM = 0.02  # close calls go either way, so that an answer does not give the hand away


class Hard(Bot):
    def __init__(self, player: int, rng: Random) -> None:
        super().__init__(player, rng)
        self.memory = Memory(player)

    def see(self, view: View) -> None:
        self.memory.see(view)

    def move(self, view: View, legal: Sequence[Move]) -> Move:
        prices = self.prices(view, legal)
        return max(legal, key=lambda move: prices[move] + WHIM * self.rng.random())

    def answer(self, view: View, question: Question) -> Collection[int]:
        prices = self.answer_prices(view, question)
        if not question.seats:
            return ()
        return max(prices, key=lambda up: prices[up] + self.rng.gauss(0, WHIM))

    def prices(self, view: View, legal: Sequence[Move]) -> dict[Move, float]:
        self.memory.look(view)
        return {move: self._worth(view, move) for move in legal}

    def answer_prices(self, view: View, question: Question) -> dict[tuple[int, ...], float]:
        """The price of each choice of seats to raise for."""
        self.memory.look(view)
        seats = question.seats
        if not seats:
            return {(): 0}
        choices = [up for size in range(len(seats) + 1) for up in combinations(seats, size)]
        crown = TURN + max(self._danger(view, seat) for seat in seats)
        return {up: self._answer_worth(view, question, up, crown) for up in choices}

    def _worth(self, view: View, move: Move) -> float:
        match move:
            case Ask():
                return self._ask_worth(view, move)
            case Draw(seat):
                return self._draw_worth(view, seat)
            case Give(card):
                return self._give_worth(view, card)
            case Flip(index):
                return self._flip_worth(view, index)
            case Crown():
                return self._crown_worth(view, move)

    def _answer_worth(
        self, view: View, question: Question, up: Collection[int], crown: float
    ) -> float:
        """Raising bids for the crown. Staying down turns the Emperor's demand into a draw."""
        settled = _signal(view, question.raised) | {seat: seat in up for seat in question.seats}
        odds = forecast(self.memory, view, question.number, settled)
        price = FIRST_PAIR + (LAST_PAIR - FIRST_PAIR) * self._progress(view, view.emperor)
        mine = [seat for seat in view.seats if seat.player == self.player]
        paired = any(seat.count > 2 and cards.pairs_in(seat.cards) for seat in mine)
        lays = odds.pair * self._layable(question.number)
        goes_on = 1 - lays * len(view.seats[view.emperor].pairs)  # a won game passes no crown
        return (
            odds.crown * crown * goes_on
            - lays * price
            - odds.stays * STAYS * (1 + price)
            - odds.caught * CAUGHT
            - odds.robbed * ROBBED * paired
        )

    def _ask_worth(self, view: View, ask: Ask) -> float:
        odds = forecast(self.memory, view, ask.number, _signal(view, ask.raised))
        seat = view.seats[view.emperor]
        pairs = cards.pairs_in(seat.cards)
        if ask.number in pairs and 2 * len(pairs) < seat.count:
            return -1  # a single card may yet make a pair, and this one can be laid anyway
        price = 4 if seat.pairs or pairs else 2
        others = [number for number in pairs if number != ask.number]
        return odds.pair * price * self._layable(ask.number, others) + odds.stays

    def _draw_worth(self, view: View, seat: int) -> float:
        """Any card that makes a pair will do, not only the one asked for."""
        hand = view.seats[view.emperor].cards
        useful = sum(
            self.memory.odds(cards.twin(card), seat) * self._layable(cards.number_of(card))
            for card in hand
        )
        return 10 * useful / view.seats[seat].count

    def _give_worth(self, view: View, card: Card) -> float:
        """Keep pairs, then cards for as many known objects as possible, and help no rival."""
        kept = [other for other in view.seats[view.emperor].cards if other != card]
        pairs = cards.pairs_in(kept)
        singles = {cards.number_of(other) for other in kept}.difference(pairs)
        chances = {cards.object_for(n): self.memory.finds(n, after=pairs) for n in singles}
        worth = sum(2 + 2 * self.memory.finds(number) for number in pairs)
        worth += sum(chances.values())
        if (partner := self.memory.partner) is not None:
            use = self.memory.finds(cards.number_of(card), after=pairs)
            use += GIFT * self.memory.odds(cards.twin(card), partner)
            worth += use * self._side(view, partner) / 2
        return worth

    def _flip_worth(self, view: View, index: int) -> float:
        hand = view.seats[view.emperor].cards
        pairs = cards.pairs_in(hand)
        if index in self.memory.objects:
            return 3 if self.memory.objects[index] in map(cards.object_for, pairs) else 1
        # A new object is shown to the rivals too, so turn one only when it may be of use.
        lacking = [card for card in hand if self.memory.finds(cards.number_of(card)) < 1]
        # A game of four is too short for that to pay, unless there is a pair to lay.
        short = len(view.seats) == 4 == len({seat.player for seat in view.seats} - {None})
        return 2 if pairs or (not short and 2 * len(lacking) > len(hand)) else 0

    def _crown_worth(self, view: View, crown: Crown) -> float:
        danger = self._danger(view, crown.seat)
        if view.seats[crown.seat].player == self.player:
            return 10 + danger
        # Whoever is named for the dummy leaves their own seat, and all that lies there (8.4).
        left = view.seat_of(crown.player)
        return (0 if left is None else UNSEAT * self._danger(view, left)) - danger

    def _danger(self, view: View, seat: int) -> float:
        """What a turn is worth to a seat: its odds of laying a pair, more so if it is the last."""
        unready = prod(
            1 - places[seat] * (self.memory.finds(cards.number_of(card)) == 1)
            for card, places in self.memory.places.items()
            if seat in places
        )
        return (1 - (1 - BLIND) * unready) * (1 + HURRY * self._progress(view, seat))

    def _progress(self, view: View, seat: int) -> float:
        """From 0 to 1, how far a seat is with its first pair: held, or laid."""
        if view.seats[seat].pairs:
            return 1
        held = sum(
            places[seat] * self.memory.odds(cards.twin(card), seat) / 2
            for card, places in self.memory.places.items()
            if seat in places
        )
        return HELD * min(held, 1)

    def _layable(self, number: int, after: Collection[int] = ()) -> float:
        return UNLAID + (1 - UNLAID) * self.memory.finds(number, after)

    def _side(self, view: View, seat: int) -> int:
        """1 for this player's reserve, 0 for the dummy and -1 for a rival."""
        player = view.seats[seat].player
        return 0 if player is None else 1 if player == self.player else -1


def _signal(view: View, raised: Collection[int]) -> dict[int, bool]:
    """The open answer of the dummy or of the Emperor's reserve."""
    owners = (None, view.seats[view.emperor].player)
    return {i: i in raised for i, seat in enumerate(view.seats) if seat.player in owners}
