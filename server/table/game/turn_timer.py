"""When a game's next move may be made, and by when a person must make it."""

from kinapa.protocol.clock import Clock


class TurnTimer:
    def __init__(self, clock: Clock, turn_time: float, first_pause: float) -> None:
        self._clock, self._turn_time = clock, turn_time
        self._time_left = turn_time  # This is what the awaited choice had as the timer stopped.
        self.ready_at = clock.now() + first_pause  # The last move is being shown until then.
        self.deadline: float | None = None

    def next_move(self, pause: float) -> None:
        """Gives the next choice its whole time, which does not run until `run`."""
        self.ready_at, self._time_left = self._clock.now() + pause, self._turn_time
        self.deadline = None

    def run(self) -> None:
        self.ready_at = max(self.ready_at, self._clock.now())
        self.deadline = self.ready_at + self._time_left if self._turn_time else None

    def stop(self) -> None:
        self.ready_at = max(self.ready_at, self._clock.now())
        if self.deadline is not None:
            self._time_left, self.deadline = self.deadline - self.ready_at, None

    def refill(self) -> None:
        """Gives the awaited choice its whole time again, since nobody could play in an outage."""
        self._time_left = self._turn_time
        if self.deadline is not None:
            self.deadline = max(self.ready_at, self._clock.now()) + self._time_left
