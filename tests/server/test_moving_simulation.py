"""A few runs of the simulation of several laptops. Its own command runs many."""

import pytest

from kinapa.server.table.match.match import Match
from kinapa.server.table.moving.copies import Copies
from tests.support.moving_simulation import kind_of, simulate
from tests.support.released import NO_HISTORY, has_history


@pytest.mark.parametrize("seed", range(5))
def test_whatever_happens_there_is_one_table_in_the_end_with_the_rooms_score(seed):
    if kind_of(seed).mixed and not has_history():
        pytest.skip(NO_HISTORY)
    tally = simulate([seed])
    assert tally["epochs"] and tally["games that the room had to keep"]
    assert bool(tally["teams checked"]) == kind_of(seed).teams
    if not kind_of(seed).mixed:  # Release 1.1 has no such state, and may have hosted all along.
        assert tally["whole states compared across a kill"]
        assert tally["whole states compared across a move"]


def test_it_notices_when_the_highest_epoch_wins(monkeypatch):
    monkeypatch.setattr(Copies, "_beats", lambda self, other, is_ahead: not is_ahead)
    with pytest.raises(AssertionError, match="the room has lost a game"):
        simulate([0])


def test_it_notices_when_a_rounds_games_are_scored_one_by_one(monkeypatch):
    review = Match.review

    def score_at_once(match, games):
        for game in games:
            if match._state.playing and not (game.running or game.saved.scored):
                game.mark_scored()
                match._score(game)
        review(match, games)

    monkeypatch.setattr(Match, "review", score_at_once)
    with pytest.raises(AssertionError, match="no whole deals"):
        simulate([1])
