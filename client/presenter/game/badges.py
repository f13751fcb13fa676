"""Each person's colour and emblem."""

import zlib
from functools import lru_cache

from kinapa.client.presenter.core.description import Badge
from kinapa.client.session import Session
from kinapa.protocol.text import name_key

BADGES = 8


def badge_of(name: str, session: Session) -> Badge:
    """It follows from the name, and yields only to somebody who sat down earlier."""
    people = session.roster.people if session.roster else ()
    seated = session.deal.players if session.deal else ()
    if not seated and len(people) <= 2 * BADGES:  # a crowd is not worth going through for each
        seated = tuple(person.name for person in people if person.seated)
    return badges_at(seated if name in seated and len(seated) <= BADGES else (name,))[name]


@lru_cache(maxsize=256)
def badges_at(names: tuple[str, ...]) -> dict[str, Badge]:
    badges: dict[str, Badge] = {}
    for name in names[:BADGES]:
        first = zlib.crc32(name_key(name).encode())
        choices = ((first + step) % BADGES for step in range(BADGES))
        badges[name] = next(badge for badge in choices if badge not in badges.values())
    return badges
