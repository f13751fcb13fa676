"""How long the ladder, the summary and the history take, as the archive grows."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

from kinapa.engine import self_play
from kinapa.engine.bots import Normal
from kinapa.engine.record import Record
from kinapa.engine.setup import has_dummy, shuffle
from kinapa.protocol.messages import About, FinishedGame, Mark
from kinapa.storage.archive import Archive

SIZES = (1_000, 10_000)
GAMES_A_SEASON, GAMES_A_MATCH, GAMES_A_STRIKE = 20, 5, 20
SECONDS_A_GAME = 7200.0
COMMANDS = {
    "`ladder`": "ladder --league Lunch",
    "`ladder --season all`": "ladder --league Lunch --season all",
    "`summary`": "league Lunch summary",
    "`champions`": "league Lunch champions",
    "`history`": "history --league Lunch",
}
PEOPLE = [f"Player {number}" for number in range(40)]


def entries(count: int, rng: Random) -> Iterator[FinishedGame]:
    """A hundred real games, played again and again by other people until now."""
    games, first = [], time.time() - count * SECONDS_A_GAME
    for _ in range(100):
        players = rng.randint(2, 8)
        setup = shuffle(players, has_dummy(players, wanted=False), rng)
        bots = [Normal(player, rng) for player in range(players)]
        games.append((setup, tuple(move for move, _ in self_play.play(setup, bots, rng))))
    for day in range(count):
        setup, moves = rng.choice(games)
        record = Record(tuple(rng.sample(PEOPLE, setup.players)), setup, moves)
        yield FinishedGame(record, About(first + day * SECONDS_A_GAME, league="Lunch"))


def fill(archive: Archive, size: int) -> None:
    """Adds so many games, with their seasons, their matches' champions and some strikes."""
    marks = []
    for number, entry in enumerate(entries(size, Random(0)), 1):
        game = archive.add(entry)
        mark = partial(Mark, league="Lunch", author="Ana", date=game.about.date + 600)
        if number % GAMES_A_SEASON == 1:
            marks.append(mark("season", subject=str(number)))
        if number % GAMES_A_MATCH == 0:
            marks.append(mark("match", names=tuple(game.winning_names)))
        if number % GAMES_A_STRIKE == 7:
            marks.append(mark("strike", subject=game.id))
    archive.marks.add(marks)


def seconds(folder: str, arguments: str) -> float:
    command = [sys.executable, "-P", "-m", "kinapa", *arguments.split(), "--data-dir", folder]
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def run() -> Iterator[str]:
    yield f"| games | {' | '.join(COMMANDS)} |"
    yield "| ---: " * (1 + len(COMMANDS)) + "|"
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            with closing(Archive(Path(folder))) as archive:
                fill(archive, size)
            times = (
                statistics.median(seconds(folder, command) for _ in range(5))
                for command in COMMANDS.values()
            )
            yield f"| {size:,} | {' | '.join(f'{taken:.2f} s' for taken in times)} |"
