"""The advice after a game rests on what its reader could know."""

import pytest
from msgspec.structs import replace

from kinapa.engine.bots.review import review
from tests.support.games import KINDS, random_game, twin_of


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_twin_games_give_the_same_advice(kind):
    compared = 0
    for seed in range(5):
        record = random_game(kind, seed, moves=max(16, 5 * kind.players))
        twin, advice = twin_of(record, 0, seed, tries=30), review(record, 0)
        assert review(twin, 0) == advice
        compared += twin != record and advice is not None
    assert compared


def test_a_game_without_a_choice_gives_no_advice():
    assert review(replace(random_game(KINDS[0], 0), moves=()), 0) is None
