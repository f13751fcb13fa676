"""Files written by each released version keep opening, whole. Never change those in fixtures/."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from kinapa.client.settings import Settings
from kinapa.server.store import Store
from kinapa.storage.archive import Archive, id_of
from kinapa.storage.ladder import read_ladder
from kinapa.storage.records import read_record
from tests.support.world import World


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(Path(__file__).parents[1] / "fixtures" / "1.0", tmp_path / "data")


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
    with closing(Store(folder / "server.db")) as store:
        world = World(store=store)
        assert [len(game.saved.moves) for game in world.table.games] == [8, 8]
        names = [name for game in world.table.games for name in game.saved.players]
        zoe, *_ = (world.join(name, delay=0.0005, settle=0.01) for name in names)
        assert (zoe.session.you, zoe.session.position.step) == (0, 8)
        assert {score.name for score in zoe.session.roster.match.scores[:2]} == {"Ana", "Cy"}
        world.clock.run_until(lambda: zoe.session.roster.match.champions)


def test_the_settings(folder):
    chosen = Settings(folder).chosen
    assert (chosen.name, chosen.language, chosen.bell) == ("Zoé", "fr", True)
