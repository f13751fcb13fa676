"""The tables at which `hard` learns: their sizes, and who else sits there."""

from random import Random

import numpy as np

from kinapa.engine.cards import MAX_SEATS
from kinapa.engine.setup import has_dummy
from kinapa.engine.teams import team_of
from scripts.habits import CASES, HABITS
from scripts.train.library import EASY, HABIT, LEARNER, NORMAL

PLAYERS = (2, 2, 2, 3, 4, 4, 4, 4, 4, 4, 5, 6, 7, 8, 8)
TEAM_PLAYERS = (4, 6, 6, 8)
_MIX = (EASY, NORMAL, *[HABIT] * 4, *[LEARNER] * 6)
_TEAM_MIX = (EASY, NORMAL, NORMAL, NORMAL, HABIT, HABIT, LEARNER, LEARNER)
_NAMED_HABITS = [
    sum(raises_in(case) << bit for bit, case in enumerate(CASES)) for raises_in in HABITS.values()
]


def seatings(games: int, teams: bool, chance: Random) -> np.ndarray:
    """Gives a row for each game, laid out as the C code's `Seating`."""
    rows = np.zeros((games, 2 + 2 * MAX_SEATS), np.intc)
    for row in rows:
        players = chance.choice(TEAM_PLAYERS if teams else PLAYERS)
        dummy = not teams and has_dummy(players, chance.random() < 0.2)
        kinds, habits = (_two_teams if teams else _one_table)(players, chance)
        row[: 2 + players] = players, dummy, *kinds
        row[2 + MAX_SEATS : 2 + MAX_SEATS + players] = habits
    return rows


def _any_habit(chance: Random) -> int:
    """A named habit comes as often as any of the 256."""
    return chance.choice(_NAMED_HABITS) if chance.random() < 0.5 else chance.getrandbits(len(CASES))


def _one_table(players: int, chance: Random) -> tuple[list[int], list[int]]:
    """One learner sits among `normal` bots, or else among a mix of levels, habits and itself."""
    mix = (NORMAL,) if chance.random() < 0.6 else _MIX
    kinds = [LEARNER, *chance.choices(mix, k=players - 1)]
    chance.shuffle(kinds)
    return kinds, [_any_habit(chance) for _ in kinds]


def _two_teams(players: int, chance: Random) -> tuple[list[int], list[int]]:
    """The other team is all of one kind. A learner's partners may be scripted, as people are."""
    ours, theirs, habit = chance.randrange(2), chance.choice(_TEAM_MIX), _any_habit(chance)
    mixed = chance.random() < 0.25
    kinds = []
    for player in range(players):
        if team_of(player) != ours:
            kinds.append(theirs)
        else:
            kinds.append(
                chance.choice((NORMAL, EASY, LEARNER)) if mixed and player > 1 else LEARNER
            )
    return kinds, [habit] * players
