"""How long the ladder and the history take to open, from launch to exit, as the archive grows."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random

from kinapa.engine import self_play
from kinapa.engine.bots import Normal
from kinapa.engine.record import Record
from kinapa.engine.setup import has_dummy, shuffle
from kinapa.protocol.messages import About, FinishedGame, Mark
from kinapa.storage.archive import Archive

SIZES = (1_000, 10_000)
MARKS = 500
PEOPLE = [f"Player {number}" for number in range(40)]


def entries(count: int, rng: Random) -> Iterator[FinishedGame]:
    """A hundred real games, played again and again by other people on other days."""
    games = []
    for _ in range(100):
        players = rng.randint(2, 8)
        setup = shuffle(players, has_dummy(players, wanted=False), rng)
        bots = [Normal(player, rng) for player in range(players)]
        games.append((setup, tuple(move for move, _ in self_play.play(setup, bots, rng))))
    for day in range(count):
        setup, moves = rng.choice(games)
        record = Record(tuple(rng.sample(PEOPLE, setup.players)), setup, moves)
        yield FinishedGame(record, About(1.7e9 + 600.0 * day, league="Lunch"))


def seconds(folder: str, *arguments: str) -> float:
    command = [sys.executable, "-P", "-m", "kinapa", *arguments, "--data-dir", folder]
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def run() -> Iterator[str]:
    yield "| games | `ladder` | `history`, every line |"
    yield "| ---: | ---: | ---: |"
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            with closing(Archive(Path(folder))) as archive:
                for entry in entries(size, Random(0)):
                    archive.add(entry)
                struck = enumerate(archive.latest(MARKS))
                archive.marks.add(
                    Mark("strike", "Lunch", "Ana", float(n), game.id) for n, game in struck
                )
            ladder, history = (
                statistics.median(seconds(folder, command, "--league", "Lunch") for _ in range(5))
                for command in ("ladder", "history")
            )
        yield f"| {size:,} | {ladder:.2f} s | {history:.2f} s |"
