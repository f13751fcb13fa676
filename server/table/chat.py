"""A table's chat. The last lines are kept for whoever's link was dying as they were said."""

from collections import deque

from kinapa.protocol.clock import Clock
from kinapa.protocol.messages import Chat
from kinapa.server.table.members import Member, Members, broadcast

KEPT = 30


class TableChat:
    def __init__(self, clock: Clock, members: Members) -> None:
        self._clock, self._members = clock, members
        self._lines: deque[tuple[float, Chat]] = deque(maxlen=KEPT)
        self._serial = int(1000 * clock.date())  # so that a restart repeats none

    def say(self, member: Member, text: str) -> None:
        self._serial += 1
        self._lines.append((self._clock.now(), line := Chat(member.name, text, self._serial)))
        broadcast(self._members, line)

    def catch_up(self, member: Member) -> None:
        """A released client would show twice a line that had reached it after all."""
        if member.heard_until is not None and member.peer and "hosting" in member.peer.features:
            for said_at, line in self._lines:
                if said_at >= member.heard_until:
                    member.send(line)
