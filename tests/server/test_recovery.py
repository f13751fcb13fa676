"""The server's own mishaps: a stepped clock, a suspension, a death and a full disk."""

import pytest

from kinapa.client.session import Change
from kinapa.protocol import messages
from tests.support.games import Kind, bot_game, random_game
from tests.support.world import FailingStore, Killed, RecordedTable, World


def table(**options):
    return RecordedTable(random_game(Kind(4, False), 0, moves=12), store=FailingStore(), **options)


def last(client, change):
    return max(when for when, news in client.news if news is change)


@pytest.mark.parametrize("step", [3600, -3600])
def test_a_step_of_the_wall_clock_leaves_the_count_three_seconds_long(step):
    world = table()
    world.open_count()
    world.clock.advance(1)
    world.clock.epoch += step
    world.await_move()
    for client in world.players:
        length = last(client, Change.COUNT_CLOSED) - last(client, Change.COUNT_OPENED)
        assert length == pytest.approx(3, abs=0.002)


@pytest.mark.parametrize("timers_stop", [False, True], ids=["stopped process", "closed lid"])
@pytest.mark.parametrize("host_plays", [False, True], ids=["server alone", "with its host"])
def test_no_turn_runs_out_in_a_suspension(host_plays, timers_stop):
    world = table()
    world.clock.advance(10)
    world.server_clock.sleep(30, timers_stop)
    if host_plays:  # so one link is still open when the others are found closed
        world.emperor.clock.sleep(30, timers_stop)
    world.clock.advance(33)
    session = world.emperor.session
    assert session.legal and session.until(session.position.deadline) > 25
    assert not world.emperor.received((messages.Notice, messages.Count))
    assert not any(person.away or person.stood_in for person in session.roster.people)


@pytest.mark.parametrize("timers_stop", [False, True], ids=["stopped process", "closed lid"])
@pytest.mark.parametrize("since", [0.5, 2.9])
def test_a_count_cut_by_a_suspension_is_run_again(since, timers_stop):
    world = table()
    world.open_count()
    world.clock.advance(since)
    world.server_clock.sleep(30, timers_stop)
    world.await_move()
    for client in world.players:
        assert len({count.count for count in client.received(messages.Count)}) == 2
        length = last(client, Change.COUNT_CLOSED) - last(client, Change.COUNT_OPENED)
        assert length == pytest.approx(3, abs=0.002)


@pytest.mark.parametrize(("missing", "wait"), [(0, 1), (1, 15)])
def test_an_interrupted_count_is_run_again_once_all_are_back_or_in_15_seconds(missing, wait):
    world = table()
    emperor = world.emperor
    world.open_count()
    number = emperor.session.count.number
    for client in [client for client in world.players if client is not emperor][:missing]:
        client.kill()
    world.kill_server()
    world.clock.advance(5)
    world.start_server()
    restarted = world.clock.now()
    world.clock.run_until(lambda: emperor.session.counting)
    assert world.clock.now() - restarted == pytest.approx(wait, abs=0.5)
    world.await_move()
    assert world.played.moves[0].number == number


@pytest.mark.parametrize(("dies", "step"), [("before", 0), ("after", 1)])
def test_nobody_hears_of_a_move_before_it_is_saved(dies, step):
    world = table()
    world.open_count()
    world.store.dies = dies
    with pytest.raises(Killed):
        world.clock.advance(4)
    world.kill_server()
    world.settle()
    assert {client.session.position.step for client in world.players} == {0}
    world.start_server()
    world.clock.advance(1)
    assert {client.session.position.step for client in world.players} == {step}


@pytest.mark.parametrize("in_count", [False, True], ids=["announcement", "reveal"])
def test_the_game_waits_while_saving_fails(in_count):
    world = table()
    session = world.emperor.session
    ask = session.legal[0]
    if in_count:
        world.open_count(ask)
    else:
        session.play(ask)
    world.store.full = True
    world.clock.advance(45)
    assert session.roster.unsaved and session.position.step == 0
    assert len(world.emperor.received(messages.Count)) == in_count
    world.store.full = False
    world.await_move()
    assert not session.roster.unsaved
    assert world.store.load()[0].games[0].moves == [ask]


def test_a_watcher_learns_of_a_win_that_was_saved_and_never_sent():
    record = bot_game(Kind(2, False), 0)
    world = RecordedTable(record, store=FailingStore(), pause=0.1, window=0.2)
    zoe = world.join("Zoe", watch=True)
    while world.step < len(record.moves) - 1:
        world.act()
    world.store.dies = "after"
    with pytest.raises(Killed):
        world.act()
    world.kill_server()
    world.start_server()
    world.clock.advance(1)
    assert zoe.session.over.record.moves == record.moves


def test_nobody_sees_a_deal_that_is_not_saved():
    world = World(store=FailingStore(), players=2)
    world.store.full = True
    ana, _ = world.seat(2)
    world.clock.advance(5)
    assert ana.session.roster.unsaved and not ana.session.deal
    world.store.full = False
    world.clock.advance(3)
    assert ana.session.deal.game == world.store.load()[0].games[0].id
