"""Teach `hard` its prices by play, and write the weights that it reads.

python -m scripts.train FILE [--games N] [--seed N] [--jobs N]

A critic learns the odds of winning from a position. A price is then fitted to how far those odds
moved after the choice, beside the other choices that were open.
"""

import argparse
from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

import msgspec
import numpy as np

from kinapa.engine.bots import Bot, Easy, Hard, Normal
from kinapa.engine.bots.features import Features
from kinapa.engine.bots.hard import Choice
from kinapa.engine.bots.network import Network, Unit
from kinapa.engine.self_play import winner
from kinapa.engine.setup import has_dummy, shuffle
from scripts.habits import any_habit
from scripts.strength import positive

UNITS = 32
BATCH = 32  # games for each job, between two steps
RATE = 0.002  # Adam's, at the start
PRICE = 0.1  # of a network's output, so that its weights are near 1
DISCOUNT = 0.997  # for each decision, so that a stalled game is worth less than a lost race
TRACE = 0.6  # how much of the critic's next error is blamed on this choice
SPREAD = 0.02  # a learner often tries a choice that is this much cheaper than the best
RANDOM = 0.02  # and any choice at all this often
PLAYERS = (2, 2, 3, 4, 4, 4, 4, 4, 4, 5, 6, 7, 8)

KINDS = "ask", "draw", "give", "flip", "crown", "answer"
CRITIC = "critic"

# A network is one matrix, with a column for each unit: its output's weight, its bias, its inputs'.
Matrices = dict[str, np.ndarray]


def run(matrix: np.ndarray, rows: np.ndarray) -> np.ndarray:
    return np.maximum(rows @ matrix[2:] + matrix[1], 0) @ matrix[0]


def gradient(matrix: np.ndarray, rows: np.ndarray, errors: np.ndarray) -> np.ndarray:
    """Of the sum of each row's output times its error."""
    hidden = np.maximum(rows @ matrix[2:] + matrix[1], 0)
    back = np.outer(errors, matrix[0]) * (hidden > 0)
    return np.vstack([errors @ hidden, back.sum(axis=0), rows.T @ back])


class Decision(NamedTuple):
    kind: str
    position: np.ndarray  # with the kind, for the critic
    rows: np.ndarray  # one for each choice
    surprise: np.ndarray  # 1 for the choice that was made, less the odds of each
    gain: float  # its price, over the expected one


class Learner(Hard):
    def __init__(self, player: int, rng: Random, matrices: Matrices) -> None:
        super().__init__(player, rng)
        self.matrices = matrices
        self.decisions: list[Decision] = []

    def price(
        self, kind: str, position: Features, choices: Mapping[Choice, Features]
    ) -> dict[Choice, float]:
        distinct = {features: choice for choice, features in choices.items()}
        rows = np.array([position + features for features in distinct], float)
        self._open = kind, np.array([*position, *(kind == it for it in KINDS)], float), rows
        return dict(zip(distinct.values(), PRICE * run(self.matrices[kind], rows), strict=True))

    def choose(self, prices: Mapping[Choice, float]) -> Choice:
        values = np.array(list(prices.values()))
        odds = np.exp((values - values.max()) / SPREAD)
        odds = (1 - RANDOM) * odds / odds.sum() + RANDOM / len(odds)
        (made,) = self.rng.choices(range(len(odds)), odds)
        surprise = np.eye(len(odds))[made] - odds
        self.decisions.append(Decision(*self._open, surprise, surprise @ values))
        return list(prices)[made]

    def gradients(self, won: bool) -> Iterator[tuple[str, np.ndarray]]:
        if not self.decisions:
            return
        positions = np.array([decision.position for decision in self.decisions])
        odds = np.append(run(self.matrices[CRITIC], positions), won)
        errors = np.zeros(len(odds))
        for step, (kind, _, rows, surprise, gain) in reversed(list(enumerate(self.decisions))):
            after = DISCOUNT * (odds[step + 1] + TRACE * errors[step + 1])
            errors[step] = after - odds[step] - gain
            yield kind, gradient(self.matrices[kind], rows, errors[step] * surprise)
        yield CRITIC, gradient(self.matrices[CRITIC], positions, errors[:-1])


