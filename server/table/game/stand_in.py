"""A bot in a player's seat, whether for the whole game or for one late move."""

from collections.abc import Iterable, Sequence
from random import Random

from kinapa.engine import rules
from kinapa.engine.bots import LEVELS, seat_bot
from kinapa.engine.legal import Question, legal_moves
from kinapa.engine.moves import Move
from kinapa.engine.setup import Setup, opening
from kinapa.engine.teams import partners_of
from kinapa.engine.view import view_for
from kinapa.server.state.member import Member
from kinapa.server.state.table import SavedGame


class StandIn:
    """Shows its bot that player's views, and no others, from the opening up to each decision."""

    def __init__(
        self, level: str, player: int, rng: Random, setup: Setup, teams: bool = False
    ) -> None:
        partners = partners_of(player, setup.players, teams)
        self._bot = seat_bot(LEVELS[level], player, rng, partners)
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


class SeatBots:
    """A game's bots, each made when its seat first needs one. A person's stand-in is `normal`."""

    def __init__(self, game: SavedGame, players: Sequence[Member], chance: Random) -> None:
        self._game, self._players, self._chance = game, players, chance
        self._bots: dict[int, StandIn] = {}

    def move(self, player: int) -> Move:
        return self._of(player).move(self._game.moves)

    def answer(self, player: int, question: Question) -> Iterable[int]:
        return self._of(player).answer(self._game.moves, question)

    def _of(self, player: int) -> StandIn:
        if player not in self._bots:
            level = self._game.options.bot_level if self._players[player].is_bot else "normal"
            rng = Random(self._chance.getrandbits(64))
            game = self._game
            self._bots[player] = StandIn(level, player, rng, game.setup, game.options.teams)
        return self._bots[player]
