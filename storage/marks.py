"""A folder's `marks.db` keeps its marks, and when each league last met another folder's.

It is a separate file, so that every release can go on opening `games.db`.

That a game was played in teams is a mark too, since a game's own fields are frozen and release 1.1
passes on marks that it does not know. Nobody makes such a mark by hand, so no list shows it.
"""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Sequence, Set
from pathlib import Path
from typing import Any

import msgspec

from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.messages import About, Mark
from kinapa.protocol.text import clean_name, name_key
from kinapa.storage.database import database_errors, migrate, open_database
from kinapa.storage.folder import StorageFault, file_errors

FILE = "marks.db"
TEAMS_KIND = "teams"
_IS_OF_TEAMS = f"""mark GLOB '{{"kind":"{TEAMS_KIND}",*'"""
_INSERT = "INSERT OR IGNORE INTO marks VALUES (?, ?, ?)"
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


def teams_mark(game: str, about: About) -> Mark:
    """It follows from the game alone, so every folder that keeps the game makes the same one."""
    return Mark(TEAMS_KIND, about.league, "Kinapa", about.date, game)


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


def _row(mark: Mark) -> tuple[str, str, str]:
    return mark_id(mark), name_key(mark.league), msgspec.json.encode(mark).decode()


class MarkStore:
    def __init__(self, folder: Path | None) -> None:
        """The file is made by the first write. Without a folder, the store is in memory."""
        self._path = folder / FILE if folder else Path(":memory:")
        self._db: sqlite3.Connection | None = None
        self._team_games: set[tuple[str, str]] = set()
        self._last_row_read = 0
        if not folder:
            self._db = sqlite3.connect(":memory:")
            migrate(self._db, MIGRATIONS)

    def close(self) -> None:
        if self._db:
            self._db.close()

    def wait_for_locks(self, seconds: float) -> None:
        if self._db:
            with database_errors(self._path):
                self._db.execute(f"PRAGMA busy_timeout = {round(seconds * 1000)}")

    def add(self, marks: Iterable[Mark]) -> int:
        """This adds all the marks or none of them, and says how many were new."""
        if not (rows := list(map(_row, marks))):
            return 0
        with database_errors(self._path), (db := self._open()):
            added = db.executemany(_INSERT, rows).rowcount
            counts = f"SELECT {_IS_OF_TEAMS}, count(*) FROM marks WHERE league = ? GROUP BY 1"
            for league in {league for _, league, _ in rows if league}:
                for of_teams, count in db.execute(counts, (league,)).fetchall():
                    if count > (most := limits.LEAGUE_GAMES if of_teams else limits.LEAGUE_MARKS):
                        raise Refusal("too_many_marks", most=most)
        return added

    def note_team_game(self, game: str, about: About) -> None:
        """No limit applies, since the games themselves have one."""
        if (name_key(about.league), game) not in self.team_games():
            with database_errors(self._path), (db := self._open()):
                db.execute(_INSERT, _row(teams_mark(game, about)))

    def team_games(self) -> Set[tuple[str, str]]:
        """This gives the key of the league, and the id, of each game that was played in teams.

        No mark is ever removed, so only the rows that have come since the last call are read.
        """
        query = f"SELECT rowid, {_IS_OF_TEAMS}, id, mark FROM marks WHERE rowid > ? ORDER BY rowid"
        if rows := self._rows(query, self._last_row_read):
            marks = self._decoded((key, mark) for _, of_teams, key, mark in rows if of_teams)
            self._team_games |= {(name_key(mark.league), mark.subject) for mark in marks.values()}
            self._last_row_read = rows[-1][0]
        return self._team_games

    def of(self, league: str) -> dict[str, Mark]:
        """This maps a league's mark ids, in order, to its marks. "" stands for every league.

        The marks of team games are left out.
        """
        query = f"""SELECT id, mark FROM marks WHERE ?1 IN ('', league) AND NOT {_IS_OF_TEAMS}
            ORDER BY id"""
        return self._decoded(self._rows(query, name_key(league)))

    def ids_to_exchange(self, league: str, knows_teams: bool) -> list[str]:
        """This lists, in order, the marks of a league that are for another folder.

        Release 1.1 counts the marks of team games toward its limit, so it is given them only while
        that leaves it room for marks of its own.
        """
        with_teams = knows_teams or self.count(league) <= limits.LEAGUE_MARKS * 3 // 4
        query = f"SELECT id FROM marks WHERE league = ? AND (? OR NOT {_IS_OF_TEAMS}) ORDER BY id"
        return [key for (key,) in self._rows(query, name_key(league), with_teams)]

    def with_ids(self, ids: Sequence[str]) -> tuple[Mark, ...]:
        query = f"SELECT id, mark FROM marks WHERE id IN ({', '.join('?' * len(ids))}) ORDER BY id"
        return tuple(self._decoded(self._rows(query, *ids)).values())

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

    def _decoded(self, rows: Iterable[tuple[str, str]]) -> dict[str, Mark]:
        try:
            marks = {key: msgspec.json.decode(mark, type=Mark) for key, mark in rows}
            if all(key == mark_id(mark) for key, mark in marks.items()):
                return marks
        except (msgspec.MsgspecError, TypeError, ValueError):
            pass
        raise StorageFault("database_damaged", path=str(self._path))

    def _open(self) -> sqlite3.Connection:
        self._db = self._db or open_database(self._path, MIGRATIONS)
        return self._db

    def _rows(self, query: str, *values: object) -> Sequence[Any]:
        with file_errors(self._path):
            if not self._db and not self._path.exists():
                return []
        with database_errors(self._path):
            return self._open().execute(query, values).fetchall()
