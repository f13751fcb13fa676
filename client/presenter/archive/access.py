"""What somebody may do with an archive."""

from dataclasses import dataclass

from kinapa.storage.archive import Archive
from kinapa.storage.work_queue import WorkQueue


@dataclass(frozen=True)
class Access:
    """Whoever opened the archive closes it, once the pages that use it have closed."""

    archive: Archive
    name: str  # It signs the reader's marks, and finds their row.
    only_league: str = ""  # At a table, no other league and no other game is shown.
    # A guest reads somebody else's folder, so changes nothing. The work is done on their
    # gateway's queue, which waits during every count.
    guests_queue: WorkQueue | None = None

    def __post_init__(self) -> None:
        assert self.only_league or not self.is_guest, "a guest reads one league alone"

    @property
    def is_guest(self) -> bool:
        return self.guests_queue is not None

    def leagues(self) -> list[str]:
        """Gives those that can be shown. An empty name stands for all the games."""
        return [self.only_league] if self.only_league else ["", *self.archive.leagues()]
