import pytest
from msgspec.structs import replace

from kinapa.engine.view import open_view
from kinapa.server.table.game.game import Game
from tests.support.games import KINDS
from tests.support.simulation import CLIENT_MISHAPS, SERVER_MISHAPS, simulate


def test_every_kind_of_table_plays_through_every_kind_of_mishap():
    tally = simulate(range(len(KINDS)))
    assert tally["games"] == len(KINDS)
    assert {*CLIENT_MISHAPS, *SERVER_MISHAPS, "deaths in mid-move"} <= set(tally)


def test_a_leak_is_caught_and_its_seed_is_named(monkeypatch):
    honest = Game._position

    def leaky(game, player):
        return replace(honest(game, player), view=open_view(game.state))

    monkeypatch.setattr(Game, "_position", leaky)
    with pytest.raises(AssertionError, match="--seed 11"):
        simulate([11])


def test_a_timer_that_fires_a_rounding_error_early_is_not_set_again_for_no_time():
    assert simulate([223])["games"] == 1
