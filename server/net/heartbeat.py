"""Pings: they set a client's clock, measure its link and tell when that is dead."""

from collections import deque
from collections.abc import Callable

from kinapa.protocol.clock import HEARTBEAT, SILENCE, Alarm, Clock
from kinapa.protocol.messages import Ping, Pong

BURST = 32  # pings on connecting, so that the very first count is fair
BURST_GAP = 0.025
EXACT = 0.002  # a round trip so short that more of a burst would tell nothing
UNMEASURED = 0.3
POOR, GOOD_AGAIN = 0.2, 0.15


class Heartbeat:
    def __init__(
        self,
        clock: Clock,
        send: Callable[[Ping], None],
        on_dead: Callable[[], None],
        on_quality: Callable[[], None],
    ) -> None:
        self._clock = clock
        self._send, self._on_dead, self._on_quality = send, on_dead, on_quality
        self._alarm = Alarm(clock)
        self._burst = BURST
        self._unanswered: list[float] = []
        self._heard: list[tuple[float, float]] = []
        self._trips: deque[float] = deque(maxlen=7)
        self.connected_at = self.last_pong = clock.now()
        self.poor = False

    @property
    def round_trip(self) -> float:
        """The median of the last few."""
        return sorted(self._trips)[len(self._trips) // 2] if self._trips else UNMEASURED

    @property
    def worst_trip(self) -> float:
        return max(self._trips, default=UNMEASURED)

    def start(self) -> None:
        self.last_pong = self._clock.now()
        self._beat()

    def _beat(self) -> None:
        now = self._clock.now()
        if now - self.last_pong > SILENCE:
            self._on_dead()
            return
        self._unanswered.append(now)
        self._send(Ping(now, tuple(self._heard)))
        self._heard.clear()
        self._burst = 0 if self._trips and min(self._trips) < EXACT else max(0, self._burst - 1)
        self._alarm.after(BURST_GAP if self._burst else HEARTBEAT, self._beat)
        self._judge(now)

    def hear(self, pong: Pong) -> bool:
        """Whether this pong was awaited. Pongs come in order, so earlier pings are given up."""
        if pong.at not in self._unanswered:
            return False
        del self._unanswered[: self._unanswered.index(pong.at) + 1]
        self.last_pong = self._clock.now()
        self._trips.append(self.last_pong - pong.at)
        self._heard.append((pong.at, self.last_pong))
        return True

    def stop(self) -> None:
        self._alarm.clear()

    def _judge(self, now: float) -> None:
        slow = bool(self._trips) and self.round_trip > (GOOD_AGAIN if self.poor else POOR)
        poor = slow or now - self._unanswered[0] > HEARTBEAT * 0.9
        if poor != self.poor:
            self.poor = poor
            self._on_quality()
