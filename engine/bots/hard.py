"""A strong player: prices each choice by what it does to the odds of winning."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from math import exp
from random import Random
from typing import TypeVar

from kinapa.engine.bots import network
from kinapa.engine.bots.base import Bot
from kinapa.engine.bots.features import Features, Situation
from kinapa.engine.bots.memory import Memory
from kinapa.engine.cards import held_of
from kinapa.engine.legal import Question
from kinapa.engine.moves import Crown, Move
from kinapa.engine.view import View

WHIM = 0.002  # close calls go either way, so that an answer does not give the hand away

Choice = TypeVar("Choice")


class Hard(Bot):
    def __init__(self, player: int, rng: Random) -> None:
        super().__init__(player, rng)
        self.memory = Memory(player, self.partners)

    def see(self, view: View) -> None:
        self.memory.see(view)

    def move(self, view: View, legal: Sequence[Move]) -> Move:
        # Left to itself it would often crown a rival first, which a partner takes for betrayal.
        loyal = [
            it for it in legal if isinstance(it, Crown) and self.memory.is_partner(view, it.seat)
        ]
        return self.choose(self.prices(view, loyal or legal))

    def answer(self, view: View, question: Question) -> Collection[int]:
        if self.memory.is_partner(view, view.emperor):  # A partner must be able to trust it.
            seats, number = view.seats, question.number
            return [seat for seat in question.seats if not held_of(number, seats[seat].cards)]
        return self.choose(self.answer_prices(view, question))

    def prices(self, view: View, legal: Sequence[Move]) -> dict[Move, float]:
        now = Situation(self.memory, view)
        return self.price(view.phase, now.position(), {move: now.move(move) for move in legal})

    def answer_prices(self, view: View, question: Question) -> dict[tuple[int, ...], float]:
        """The price of each choice of seats to raise for."""
        seats = question.seats
        if not seats:
            return {(): 0}
        now = Situation(self.memory, view)
        choices = [up for size in range(len(seats) + 1) for up in combinations(seats, size)]
        return self.price(
            "answer", now.position(), {up: now.answer(question, up) for up in choices}
        )

    def price(
        self, kind: str, position: Features, choices: Mapping[Choice, Features]
    ) -> dict[Choice, float]:
        units = network.learned()[network.name_of(kind, teams=bool(self.partners))]
        prices = network.prices(units, position, choices.values())
        return dict(zip(choices, prices, strict=True))

    def choose(self, prices: Mapping[Choice, float]) -> Choice:
        best = max(prices.values())
        odds = [exp((price - best) / WHIM) for price in prices.values()]
        return self.rng.choices(list(prices), odds)[0]
