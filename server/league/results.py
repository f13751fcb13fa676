"""Finished games and champions' titles, on their way from every table into the archive."""

import logging
from collections.abc import Callable

from kinapa.engine.refusal import Refusal
from kinapa.protocol.clock import Alarm, Clock
from kinapa.protocol.messages import FinishedGame, Mark
from kinapa.storage.archive import Archive, Summary
from kinapa.storage.folder import Locked, StorageFault
from kinapa.storage.game_writer import LONGEST_GAP, GameWriter

log = logging.getLogger(__name__)


def log_archive_fault(why: Refusal) -> None:
    log.error("cannot use the archive: %s %s", why.code, why.facts)


class Results:
    """Keeping the same game or title twice changes nothing."""

    def __init__(self, clock: Clock, archive: Archive, on_kept: Callable[[], None]) -> None:
        self._archive, self._on_kept = archive, on_kept
        self._writer = GameWriter(clock, lambda: archive, self._warn, self._games_kept)
        self._warnings: set[Callable[[], None]] = set()
        self._titles: list[Mark] = []
        self._alarm = Alarm(clock)

    def keep_game(self, game: FinishedGame, summary: Summary, warn: Callable[[], None]) -> None:
        """`warn` is called if the game cannot be written for now."""
        self._warnings.add(warn)
        self._writer.keep(game, summary)
        self._archive.before_close.add(self._writer.write_before_exit)
        self._writer.write()

    def keep_title(self, title: Mark) -> None:
        self._titles.append(title)
        self._write_titles()

    def _write_titles(self) -> None:
        while self._titles:
            try:
                self._archive.marks.add(self._titles[:1])
            except (Locked, StorageFault):  # The disk may recover. A full league will not.
                self._alarm.after(LONGEST_GAP, self._write_titles)
                return
            except Refusal as why:
                log_archive_fault(why)
            del self._titles[0]
        self._on_kept()

    def _games_kept(self) -> None:
        self._archive.before_close.discard(self._writer.write_before_exit)
        self._warnings.clear()
        self._on_kept()

    def _warn(self, why: Refusal) -> None:
        log_archive_fault(why)
        for warn in self._warnings:
            warn()
