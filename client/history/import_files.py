"""This module reads an export or a game record, and checks all of it. It writes nothing."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import combinations, islice
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from kinapa.client.history.bundle import FORMAT, MAX_BYTES, VERSION
from kinapa.engine import record as records
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.messages import About, FinishedGame, Mark
from kinapa.protocol.text import clean_name
from kinapa.storage.archive import id_of, summarise
from kinapa.storage.folder import file_errors
from kinapa.storage.json_file import read_json
from kinapa.storage.marks import check_mark, mark_id
from kinapa.storage.records import MAX_BYTES as RECORD_BYTES

# The search for what an older saved record leaves out hashes at most this many bytes.
_SEARCH_BYTES = 2**30


class Contents(NamedTuple):
    path: Path
    games: list[FinishedGame]
    marks: list[Mark]
    exact: bool  # false for a record with no id, which may be of a game that is here already


def read_file(path: Path, today: float) -> Contents:
    with file_errors(path), path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    with _refusals_name(str(path)):
        fields = read_json(data, MAX_BYTES)
        given = fields.get("format") if isinstance(fields, dict) else None
        name, _, version = str(given).strip().lower().partition("/")
        if name == records.FORMAT:
            if len(data) > RECORD_BYTES:
                raise Refusal("too_large", kib=RECORD_BYTES // 1024)
            entry = _game(fields, today, saved=True)
            summarise(entry)
            return Contents(path, [entry], [], exact=bool(_claimed_id(fields)))
        if name != FORMAT:
            raise Refusal("not_an_export")
        if version != str(VERSION):
            raise Refusal("export_version", found=version[:20], known=VERSION)
        if "games" not in fields:
            raise Refusal("field_missing", field="games")
        listed = {key: _field(fields, key, list[dict[str, Any]], []) for key in ("games", "marks")}
    contents = Contents(path, [], [], exact=True)
    for index, spelled in enumerate(listed["marks"]):
        with _refusals_name(f"{path}, marks[{index}]"):
            contents.marks.append(_mark(spelled, today))
    for index, spelled in enumerate(listed["games"]):
        with _refusals_name(f"{path}, games[{index}]"):
            contents.games.append(_game(spelled, today))
    for index, entry in enumerate(contents.games):  # This is last, since replaying is slow.
        with _refusals_name(f"{path}, games[{index}]"):
            summarise(entry)
    return contents


@contextmanager
def _refusals_name(place: str) -> Iterator[None]:
    """Any refusal that is raised inside names this place in the file."""
    try:
        yield
    except Refusal as why:
        raise Refusal(why.code, **why.facts | {"file": place}) from None


def _game(fields: dict[str, Any], today: float, saved: bool = False) -> FinishedGame:
    record = records.record_from(fields)
    record = replace(record, players=tuple(map(clean_name, record.players)))
    seats = {key: _field(fields, key, tuple[int, ...], ()) for key in ("bots", "left")}
    for key, players in seats.items():
        if len(players) > len(record.players) or set(players) - set(range(len(record.players))):
            raise Refusal("field_malformed", field=key)
    about = About(_date(fields, today), seats["bots"], seats["left"], _name(fields, "league"))
    if about.league and len(record.moves) > limits.LEAGUE_MOVES:
        raise Refusal("too_many_moves", most=limits.LEAGUE_MOVES)
    entry = FinishedGame(record, about, _field(fields, "teams", bool, False))
    claimed = _claimed_id(fields)
    if claimed and saved and "time" not in fields:
        entry = _with_missing_details(entry, claimed)
    if claimed and claimed != id_of(entry):
        raise Refusal("id_differs", id=claimed)
    return entry


def _with_missing_details(entry: FinishedGame, game: str) -> FinishedGame:
    """This searches for the milliseconds and the leavers that give a game its claimed id.

    Earlier releases left both out of a saved record, though the id is a hash of them too.
    """
    about, spelled = entry.about, records.spell_record(entry.record)
    # This repeats the text that `id_of` hashes, so that its long tail is built only once.
    rest = [about.league, *(spelled[f] for f in ("players", "dummy", "deal", "objects", "moves"))]
    tail = b", " + json.dumps(rest, sort_keys=True)[1:].encode()
    players = range(len(entry.record.players))
    tries = (
        (round(int(about.date) + milliseconds / 1000, 3), left)
        for count in range(len(players) + 1)
        for left in combinations(players, count)
        for milliseconds in range(1000)
    )
    for date, left in islice(tries, _SEARCH_BYTES // len(tail)):
        head = json.dumps([date.hex(), about.bots, left])[:-1].encode()
        if hashlib.sha256(head + tail).hexdigest().startswith(game):
            return replace(entry, about=replace(about, date=date, left=left))
    return entry


def _mark(fields: dict[str, Any], today: float) -> Mark:
    names = _field(fields, "names", tuple[str, ...], ())
    if len(names) > 8:
        raise Refusal("field_malformed", field="names")
    kind, league, author = said = [_name(fields, key) for key in ("kind", "league", "author")]
    if not all(said):
        raise Refusal("field_missing", field=("kind", "league", "author")[said.index("")])
    subject = _name(fields, "subject")
    mark = Mark(kind, league, author, _date(fields, today), subject, tuple(map(clean_name, names)))
    try:
        check_mark(mark, today)
    except Refusal:
        raise Refusal("field_malformed", field="names") from None
    if (claimed := _claimed_id(fields)) and claimed != mark_id(mark):
        raise Refusal("id_differs", id=claimed)
    return mark


def _claimed_id(fields: dict[str, Any]) -> str:
    """This gives the id in the fields. An id of another shape is another program's, and ignored."""
    claimed = str(fields.get("id")).strip().lower()
    return claimed if re.fullmatch("[0-9a-f]{16}", claimed) else ""


def _date(fields: dict[str, Any], today: float) -> float:
    """This reads a date. A missing one is 1970, so that each import gives the game the same id."""
    shown = 0.0
    if text := _field(fields, "date", str, "").strip():
        try:
            date = datetime.fromisoformat(text.upper())
            shown = date.replace(tzinfo=date.tzinfo or UTC).timestamp()
        except (ValueError, OverflowError):
            raise Refusal("field_malformed", field="date") from None
    exact: float = _field(fields, "time", float, shown)
    for field, seconds in (("date", shown), ("time", exact)):
        if not seconds >= 0:  # Unlike `seconds < 0`, this refuses NaN too.
            raise Refusal("field_malformed", field=field)
        if seconds > today + limits.CLOCKS_DIFFER:
            raise Refusal("file_dated_ahead")
    return exact


def _name(fields: dict[str, Any], key: str) -> str:
    name = _field(fields, key, str, "")
    return clean_name(name) if name.strip() else ""


def _field(fields: dict[str, Any], key: str, kind: Any, default: Any) -> Any:
    if (value := fields.get(key)) is None:
        return default
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError:
        raise Refusal("field_malformed", field=key) from None
