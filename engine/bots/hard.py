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
from kinapa.engine.legal import Question
from kinapa.engine.moves import Move
from kinapa.engine.view import View

WHIM = 0.002  # close calls go either way, so that an answer does not give the hand away

Choice = TypeVar("Choice")


class Hard(Bot):
    def __init__(self, player: int, rng: Random) -> None:
        super().__init__(player, rng)
        self.memory = Memory(player)

    def see(self, view: View) -> None:
        self.memory.see(view)

    def move(self, view: View, legal: Sequence[Move]) -> Move:
        return self.choose(self.prices(view, legal))

    def answer(self, view: View, question: Question) -> Collection[int]:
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
        prices = network.prices(network.learned()[kind], position, choices.values())
        return dict(zip(choices, prices, strict=True))

    def choose(self, prices: Mapping[Choice, float]) -> Choice:
        best = max(prices.values())
        odds = [exp((price - best) / WHIM) for price in prices.values()]
        return self.rng.choices(list(prices), odds)[0]
