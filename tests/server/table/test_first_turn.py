"""The next game of a match is begun by somebody who had no turn in the last."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from kinapa.engine.cards import MANEKI_NEKO
from kinapa.engine.moves import Ask
from kinapa.engine.record import replay
from kinapa.engine.setup import begun_by, check_setup, shuffle
from kinapa.server.table.match.waits import longest_waiting
from tests.server.table.test_match import FAST, again, finish
from tests.support.world import World


def turns(record):
    """The name of the Emperor of each turn."""
    steps = zip(replay(record), record.moves, strict=False)
    return [record.players[state.mover] for state, move in steps if isinstance(move, Ask)]


def play_a_match(world, games, restarts=False):
    (ana,) = world.seat(1)
    for _ in range(games):
        finish(world, ana)
        yield ana.session.over.record
        if restarts:
            world.kill_server()
            world.start_server()
            world.clock.advance(5)
        again(world)


@pytest.mark.parametrize(("players", "restarts"), [(4, False), (6, True), (8, False)])
def test_whoever_has_waited_longest_begins(players, restarts):
    world, waits, owed = World(players=players, bots=players - 1, wins=99, **FAST), Counter(), 0
    for record in play_a_match(world, 15, restarts):
        emperors = turns(record)
        assert waits[emperors[0]] == max(waits.values(), default=0)
        owed += waits[emperors[0]] > 0
        waits = Counter({name: waits[name] + 1 for name in record.players if name not in emperors})
    assert owed >= 2


def test_with_the_dummy_the_deal_is_left_alone():
    world = World(players=4, bots=3, dummy=True, wins=99, **FAST)
    records = list(play_a_match(world, 25))
    passed_over = [
        record
        for last, record in pairwise(records)
        if {*last.players} - {*turns(last)} and turns(record)[0] in turns(last)
    ]
    assert passed_over


def test_a_newcomer_comes_after_those_who_have_waited_and_before_those_who_have_not():
    names, chance = ("Ana", "Bo", "Cy", "Di"), Random(0)
    assert longest_waiting({}, names, chance) is None
    assert longest_waiting({"ana": 0, "bo": 0, "cy": 0, "di": 0}, names, chance) is None
    assert longest_waiting({"ana": 0, "bo": 0, "cy": 0}, names, chance) == 3
    assert longest_waiting({"ana": 0, "bo": 2, "cy": 1}, names, chance) == 1
    assert {longest_waiting({"ana": 0, "bo": 1, "cy": 1}, names, chance) for _ in range(30)} == {
        1,
        2,
    }


def test_the_deal_is_otherwise_the_same_hands_and_objects():
    setup = shuffle(6, False, Random(0))
    for seat in range(6):
        begun = begun_by(setup, seat)
        check_setup(begun)
        assert MANEKI_NEKO in begun.deal[seat]
        assert (sorted(begun.deal), begun.objects) == (sorted(setup.deal), setup.objects)
