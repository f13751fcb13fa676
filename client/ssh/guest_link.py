"""The link between the gateway and a guest's terminal, with no I/O.

The server's pings are answered only once the guest's SSH client has answered, so the link that
the server measures, and finds silent, is the guest's own.
"""

from collections import deque
from collections.abc import Callable

from kinapa.client.session import Change, News, Session
from kinapa.protocol.clock import HEARTBEAT, Alarm, Clock
from kinapa.protocol.messages import Ping

KEPT_SECONDS = 60.0  # of silence, after which a guest must log in again
LONGEST_DELAY = 0.25  # half of the longest that a server waits for a last answer


class GuestLink:
    def __init__(
        self, clock: Clock, probe: Callable[[], object], give_up: Callable[[], object], ahead: float
    ) -> None:
        """`probe` asks the client for a sign of life, which is to be passed to `hear_answer`."""
        self._clock, self._probe, self._give_up, self._ahead = clock, probe, give_up, ahead
        self._session: Session | None = None
        self._asked: deque[tuple[float, float | None]] = deque()  # when, and for which ping
        self._trips: deque[float] = deque(maxlen=8)
        self._count_end, self._patience = Alarm(clock), Alarm(clock)

    @property
    def delay(self) -> float:
        """One way. Jitter only ever adds, so the shortest trip is the truest."""
        return min(LONGEST_DELAY, min(self._trips, default=0) / 2)

    def follow(self, session: Session) -> None:
        self._forget_pings()
        self._session = session
        session.pass_ping, session.player_answers = self._pass_ping, self._answers
        session.listeners.append(self._hear_news)

    def hear_answer(self) -> None:
        """SSH answers in the order of asking."""
        asked_at, ping = self._asked.popleft()
        self._trips.append(self._clock.now() - asked_at)
        self._watch()
        if self._session:
            self._session.count_ahead = self._ahead + self.delay
            if ping is not None:
                self._session.pong(ping)

    def close(self) -> None:
        self._count_end.clear()
        self._patience.clear()

    def _answers(self) -> bool:
        return not self._asked or self._clock.now() - self._asked[0][0] < 2 * HEARTBEAT

    def _pass_ping(self, ping: Ping) -> None:
        self._asked.append((self._clock.now(), ping.at))
        self._watch()
        self._probe()

    def _watch(self) -> None:
        if self._asked:
            self._patience.at(self._asked[0][0] + KEPT_SECONDS, self._give_up)
        else:
            self._patience.clear()

    def _forget_pings(self) -> None:
        """Their answers would mean nothing on another connection to the server."""
        self._asked = deque((asked_at, None) for asked_at, _ in self._asked)

    def _hear_news(self, news: News) -> None:
        session = self._session
        if news is Change.LINK_LOST:
            self._forget_pings()
        elif news is Change.COUNT_CLOSED:
            self._count_end.clear()
        elif news is Change.COUNT_OPENED and session and session.count:
            # A key pressed at the last instant is still on its way.
            left = session.until(session.count.start + session.count.length) + self.delay
            self._count_end.after(left, session.close_count)
