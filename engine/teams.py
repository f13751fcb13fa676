"""Teams. Seats alternate, so the even players are one team and the odd players the other.

No rule of play changes: whoever lays their second pair wins for their team.
"""

TEAM_TABLES = (4, 6, 8)  # These are the numbers of players that make two teams.


def team_of(player: int) -> int:
    return player % 2


def partners_of(player: int, players: int) -> tuple[int, ...]:
    return tuple(other for other in range(team_of(player), players, 2) if other != player)
