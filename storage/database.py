"""SQLite files with a versioned schema. One that is damaged or too new is never written to."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from kinapa.storage.folder import Locked, StorageFault, disk_is_full, file_errors, lock_wait, locked

# For each version in turn, the statements that lead to it from the one before.
Migrations = Sequence[Sequence[str]]

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
# All that SQLite says when there is no room for a side file.
_VAGUE = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)


@contextmanager
def database_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code == sqlite3.SQLITE_FULL or (code in _VAGUE and disk_is_full(path.parent)):
            raise StorageFault("disk_full", path=str(path)) from None
        if code in _DAMAGE:
            raise StorageFault("database_damaged", path=str(path)) from None
        fault = Locked if code == sqlite3.SQLITE_BUSY else StorageFault
        raise fault("database_error", path=str(path), reason=str(error)) from None


@contextmanager
def inspecting(path: Path, migrations: Migrations) -> Iterator[sqlite3.Connection | None]:
    """A sound database, read-only; None if there is none yet."""
    with file_errors(path):
        exists = path.exists()
    if not exists:
        yield None
        return
    uri = f"{path.resolve().as_uri()}?mode=ro"
    with database_errors(path), closing(sqlite3.connect(uri, uri=True, timeout=lock_wait())) as db:
        version = _version(db)
        if version > len(migrations):
            raise StorageFault(
                "database_newer", path=str(path), found=version, known=len(migrations)
            )
        foreign = version <= 0 and db.execute("SELECT 1 FROM sqlite_master").fetchone()
        if foreign or db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise StorageFault("database_damaged", path=str(path))
        yield db if version else None


def open_database(path: Path, migrations: Migrations) -> sqlite3.Connection:
    """Open for writing, making the file or bringing its schema up to date.

    From then on, a write that meets a lock raises `Locked` at once.
    """
    with locked(path, lock_wait()):
        with inspecting(path, migrations):
            pass
        if not path.exists():  # SQLite gives its side files the mode of this one
            os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
        with database_errors(path):
            db = sqlite3.connect(path, timeout=lock_wait())
            db.execute("PRAGMA journal_mode = WAL")
            # A commit then outlives the process at once, without waiting for the disk.
            db.execute("PRAGMA synchronous = NORMAL")
            migrate(db, migrations)
            db.execute("PRAGMA busy_timeout = 0")
    return db


def migrate(db: sqlite3.Connection, migrations: Migrations) -> None:
    for version in range(_version(db), len(migrations)):
        with db:
            db.execute("BEGIN IMMEDIATE")
            for statement in migrations[version]:
                db.execute(statement)
            db.execute(f"PRAGMA user_version = {version + 1}")


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])