def seat_bots(players: int, matrices: Matrices, chance: Random) -> list[Bot]:
    """One learner among `normal` bots, or else among a mix of levels, habits and itself."""
    learner = partial(Learner, matrices=matrices)
    mix = [Normal] if chance.random() < 2 / 3 else [Easy, Normal, *[any_habit] * 4, *[learner] * 6]
    makers = [learner, *chance.choices(mix, k=players - 1)]
    chance.shuffle(makers)
    return [make(player, chance) for player, make in enumerate(makers)]


def play_batch(matrices: Matrices, seed: str) -> Matrices:
    chance, total = Random(seed), {name: np.zeros_like(it) for name, it in matrices.items()}
    for _ in range(BATCH):
        players = chance.choice(PLAYERS)
        bots = seat_bots(players, matrices, chance)
        won = winner(
            shuffle(players, has_dummy(players, chance.random() < 0.2), chance), bots, chance
        )
        for bot in bots:
            if isinstance(bot, Learner):
                for name, part in bot.gradients(won == bot.player):
                    total[name] += part
    return total


class Surveyor(Hard):
    """Plays at random, and notes how many features a position and each kind of choice have."""

    def __init__(self, player: int, rng: Random, widths: dict[str, int]) -> None:
        super().__init__(player, rng)
        self.widths = widths

    def price(
        self, kind: str, position: Features, choices: Mapping[Choice, Features]
    ) -> dict[Choice, float]:
        self.widths[kind] = len(position) + len(next(iter(choices.values())))
        self.widths[CRITIC] = len(position) + len(KINDS)
        return dict.fromkeys(choices, 0)


def untrained(seed: int) -> Matrices:
    chance, widths = Random(seed), {}
    while widths.keys() != {*KINDS, CRITIC}:
        winner(shuffle(4, False, chance), [Surveyor(i, chance, widths) for i in range(4)], chance)
    noise = np.random.default_rng(chance.getrandbits(64))
    return {name: noise.uniform(-0.1, 0.1, (2 + widths[name], UNITS)) for name in (*KINDS, CRITIC)}


def train(games: int, seed: int, jobs: int) -> Matrices:
    matrices = untrained(seed)
    steps = max(games // (BATCH * jobs), 1)
    means, squares = dict.fromkeys(matrices, 0.0), dict.fromkeys(matrices, 0.0)
    with ProcessPoolExecutor(jobs) as pool:
        for step in range(steps):
            seeds = [f"train {seed} {step} {job}" for job in range(jobs)]
            batches = list(pool.map(partial(play_batch, matrices), seeds))
            rate = RATE * (1 - step / steps) * min((step + 1) / 100, 1)
            for name, matrix in matrices.items():
                slope = sum(batch[name] for batch in batches)
                means[name] += 0.1 * (slope - means[name])
                squares[name] += max(0.002, 1 / (step + 1)) * (slope**2 - squares[name])
                matrix += rate * means[name] / (np.sqrt(squares[name]) + 1e-6)
            print(f"\r{(step + 1) * BATCH * jobs:,} games", end="", flush=True)
    print()
    return matrices


def as_network(matrix: np.ndarray, position: int) -> Network:
    return tuple(
        Unit(round(output * PRICE, 4), bias, tuple(inputs[:position]), tuple(inputs[position:]))
        for output, bias, *inputs in matrix.T.round(3).tolist()
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path, help="such as engine/bots/weights.json")
    parser.add_argument("--games", type=positive, default=400_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=positive, default=2, help="processes to share the games")
    given = parser.parse_args()
    try:
        given.file.touch()  # now, not after an hour
    except OSError as error:
        parser.error(f"cannot write {given.file}: {error.strerror}")
    matrices = train(given.games, given.seed, given.jobs)
    position = len(matrices[CRITIC]) - 2 - len(KINDS)
    networks = {kind: as_network(matrices[kind], position) for kind in KINDS}
    given.file.write_bytes(msgspec.json.encode(networks) + b"\n")


if __name__ == "__main__":
    main()
