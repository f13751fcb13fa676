"""Measure the bots' strength and speed, and print the tables of docs/bots.md.

python -m scripts.strength [--games N] [--seed N] [--jobs N] [--row ROW]...
"""

import argparse
import statistics
import time
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from random import Random
from typing import NamedTuple

from kinapa.client.arena.tournament import interval
from kinapa.engine.bots import LEVELS, Bot, seat_bot
from kinapa.engine.legal import Question
from kinapa.engine.moves import Move
from kinapa.engine.self_play import winner
from kinapa.engine.setup import shuffle
from kinapa.engine.teams import TEAM_TABLES, partners_of
from kinapa.engine.view import View
from scripts.habits import HABITS, TABLES, Habit

TIMED_GAMES = 100
FIRST_ROUND = 20  # games for each habit of the search
BOTS: dict[str, Callable[[int, Random, tuple[int, ...]], Bot]] = {
    **{name: partial(seat_bot, level) for name, level in LEVELS.items()},
    **{name: partial(seat_bot, Habit, raises_in=it) for name, it in (HABITS | TABLES).items()},
}


class Row(NamedTuple):
    """One `bot` at a table where all the others are `rival`, or else a team of each."""

    bot: str
    rival: str
    players: int = 4
    dummy: bool = False
    teams: bool = False

    def __str__(self) -> str:
        return (
            f"{self.bot},{self.rival},{self.players}{',dummy' * self.dummy}{',teams' * self.teams}"
        )


ROWS = [
    Row("normal", "easy"),
    Row("hard", "easy"),
    Row("hard", "normal", 2),
    *(Row("hard", "normal", players) for players in range(4, 9)),
    *(Row("hard", "normal", players, dummy=True) for players in range(3, 8)),
    *(Row(habit, "hard") for habit in HABITS),
    *(Row("hard", "normal", players, teams=True) for players in TEAM_TABLES),
    Row("normal", "easy", 6, teams=True),
    *(Row(habit, "hard", 6, teams=True) for habit in HABITS),
]


def measure(row: Row, games: int, seed: int | str) -> tuple[int, int]:
    """The games that the row's bot won, and those that nobody finished."""
    wins = unfinished = 0
    for game in range(games):
        chance, place = Random(f"{seed} {game}"), game % row.players
        setup = shuffle(row.players, row.dummy, chance)
        side = (place, *partners_of(place, row.players, row.teams))
        bots = [
            BOTS[row.bot if player in side else row.rival](
                player,
                Random(chance.random()),
                partners_of(player, row.players, row.teams),
            )
            for player in range(row.players)
        ]
        won = winner(setup, bots, chance)
        wins += won in side
        unfinished += won is None
    return wins, unfinished


def strength_line(row: Row, games: int, seed: int) -> str:
    wins, unfinished = measure(row, games, seed)
    low, high = interval(wins, games)
    table = f"{row.players}{' + dummy' * row.dummy}{', in teams' * row.teams}"
    par = 1 / (2 if row.teams else row.players)
    return (
        f"| {row.bot} | {row.rival} | {table} | {wins / games:.1%} "
        f"| {low:.1%} to {high:.1%} | {par:.1%} | {unfinished} |"
    )


def best_habit(pool: Executor, seed: int) -> Row:
    """Each round keeps the best quarter of the habits, and plays four times as many new games."""
    rows, games = [Row(table, "hard") for table in TABLES], FIRST_ROUND
    while len(rows) > 1:
        results = pool.map(partial(measure, games=games, seed=f"{seed} search {games}"), rows)
        ranked = sorted(zip(results, rows, strict=True), reverse=True)
        rows, games = [row for _, row in ranked[: len(rows) // 4]], games * 4
    return rows[0]


class Timed(Bot):
    """Another bot, with the processor time of each of its decisions noted."""

    def __init__(self, bot: Bot, seconds: list[float]) -> None:
        super().__init__(bot.player, bot.rng)
        self.bot, self.seconds = bot, seconds

    def see(self, view: View) -> None:
        self.bot.see(view)

    def move(self, view: View, legal: Sequence[Move]) -> Move:
        start = time.thread_time()
        move = self.bot.move(view, legal)
        self.seconds.append(time.thread_time() - start)
        return move

    def answer(self, view: View, question: Question) -> Collection[int]:
        start = time.thread_time()
        raised = self.bot.answer(view, question)
        self.seconds.append(time.thread_time() - start)
        return raised


def speed_line(level: str, seed: int) -> str:
    start = time.process_time()
    measure(Row(level, level), TIMED_GAMES, seed)
    rate = TIMED_GAMES / (time.process_time() - start)
    # Seven players and the dummy have the most seats to weigh and the most choices.
    chance = Random(seed)
    seconds: list[float] = []
    for _ in range(TIMED_GAMES // 5):
        bots = [Timed(LEVELS[level](player, chance), seconds) for player in range(7)]
        winner(shuffle(7, True, chance), bots, chance)
    return f"| {level} | {rate:.0f} | {1000 * statistics.quantiles(seconds, n=100)[-1]:.2f} ms |"


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the bots' strength and speed.")
    parser.add_argument("--games", type=positive, default=2000, help="for each row")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--jobs", type=positive, default=1, help="processes to share the rows")
    parser.add_argument(
        "--row",
        action="append",
        choices=[*map(str, ROWS), "search", "speed"],
        metavar="ROW",
        help='only this: "hard,normal,4", "hard,normal,3,dummy", "search", "speed"...; repeatable',
    )
    given = parser.parse_args()
    rows = [row for row in ROWS if not given.row or str(row) in given.row]
    print("| one | against | players | wins | 95% interval | par | unfinished |")
    print("| --- | --- | --- | ---: | --- | ---: | ---: |", flush=True)
    with ProcessPoolExecutor(given.jobs) as pool:
        if not given.row or "search" in given.row:
            rows.append(best_habit(pool, given.seed))
        for line in pool.map(partial(strength_line, games=given.games, seed=given.seed), rows):
            print(line, flush=True)
    if given.row and "speed" not in given.row:
        return
    print("\n| level | four-player games a second | a decision at eight seats, 99th percentile |")
    print("| --- | ---: | ---: |")
    for level in LEVELS:
        print(speed_line(level, given.seed))


if __name__ == "__main__":
    main()
