"""Rate limits."""

from kinapa.protocol import limits
from kinapa.protocol.clock import Clock


class RateLimit:
    """Holds up to `burst` uses, and regains `rate` of them a second."""

    def __init__(self, clock: Clock, burst: int, rate: float) -> None:
        self._clock, self._burst, self._rate = clock, burst, rate
        self._left = float(burst)
        self._since = clock.now()
        self.refused = 0  # since it was last whole

    @property
    def left(self) -> float:
        return min(self._burst, self._left + (self._clock.now() - self._since) * self._rate)

    @property
    def whole(self) -> bool:
        return self.left == self._burst

    def spend(self, uses: int = 1) -> bool:
        if self.whole:
            self.refused = 0
        self._left, self._since = self.left, self._clock.now()
        if self._left < uses:
            self.refused += 1
            return False
        self._left -= uses
        return True


class CodeAttempts:
    """The attempts at a code that each address has left."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._left: dict[str, RateLimit] = {}

    def of(self, host: str) -> RateLimit:
        self._left = {other: left for other, left in self._left.items() if not left.whole}
        rate = limits.CODE_ATTEMPTS / limits.CODE_ATTEMPT_SECONDS
        return self._left.setdefault(host, RateLimit(self._clock, limits.CODE_ATTEMPTS, rate))
