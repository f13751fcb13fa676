"""A few runs of the simulation of several laptops. Its own command runs many."""

from tests.support.moving_simulation import simulate


def test_whatever_happens_during_moves_there_is_one_table_in_the_end():
    tally = simulate(range(4))
    assert tally["runs"] == 4
    assert tally["epochs"] and tally["games in the final score"]
