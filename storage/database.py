"""This module opens versioned SQLite files, and never writes to a damaged or newer one."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from kinapa.storage.folder import Locked, StorageFault, disk_is_full, file_errors, lock_wait, locked
from kinapa.storage.unwritable import connect_without_side_files, sqlite_uri

# Each item holds the statements that lead to one version from the version before.
Migrations = Sequence[Sequence[str]]

_DAMAGE = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_TOOBIG,
)
# SQLite gives only these vague codes when there is no room for a side file.
_MAYBE_DISK_FULL = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
_NO_SIDE_FILES = (*_MAYBE_DISK_FULL, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_FULL)
_CANNOT_WRITE = ("disk_full", "file_error", "database_error")


@contextmanager
def database_errors(path: Path) -> Iterator[None]:
    """Any error of SQLite's that is raised inside becomes a refusal that names the file."""
    try:
        yield
    except UnicodeDecodeError:  # SQLite's error message quotes the damaged text.
        raise StorageFault("database_damaged", path=str(path)) from None
    except sqlite3.Error as error:
        code = _code(error)
        if code == sqlite3.SQLITE_FULL or (code in _MAYBE_DISK_FULL and disk_is_full(path.parent)):
            raise StorageFault("disk_full", path=str(path)) from None
        if code in _DAMAGE:
            raise StorageFault("database_damaged", path=str(path)) from None
        fault = Locked if code == sqlite3.SQLITE_BUSY else StorageFault
        raise fault("database_error", path=str(path), reason=str(error)) from None


@contextmanager
def inspecting(path: Path, migrations: Migrations) -> Iterator[sqlite3.Connection | None]:
    """This checks a database and opens it read-only, or gives None if there is none yet."""
    if not _exists(path):
        yield None
        return
    with database_errors(path), closing(_connect_to_read(path)) as db:
        _check(db, path, migrations)
        yield db if _version(db) else None


def open_database(path: Path, migrations: Migrations) -> sqlite3.Connection:
    """This opens a database for writing, and makes the file or brings its schema up to date.

    From then on, a write that meets a lock raises `Locked` at once. In a folder that is read-only,
    full or not made yet, reading works, and each write (`with db:`) tries to open the file again.
    """
    if _exists(path.parent):
        try:
            return _open_to_write(path, migrations)
        except StorageFault as why:
            if isinstance(why, Locked) or why.code not in _CANNOT_WRITE:
                raise
    return _ReadUntilWritten(path, migrations)


class _ReadUntilWritten(sqlite3.Connection):
    """This connection reads a file that cannot be written yet, and reopens it at each write."""

    def __init__(self, path: Path, migrations: Migrations) -> None:
        super().__init__(":memory:")
        self._path, self._migrations = path, migrations
        self._writable = False
        self._stamps_seen = self._file_stamps()
        self._db = self._open_to_read()

    def execute(self, sql: str, values: Any = (), /) -> sqlite3.Cursor:
        if not self._writable and (stamps := self._file_stamps()) != self._stamps_seen:
            self._replace_connection(self._open_to_read())
            self._stamps_seen = stamps
        return self._db.execute(sql, values)

    def executemany(self, sql: str, rows: Any, /) -> sqlite3.Cursor:
        return self._db.executemany(sql, rows)

    def __enter__(self) -> Any:
        if not self._writable:
            (wait,) = self._db.execute("PRAGMA busy_timeout").fetchone()
            self._replace_connection(_open_to_write(self._path, self._migrations))
            self._db.execute(f"PRAGMA busy_timeout = {wait}")
            self._writable = True
        return self._db.__enter__()

    def __exit__(self, *outcome: Any) -> Any:
        return self._db.__exit__(*outcome)

    def close(self) -> None:
        self._db.close()
        super().close()

    def _replace_connection(self, db: sqlite3.Connection) -> None:
        self._db.close()
        self._db = db

    def _file_stamps(self) -> list[tuple[int, int]]:
        """The files' sizes and times show whether another program has written since."""
        found = []
        for ending in ("", "-wal"):
            with suppress(OSError):
                status = Path(f"{self._path}{ending}").stat()
                found.append((status.st_size, status.st_mtime_ns))
        return found

    def _open_to_read(self) -> sqlite3.Connection:
        with database_errors(self._path), ExitStack() as on_failure:
            there = _exists(self._path)
            db = _connect_to_read(self._path) if there else sqlite3.connect(":memory:")
            on_failure.callback(db.close)
            _check(db, self._path, self._migrations)
            if _version(db) < len(self._migrations):
                with closing(db) as older:
                    older.backup(db := sqlite3.connect(":memory:"))
                migrate(db, self._migrations)
            db.execute("PRAGMA busy_timeout = 0")
            on_failure.pop_all()
        return db


def _open_to_write(path: Path, migrations: Migrations) -> sqlite3.Connection:
    with locked(path, lock_wait()):
        with inspecting(path, migrations):
            pass
        if not path.exists():  # SQLite gives its side files the mode of this one.
            os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
        with database_errors(path), ExitStack() as on_failure:
            db = sqlite3.connect(path, timeout=lock_wait())
            on_failure.callback(db.close)
            db.execute("PRAGMA journal_mode = WAL")
            # A commit then outlives the process at once, without waiting for the disk.
            db.execute("PRAGMA synchronous = NORMAL")
            migrate(db, migrations)
            db.execute("PRAGMA busy_timeout = 0")
            on_failure.pop_all()
    return db


def _connect_to_read(path: Path) -> sqlite3.Connection:
    db = None
    try:
        db = sqlite3.connect(f"{sqlite_uri(path.resolve())}?mode=ro", uri=True, timeout=lock_wait())
        _version(db)
    except sqlite3.Error as error:
        if db:
            db.close()
        if _code(error) not in _NO_SIDE_FILES:
            raise
        with file_errors(path):
            path.open("rb").close()  # The system says why a file cannot be read; SQLite does not.
            return connect_without_side_files(path)
    return db


def _check(db: sqlite3.Connection, path: Path, migrations: Migrations) -> None:
    """This refuses a database that is from a later release, has the wrong schema or is damaged."""
    version = _version(db)
    if version > len(migrations):
        raise StorageFault("database_newer", path=str(path), found=version, known=len(migrations))
    with closing(sqlite3.connect(":memory:")) as model:
        migrate(model, migrations[: max(0, version)])
        sound = _schema(model) <= _schema(db) if version > 0 else not _schema(db)
    # Unlike quick_check, this compares each index with its table.
    if not sound or db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise StorageFault("database_damaged", path=str(path))


def _schema(db: sqlite3.Connection) -> set[tuple[str, ...]]:
    rows = db.execute("SELECT type, name, tbl_name, sql FROM sqlite_master")
    return {tuple(" ".join(str(part).split()) for part in row) for row in rows}


def _exists(path: Path) -> bool:
    with file_errors(path):
        return path.exists()


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF


def migrate(db: sqlite3.Connection, migrations: Migrations) -> None:
    for version in range(_version(db), len(migrations)):
        with db:
            db.execute("BEGIN IMMEDIATE")
            for statement in migrations[version]:
                db.execute(statement)
            db.execute(f"PRAGMA user_version = {version + 1}")


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])
