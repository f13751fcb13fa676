"""A command that runs once opens the archive here, and waits while another program writes."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from kinapa.storage.archive import Archive
from kinapa.storage.folder import LOCK_WAIT, Locked
from kinapa.storage.seasons import begin_due_season_if_able

T = TypeVar("T")


@contextmanager
def opened(folder: Path, league: str = "") -> Iterator[Archive]:
    """If this league's season has had its last day, the next one is begun first."""
    with closing(Archive(folder)) as archive:
        archive.wait_for_locks(LOCK_WAIT)
        begin_due_season_if_able(archive, league)
        yield archive


def retrying(write: Callable[[], T]) -> T:
    """A write is tried again while the archive is locked, as SQLite waits for only some locks."""
    deadline = time.monotonic() + LOCK_WAIT
    while time.monotonic() < deadline:
        with suppress(Locked):
            return write()
        time.sleep(0.05)
    return write()
