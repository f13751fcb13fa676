"""Work on the archive, spread out so that it holds up no message and no count."""

from collections import deque
from collections.abc import Callable

from kinapa.engine.refusal import Refusal
from kinapa.protocol.clock import Alarm, Clock

JOB_GAP, BUSY_GAP = 0.005, 0.05


class WorkQueue:
    """Small jobs, done one at a time with room between them, and never while `busy`."""

    def __init__(
        self, clock: Clock, busy: Callable[[], bool], on_trouble: Callable[[Refusal], None]
    ) -> None:
        self._busy, self._on_trouble = busy, on_trouble
        self._queue: deque[Callable[[], object]] = deque()
        self._alarm = Alarm(clock)

    def add(self, job: Callable[[], object]) -> None:
        if not self._queue:
            self._alarm.after(JOB_GAP, self._work)
        self._queue.append(job)

    def clear(self) -> None:
        self._queue.clear()
        self._alarm.clear()

    def _work(self) -> None:
        if self._busy():
            self._alarm.after(BUSY_GAP, self._work)
            return
        try:
            self._queue.popleft()()
        except Refusal as why:
            self._on_trouble(why)
        if self._queue:
            self._alarm.after(JOB_GAP, self._work)
