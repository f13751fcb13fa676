"""Teams. Seats alternate, so the even players are one team and the odd players the other.

No rule of play changes: whoever lays their second pair wins for their team.
"""

from collections.abc import Sequence
from typing import Literal, TypeVar

from kinapa.engine.setup import Setup

T = TypeVar("T")
Team = Literal[0, 1]

TEAMS: tuple[Team, Team] = (0, 1)
TEAM_TABLES = (4, 6, 8)  # These are the numbers of players that make two teams.


def can_have_teams(setup: Setup) -> bool:
    return setup.players in TEAM_TABLES and not setup.dummy


def team_of(player: int) -> Team:
    return TEAMS[player % 2]


def partners_of(player: int, players: int, teams: bool = True) -> tuple[int, ...]:
    if not teams:
        return ()
    return tuple(other for other in range(team_of(player), players, 2) if other != player)


def in_teams(players: Sequence[T]) -> tuple[tuple[T, ...], tuple[T, ...]]:
    """Splits a game's players, in the order of their seats, into its two teams."""
    return tuple(players[::2]), tuple(players[1::2])


def winners_with(winner: int | None, players: int, teams: bool) -> tuple[int, ...]:
    """Gives the players who win a game that `winner` has ended."""
    if winner is None:
        return ()
    return in_teams(range(players))[team_of(winner)] if teams else (winner,)
