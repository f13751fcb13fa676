"""A strong player: puts a price on each choice from the odds, then adds a little whim."""

from collections.abc import Collection, Sequence
from itertools import combinations
from math import prod
from random import Random

from kinapa.engine import cards
from kinapa.engine.bots.base import Bot
from kinapa.engine.bots.forecast import forecast
from kinapa.engine.bots.memory import Memory
from kinapa.engine.bots.weights import Weights
from kinapa.engine.cards import Card
from kinapa.engine.legal import Question
from kinapa.engine.moves import Ask, Crown, Draw, Flip, Give, Move
from kinapa.engine.view import View

UNSEAT = 0.7  # a seat turned into the dummy is out of play, but only until that is crowned
WHIM = 0.02  # close calls go either way, so that an answer does not give the hand away


class Hard(Bot):
    def __init__(self, player: int, rng: Random) -> None:
        super().__init__(player, rng)
        self.memory = Memory(player)

    @property
    def weights(self) -> Weights:
        return self.memory.weights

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
        return {up: self._answer_worth(view, question, up) for up in choices}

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

    def _answer_worth(self, view: View, question: Question, up: Collection[int]) -> float:
        """Raising bids for the crown. Staying down turns the Emperor's demand into a draw."""
        settled = _signal(view, question.raised) | {seat: seat in up for seat in question.seats}
        odds = forecast(self.memory, view, question.number, settled)
        price = self.weights.first_pair + (
            self.weights.last_pair - self.weights.first_pair
        ) * self._progress(view, view.emperor)
        mine = [seat for seat in view.seats if seat.player == self.player]
        paired = any(seat.count > 2 and cards.pairs_in(seat.cards) for seat in mine)
        lays = odds.pair * self._layable(question.number)
        goes_on = 1 - lays * len(view.seats[view.emperor].pairs)  # a won game passes no crown
        return (
            sum(self._bid_worth(view, seat, question.number) for seat in up)
            + odds.crown * self._turn_worth(view, up) * goes_on
            - lays * price
            - odds.stays * self.weights.stays * (1 + price)
            - odds.caught * self.weights.caught
            - odds.robbed * self.weights.robbed * paired
        )

    def _bid_worth(self, view: View, index: int, number: int) -> float:
        seat = view.seats[index]
        lies = not seat.reserve and bool(cards.held_of(number, seat.cards))
        bid = self.weights.bid_with_sheep if seat.sheep else self.weights.bid
        return bid - self.weights.lie * lies

    def _turn_worth(self, view: View, up: Collection[int]) -> float:
        """A rival crowns the weakest of the raised seats that the Sheep allow (5.2)."""
        if not up:
            return 0
        _, danger, heir = min((view.seats[i].sheep, self._danger(view, i), i) for i in up)
        waiting = [seat.player for i, seat in enumerate(view.seats) if i != heir and not seat.sheep]
        twice = not waiting or self.player in waiting
        return self.weights.turn + self.weights.ready * danger + self.weights.double * twice

    def _ask_worth(self, view: View, ask: Ask) -> float:
        odds = forecast(self.memory, view, ask.number, _signal(view, ask.raised))
        seat = view.seats[view.emperor]
        pairs = cards.pairs_in(seat.cards)
        if ask.number in pairs and 2 * len(pairs) < seat.count:
            return -9  # a single card may yet make a pair, and this one can be laid anyway
        price = 4 if seat.pairs or pairs else 2
        others = [number for number in pairs if number != ask.number]
        ahead = sum(
            held * self._progress(view, holder)
            for holder, held in self.memory.holders(view, ask.number).items()
            if held > 0.05 and self._side(view, holder) < 0
        )
        return (
            odds.pair * price * self._layable(ask.number, others)
            + odds.stays * self.weights.again
            + ahead * self.weights.steal
        )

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
        best = max(chances.values(), default=0)
        worth += best + self.weights.spare * (sum(chances.values()) - best)
        if (partner := self.memory.partner) is not None:
            use = self.memory.finds(cards.number_of(card), after=pairs)
            use += self.weights.gift * self.memory.odds(cards.twin(card), partner)
            side = self._side(view, partner)
            worth += use * side * (self.weights.to_reserve if side > 0 else self.weights.to_rival)
        return worth

    def _flip_worth(self, view: View, index: int) -> float:
        weights, seat = self.weights, view.seats[view.emperor]
        pairs = cards.pairs_in(seat.cards)
        behind = any(other.pairs for other in view.seats if other.player != self.player)
        waits = self._waits(view, behind)
        if index in self.memory.objects:
            if self.memory.objects[index] in map(cards.object_for, pairs):
                return -1 if waits else 3
            return 1
        if pairs and not waits:
            return 2
        # A new object is shown to the rivals too, so turn one only when it may be of use.
        singles = [n for n in map(cards.number_of, seat.cards) if n not in pairs]
        lacking = sum(self.memory.finds(number) < 1 for number in singles)
        share = weights.explore_ahead if seat.pairs or waits else weights.explore
        return 2 if lacking > len(singles) * (share + weights.explore_behind * behind) else 0

    def _waits(self, view: View, behind: bool) -> bool:
        """Whether to keep a first pair in hand, to lay both in one turn and be shunned less."""
        seat = view.seats[view.emperor]
        pairs = cards.pairs_in(seat.cards)
        if seat.pairs or len(pairs) != 1 or self.memory.finds(pairs[0]) < 1:
            return False
        weights, safe = self.weights, self.memory.keeps_object(pairs[0])
        return weights.wait + weights.wait_behind * behind + weights.wait_safe * safe > 0

    def _crown_worth(self, view: View, crown: Crown) -> float:
        danger = self._danger(view, crown.seat)
        if view.seats[crown.seat].player == self.player:
            return 10 + danger
        # Whoever is named for the dummy leaves their own seat, and all that lies there (8.4).
        left = view.seat_of(crown.player)
        if left is None:
            danger += self.weights.grudge * self.memory.eagerness(view.seats[crown.seat].player)
        return (0 if left is None else UNSEAT * self._danger(view, left)) - danger

    def _danger(self, view: View, seat: int) -> float:
        """What a turn is worth to a seat: its odds of laying a pair, more so if it is the last."""
        unready = prod(
            1 - places[seat] * (1 - self.weights.paired * self.memory.odds(cards.twin(card), seat))
            for card, places in self.memory.places.items()
            if seat in places and self.memory.finds(cards.number_of(card)) == 1
        )
        return (1 - (1 - self.weights.blind) * unready) * (
            1 + self.weights.hurry * self._progress(view, seat)
        )

    def _progress(self, view: View, seat: int) -> float:
        """From 0 to 1, how far a seat is with its first pair: held, or laid."""
        if view.seats[seat].pairs:
            return 1
        held = sum(
            places[seat] * self.memory.odds(cards.twin(card), seat) / 2
            for card, places in self.memory.places.items()
            if seat in places
        )
        return self.weights.held * min(held, 1)

    def _layable(self, number: int, after: Collection[int] = ()) -> float:
        return self.weights.unlaid + (1 - self.weights.unlaid) * self.memory.finds(number, after)

    def _side(self, view: View, seat: int) -> int:
        """1 for this player's reserve, 0 for the dummy and -1 for a rival."""
        player = view.seats[seat].player
        return 0 if player is None else 1 if player == self.player else -1


def _signal(view: View, raised: Collection[int]) -> dict[int, bool]:
    """The open answer of the dummy or of the Emperor's reserve."""
    owners = (None, view.seats[view.emperor].player)
    return {i: i in raised for i, seat in enumerate(view.seats) if seat.player in owners}
