"""A bot in a player's seat, whether for the whole game or for one late move."""

from collections.abc import Iterable, Sequence
from random import Random

from kinapa.engine import rules
from kinapa.engine.bots import LEVELS
from kinapa.engine.legal import Question, legal_moves
from kinapa.engine.moves import Move
from kinapa.engine.setup import Setup, opening
from kinapa.engine.view import view_for


class StandIn:
    """Shows its bot that player's views, and no others, from the opening up to each decision."""

    def __init__(self, level: str, player: int, rng: Random, setup: Setup) -> None:
        self._bot = LEVELS[level](player, rng)
        self._player = player
        self._state = opening(setup)
        self._step = 0
        self._see()

    def move(self, moves: Sequence[Move]) -> Move:
        self._catch_up(moves)
        return self._bot.move(self._view, legal_moves(self._state))

    def answer(self, moves: Sequence[Move], question: Question) -> Iterable[int]:
        self._catch_up(moves)
        return self._bot.answer(self._view, question)

    def _catch_up(self, moves: Sequence[Move]) -> None:
        for move in moves[self._step :]:
            self._state = rules.apply(self._state, move)
            self._see()
        self._step = len(moves)

    def _see(self) -> None:
        self._view = view_for(self._state, self._player)
        self._bot.see(self._view)
