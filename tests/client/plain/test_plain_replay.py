"""A replay in plain mode does all that the full screen's does."""

from kinapa.client.presenter.archive.replay import ReplayFlow
from kinapa.engine.moves import Ask, Flip, Give
from kinapa.engine.record import Record
from tests.support.games import NAMES
from tests.support.reader import Reader
from tests.support.screen import FOUR
from tests.support.world import World

# Bo raises with the 7 in hand, and is caught.
RECORD = Record(NAMES[:4], FOUR, (Ask(7, (1, 2, 3)), Give("3s"), Flip(0)))
BOS_HAND = "the dog 2, the dog 4, the cat 5 and the basket 7"


def replaying(**how):
    reader = Reader(World(), **how)
    reader.presenter.open(ReplayFlow(reader.presenter, RECORD))
    reader.world.settle()
    return reader


def test_every_hand_and_object_can_be_heard():
    reader = replaying()
    assert f"Bo: {BOS_HAND}" in reader.lines and "move 0 of 3 · all cards open" in reader.lines
    assert f"Bo: {BOS_HAND}" in reader.type("hand")
    assert "Object c is 3-4." in reader.type("objects")
    assert "Press" not in reader.text


def test_a_step_says_its_move_and_only_the_hands_that_it_changed():
    step = replaying(brief=True).type("")
    assert "Ana asked for 7." in step and "move 1 of 3" in step
    assert "\nBo: " in step and "\nCy: " not in step and "Type" not in step


def test_the_eyes_change_by_their_word_or_their_key():
    reader = replaying()
    assert "as Ana saw it" in reader.type("eyes")
    assert "as Bo saw it" in reader.type("v")
    assert reader.type("hand") == f"Your cards: {BOS_HAND}."
    assert "Object c is face down." in reader.type("objects")


def test_bluffs_are_found_and_a_dead_end_is_said_each_time():
    reader = replaying()
    assert "move 1 of 3" in reader.type("bluff")
    for _ in range(2):
        assert "There is no later bluff." in reader.type("bluff")
    assert "The record stops here" in reader.type("e")
    assert "Turn 1, " in reader.type("recap")
    assert "In a replay: next" in reader.type("help")
    reader.type("quit")
    assert reader.front.ended
