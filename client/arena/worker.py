"""A process that plays the arena's games, and can be ended if a bot hangs in it."""

import os
import random
import signal
from collections.abc import Sequence
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from kinapa.client.arena.loader import METHODS, CheckedBot, load_bot
from kinapa.engine import self_play
from kinapa.engine.bots import LEVELS
from kinapa.engine.bots.base import Bot, seat_bot
from kinapa.engine.refusal import Refusal
from kinapa.engine.setup import has_dummy, shuffle
from kinapa.engine.teams import partners_of

NOBODY, LOADING = -1, -1
_TRIES = 100


class ArenaOptions(NamedTuple):
    entrants: Sequence[str]  # each a level or a file
    seed: int
    dummy: bool
    teams: bool = False

    def partners(self, place: int) -> tuple[int, ...]:
        """This serves for entrants as for players, since rotating keeps the teams together."""
        return partners_of(place, len(self.entrants), self.teams)


class ArenaGame(NamedTuple):
    number: int
    forfeited: frozenset[int] = frozenset()  # entrants who have lost it by a foul


class Foul(NamedTuple):
    entrant: int
    code: str
    facts: dict[str, Any]


def work(options: ArenaOptions, pipe: Connection, activity: Any) -> None:
    """Answer each game with its winner or a foul.

    `activity` is shared: the entrant being called, its method, the step, and a count of calls.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)  # what a bot prints must not spoil the results

    def note(entrant: int, method: str | None, step: int) -> None:
        activity[:] = (entrant, METHODS.index(method), step, activity[3] + 1) if method else idle()

    def idle() -> tuple[int, ...]:
        return NOBODY, 0, 0, activity[3]

    try:
        makers: list[Any] = []
        for entrant, name in enumerate(options.entrants):
            activity[:] = entrant, LOADING, 0, entrant
            if name in LEVELS:
                makers.append(partial(seat_bot, LEVELS[name]))
            else:
                kind, on_call = load_bot(Path(name)), partial(note, entrant)
                makers.append(partial(CheckedBot, kind, Path(name), on_call=on_call))
        while True:
            activity[:] = idle()
            for game in pipe.recv():
                try:
                    pipe.send(_play(options, makers, game))
                except Refusal as why:
                    pipe.send(Foul(activity[0], why.code, why.facts))
                    activity[:] = idle()
    except Refusal as why:
        pipe.send(Foul(NOBODY, why.code, why.facts))
        pipe.poll(None)  # leaving first would be taken for a crash
    except (EOFError, OSError):  # the arena is over
        pass


def _play(options: ArenaOptions, makers: Sequence[Any], game: ArenaGame) -> int | None:
    """A benched entrant's seat goes to an easy bot, and the game is played until another wins.

    A foul loses the game for the whole of a team.
    """
    players = len(makers)
    seated = [(player + game.number) % players for player in range(players)]
    losers = game.forfeited.union(*map(options.partners, game.forfeited))
    easy = partial(seat_bot, LEVELS["easy"])
    for attempt in range(_TRIES if len(losers) < players else 0):
        key = f"{options.seed}/{game.number}/{attempt}"
        chance = Random(key)
        random.seed(f"{key}/any")  # for a bot that forgets its own rng
        bots: list[Bot] = [
            (easy if entrant in game.forfeited else makers[entrant])(
                player, Random(f"{key}/{player}"), options.partners(player)
            )
            for player, entrant in enumerate(seated)
        ]
        setup = shuffle(players, has_dummy(players, options.dummy), chance)
        winner = self_play.winner(setup, bots, chance)
        if winner is None or seated[winner] not in losers:
            return None if winner is None else seated[winner]
    return None
