"""A badge gives each person a colour and an emblem. A team's members all wear the same one."""

import zlib
from functools import lru_cache

from kinapa.client.presenter.core.description import Badge
from kinapa.client.session import Session
from kinapa.client.texts.teams import team_scored_for
from kinapa.engine.teams import TEAMS, Team, team_of
from kinapa.protocol.messages import MatchState
from kinapa.protocol.text import name_key

BADGES = 8  # The first two, a heart and a spade, are also the teams'.


def badge_of(name: str, session: Session) -> Badge:
    """A person's badge follows from their name, unless an earlier seat already has that one."""
    roster = session.roster
    if roster and roster.options.teams:
        person = session.person(name)
        return _in_teams(name, person.team if person else None)
    seated = session.deal.players if session.deal else ()
    # A large lobby is left out, since going through it for every name would be slow.
    if roster and len(roster.people) <= 2 * BADGES:
        # Between games all screens go by the roster, since a newcomer has not seen the last deal.
        next_players = tuple(person.name for person in roster.people if person.seated)
        if not (roster.playing and seated) and len(next_players) <= BADGES:
            seated = next_players
        others = (person.name for person in roster.people if person.name not in seated)
        seated = (*seated, *others)[:BADGES] if seated else ()
    if name in seated and len(seated) <= BADGES:
        return badges_at(seated)[name]
    return badges_at((name,))[name]


def badge_in_game(player: int, session: Session) -> Badge:
    """The game on show may have had other teams than the next one will."""
    assert session.deal
    name = session.deal.players[player]
    return team_of(player) if session.deal.teams else badge_of(name, session)


def badge_in_match(name: str, match: MatchState, session: Session) -> Badge:
    """Once a match is over, the next one's teams are drawn while its scores are still on show."""
    team = team_scored_for(name, match)
    if team is not None or (match.teams and match.champions):
        return _in_teams(name, team)
    return badge_of(name, session)


def _in_teams(name: str, team: Team | None) -> Badge:
    """Somebody who is in neither team must not look as if they were."""
    if team is not None:
        return team
    return len(TEAMS) + badges_at((name,))[name] % (BADGES - len(TEAMS))


@lru_cache(maxsize=256)
def badges_at(names: tuple[str, ...]) -> dict[str, Badge]:
    """Each name gets its own badge, or the next free one if an earlier name took it."""
    badges: dict[str, Badge] = {}
    for name in names[:BADGES]:
        first = zlib.crc32(name_key(name).encode())
        choices = ((first + step) % BADGES for step in range(BADGES))
        badges[name] = next(badge for badge in choices if badge not in badges.values())
    return badges
