"""This module finds an archive's games, and spells them for other programs and record files."""

import itertools
import json
import os
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from kinapa.engine.record import spell_record
from kinapa.engine.refusal import Refusal
from kinapa.protocol.messages import About, FinishedGame, Mark
from kinapa.storage.archive import Archive, Summary, id_of
from kinapa.storage.folder import file_errors, write_whole
from kinapa.storage.marks import mark_id


def find(archive: Archive, prefix: str) -> FinishedGame:
    """This finds the one game whose id starts with `prefix`, and refuses none or several."""
    start = prefix.strip().lower()
    games = archive.starting_with(start) if start.isascii() and start.isalnum() else []
    games = [game for game in games if game.startswith(start)]
    if len(games) > 1:
        raise Refusal("game_ambiguous", id=prefix, games=len(games))
    if not games or not (entry := archive.entry(games[0])):
        raise Refusal("game_unknown", id=prefix)
    return entry


def spell_summary(game: Summary, strike: Mark | None = None) -> dict[str, Any]:
    played = {"players": game.players, "winner": game.winner, "turns": game.turns}
    struck = {"struck": strike is not None, "struck_by": strike.author if strike else None}
    return _spell_about(game.id, game.about) | played | struck | {"teams": game.teams}


def spell_game(entry: FinishedGame) -> dict[str, Any]:
    """A game is spelled as its record, with the other fields of its id, and whether in teams."""
    exact = {"time": entry.about.date, "left": entry.about.left}
    teams = {"teams": True} if entry.teams else {}
    return spell_record(entry.record) | _spell_about(id_of(entry), entry.about) | exact | teams


def spell_mark(mark: Mark) -> dict[str, Any]:
    said = {
        field: getattr(mark, field) for field in ("kind", "league", "author", "subject", "names")
    }
    return {"id": mark_id(mark), "date": _iso(mark.date), "time": mark.date} | said


def save(entry: FinishedGame, path: Path | None = None, folder: Path = Path()) -> Path:
    """This writes a record file, at `path` or else in `folder`, and overwrites none."""
    game, fields = id_of(entry), spell_game(entry)
    data = json.dumps(fields, ensure_ascii=False).encode() + b"\n"
    endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    for place in [path] if path else (folder / f"kinapa-{game}{end}.json" for end in endings):
        with file_errors(place):
            if write_new(place, data):
                return place.absolute()
    raise Refusal("file_exists", path=str(path))


def write_new(path: Path, data: bytes) -> bool:
    """This writes a file unless it exists, and says whether it now holds exactly this data."""
    if os.path.lexists(path):
        return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data
    write_whole(path, data)
    return True


def _spell_about(game: str, about: About) -> dict[str, Any]:
    return {
        "id": game,
        "date": _iso(about.date),
        "bots": about.bots,
        "league": about.league or None,
    }


def _iso(date: float) -> str:
    return (datetime.fromtimestamp(0, UTC) + timedelta(seconds=int(date))).isoformat()
