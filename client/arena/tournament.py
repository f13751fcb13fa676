"""Many games between the same bots, shared among all cores."""

import math
import multiprocessing
import os
import time
from collections import deque
from collections.abc import Callable
from multiprocessing.connection import wait
from typing import Any

from kinapa.client.arena.loader import METHODS, TIMEOUT
from kinapa.client.arena.worker import LOADING, NOBODY, ArenaGame, ArenaOptions, Foul, work
from kinapa.engine.refusal import Refusal

BATCH = 10
LOADING_TIMEOUT = 20.0
HOPELESS = 6  # a bot that has hung so often, and in nearly every game, is not run again


class Tournament:
    def __init__(self, options: ArenaOptions, games: int) -> None:
        self.options, self.games = options, games
        self.wins, self.fouls, self._hangs = ([0] * len(options.entrants) for _ in range(3))
        self.played = self.unfinished = 0
        self._dealt = 0
        self._again: deque[ArenaGame] = deque()

    def run(
        self, on_progress: Callable[[], None], on_foul: Callable[[int, int, Refusal], None]
    ) -> None:
        """`on_foul` is told the game, the entrant and the reason."""
        os.environ["PYTHONHASHSEED"] = "0"  # or a bot that walks a set would differ between runs
        workers = [_Worker(self.options) for _ in range(min(_cores(), -(-self.games // BATCH)))]
        try:
            while self.played < self.games:
                for worker in workers:
                    worker.feed(self._next)
                wait([worker.pipe for worker in workers], TIMEOUT / 5)
                for index, worker in enumerate(workers):
                    for game, outcome in worker.outcomes():
                        self._score(game, outcome, on_foul)
                    if worker.ended:
                        self._again += worker.games
                        workers[index] = _Worker(self.options)
                on_progress()
        finally:
            for worker in workers:
                worker.end()

    def _next(self) -> list[ArenaGame]:
        games = [self._again.popleft() for _ in range(min(BATCH, len(self._again)))]
        while len(games) < BATCH and self._dealt < self.games:
            games.append(ArenaGame(self._dealt))
            self._dealt += 1
        for entrant, hangs in enumerate(self._hangs):
            if hangs >= max(HOPELESS, 0.9 * (self.played - self.fouls[entrant] + hangs)):
                self.fouls[entrant] += sum(entrant not in game.forfeited for game in games)
                games = [ArenaGame(number, out | {entrant}) for number, out in games]
        return games

    def _score(
        self,
        game: ArenaGame,
        outcome: Foul | int | None,
        on_foul: Callable[[int, int, Refusal], None],
    ) -> None:
        if outcome is None:
            self.played += 1
            self.unfinished += 1
        elif isinstance(outcome, int):
            self.played += 1
            for entrant in (outcome, *self.options.partners(outcome)):
                self.wins[entrant] += 1
        elif outcome.entrant == NOBODY:
            raise Refusal(outcome.code, **outcome.facts)
        else:
            self.fouls[outcome.entrant] += 1
            self._hangs[outcome.entrant] += outcome.code == "bot_stalled"
            self._again.append(ArenaGame(game.number, game.forfeited | {outcome.entrant}))
            on_foul(game.number, outcome.entrant, Refusal(outcome.code, **outcome.facts))


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's, at 95%."""
    z = 1.96
    centre = (wins + z * z / 2) / (games + z * z)
    half = z * math.sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return max(0.0, centre - half), min(1.0, centre + half)


class _Worker:
    def __init__(self, options: ArenaOptions) -> None:
        context = multiprocessing.get_context("spawn")
        self._options = options
        self._activity: Any = context.RawArray("q", [NOBODY, 0, 0, 0])
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=work, args=(options, theirs, self._activity))
        self._process.start()
        theirs.close()
        self.games: deque[ArenaGame] = deque()
        self.ended = False
        self._seen: tuple[list[int], float] = [], 0.0

    def feed(self, source: Callable[[], list[ArenaGame]]) -> None:
        if not self.games and (games := source()):
            self.games += games
            self.pipe.send(games)

    def outcomes(self) -> list[tuple[ArenaGame, Foul | int | None]]:
        hung, outcomes = self._hung(), []
        try:
            while self.pipe.poll():
                outcomes.append(self.pipe.recv())
            if hung and not outcomes:
                outcomes.append(self._last_foul("bot_stalled"))
        except (EOFError, OSError):
            outcomes.append(self._last_foul("bot_died"))
        return [(self.games.popleft() if self.games else ArenaGame(0), o) for o in outcomes]

    def end(self) -> None:
        self.ended = True
        self._process.kill()
        self._process.join()
        self.pipe.close()

    def _hung(self) -> bool:
        activity, now = list(self._activity), time.monotonic()
        if activity != self._seen[0]:
            self._seen = activity, now
        timeout = LOADING_TIMEOUT if activity[1] == LOADING else TIMEOUT
        return activity[0] != NOBODY and now - self._seen[1] > timeout

    def _last_foul(self, code: str) -> Foul:
        entrant, method, step, _ = self._activity
        self.end()
        if entrant == NOBODY:
            raise RuntimeError(f"a worker ended with status {self._process.exitcode}")
        path = self._options.entrants[entrant]
        if method == LOADING:
            return Foul(NOBODY, "bot_never_loads", {"path": path})
        facts = {"path": path, "method": METHODS[method], "step": step, "seconds": f"{TIMEOUT:g}"}
        return Foul(entrant, code, facts)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(60, os.cpu_count() or 1)  # Windows waits on 63 handles at most
