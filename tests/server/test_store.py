"""A database that cannot be used is named, and left as it is."""

import shutil
import sqlite3
from contextlib import closing
from random import Random
from types import SimpleNamespace

import pytest

from kinapa.engine.refusal import Refusal
from kinapa.protocol.options import Options
from kinapa.server.state.table import TableState
from kinapa.server.store import Store
from kinapa.storage.database import database_errors
from tests.support.world import World


@pytest.fixture
def path(tmp_path):
    """A database with a game under way."""
    path = tmp_path / "server.db"
    with closing(Store(path)) as store:
        world = World(store=store, players=6, bots=5, window=0.1, pause=0.1)
        world.join("Ana").autoplay(Random(0))
        world.clock.run_until(lambda: len(world.moves) > 10)
    return path


def assert_refused_untouched(path, code):
    before = path.read_bytes()
    with pytest.raises(Refusal) as refused:
        Store(path)
    assert (refused.value.code, refused.value.facts["path"]) == (code, str(path))
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"Dear diary",
        lambda data: data[: len(data) // 2],
        lambda data: data[:100],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
        lambda data: data.replace(b"Ana", b"\xffna"),
    ],
)
def test_damaged_bytes(path, damage):
    path.write_bytes(damage(path.read_bytes()))
    assert_refused_untouched(path, "database_damaged")


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ("PRAGMA user_version = 99", "database_newer"),
        ("PRAGMA user_version = 0", "database_damaged"),
        ("DROP TABLE moves", "database_damaged"),
        ("DROP TABLE games", "database_damaged"),
        ("UPDATE tables SET saved = '{}'", "database_damaged"),
        ("UPDATE tables SET saved = json_set(saved, '$.options.bots', 99)", "database_damaged"),
        (
            "UPDATE tables SET saved = json_remove(saved, '$.games[0].players[0]')",
            "database_damaged",
        ),
        ("UPDATE moves SET move = '{\"flip\": 99}' WHERE step = 3", "database_damaged"),
        ("DELETE FROM moves WHERE step > 0 AND step < 10", "database_damaged"),
    ],
)
def test_sound_files_with_the_wrong_contents(path, change, code):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(change)
    assert_refused_untouched(path, code)


def test_a_save_that_does_not_fit_changes_nothing(path):
    with closing(Store(path)) as store:
        before = repr(store.load())
        store._db.execute("PRAGMA max_page_count = 1")  # which means no more than it has
        with pytest.raises(Refusal, match="disk_full"):
            store.save_table(TableState("main", Options(), barred=["x" * 64] * 200))
        assert repr(store.load()) == before


@pytest.mark.parametrize(("free", "code"), [(0, "disk_full"), (10**9, "database_error")])
def test_a_vague_error_on_a_full_disk_is_put_down_to_that(tmp_path, monkeypatch, free, code):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=free))
    with pytest.raises(Refusal, match=code), database_errors(tmp_path / "server.db"):
        sqlite3.connect(tmp_path)
