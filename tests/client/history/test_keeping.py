"""Games are kept and rated whatever holds the disk up, and nothing else waits."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest

from kinapa.client.history.sync import ArchiveSync
from kinapa.client.session import Change, LocalError
from kinapa.client.settings import Settings
from kinapa.protocol import messages
from kinapa.server.store import Store
from kinapa.storage.archive import Archive
from kinapa.storage.folder import StorageFault, locked
from tests.support.world import World

FAST = {"players": 2, "pause": 0, "window": 0.05}


def lock(path):
    db = sqlite3.connect(path)
    db.execute("BEGIN IMMEDIATE")
    return closing(db)


def sit(world, name, archive):
    client = world.join(name, settle=0)
    client.session.listeners.insert(0, ArchiveSync(client.session, lambda: archive).hear)
    return client.autoplay(world.rng)


def test_a_locked_archive_gets_its_game_later_though_everybody_has_gone(tmp_path):
    for folder in ("server", "client"):
        (tmp_path / folder).mkdir()
    served, mine = Archive(tmp_path / "server"), Archive(tmp_path / "client")
    world = World(archive=served, **FAST)
    with lock(tmp_path / "server/games.db"), lock(tmp_path / "client/games.db"):
        ana, bo = sit(world, "Ana", mine), world.join("Bo").autoplay(world.rng)
        world.clock.run_until(lambda: ana.session.ratings)
        world.clock.advance(10)
        assert [n.code for n in bo.received(messages.Notice)].count("game_unkept") == 1
        assert sum(isinstance(news, LocalError) for _, news in ana.news) == 1
        for client in (ana, bo):
            client.session.leave(keep_seat=False)
        world.clock.advance(10)
    world.clock.advance(3)
    with closing(served), closing(Archive(tmp_path / "client")) as mine:
        assert served.count() == mine.count() == 1


def test_a_game_is_written_as_the_server_stops_if_the_disk_has_room_by_then(tmp_path, monkeypatch):
    def full(*entry):
        raise StorageFault("disk_full", path="games.db")

    with closing(Archive(tmp_path)) as archive, monkeypatch.context() as patch:
        patch.setattr(archive, "add", full)
        world = World(archive=archive, **FAST)
        ana, _ = (client.autoplay(world.rng) for client in world.seat(2))
        world.clock.run_until(lambda: ana.session.over)
    with closing(Archive(tmp_path)) as archive:
        assert archive.count() == 1


def test_a_locked_store_holds_the_game_and_no_unsaved_move_is_sent(tmp_path):
    with closing(Store(tmp_path / "server.db")) as store:
        assert store._db.execute("PRAGMA busy_timeout").fetchone() == (0,)
        world = World(store=store, **FAST)
        ana, _ = (client.autoplay(world.rng) for client in world.seat(2))
        world.clock.run_until(lambda: ana.session.position)
        with lock(tmp_path / "server.db"):
            world.clock.advance(5)
            assert ana.session.roster.unsaved
            assert ana.session.position.step == len(store.load()[0].games[0].moves)
        world.clock.run_until(lambda: ana.session.over)


def test_a_choice_is_saved_once_the_settings_are_unlocked(tmp_path):
    path = tmp_path / "settings.json"

    async def choose():
        with locked(path):
            Settings(tmp_path).choose(bell=True)
        async with asyncio.timeout(30):
            while not path.exists():
                await asyncio.sleep(0.05)

    asyncio.run(choose())
    assert json.loads(path.read_text())["bell"]


@pytest.mark.parametrize("seed", range(2))
def test_starting_again_at_once_loses_no_ratings(seed):
    world, told = World(seed, **FAST), []

    def hear(news, session):
        if isinstance(news, messages.Over):
            session.send(messages.Start())
        if session is ana.session and (isinstance(news, messages.Over) or news is Change.RATED):
            told.append((news is Change.RATED, session.over.game))

    ana, bo = sit(world, "Ana", Archive(None)), sit(world, "Bo", Archive(None))
    for session in (ana.session, bo.session):
        session.listeners.append(lambda news, session=session: hear(news, session))
    world.clock.run_until(lambda: len(told) >= 6)
    assert told[:6] == [(rated, game) for _, game in told[:6:2] for rated in (False, True)]
