"""The first release's files keep opening, whole. Never change those in fixtures/.

Later releases record what they said of their files, so `tests/release` checks those.
"""

import json
import shutil
from contextlib import closing
from random import Random

import pytest

from kinapa.storage.archive import Archive, id_of
from kinapa.storage.ladder import read_ladder
from kinapa.storage.records import read_record
from tests.release import ours
from tests.release.connection import ReleasedConnection
from tests.release.recordings import Release

FIRST = Release("1.0")
TABLES = ["Zoé", "Eli", "Ana", "Flo"], ["Hana", "Di", "Gus", "Cy", "Bo"]


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FIRST.folder, tmp_path / "data")


def test_the_archive_keeps_its_games_their_ids_and_its_ladder(folder):
    with closing(Archive(folder)) as archive:
        ids = [game.id for game in archive.latest()]
        assert ids == ["5b002be87222fffb", "33cedd6b1e1db398"]
        assert [id_of(archive.entry(game)) for game in ids] == ids
        assert read_record((folder / "record.json").read_bytes()) == archive.entry(ids[0]).record
        rows = [(row.name, row.rating) for row in read_ladder(archive, "Midi").ranking]
    assert (len(rows), rows[0], rows[-1]) == (9, ("Ana", 1111.8), ("Zoé", 962.7))
    assert json.loads((folder / "record.json").read_bytes())["id"] == ids[0]


def test_a_party_in_mid_count_goes_on_to_a_champion(folder):
    with closing(ours.Store(folder / "server.db")) as store:
        clock = ours.FakeClock()
        accept = ours.server(clock, Random(0), {}, ours.archive_of([]), store)

        def join(name):
            connection = ReleasedConnection(FIRST, clock, accept)
            token = ours.token_for(b"laptop", "server", name)
            connection.send({"type": "hello", "version": 1, "name": name, "token": token})
            clock.advance(0.01)
            return connection.last

        told = {name: join(name) for table in TABLES for name in table}
        for table in TABLES:
            for player, name in enumerate(table):
                deal, position = told[name]["deal"], told[name]["position"]
                assert (deal["players"], deal["you"], position["step"]) == (table, player, 8)
        zoe = told["Zoé"]
        assert {name for name, *_ in zoe["roster"]["match"]["scores"][:2]} == {"Ana", "Cy"}
        clock.run_until(lambda: zoe["roster"]["match"]["champions"])
