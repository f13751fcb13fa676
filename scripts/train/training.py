"""One run of training, for games with teams or without: its steps, and its checkpoint."""

import ctypes
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np

from kinapa.engine.bots import Normal
from kinapa.engine.bots.network import Network, Unit, name_of
from kinapa.engine.moves import Ask
from kinapa.engine.self_play import play
from kinapa.engine.setup import opening, shuffle
from scripts.train.library import KINDS, PRICE, UNITS, FollowedGame, library
from scripts.train.seatings import seatings

BATCH = 200  # This many games are played between two steps.
RATE = 0.003  # This is Adam's, at the start. It falls to nothing.
SPREADS = 0.03, 0.008  # A learner often tries a choice that is this much cheaper: first, and last.
CRITIC = "critic"
NAMES = (*KINDS, CRITIC)


def input_counts(teams: bool) -> tuple[int, dict[str, int]]:
    """Gives how many numbers a position has, and each network, as the C code counts them."""
    chance, position = Random(0), 0
    counts: dict[str, int] = {}
    while len(counts) < len(NAMES):
        setup = shuffle(4, False, chance)
        followed, state = FollowedGame(setup, teams), opening(setup)
        for move, after in play(setup, [Normal(player, chance) for player in range(4)], chance):
            ask = Ask(move.number) if isinstance(move, Ask) else None
            for player, asked in ((state.mover, None), ((state.mover + 1) % 4, ask)):
                if asked or player == state.mover:
                    decision, counts[CRITIC] = followed.decision(player, asked)
                    position = decision.position.length
                    counts[KINDS[decision.kind]] = position + decision.choices[0].length
            followed.play(move)
            state = after
    return position, counts


class Training:
    """Its result depends on its arguments alone, however often it is stopped and resumed."""

    def __init__(self, teams: bool, games: int, seed: int) -> None:
        self.teams, self.seed, self.steps, self.step = teams, seed, max(games // BATCH, 1), 0
        self._position, counts = input_counts(teams)
        # All the networks are rows of one matrix. Each has a row for its output and for its biases.
        ends = np.cumsum([2 + counts[name] for name in NAMES]).tolist()
        self._rows = dict(zip(NAMES, map(slice, [0, *ends], ends), strict=False))
        chance = Random(f"weights {seed} {teams}")
        weights = [[chance.uniform(-0.1, 0.1) for _ in range(UNITS)] for _ in range(ends[-1])]
        self._weights = np.array(weights, np.float32)
        self._means, self._squares = np.zeros_like(self._weights), np.zeros_like(self._weights)

    def take_step(self) -> None:
        slopes, done = self._play_batch(), self.step / self.steps
        self.step += 1
        rate = RATE * (1 - done) * min(self.step / 100, 1)
        self._means += 0.1 * (slopes - self._means)
        self._squares += max(0.002, 1 / self.step) * (slopes**2 - self._squares)
        self._weights += rate * self._means / (np.sqrt(self._squares) + 1e-6)

    def networks(self) -> Iterator[tuple[str, Network]]:
        for kind in KINDS:
            yield (
                name_of(kind, self.teams),
                as_network(self._weights[self._rows[kind]], self._position),
            )

    def save(self, path: Path) -> None:
        """A kill at any moment leaves a whole checkpoint."""
        draft = path.with_suffix(".part")
        with draft.open("wb") as file:
            state = np.stack([self._weights, self._means, self._squares])
            np.savez(file, run=self._run, step=self.step, state=state)
        draft.replace(path)

    def resume(self, path: Path) -> None:
        with np.load(path) as saved:
            if saved["run"].tolist() != self._run:
                raise ValueError(f"{path} is from a run with other games, inputs or seed")
            self._weights, self._means, self._squares = saved["state"]
            self.step = int(saved["step"])

    @property
    def _run(self) -> list[int]:
        return [self.teams, self.seed, self.steps, len(self._weights)]

    def _play_batch(self) -> np.ndarray:
        chance, slopes = (
            Random(f"games {self.seed} {self.teams} {self.step}"),
            np.zeros_like(self._weights),
        )
        tables, winners = seatings(BATCH, self.teams, chance), np.zeros(BATCH, np.intc)
        spread = float(np.interp(self.step, (0, self.steps), SPREADS))
        played = library().play_games(
            self._addresses(self._weights),
            self._addresses(slopes),
            self.teams,
            spread,
            chance.getrandbits(64),
            tables.ctypes.data,
            BATCH,
            winners.ctypes.data,
        )
        if not played:
            raise MemoryError
        return slopes

    def _addresses(self, matrix: np.ndarray) -> ctypes.Array[ctypes.c_void_p]:
        starts = (matrix[rows].ctypes.data for rows in self._rows.values())
        return (ctypes.c_void_p * len(NAMES))(*starts)


def as_network(matrix: np.ndarray, position: int) -> Network:
    return tuple(
        Unit(round(output * PRICE, 4), bias, tuple(inputs[:position]), tuple(inputs[position:]))
        for output, bias, *inputs in matrix.T.astype(float).round(3).tolist()
    )
