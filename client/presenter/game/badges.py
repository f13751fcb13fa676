"""A badge gives each person a colour and an emblem."""

import zlib
from functools import lru_cache

from kinapa.client.presenter.core.description import Badge
from kinapa.client.session import Session
from kinapa.protocol.text import name_key

BADGES = 8


def badge_of(name: str, session: Session) -> Badge:
    """A person's badge follows from their name, unless an earlier seat already has that one."""
    roster = session.roster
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


@lru_cache(maxsize=256)
def badges_at(names: tuple[str, ...]) -> dict[str, Badge]:
    """Each name gets its own badge, or the next free one if an earlier name took it."""
    badges: dict[str, Badge] = {}
    for name in names[:BADGES]:
        first = zlib.crc32(name_key(name).encode())
        choices = ((first + step) % BADGES for step in range(BADGES))
        badges[name] = next(badge for badge in choices if badge not in badges.values())
    return badges
