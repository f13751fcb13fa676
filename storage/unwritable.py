"""This module reads an SQLite file in WAL mode where SQLite cannot make its side files."""

import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path, PurePath
from urllib.parse import quote

_VFS_WITHOUT_LOCKS = "win32-none" if sys.platform == "win32" else "unix-none"


def sqlite_uri(path: PurePath) -> str:
    """This spells a path as a URI. A UNC server goes in the path, since SQLite refuses a host."""
    spelled = path.as_posix()
    return "file://" + quote(os.fsencode(spelled if spelled[0] == "/" else f"/{spelled}"), "/:")


def connect_without_side_files(path: Path) -> sqlite3.Connection:
    """This opens all that was committed to a database, and creates no file beside it."""
    uri, log = sqlite_uri(path.resolve()), path.with_name(f"{path.name}-wal")
    if not log.exists() or not log.stat().st_size:
        # This mode ignores the log, whereas the one below would try to create it.
        return sqlite3.connect(f"{uri}?immutable=1", uri=True)
    # A connection that takes no locks believes that it is alone, and may delete the log as it
    # closes. So it is copied and closed at once, before another program can start to write.
    with closing(sqlite3.connect(f"{uri}?mode=ro&vfs={_VFS_WITHOUT_LOCKS}", uri=True)) as stored:
        # SQLite then keeps its index of the log in memory, and needs no `-shm` file.
        stored.execute("PRAGMA locking_mode = EXCLUSIVE")
        copy = sqlite3.connect(":memory:")
        stored.backup(copy)
    return copy
