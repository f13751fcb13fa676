"""Measure how well the ladder's margins tell skill from luck, and print that table of the docs.

python -m scripts.margins [--leagues N] [--seed N]
"""

import argparse
from random import Random

from kinapa.engine.recap import Tally
from kinapa.protocol.messages import About, Ranked
from kinapa.storage.archive import Summary
from kinapa.storage.ladder import Ladder, too_close
from kinapa.storage.marks_in_force import MarksInForce
from scripts.strength import positive

NAMES = ("Ana", "Bo", "Cy", "Di", "Ed")
EQUAL, ANA_WINS_HALF = (1, 1, 1, 1, 1), (4, 1, 1, 1, 1)


def standings_after(games: int, odds: tuple[int, ...], chance: Random) -> tuple[Ranked, ...]:
    in_force = MarksInForce({})
    ladder, tallies = Ladder(in_force, in_force.seasons[0]), (Tally(),) * len(NAMES)
    for number, winner in enumerate(chance.choices(range(len(NAMES)), odds, k=games)):
        ladder.add(Summary(str(number), About(number), NAMES, winner, 1, tallies))
    return ladder.standings()


def shares(games: int, leagues: int, seed: int) -> tuple[float, float]:
    """Gives how often equals are too close to call, and how often the better one stands clear."""
    chance, close, clear = Random(seed), 0, 0
    for _ in range(leagues):
        best, *_others, worst = standings_after(games, EQUAL, chance)
        close += too_close(best, worst)
        rows = standings_after(games, ANA_WINS_HALF, chance)
        clear += not too_close(next(row for row in rows if row.name == NAMES[0]), rows[-1])
    return close / leagues, clear / leagues


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the ladder's margins.")
    parser.add_argument("--leagues", type=positive, default=1000, help="for each row")
    parser.add_argument("--seed", type=int, default=2026)
    given = parser.parse_args()
    print("| games of five | equal players: too close to call | one who wins half: clear |")
    print("| ---: | ---: | ---: |")
    for games in (10, 30, 100, 300):
        close, clear = shares(games, given.leagues, given.seed)
        print(f"| {games} | {close:.0%} | {clear:.0%} |", flush=True)


if __name__ == "__main__":
    main()
