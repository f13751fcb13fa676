"""Finding another copy of a table, and settling which of the two goes on.

A table that an heir has opened has the same id and a higher epoch. Each server asks the heirs whom
it cannot hear whether they have such a copy. After a handover, the old host simply gives way.

Otherwise the room wins: the copy with more people present, then the one with more games scored, and
only then the higher epoch and fingerprint. The winner takes the next epoch if it lacks it, and the
loser gives way once it sees that. So the two never give way to each other, and release 1.1, which
knows only epochs, gives way when it should.
"""

import hashlib
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from kinapa.protocol.address import Address
from kinapa.protocol.clock import Alarm
from kinapa.protocol.messages import Heir, Lineage, Listing, Moved
from kinapa.protocol.parts import LAST_EPOCH
from kinapa.server.services import Services
from kinapa.server.state.table import TableState
from kinapa.server.table.moving.handover import TIME_TO_OPEN
from kinapa.server.table.moving.heirs import Heirs
from kinapa.server.table.people.members import Members

ASK_EVERY, ASK_EVERY_IN_A_CONTEST, ASK_EVERY_WHEN_DUE = 2.0, 1.0, 0.2
# A server that has just started or woken miscounts its people, until they have reconnected or
# their links are found dead. So the same copy must be ahead for this long.
CONFIRM_AFTER = 2.9
CONTEST_LAPSES_AFTER = 4.0  # It lapses if the other copy has not answered for this long.


class Contest(NamedTuple):
    """What the last answers of one other copy have shown."""

    host: str
    we_win: bool
    since: float
    last_heard: float

    @property
    def confirmed(self) -> bool:
        return self.last_heard - self.since >= CONFIRM_AFTER


class Copies:
    def __init__(
        self,
        services: Services,
        state: TableState,
        members: Members,
        heirs: Heirs,
        on_new_epoch: Callable[[], None],
        give_way: Callable[[Moved], None],
    ) -> None:
        self._services, self._clock, self._state = services, services.clock, state
        self._members, self._heirs = members, heirs
        self._on_new_epoch, self._give_way = on_new_epoch, give_way
        self._contests: dict[str, Contest] = {}  # The key is the other server's fingerprint.
        self._handed_over_until = self._clock.now()
        self._alarm = Alarm(self._clock)
        self._asks_at: float | None = None
        self._closed = False
        if not state.lineage:
            self.start_afresh()

    @property
    def lineage(self) -> Lineage:
        assert self._state.lineage
        return self._state.lineage

    def start_afresh(self) -> None:
        """Makes this another table, whatever becomes of the last."""
        origin = f"{self._services.fingerprint} {self._clock.date()}"
        self._state.lineage = Lineage(hashlib.sha256(origin.encode()).hexdigest()[:16])
        self._contests.clear()

    def take_epoch(self, epoch: int) -> None:
        """Raises the epoch to at least this one."""
        ours = self.lineage
        self._state.lineage = Lineage(ours.id, min(max(ours.epoch, epoch), LAST_EPOCH))

    def note_handed_over(self) -> None:
        """The old host still has the people, but is about to send them here."""
        self._handed_over_until = self._clock.now() + TIME_TO_OPEN

    def review(self) -> None:
        """Starts asking, or asks sooner, if there is a reason to."""
        now = self._clock.now()
        waits_too_long = self._asks_at is None or self._asks_at > now + self._interval()
        if waits_too_long and self._whom_to_ask():
            self._asks_at = now + ASK_EVERY_WHEN_DUE
            self._alarm.at(self._asks_at, self._ask)

    def close(self) -> None:
        self._closed = True
        self._alarm.clear()

    # Release 1.1 gives way to any higher epoch that it sees, even when it has the room.

    def could_mislead(self, host: str) -> bool:
        """Tells whether an older release at this address could be a copy that should win."""
        if not self.lineage.epoch or self._clock.now() < self._handed_over_until:
            return False
        contest = self._contest_at(host)
        beaten = contest is not None and contest.we_win and contest.confirmed
        return not beaten and any(host in heir.hosts for heir in self._heirs.absent)

    def ask_at(self, host: str) -> None:
        for heir in self._heirs.absent:
            if host in heir.hosts:
                self._services.probe(heir, partial(self._compare, heir))

    def hides_epoch_from(self, host: str) -> bool:
        return self.could_mislead(host) and self._contest_at(host) is not None

    def _contest_at(self, host: str) -> Contest | None:
        return next((c for c in self._live_contests().values() if c.host == host), None)

    # Asking

    def _live_contests(self) -> dict[str, Contest]:
        since = self._clock.now() - CONTEST_LAPSES_AFTER
        return {key: c for key, c in self._contests.items() if c.last_heard >= since}

    def _due_heir(self) -> str | None:
        handover = self._state.handover
        return handover.to if handover and handover.due else None

    def _whom_to_ask(self) -> list[Heir]:
        if due := self._due_heir():
            return [heir for heir in self._state.heirs if heir.name == due]
        return self._heirs.absent

    def _interval(self) -> float:
        if self._due_heir():
            return ASK_EVERY_WHEN_DUE
        return ASK_EVERY_IN_A_CONTEST if self._live_contests() else ASK_EVERY

    def _ask(self) -> None:
        heirs, self._asks_at = self._whom_to_ask(), None
        if heirs:
            self._asks_at = self._clock.now() + self._interval()
            self._alarm.at(self._asks_at, self._ask)
        for heir in heirs:
            self._services.probe(heir, partial(self._compare, heir))

    def _compare(self, heir: Heir, address: Address, listing: Listing) -> None:
        theirs, ours, now = listing.lineage, self.lineage, self._clock.now()
        if self._closed or not theirs or theirs.id != ours.id:
            return
        ahead = (theirs.epoch, heir.fingerprint) > (ours.epoch, self._services.fingerprint)
        if due := self._due_heir():
            if ahead and heir.name == due:
                self._give_way(moved_to(heir, address, listing))
            return
        we_win, self._contests = self._beats(listing, ahead), self._live_contests()
        before = self._contests.get(heir.fingerprint)
        since = before.since if before and before.we_win == we_win else now
        contest = self._contests[heir.fingerprint] = Contest(address.host, we_win, since, now)
        if not contest.confirmed:
            self.review()
        elif we_win and ahead:
            self.take_epoch(theirs.epoch + 1)
            self._on_new_epoch()
        elif not we_win and (ahead or self._need_not_wait_for_epoch(listing)):
            self._give_way(moved_to(heir, address, listing))

    def _beats(self, other: Listing, other_is_ahead: bool) -> bool:
        present, scored = len(self._members.present), self._state.scored
        if present != other.people:
            return present > other.people
        if other.scored is not None and scored != other.scored:
            return scored > other.scored
        return not other_is_ahead

    def _need_not_wait_for_epoch(self, winner: Listing) -> bool:
        """Release 1.1 never takes one, and a server that hears all its heirs asks nobody."""
        if self._clock.now() < self._handed_over_until:
            return False
        return winner.scored is None or not self._members.present


def moved_to(heir: Heir, address: Address, listing: Listing) -> Moved:
    """Gives the way to this copy, with the address that has just answered first."""
    assert listing.lineage
    hosts = tuple(dict.fromkeys((address.host, *heir.hosts)))[:4]
    return Moved(replace(heir, hosts=hosts, ports=(address.port,)), listing.lineage, listing.web)
