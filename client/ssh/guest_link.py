"""The link between the gateway and a guest's terminal. It does no I/O.

The server's pings are answered only once the guest's SSH client has answered a probe. So the delay
that the server measures, and any silence that it notices, are those of the guest's own link.
"""

from collections import deque
from collections.abc import Callable

from kinapa.client.session import Change, News, Session
from kinapa.protocol.clock import HEARTBEAT, Alarm, Clock
from kinapa.protocol.messages import Ping

LONGEST_SILENCE = 60.0  # after which the connection is closed, and the guest must log in again
LONGEST_DELAY = 0.25  # half of the longest time that a server waits for a count's last answer


class GuestLink:
    def __init__(
        self,
        clock: Clock,
        probe: Callable[[], object],
        give_up: Callable[[], object],
        on_recovery: Callable[[], object],
        count_ahead: float,
    ) -> None:
        """`probe` sends the SSH client a request, whose reply must be passed to `hear_answer`.

        `give_up` is called after too long a silence, and `on_recovery` when a shorter one ends.
        """
        self._clock, self._count_ahead = clock, count_ahead
        self._probe, self._give_up, self._on_recovery = probe, give_up, on_recovery
        self._session: Session | None = None
        # Each unanswered probe has the time at which it was sent, and the ping that it stands for.
        self._probes: deque[tuple[float, float | None]] = deque()
        self._round_trips: deque[float] = deque(maxlen=8)
        self._count_end, self._silence = Alarm(clock), Alarm(clock)

    @property
    def delay(self) -> float:
        """Gives the delay one way, from the shortest recent trip, which had the least jitter."""
        return min(LONGEST_DELAY, min(self._round_trips, default=0) / 2)

    def follow(self, session: Session) -> None:
        self._forget_pings()
        self._session = session

    def answers(self) -> bool:
        return not self._probes or self._clock.now() - self._probes[0][0] < 2 * HEARTBEAT

    def pass_ping(self, ping: Ping) -> None:
        self._probes.append((self._clock.now(), ping.at))
        self._time_silence()
        self._probe()

    def hear_answer(self) -> None:
        """Takes the reply to the oldest probe, since SSH replies in the order of its requests."""
        was_silent = not self.answers()
        sent_at, ping = self._probes.popleft()
        self._round_trips.append(self._clock.now() - sent_at)
        self._time_silence()
        if self._session:
            self._session.local_count.open_early(self._count_ahead + self.delay)
            if ping is not None:
                self._session.pong(ping)
        if was_silent and self.answers():
            self._on_recovery()

    def hear(self, news: News) -> None:
        session = self._session
        if news is Change.LINK_LOST:
            self._forget_pings()
        elif news is Change.COUNT_CLOSED:
            self._count_end.clear()
        elif news is Change.COUNT_OPENED and session and session.count:
            # The count closes late by the link's delay, so that a last-instant key still arrives.
            left = session.until(session.count.start + session.count.length) + self.delay
            self._count_end.after(left, session.local_count.close)

    def close(self) -> None:
        """Lets go of the session, which the guest's next login may be using by now."""
        self._session = None
        self._count_end.clear()
        self._silence.clear()

    def _time_silence(self) -> None:
        if self._probes:
            self._silence.at(self._probes[0][0] + LONGEST_SILENCE, self._give_up)
        else:
            self._silence.clear()

    def _forget_pings(self) -> None:
        """Stops waiting probes from becoming pongs, which a new server link would not expect."""
        self._probes = deque((sent_at, None) for sent_at, _ in self._probes)
