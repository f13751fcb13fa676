"""The odds of finding a number's object, from the flips that everybody saw."""

from kinapa.engine.bots.objects import Objects
from kinapa.engine.moves import Ask, Crown, Draw, Flip, Give
from kinapa.engine.view import view_for
from tests.engine.positions import position

# The 7 is laid on one 7-8, and a 3-4 is turned up.
ONE_LAID = (Ask(7, (2, 3)), Give("3s"), Flip(0), Flip(2), Crown(2))


def objects_after(*moves):
    objects = Objects()
    for step in range(len(moves) + 1):
        objects.see(view_for(position(*moves[:step]), 1))
    return objects


def test_at_the_start_two_objects_in_eight_fit():
    assert objects_after().finds(5) == 2 / 8


def test_a_seen_object_is_found_unless_another_pair_takes_it_first():
    objects = objects_after(*ONE_LAID)
    assert objects.finds(3) == objects.finds(4) == 1
    assert objects.finds(3, after=[4]) == 1 / 6
    assert not objects.is_safe(3)


def test_a_covered_object_is_out_of_the_odds():
    objects = objects_after(*ONE_LAID)
    assert objects.finds(8) == 1 / 6
    assert objects.finds(1) == 2 / 6
    assert objects.share_known() == 1 - 6 / 7


def test_a_number_is_safe_once_each_object_left_for_it_is_seen():
    turn = (*ONE_LAID, Ask(6, (1,)), Draw(3, "5s"), Give("2s"))
    assert objects_after(*turn, Flip(7)).is_safe(3)
    assert objects_after(*turn, Flip(5)).is_safe(8)
