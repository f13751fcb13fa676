"""The archive keeps a folder's finished games in `games.db`. Its server and clients all write it.

A game's id is a hash of all that is kept of it, so the same game is the same row everywhere.
"""

import hashlib
import json
import sqlite3
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from kinapa.engine.recap import Tally, past_counts, tallies
from kinapa.engine.record import replay, spell_record
from kinapa.engine.refusal import Refusal
from kinapa.engine.setup import check_setup
from kinapa.engine.state import State
from kinapa.engine.teams import TEAM_TABLES, can_have_teams, winners_with
from kinapa.protocol.messages import About, FinishedGame
from kinapa.protocol.text import clean_name, name_key
from kinapa.storage.checksum import checked_text, with_checksum
from kinapa.storage.database import database_errors, migrate, open_database
from kinapa.storage.folder import StorageFault
from kinapa.storage.marks import MarkStore
from kinapa.storage.marks_in_force import MarksInForce
from kinapa.storage.records import read_record, write_record

FILE = "games.db"
MIGRATIONS = [
    [
        """CREATE TABLE games (
            id TEXT PRIMARY KEY, date REAL NOT NULL, league TEXT NOT NULL, summary TEXT NOT NULL
        )""",
        "CREATE INDEX by_date ON games (date, id, league)",
        "CREATE INDEX by_league ON games (league, id)",
        "CREATE TABLE records (id TEXT PRIMARY KEY, record TEXT NOT NULL)",
        # Release 1.0 cached ladders here. It needs the table, though nothing now reads it.
        """CREATE TABLE ladders (
            league TEXT, games INTEGER, date REAL, id TEXT, rungs TEXT, PRIMARY KEY (league, games)
        )""",
    ],
]

Place = tuple[float, str]  # A game's date and id give its place in the order of games.
FIRST: Place = (-1.0, "")
LAST: Place = (1e13, "")


class Summary(msgspec.Struct, frozen=True, omit_defaults=True):
    id: str
    about: About
    players: tuple[str, ...]
    winner: int | None  # None if the game was abandoned
    turns: int
    tallies: tuple[Tally, ...]
    teams: bool = False  # A mark keeps this, since it may come after its game.

    @property
    def place(self) -> Place:
        return self.about.date, self.id

    @property
    def winners(self) -> tuple[int, ...]:
        return winners_with(self.winner, len(self.players), self.teams)

    @property
    def winning_names(self) -> list[str]:
        return [self.players[player] for player in self.winners]


def id_of(entry: FinishedGame) -> str:
    """This hashes a game into its id. Ids are stored and exchanged, so it must never change."""
    about, record = entry.about, spell_record(entry.record)
    facts = [about.date.hex(), about.bots, about.left, about.league]
    facts += [record[field] for field in ("players", "dummy", "deal", "objects", "moves")]
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]


def summarise(entry: FinishedGame, states: Sequence[State] = ()) -> Summary:
    """This checks that a game could be played, and sums it up. Given `states`, it skips replay."""
    record, about = entry.record, entry.about
    players = range(len(record.players))
    check_setup(record.setup)
    if (
        len(players) != record.setup.players
        or len({name_key(name) for name in record.players if name == clean_name(name)})
        != len(players)
        or not {*about.bots, *about.left} <= set(players)
    ):
        raise Refusal("field_malformed", field="players")
    if entry.teams and not can_have_teams(record.setup):
        raise Refusal("field_malformed", field="teams")
    states = states or list(replay(record))
    winner, counts = states[-1].winner, past_counts(record, states)
    tallied = tuple(tallies(counts, len(players)))
    return Summary(id_of(entry), about, record.players, winner, len(counts), tallied, entry.teams)


def _is_possible(game: Summary) -> bool:
    """This checks what ladders and lists rely on, since rows of release 1.0 have no checksum."""
    players = range(len(game.players))
    named = (game.winner or 0, *game.about.bots, *game.about.left)
    return len(game.tallies) == len(players) > 1 and all(player in players for player in named)


