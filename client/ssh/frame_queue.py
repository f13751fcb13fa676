"""The order in which one process draws the screens of all its guests."""

from collections.abc import Callable

from kinapa.protocol.clock import Alarm, Clock


class FrameQueue:
    """Lets one screen be drawn in each turn of the event loop, the longest waiting first.

    A move changes every guest's screen at once. If all were drawn together, a key that somebody
    pressed meanwhile would wait for the last of them. Input is read between two turns, and its
    frame does not queue. A screen that changes again while it waits is still drawn only once.
    """

    def __init__(self, clock: Clock) -> None:
        self._waiting: dict[Callable[[], object], None] = {}
        self._alarm = Alarm(clock)

    def add(self, draw: Callable[[], object]) -> None:
        if not self._waiting:
            self._alarm.after(0, self._draw_next)
        self._waiting[draw] = None

    def discard(self, draw: Callable[[], object]) -> None:
        self._waiting.pop(draw, None)

    def _draw_next(self) -> None:
        if draw := next(iter(self._waiting), None):
            del self._waiting[draw]
            draw()
        if self._waiting:
            self._alarm.after(0, self._draw_next)
