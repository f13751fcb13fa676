"""A count on this machine. It opens and closes at the server's instants, by the best estimate."""

from collections.abc import Callable, Iterable
from typing import Literal

from kinapa.client.session.news import Change
from kinapa.engine.refusal import Refusal
from kinapa.protocol.clock import Alarm, Clock
from kinapa.protocol.messages import Count

Stage = Literal["coming", "open", "closed"]


class LocalCount:
    def __init__(
        self,
        clock: Clock,
        until: Callable[[float], float],
        send_answer: Callable[[bool], None],
        tell: Callable[[Change], None],
    ) -> None:
        """`until` gives the seconds to a server's time. `send_answer` is told if it is final."""
        self._until, self._send_answer, self._tell = until, send_answer, tell
        self._alarm = Alarm(clock)
        self._ahead = 0.0
        self._closes_itself = True
        self.count: Count | None = None  # It is kept from its announcement to its reveal.
        self.stage: Stage = "closed"
        self.answer: tuple[int, ...] = ()

    def open_early(self, seconds: float) -> None:
        """This is for a front that holds an open count back, and shows it on time itself."""
        self._ahead = seconds

    def leave_closing_to_front(self) -> None:
        """This is for a player beyond a further link, whose last answer takes time to get here."""
        self._closes_itself = False

    def announce(self, count: Count) -> None:
        self.count, self.answer, self.stage = count, count.answer, "coming"

    def raise_seats(self, seats: Iterable[int]) -> None:
        count = self.count
        if not count or self.stage != "open" or (self._closes_itself and self._left(count) <= 0):
            raise Refusal("no_count")
        raised = tuple(sorted(set(seats)))
        if not set(raised) <= set(count.seats):
            raise Refusal("answer_not_yours", rule="2.2")
        if raised != self.answer:
            self.answer = raised
            self._send_answer(False)

    def time(self) -> None:
        """Sets the alarm for the next stage. It is called again as the estimate gets better."""
        count = self.count
        if not count:
            return
        if self.stage == "coming" and (wait := self._until(count.start) - self._ahead) > 0:
            self._alarm.after(wait, self._open)
        elif self.stage == "coming":
            self._open()
        elif self.stage == "open" and self._closes_itself:
            self._alarm.after(self._left(count), self.close)

    def close(self) -> None:
        if self.stage == "open":
            self.stage = "closed"
            if self.count and self.count.seats:
                self._send_answer(True)
            self._tell(Change.COUNT_CLOSED)

    def drop(self, ran_elsewhere: bool) -> None:
        """Forgets the count. If it ran before it could open here, fronts hear of both its ends."""
        self._alarm.clear()
        if self.stage == "coming" and ran_elsewhere:
            self.stage = "open"
            self._tell(Change.COUNT_OPENED)
        was_open, self.count, self.stage = self.stage == "open", None, "closed"
        if was_open:
            self._tell(Change.COUNT_CLOSED)

    def _open(self) -> None:
        self.stage = "open"
        self.time()
        self._tell(Change.COUNT_OPENED)

    def _left(self, count: Count) -> float:
        return self._until(count.start + count.length)
