from kinapa.engine.moves import Ask, Draw
from kinapa.engine.recap import Deception, Tally, best_liars, past_counts, tallies
from kinapa.engine.record import Record
from kinapa.engine.setup import Setup
from tests.support.games import NAMES
from tests.support.screen import FOUR


def deceptions(*moves, setup=FOUR):
    return [count.deceptions for count in past_counts(Record(NAMES[: setup.players], setup, moves))]


def test_honest_answers_are_no_feint():
    assert deceptions(Ask(7, (2, 3))) == [()]


def test_a_bluff_is_caught_only_by_a_demand():
    assert deceptions(Ask(7, (1, 2, 3))) == [(Deception("caught", 1, 1),)]
    assert deceptions(Ask(7, (1,))) == [(Deception("bluff", 1, 1),)]


def test_silence_deceives_nobody():
    assert deceptions(Ask(7, ())) == [()]


def test_the_dummy_bluffs_for_nobody():
    record = Record(
        NAMES[:3], Setup(3, True, FOUR.deal, FOUR.objects), (Ask(3, (3,)), Draw(1, "2a"))
    )
    assert past_counts(record)[0].deceptions[-1] == Deception("bluff", 3, None)
    assert tallies(past_counts(record), 3) == [Tally()] * 3


def test_the_best_liar_got_away_with_most_and_was_caught_least():
    assert best_liars([Tally(3, 1), Tally(2, 2), Tally(3, 2), Tally(2, 2)]) == [1, 3]
    assert best_liars([Tally(2, 0), Tally(0, 0)]) == []