class Archive:
    """An archive stores and finds games. A league may be named in any case, and "" means all."""

    def __init__(self, folder: Path | None) -> None:
        """Without a folder, the archive is in memory and lasts as long as this object."""
        self._path = folder / FILE if folder else Path(":memory:")
        self.marks = MarkStore(folder)
        self.today: Callable[[], float] = time.time
        self.before_close: set[Callable[[], None]] = set()
        if folder:
            self._db = open_database(self._path, MIGRATIONS)
        else:
            self._db = sqlite3.connect(":memory:")
            migrate(self._db, MIGRATIONS)

    def close(self) -> None:
        while self.before_close:
            self.before_close.pop()()
        self.marks.close()
        self._db.close()

    def wait_for_locks(self, seconds: float) -> None:
        self.marks.wait_for_locks(seconds)
        with database_errors(self._path):
            self._db.execute(f"PRAGMA busy_timeout = {round(seconds * 1000)}")

    def add(self, entry: FinishedGame, summary: Summary | None = None) -> Summary:
        """This keeps a game unless it is already here. One with no summary is checked first."""
        summary = summary or summarise(entry)
        if entry.teams:  # The mark comes first, so that no reader finds the game without it.
            self.marks.note_team_game(summary.id, entry.about)
        text = with_checksum(msgspec.json.encode(replace(summary, teams=False)).decode())
        row = (*summary.place, name_key(entry.about.league), text)
        with database_errors(self._path), self._db:
            self._db.execute(
                "INSERT OR IGNORE INTO games (date, id, league, summary) VALUES (?, ?, ?, ?)", row
            )
            record = write_record(entry.record).decode()
            self._db.execute("INSERT OR IGNORE INTO records VALUES (?, ?)", (summary.id, record))
        return summary

    def entry(self, game: str) -> FinishedGame | None:
        query = "SELECT summary, record FROM games JOIN records USING (id) WHERE id = ?"
        for summary, record in self._rows(query, game):
            (found,) = self._summaries([summary])
            try:
                played = read_record(record.encode())
                entry = FinishedGame(
                    played, found.about, found.teams and can_have_teams(played.setup)
                )
                if id_of(entry) == game:
                    return entry
            except (Refusal, AttributeError):
                pass
            raise StorageFault("database_damaged", path=str(self._path))
        return None

    def summary(self, game: str) -> Summary | None:
        rows = self._rows("SELECT summary FROM games WHERE id = ?", game)
        return next(iter(self._summaries(summary for (summary,) in rows)), None)

    def in_force(self, league: str) -> MarksInForce:
        """This applies a league's marks, apart from its titles, which change no ladder."""
        return MarksInForce(self.marks.of(league, titles=False), self.today())

    def starting_with(self, prefix: str) -> list[str]:
        query = "SELECT id FROM games WHERE id >= ?1 AND id < ?1 || 'g'"
        return [game for (game,) in self._rows(query, prefix)]

    def ids(self, league: str, prefix: str = "") -> list[str]:
        query = "SELECT id FROM games WHERE league = ?1 AND id >= ?2 AND id < ?2 || 'g' ORDER BY id"
        return [game for (game,) in self._rows(query, name_key(league), prefix)]

    def leagues(self) -> list[str]:
        """This lists the leagues, with the most recently played first."""
        query = (
            "SELECT league FROM games WHERE league != '' GROUP BY league ORDER BY max(date) DESC"
        )
        return [self.spelling(league) for (league,) in self._rows(query)]

    def spelling(self, league: str) -> str:
        """This spells a league as its first game did, or gives "" if it has no game."""
        first = self.between(league, FIRST, LAST, 1) if name_key(league) else []
        return first[0].about.league if first else ""

    def count(self, league: str = "", until: Place = LAST) -> int:
        query = "SELECT count(*) FROM games WHERE ?1 IN ('', league) AND (date, id) <= (?2, ?3)"
        return int(self._rows(query, name_key(league), *until)[0][0])

    def latest(self, most: int = -1, skip: int = 0, league: str = "") -> list[Summary]:
        """This lists games from the newest back. A `most` of -1 sets no limit."""
        query = """SELECT summary FROM games WHERE ?3 IN ('', league)
            ORDER BY date DESC, id DESC LIMIT ?1 OFFSET ?2"""
        return self._summaries(
            summary for (summary,) in self._rows(query, most, skip, name_key(league))
        )

    def between(self, league: str, after: Place, before: Place, most: int) -> list[Summary]:
        """This lists a league's games that lie strictly between two places, oldest first."""
        rows = self._rows(
            """SELECT summary FROM games WHERE ?1 IN ('', league) AND (date, id) > (?2, ?3)
            AND (date, id) < (?4, ?5) ORDER BY date, id LIMIT ?6""",
            name_key(league),
            *after,
            *before,
            most,
        )
        return self._summaries(summary for (summary,) in rows)

    def _rows(self, query: str, *values: object) -> Sequence[Any]:
        with database_errors(self._path):
            return self._db.execute(query, values).fetchall()

    def _summaries(self, texts: Iterable[str]) -> list[Summary]:
        try:
            games = list(map(msgspec.json.Decoder(Summary).decode, map(checked_text, texts)))
            if all(map(_is_possible, games)):
                return self._with_teams(games)
        except (msgspec.MsgspecError, ValueError):
            pass
        raise StorageFault("database_damaged", path=str(self._path))

    def _with_teams(self, games: list[Summary]) -> list[Summary]:
        if not (marked := self.marks.team_games()):
            return games
        return [
            replace(game, teams=True)
            if len(game.players) in TEAM_TABLES and (name_key(game.about.league), game.id) in marked
            else game
            for game in games
        ]
