"""A table's clock, through which no error in a timer goes unnoticed."""

import logging
from collections.abc import Callable

from kinapa.protocol.clock import Clock, Timer

RECOVER_AFTER = 1.0

log = logging.getLogger(__name__)


class GuardedClock:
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
