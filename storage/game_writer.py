"""Finished games on their way into an archive, which may be locked or have no room."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress

from kinapa.engine.refusal import Refusal
from kinapa.protocol.clock import Alarm, Clock
from kinapa.protocol.messages import FinishedGame
from kinapa.storage.archive import Archive, Summary
from kinapa.storage.folder import EXIT_WAIT, Locked

FIRST_GAP, LONGEST_GAP = 0.05, 2.0
USUAL_LOCK = 5.0  # a host's server and client write the same game at once, which is no trouble


class GameWriter:
    """Tries until each game is written, and tells of trouble once until they all are."""

    def __init__(
        self,
        clock: Clock,
        archive: Callable[[], Archive],
        on_trouble: Callable[[Refusal], None],
        on_kept: Callable[[], None],
    ) -> None:
        self._clock, self._archive = clock, archive
        self._on_trouble, self._on_kept = on_trouble, on_kept
        self._alarm = Alarm(clock)
        self._since, self._told = 0.0, False
        self.unkept: deque[tuple[FinishedGame, Summary]] = deque(maxlen=1000)

    def keep(self, entry: FinishedGame, summary: Summary) -> None:
        if not self.unkept:
            self._since, self._told = self._clock.now(), False
        self.unkept.append((entry, summary))

    def write(self) -> None:
        if not self.unkept:
            return
        self._alarm.clear()
        try:
            while self.unkept:
                self._archive().add(*self.unkept[0])
                self.unkept.popleft()
        except Refusal as why:
            self.unkept.rotate(-1)  # in case it is this game that is at fault
            waited = self._clock.now() - self._since
            self._alarm.after(min(max(FIRST_GAP, waited), LONGEST_GAP), self.write)
            if not self._told and (waited >= USUAL_LOCK or not isinstance(why, Locked)):
                self._told = True
                self._on_trouble(why)
        else:
            self._on_kept()

    def write_before_exit(self) -> None:
        with suppress(Refusal):
            while self.unkept:
                self._archive().wait_for_locks(EXIT_WAIT)
                self._archive().add(*self.unkept[0])
                self.unkept.popleft()
