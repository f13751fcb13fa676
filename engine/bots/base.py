"""What a bot is."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from random import Random
from typing import Any, TypeVar

from kinapa.engine.legal import Question
from kinapa.engine.moves import Move
from kinapa.engine.view import View


class Bot(ABC):
    """One player of one game."""

    partners: tuple[int, ...] = ()  # These are the other players of its team, if it has one.

    def __init__(self, player: int, rng: Random) -> None:
        self.player = player
        self.rng = rng

    def see(self, view: View) -> None:  # noqa: B027 - a bot need not remember anything
        """Called with the opening position and after every move, before any decision on it."""

    @abstractmethod
    def move(self, view: View, legal: Sequence[Move]) -> Move:
        """As Emperor, choose one of `legal`."""

    @abstractmethod
    def answer(self, view: View, question: Question) -> Collection[int]:
        """Choose which of `question.seats` to raise."""


B = TypeVar("B", bound=Bot)


def seat_bot(
    kind: type[B], player: int, rng: Random, partners: tuple[int, ...] = (), **more: Any
) -> B:
    """Makes a bot that knows its partners already in `__init__`, whose arguments are fixed."""
    bot = kind.__new__(kind)
    if partners:
        bot.partners = partners
    kind.__init__(bot, player, rng, **more)
    return bot
