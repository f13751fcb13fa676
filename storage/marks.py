"""A folder's `marks.db` keeps its marks, and when each league last met another folder's.

It is a separate file, so that every release can go on opening `games.db`.
"""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import msgspec

from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.messages import Mark
from kinapa.protocol.text import clean_name, name_key
from kinapa.storage.database import database_errors, migrate, open_database
from kinapa.storage.folder import StorageFault, file_errors

FILE = "marks.db"
MIGRATIONS = [
    [
        "CREATE TABLE marks (id TEXT PRIMARY KEY, league TEXT NOT NULL, mark TEXT NOT NULL)",
        "CREATE TABLE meetings (league TEXT PRIMARY KEY, date REAL NOT NULL)",
    ],
]


def mark_id(mark: Mark) -> str:
    """This hashes a mark into its id. Ids are stored and exchanged, so it must never change."""
    facts = [mark.kind, mark.league, mark.author, float(mark.date).hex(), mark.subject, mark.names]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]


def check_mark(mark: Mark, today: float) -> None:
    """This refuses a mark from another folder if it is malformed or dated in the future."""
    texts = mark.kind, mark.league, mark.author, *mark.names, *filter(None, [mark.subject])
    try:
        sound = all(text == clean_name(text) for text in texts)
    except Refusal:
        sound = False
    if not sound or (mark.kind == "merge" and len(mark.names) != 2):
        raise Refusal("mark_unsound")
    if mark.date > today + limits.CLOCKS_DIFFER:
        raise Refusal("dated_ahead")


class MarkStore:
    def __init__(self, folder: Path | None) -> None:
        """The file is made by the first write. Without a folder, the store is in memory."""
        self._path = folder / FILE if folder else Path(":memory:")
        self._db: sqlite3.Connection | None = None
        if not folder:
            self._db = sqlite3.connect(":memory:")
            migrate(self._db, MIGRATIONS)

    def close(self) -> None:
        if self._db:
            self._db.close()

    def add(self, marks: Iterable[Mark]) -> int:
        """This adds all the marks or none of them, and says how many were new."""
        rows = [(mark_id(m), name_key(m.league), msgspec.json.encode(m).decode()) for m in marks]
        if not rows:
            return 0
        with database_errors(self._path), (db := self._open()):
            added = db.executemany("INSERT OR IGNORE INTO marks VALUES (?, ?, ?)", rows).rowcount
            crowded = "SELECT 1 FROM marks GROUP BY league HAVING count(*) > ?"
            if db.execute(crowded, (limits.LEAGUE_MARKS,)).fetchone():
                raise Refusal("too_many_marks", most=limits.LEAGUE_MARKS)
        return added

    def of(self, league: str) -> dict[str, Mark]:
        """This maps a league's mark ids, in order, to its marks. "" stands for every league."""
        query = "SELECT id, mark FROM marks WHERE ?1 IN ('', league) ORDER BY id"
        try:
            rows = self._rows(query, name_key(league))
            marks = {key: msgspec.json.decode(mark, type=Mark) for key, mark in rows}
            if all(key == mark_id(mark) for key, mark in marks.items()):
                return marks
        except (msgspec.MsgspecError, TypeError, ValueError):
            pass
        raise StorageFault("database_damaged", path=str(self._path))

    def count(self, league: str) -> int:
        query = "SELECT count(*) FROM marks WHERE ?1 IN ('', league)"
        return sum(count for (count,) in self._rows(query, name_key(league)))

    def met(self, league: str) -> float | None:
        """This gives the date on which a league was last exchanged with another folder."""
        query = "SELECT max(date) FROM meetings WHERE ?1 IN ('', league)"
        return next((date for (date,) in self._rows(query, name_key(league))), None)

    def note_meeting(self, league: str, date: float) -> None:
        with database_errors(self._path), (db := self._open()):
            db.execute("REPLACE INTO meetings VALUES (?, ?)", (name_key(league), date))

    def _open(self) -> sqlite3.Connection:
        self._db = self._db or open_database(self._path, MIGRATIONS)
        return self._db

    def _rows(self, query: str, *values: object) -> Sequence[Any]:
        with file_errors(self._path):
            if not self._db and not self._path.exists():
                return []
        with database_errors(self._path):
            return self._open().execute(query, values).fetchall()
