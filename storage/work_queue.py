"""Work on the archive, spread out so that it holds up no message and no count."""

from collections import deque
from collections.abc import Callable

from kinapa.engine.refusal import Refusal
from kinapa.protocol.clock import Alarm, Clock
from kinapa.storage.folder import Locked

JOB_GAP, BUSY_GAP, LOCKED_GAP = 0.005, 0.05, 0.25
READERS_GAP = 0.001  # Somebody is waiting for the result, and no write needs room meanwhile.


class WorkQueue:
    """Small jobs, done one at a time with room between them, and never while `busy`.

    One that meets a lock is done again from its start, and the others wait behind it.
    """

    def __init__(
        self,
        clock: Clock,
        busy: Callable[[], bool],
        on_trouble: Callable[[Refusal], None],
        gap: float = JOB_GAP,
    ) -> None:
        self._busy, self._on_trouble, self._gap = busy, on_trouble, gap
        self._queue: deque[Callable[[], object]] = deque()
        self._alarm = Alarm(clock)

    def add(self, job: Callable[[], object]) -> None:
        if not self._queue:
            self._alarm.after(self._gap, self._work)
        self._queue.append(job)

    def clear(self) -> None:
        self._queue.clear()
        self._alarm.clear()

    def _work(self) -> None:
        if self._busy():
            self._alarm.after(BUSY_GAP, self._work)
            return
        job = self._queue.popleft()
        try:
            job()
        except Locked:
            self._queue.appendleft(job)
            self._alarm.after(LOCKED_GAP, self._work)
            return
        except Refusal as why:
            self._on_trouble(why)
        if self._queue:
            self._alarm.after(self._gap, self._work)
