"""What the two teams are called, who is in them, and how they stand."""

from collections.abc import Sequence

from kinapa.client.texts import Texts
from kinapa.engine.teams import TEAMS, Team, team_of
from kinapa.protocol.messages import MatchState, Roster
from kinapa.protocol.text import printable


def team_name(team: Team, _: Texts) -> str:
    """Each team is named for the emblem that its members wear."""
    return (_("Hearts"), _("Spades"))[team]


def line_up(teams: Sequence[Sequence[str]], _: Texts) -> str:
    sentences = (
        _("{team}: {names}.", team=team_name(team, _), names=_.join(map(printable, teams[team])))
        for team in TEAMS
        if teams[team]
    )
    return " ".join(sentences)


def next_teams(roster: Roster) -> tuple[list[str], ...]:
    """Gives each team's members, with those who wait for their turn at a full table."""
    coming = [person for person in roster.people if person.seated or not person.away]
    return tuple([person.name for person in coming if person.team == team] for team in TEAMS)


def team_win(winner: int, name: str, you: int | None, _: Texts) -> str:
    if winner == you:
        return _("You win for your team!")
    if you is not None and team_of(you) == team_of(winner):
        return _("{name} wins for your team!", name=name)
    return _("{name} wins for the {team}.", name=name, team=team_name(team_of(winner), _))


def team_scored_for(name: str, match: MatchState) -> Team | None:
    return next((team for team in TEAMS if match.teams and name in match.teams[team]), None)


def team_wins(match: MatchState) -> dict[Team, int]:
    """Gives nothing for a match without teams, or before its first win."""
    wins: dict[Team, int] = dict.fromkeys(TEAMS if match.teams else (), 0)
    for score in match.scores:
        if (team := team_scored_for(score.name, match)) is not None:
            wins[team] = score.wins
    return wins


def champion_teams(match: MatchState) -> list[Team]:
    teams = {team_scored_for(name, match) for name in match.champions}
    return [team for team in TEAMS if team in teams]
