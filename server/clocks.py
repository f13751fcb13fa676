"""Clocks that watch over their timers: for an error in one, and for a machine that has slept."""

import logging
from collections.abc import Callable

from kinapa.protocol.clock import Clock, Timer

STALL = 2.0  # A timer that is so many seconds late shows that the server was suspended.
RECOVER_AFTER = 1.0

log = logging.getLogger(__name__)


class GuardedClock:
    """A clock that logs an error in any of its timers, and calls `recover` soon after."""

    def __init__(self, clock: Clock, recover: Callable[[], None]) -> None:
        self._clock, self._recover = clock, recover
        self.now, self.date = clock.now, clock.date

    def call_later(self, delay: float, action: Callable[[], object]) -> Timer:
        def fire() -> None:
            try:
                action()
            except Exception:
                log.exception("a table's timer failed")
                self.call_later(RECOVER_AFTER, self._recover)

        return self._clock.call_later(delay, fire)


class SuspendAwareClock:
    """A clock that calls `on_wake` ahead of every timer, once any is found to be badly late.

    On waking, the network may be heard before any timer fires, and what it brings may cancel all
    the late ones. So a timer is judged when it is cancelled, too.
    """

    def __init__(self, clock: Clock, on_wake: Callable[[], None]) -> None:
        self._clock, self._on_wake = clock, on_wake
        self._woke_at = clock.now()
        self._overslept = False
        self.now, self.date = clock.now, clock.date

    def call_later(self, delay: float, action: Callable[[], object]) -> Timer:
        set_at = self.now()
        pending = True

        def judge() -> None:
            nonlocal pending
            late = pending and set_at >= self._woke_at and self.now() - set_at > delay + STALL
            pending = False
            if late:
                self._woke_at, self._overslept = self.now(), True
                self._clock.call_later(0, self._wake)

        def fire() -> None:
            judge()
            self._wake()
            if not timer.cancelled():
                action()

        timer = self._clock.call_later(delay, fire)
        return _Judged(timer, judge)

    def _wake(self) -> None:
        if self._overslept:
            self._overslept = False
            self._on_wake()


class _Judged:
    __slots__ = ("_judge", "_timer")

    def __init__(self, timer: Timer, judge: Callable[[], None]) -> None:
        self._timer, self._judge = timer, judge

    def cancel(self) -> None:
        self._judge()
        self._timer.cancel()

    def cancelled(self) -> bool:
        return self._timer.cancelled()
