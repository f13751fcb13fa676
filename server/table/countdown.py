"""The start of a game for which most are ready, so that nobody can hold the rest up."""

from kinapa.protocol.clock import Clock
from kinapa.server.table.members import Members

LENGTH = 20.0
STOPPED_FOR = 60.0  # and no longer, since whoever stopped it may walk off too


class Countdown:
    def __init__(self, clock: Clock, members: Members) -> None:
        self._clock, self._members = clock, members
        self.ends_at: float | None = None
        self.stopped_until: float | None = None

    @property
    def over(self) -> bool:
        return self.ends_at is not None and self._clock.now() >= self.ends_at

    def review(self, allowed: bool) -> None:
        now = self._clock.now()
        if not allowed or not self._most_are_ready() or now < (self.stopped_until or now):
            self.ends_at = None
        elif self.ends_at is None:
            self.ends_at = now + LENGTH

    def stop(self) -> None:
        if self.ends_at is not None:
            self.stopped_until = self._clock.now() + STOPPED_FOR

    def reset(self) -> None:
        self.ends_at = self.stopped_until = None

    def _most_are_ready(self) -> bool:
        """A first player who is not ready has their say by stopping it."""
        first = self._members.first
        voters = [m for m in self._members.willing if m.ready or not (m.idle or m is first)]
        return 2 * sum(member.ready for member in voters) > len(voters)
