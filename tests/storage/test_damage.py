"""Damaged databases and keys, and oversized fields, are refused by name."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from kinapa.client.net.identity import load_secret
from kinapa.client.settings import Settings
from kinapa.engine.refusal import Refusal
from kinapa.protocol.messages import Mark
from kinapa.server.store import Store
from kinapa.storage.archive import Archive
from kinapa.storage.ladder import read_ladder
from kinapa.storage.records import read_record
from tests.support.entries import games

RELEASED = Path(__file__).parents[1] / "fixtures" / "1.0"
FLIPS = 150


def read_all(folder, name):
    if name == "server.db":
        with closing(Store(folder / name)) as store:
            return repr(store.load())  # Members are equal only to themselves.
    with closing(Archive(folder)) as archive:
        if name == "marks.db":
            return archive.marks.of("Midi")
        listed = archive.latest()
        return listed, [archive.entry(g.id) for g in listed], read_ladder(archive, "Midi").ranking


@pytest.mark.parametrize("name", ["games.db", "marks.db", "server.db"])
def test_a_flipped_bit_is_named_or_changes_nothing(tmp_path, name):
    with closing(Archive(tmp_path)) as archive:
        for game in games([1, 2]):
            archive.add(game)
        archive.marks.add([Mark("season", "Midi", "Ana", 0.5, "Spring")])
    shutil.copy(RELEASED / "server.db", tmp_path)
    truth, sound = read_all(tmp_path, name), (tmp_path / name).read_bytes()
    chance, used = Random(1), [at for at, byte in enumerate(sound) if byte]
    schema = [at for at in used if at < 4096]
    for number, at in enumerate(chance.sample(schema, FLIPS) + chance.sample(used, FLIPS)):
        folder = tmp_path / str(number)
        folder.mkdir()
        flipped = bytearray(sound)
        flipped[at] ^= 1 << chance.randrange(8)
        (folder / name).write_bytes(flipped)
        try:
            found = read_all(folder, name)
        except Refusal as why:
            found = why
        if isinstance(found, Refusal):
            assert found.code in ("database_damaged", "database_newer"), at
            assert (folder / name).read_bytes() == flipped, at
        elif name == "games.db" or at in schema:  # the released server.db has no checksums
            assert found == truth, at


@pytest.mark.parametrize("change", ["'$.winner', 9", "'$.tallies', json('[]')", "'$.turns', 'x'"])
def test_an_impossible_row_without_a_checksum_is_named(tmp_path, change):
    shutil.copy(RELEASED / "games.db", tmp_path)
    with closing(sqlite3.connect(tmp_path / "games.db")) as db, db:
        db.execute(f"UPDATE games SET summary = json_set(summary, {change})")
    with closing(Archive(tmp_path)) as archive, pytest.raises(Refusal, match="database_damaged"):
        read_ladder(archive)


@pytest.mark.parametrize("name", ["client.key", "gateway.key"])
def test_a_released_key_is_accepted_only_whole(tmp_path, name):
    key = (RELEASED / "folder" / name).read_bytes()
    (tmp_path / name).write_bytes(key + b"\r\n")
    assert load_secret(tmp_path, name) == key
    for damaged in (b"", bytes(64), b"0" * 64, key[:63], key[:40] + bytes(24), key * 2):
        (tmp_path / name).write_bytes(damaged)
        with pytest.raises(Refusal, match="key_damaged"):
            load_secret(tmp_path, name)
        assert (tmp_path / name).read_bytes() == damaged


@pytest.mark.parametrize("size", [101, 3_000_000])
@pytest.mark.parametrize("field", ["format", "players", "dummy", "deal", "objects", "moves"])
def test_every_field_of_a_record_has_a_limit(field, size):
    fields, long = json.loads((RELEASED / "record.json").read_bytes()), "x" * size
    values = {"players": [long, *fields["players"][1:]], "deal": [[long]], "objects": [long]}
    values |= {"moves": [{"give": long}], "format": f"kinapa-game/{long}", "dummy": long}
    with pytest.raises(Refusal, match=r"field_too_long|record_version") as refused:
        read_record(json.dumps(fields | {field: values[field]}).encode())
    assert len(str(refused.value)) < 100


@pytest.mark.parametrize("fields", [{"address": "x" * 9000}, {"version": 10**99}])
def test_settings_have_limits(tmp_path, fields):
    (tmp_path / "settings.json").write_text(json.dumps(fields))
    with pytest.raises(Refusal, match=r"field_too_long|absurd_json"):
        Settings(tmp_path)
