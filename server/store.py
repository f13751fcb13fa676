"""The server's tables and their moves, in SQLite."""

import sqlite3
from pathlib import Path

import msgspec

from kinapa.engine.legal import check_choice
from kinapa.engine.moves import Ask, Move, read_move, spell_move
from kinapa.engine.record import Record, replay
from kinapa.engine.refusal import Refusal
from kinapa.engine.setup import check_setup
from kinapa.protocol.options import checked
from kinapa.server.state.lasting import Outlasts, outlasting
from kinapa.server.state.released import add_released_fields, upgrade
from kinapa.server.state.table import SavedGame, TableState, Tallies
from kinapa.storage.checksum import checked_text, with_checksum
from kinapa.storage.database import database_errors, inspecting, migrate, open_database
from kinapa.storage.folder import StorageFault

MIGRATIONS = [
    [
        "CREATE TABLE tables (name TEXT PRIMARY KEY, saved TEXT NOT NULL)",
        "CREATE TABLE games (id TEXT PRIMARY KEY, at_table TEXT NOT NULL)",
        """CREATE TABLE moves (
            game TEXT, step INTEGER, move TEXT NOT NULL, announced INTEGER NOT NULL,
            PRIMARY KEY (game, step)
        ) WITHOUT ROWID""",
    ],
]


class Store:
    """A method that returns has committed. One that cannot raises a refusal and changes nothing."""

    def __init__(self, path: Path | None) -> None:
        """Without a path, the store lasts as long as this object."""
        self._path = path or Path(":memory:")
        if path is None:
            self._db = sqlite3.connect(":memory:")
            migrate(self._db, MIGRATIONS)
            return
        with inspecting(path, MIGRATIONS) as db:
            if db:
                self._load(db)  # whatever is wrong must show before the file can be written to
        self._db = open_database(path, MIGRATIONS)

    def load(self) -> list[TableState]:
        with database_errors(self._path):
            return self._load(self._db)

    def save_table(self, table: TableState) -> None:
        stored = outlasting(table, Outlasts.RESTART)
        for game in stored["games"]:
            # Moves have rows of their own, so that saving a move writes only that move.
            del game["moves"], game["announced"]
        add_released_fields(stored)
        saved = with_checksum(msgspec.json.encode(stored).decode())
        with database_errors(self._path), self._db:
            self._db.execute("REPLACE INTO tables VALUES (?, ?)", (table.name, saved))
            self._keep_games(table.name, {game.id for game in table.games})

    def drop_table(self, name: str) -> None:
        with database_errors(self._path), self._db:
            self._db.execute("DELETE FROM tables WHERE name = ?", (name,))
            self._keep_games(name, set())

    def save_move(
        self, game: str, step: int, move: Move, announced: bool, tallies: Tallies
    ) -> None:
        """An announcement is saved like a move, and the whole move later takes its place."""
        spelled = msgspec.json.encode(spell_move(move) | {"tallies": tallies}).decode()
        row = (game, step, spelled, announced)
        with database_errors(self._path), self._db:
            self._db.execute("REPLACE INTO moves VALUES (?, ?, ?, ?)", row)

    def close(self) -> None:
        self._db.close()

    def _keep_games(self, table: str, kept: set[str]) -> None:
        rows = self._db.execute("SELECT id FROM games WHERE at_table = ?", (table,))
        stored = {game for (game,) in rows}
        for game in stored - kept:
            self._db.execute("DELETE FROM moves WHERE game = ?", (game,))
            self._db.execute("DELETE FROM games WHERE id = ?", (game,))
        for game in kept - stored:
            self._db.execute("INSERT INTO games VALUES (?, ?)", (game, table))

    def _load(self, db: sqlite3.Connection) -> list[TableState]:
        try:
            db.execute("SELECT * FROM games, moves LIMIT 0")  # an error if either is missing
            rows = db.execute("SELECT saved FROM tables").fetchall()
            tables = [_read_table(checked_text(saved)) for (saved,) in rows]
            for table in tables:
                checked(table.options)
                for game in table.games:
                    _load_moves(db, game)
        except (Refusal, ValueError, TypeError, KeyError, AttributeError, msgspec.MsgspecError):
            raise StorageFault("database_damaged", path=str(self._path)) from None
        return tables


def _read_table(text: str) -> TableState:
    return msgspec.convert(upgrade(msgspec.json.decode(text)), TableState, str_keys=True)


def _load_moves(db: sqlite3.Connection, game: SavedGame) -> None:
    query = "SELECT move, announced FROM moves WHERE game = ? ORDER BY step"
    for spelled, announced in db.execute(query, (game.id,)):
        row = msgspec.json.decode(spelled)
        move = read_move(row)
        tallies = row.get("tallies")
        if tallies is not None:
            game.tallies = msgspec.convert(tallies, Tallies, str_keys=True)
        if announced and isinstance(move, Ask):
            game.announced = move
        else:
            game.moves.append(move)
    check_setup(game.setup)
    checked(game.options)
    if len(game.players) != game.setup.players:
        raise Refusal("player_count", count=len(game.players))
    *_, state = replay(Record(game.players, game.setup, tuple(game.moves)))
    if game.announced:
        check_choice(state, state.mover, game.announced)
