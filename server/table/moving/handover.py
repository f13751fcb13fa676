"""A host's passing a table on. It is offered, then accepted, then due until the heir opens it."""

from msgspec.structs import replace

from kinapa.protocol.clock import Clock
from kinapa.protocol.messages import Handover, OfferTable
from kinapa.server.state.table import TableState
from kinapa.server.table.people.members import Members

TIME_TO_OPEN = 30.0  # After this a handover has failed, and play goes on here.


class Handovers:
    def __init__(self, clock: Clock, state: TableState, members: Members) -> None:
        self._clock, self._state, self._members = clock, state, members
        self.fails_at: float | None = None

    def offer(self, request: OfferTable) -> None:
        """An heir who has accepted is not asked again when the host only changes the terms."""
        before, heir = self._state.handover, self._members.named(request.name)
        if not heir:
            self.cancel()
            return
        accepted = before is not None and before.to == heir.name and before.accepted
        self._state.handover = Handover(heir.name, request.now, request.leaving, accepted)

    def accept(self) -> None:
        assert self._state.handover
        self._state.handover = replace(self._state.handover, accepted=True)

    def cancel(self) -> None:
        self._state.handover = self.fails_at = None

    def rename(self, old: str, new: str) -> None:
        if self._state.handover and self._state.handover.to == old:
            self._state.handover = replace(self._state.handover, to=new)

    def has_failed(self) -> bool:
        """Once it is due the heir is expected to be away, since they are opening their server."""
        handover = self._state.handover
        if not handover:
            return False
        heir = self._members.named(handover.to)
        if not heir or heir.has_left:
            return True
        return not heir.peer if self.fails_at is None else self._clock.now() >= self.fails_at

    def review(self) -> None:
        handover = self._state.handover
        if not handover or handover.due or not handover.accepted:
            return
        if handover.now or not self._state.playing:
            self._state.handover = replace(handover, due=True)
            self.fails_at = self._clock.now() + TIME_TO_OPEN
