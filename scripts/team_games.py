"""Measure what teams do to the game, and print that table of docs/bots.md.

python -m scripts.team_games [--games N] [--seed N] [--jobs N]
"""

import argparse
import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from random import Random
from typing import NamedTuple

from kinapa.engine import recap
from kinapa.engine.bots import LEVELS, seat_bot
from kinapa.engine.legal import forced_move
from kinapa.engine.record import Record, replay
from kinapa.engine.self_play import play
from kinapa.engine.setup import shuffle
from kinapa.engine.teams import TEAM_TABLES, partners_of
from kinapa.engine.view import public_view
from kinapa.protocol.durations import pauses_of
from kinapa.protocol.options import Options
from scripts.strength import positive

SECONDS_A_CHOICE = 2.0  # This is a guess at how long a person thinks.


class GameFigures(NamedTuple):
    turns: int
    somebody_had_none: bool
    seconds: float
    bluffs: int
    unseen: int
    finished: bool


def play_one(level: str, players: int, teams: bool, chance: Random) -> GameFigures:
    setup, usual = shuffle(players, False, chance), Options()
    partners = [partners_of(player, players, teams) for player in range(players)]
    bots = [seat_bot(LEVELS[level], player, chance, it) for player, it in enumerate(partners)]
    moves = tuple(move for move, _ in play(setup, bots, chance))
    record = Record(tuple(map(str, range(players))), setup, moves)
    states = list(replay(record))
    counts = recap.past_counts(record, states)
    tallies = recap.tallies(counts, players)
    pauses = sum(sum(pauses_of(public_view(state), ())) for state in states)
    choices = sum(not forced_move(state) for state in states[:-1])
    return GameFigures(
        len(counts),
        len({count.before.mover for count in counts}) < players,
        pauses * usual.pause + len(counts) * usual.window + choices * SECONDS_A_CHOICE,
        sum(tally.bluffs for tally in tallies),
        sum(tally.unseen for tally in tallies),
        states[-1].winner is not None,
    )


def figures_line(row: tuple[str, int, bool], games: int, seed: int) -> str:
    level, players, teams = row
    played = [play_one(*row, Random(f"{seed} {game}")) for game in range(games)]
    minutes = [game.seconds / 60 for game in played]
    bluffs, unseen = sum(game.bluffs for game in played), sum(game.unseen for game in played)
    cells = (
        f"{level} | {players}{', in teams' * teams}",
        f"{statistics.mean(game.turns for game in played) / players:.1f}",
        f"{statistics.mean(game.somebody_had_none for game in played):.0%}",
        f"{statistics.median(minutes):.1f}",
        f"{statistics.mean(length > 5 for length in minutes):.0%}",
        f"{bluffs / games:.1f}",
        f"{1 - unseen / max(bluffs, 1):.0%}",
        str(sum(not game.finished for game in played)),
    )
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure what teams do to the game.")
    parser.add_argument("--games", type=positive, default=400, help="for each row")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--jobs", type=positive, default=1, help="processes to share the rows")
    given = parser.parse_args()
    print(
        "| all are | players | turns each | somebody has none | minutes, median | over five "
        "| bluffs | caught | unfinished |"
    )
    print("| --- | --- |" + " ---: |" * 7)
    rows = product(("normal", "hard"), TEAM_TABLES, (False, True))
    with ProcessPoolExecutor(given.jobs) as pool:
        for line in pool.map(partial(figures_line, games=given.games, seed=given.seed), rows):
            print(line, flush=True)


if __name__ == "__main__":
    main()
