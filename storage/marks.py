"""A folder's `marks.db` keeps its marks, and when each league last met another folder's.

It is a separate file, so that every release can go on opening `games.db`.

That a game was played in teams is a mark too, since a game's own fields are frozen and release 1.1
passes on marks that it does not know. Nobody makes such a mark by hand, so no list shows it.
"""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Sequence, Set
from functools import lru_cache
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
TITLE_KINDS = ("match", "party")


def _is_of(*kinds: str) -> str:
    """Gives the SQL condition for these kinds. Every release writes a mark's kind first."""
    return "(" + " OR ".join(f"""mark GLOB '{{"kind":"{kind}",*'""" for kind in kinds) + ")"


_IS_OF_TEAMS = _is_of(TEAMS_KIND)
_COMES_WITH_GAMES = _is_of(TEAMS_KIND, *TITLE_KINDS)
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


@lru_cache(maxsize=2 * limits.LEAGUE_MARKS)  # Every ladder reads all of its league's marks.
def _checked(key: str, text: str) -> Mark:
    mark = msgspec.json.decode(text, type=Mark)
    if mark_id(mark) != key:
        raise ValueError("wrong id")
    return mark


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
            counts = f"SELECT {_COMES_WITH_GAMES}, count(*) FROM marks WHERE league = ? GROUP BY 1"
            for league in {league for _, league, _ in rows if league}:
                for with_games, count in db.execute(counts, (league,)).fetchall():
                    most = 2 * limits.LEAGUE_GAMES if with_games else limits.LEAGUE_MARKS
                    if count > most:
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

    def of(self, league: str, titles: bool = True) -> dict[str, Mark]:
        """This maps a league's mark ids, in order, to its marks. "" stands for every league.

        The marks of team games are left out. Without `titles`, so are those of champions.
        """
        left_out = _IS_OF_TEAMS if titles else _COMES_WITH_GAMES
        query = (
            f"SELECT id, mark FROM marks WHERE ?1 IN ('', league) AND NOT {left_out} ORDER BY id"
        )
        return self._decoded(self._rows(query, name_key(league)))

    def titles(self, league: str, since: float = 0, most: int = -1) -> dict[str, Mark]:
        """This gives the marks of matches' and parties' champions, the latest first."""
        query = f"""SELECT id, mark FROM marks WHERE league = ? AND {_is_of(*TITLE_KINDS)}
            AND json_valid(mark) AND json_extract(mark, '$.date') >= ?
            ORDER BY json_extract(mark, '$.date') DESC, id DESC LIMIT ?"""
        return self._decoded(self._rows(query, name_key(league), since, most))

    def ids_to_exchange(self, league: str, is_current: bool) -> list[str]:
        """This lists, in order, the marks of a league that are for another folder.

        Release 1.1 counts every mark toward one limit. So it is given those that come with games
        only while that leaves it room for the marks that people make.
        """
        every = is_current or self.count(league) <= limits.LEAGUE_MARKS * 3 // 4
        query = f"SELECT id FROM marks WHERE league = ? AND (? OR NOT {_COMES_WITH_GAMES})"
        return [key for (key,) in self._rows(f"{query} ORDER BY id", name_key(league), every)]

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
            return {key: _checked(key, text) for key, text in rows}
        except (msgspec.MsgspecError, TypeError, ValueError):
            raise StorageFault("database_damaged", path=str(self._path)) from None

    def _open(self) -> sqlite3.Connection:
        self._db = self._db or open_database(self._path, MIGRATIONS)
        return self._db

    def _rows(self, query: str, *values: object) -> Sequence[Any]:
        with file_errors(self._path):
            if not self._db and not self._path.exists():
                return []
        with database_errors(self._path):
            return self._open().execute(query, values).fetchall()
