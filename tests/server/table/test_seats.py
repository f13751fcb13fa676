"""Seats outlive connections, and the game outlives anybody's going."""

import gc
import weakref
from random import Random

import pytest

from kinapa.client.net.identity import token_for
from kinapa.client.session import Change
from kinapa.engine.bots import LEVELS, Normal
from kinapa.engine.record import replay
from kinapa.engine.view import view_for
from kinapa.protocol import messages
from kinapa.protocol.codec import encode
from kinapa.server.state.member import Member
from tests.support.games import Kind, bot_game, random_game
from tests.support.world import RecordedTable, Socket, World


def table(**options):
    """Four people at the opening: the world, the Emperor and the three others."""
    world = RecordedTable(random_game(Kind(4, False), 0, moves=12), **options)
    return world, world.emperor, [c for c in world.players if c is not world.emperor]


def name_of(client):
    return client.session.details.name


def send(world, clients, request):
    for client in clients:
        client.session.send(request)
    world.settle()


@pytest.mark.parametrize("connected", [True, False])
@pytest.mark.parametrize("name", ["Ana", "ana", "Ana "])
def test_a_name_alone_takes_no_seat(name, connected):
    world, _, _ = table()
    ana = world.players[0]
    hand = ana.session.position.view
    if not connected:
        ana.kill()
    thief = world.join(name, secret=b"another laptop")
    assert [type(report) for _, report in thief.reports] == [messages.Goodbye]
    assert thief.refusals == ["name_taken"]
    assert not ana.session.ended
    assert world.join("Ana").session.position.view == hand


def test_the_new_connection_lives_on_when_the_stalled_one_closes():
    world, emperor, (other, *_) = table()
    old = emperor.up
    emperor.stall()
    again = world.join(name_of(emperor))
    old.on_close()
    world.clock.advance(6)
    assert [person.away for person in other.session.roster.people] == [False] * 4
    assert len(again.received(messages.Welcome)) == 1 and len(world.server.peers) == 4
    again.session.play(again.session.legal[0])
    world.await_move()


def test_a_hello_held_up_on_an_old_connection_does_not_oust_the_new_one():
    world, _, _ = table()
    old = Socket(world)
    world.settle()
    ana = world.join("Ana")
    old.send(encode(messages.Hello(messages.VERSION, "Ana", token_for(b"laptop", "server", "Ana"))))
    world.settle()
    assert old.closed and [report.code for report in old.reports] == ["replaced"]
    assert not ana.session.ended and not ana.session.me.away


@pytest.mark.parametrize("phase", [0, 0.3, 0.6, 0.95])
def test_a_lid_closes_on_its_owners_turn(phase):
    world, emperor, (other, *_) = table()
    world.clock.advance(phase)
    emperor.stall()
    world.clock.advance(5)
    assert emperor.session.lost_at and other.session.person(name_of(emperor)).away
    world.clock.run_until(lambda: world.step, within=15)
    assert other.session.person(name_of(emperor)).stood_in


@pytest.mark.parametrize("kind", [Kind(2, False), Kind(3, True)], ids=str)
def test_rejoining_after_any_message_gives_what_staying_does(kind):
    """Bo's link breaks after the deal, after each move and in each count."""
    record = min((bot_game(kind, seed) for seed in range(5)), key=lambda game: len(game.moves))
    world = RecordedTable(record, pause=0.5)
    bo, rejoinings = world.players[1], []

    def known():
        session, count, position = bo.session, bo.session.count, bo.session.position
        end = count.start + count.length if count else position.deadline or position.ready_at
        seen = (position.step, position.view, session.legal, session.counting, session.over)
        return (session.deal, session.roster, seen, count), world.clock.now() + session.until(end)

    def rejoin():
        world.settle()
        before, ends = known()
        bo.cut()
        world.clock.advance(0.08)
        after, new_ends = known()
        assert after == before and new_ends == pytest.approx(ends, abs=0.002)
        rejoinings.append(before)

    rejoin()
    while world.playing:
        world.act(during_count=rejoin)
        rejoin()
    assert world.played == bo.session.over.record
    assert len(bo.received(messages.Welcome)) == len(rejoinings) + 1 > len(record.moves)


@pytest.mark.parametrize("heard", range(1, 9))
def test_a_link_that_breaks_in_the_midst_of_joining_and_the_deal(heard):
    world = World(players=2)
    world.join("Ana")
    bo = world.join("Bo", settle=0)
    world.clock.run_until(lambda: len(bo.reports) >= heard)
    bo.session.disconnect()
    world.clock.advance(0.2)
    assert bo.session.position.view == view_for(world.state, 1)
    assert [person.name for person in bo.session.roster.people] == ["Ana", "Bo"]


def test_a_link_that_breaks_between_the_announcement_and_the_count():
    world, emperor, (other, *_) = table()
    emperor.session.play(emperor.session.legal[0])
    world.clock.run_until(lambda: other.session.count)
    assert not other.session.counting
    other.session.disconnect()
    world.clock.advance(1)
    end = emperor.session.count.start + 3
    assert other.session.counting
    assert other.session.until(end) == pytest.approx(emperor.session.until(end), abs=0.002)


def test_an_answer_outlives_its_connection():
    world, _, (other, *_) = table()
    world.open_count()
    other.session.raise_seats([other.session.you])
    world.settle()
    other.kill()
    assert world.join(name_of(other)).session.answer == (other.session.you,)
    world.await_move()
    assert world.played.moves[0].raised == (other.session.you,)


@pytest.mark.parametrize("how", ["leaves", "is killed"])
def test_the_host_quits_in_the_lobby(how):
    world = World()
    ana, bo, cy = world.seat(3)
    ana.session.leave(keep_seat=True) if how == "leaves" else ana.kill()
    world.clock.advance(0.02 if how == "leaves" else 10.1)
    send(world, [bo], messages.Start())
    assert cy.session.deal.players == ("Bo", "Cy")


@pytest.mark.parametrize("keep_seat", [True, False])
def test_the_host_quits_on_their_own_turn(keep_seat):
    for seed in range(20):
        world = World(seed, players=2, window=0.2, pause=0)
        ana, bo = world.seat(2)
        if ana.session.legal:
            break
    assert ana.session.legal and ana.session.has_controls
    bo.autoplay(Random(0))
    ana.session.leave(keep_seat)
    world.clock.run_until(lambda: bo.session.over)
    assert not bo.session.over.abandoned and bo.session.has_controls
    world.join("Cy")
    send(world, [bo], messages.Start())
    assert bo.session.deal.players == ("Bo", "Cy")


def test_a_stand_in_sees_its_players_views_alone_and_gives_the_seat_back(monkeypatch):
    seen = []

    class Watched(Normal):
        def see(self, view):
            seen.append(view)
            super().see(view)

    monkeypatch.setitem(LEVELS, "normal", Watched)
    world, _, _ = table()
    for _ in range(6):
        world.act()
    world.act_until("ask")
    away, step = world.emperor, world.step
    away.kill()
    world.clock.run_until(lambda: world.game.saved.announced, within=15)
    assert seen == [view_for(state, away.session.you) for state in replay(world.played)]
    back = world.join(name_of(away))
    world.clock.run_until(lambda: back.session.legal, within=15)
    step = world.step
    world.clock.advance(20)
    assert world.step == step and not back.session.me.stood_in


def test_nobody_stands_in_at_a_table_with_no_turn_time():
    world, emperor, (other, *_) = table(turn_time=0)
    emperor.kill()
    world.clock.advance(60)
    person = other.session.person(name_of(emperor))
    assert person.away and not person.stood_in and not world.game.saved.announced
    assert world.step == 0 and world.join(name_of(emperor)).session.legal


def test_a_pause_stops_the_timer_and_holds_a_move():
    world, emperor, (other, *_) = table()
    send(world, [other], messages.Pause(True))
    assert emperor.session.roster.paused_by == name_of(other)
    assert emperor.session.position.deadline is None
    emperor.session.play(emperor.session.legal[0])
    world.clock.advance(40)
    assert not other.received(messages.Count)
    send(world, [emperor], messages.Pause(False))
    world.clock.run_until(lambda: world.step == 1, within=4)


def test_a_game_is_abandoned_only_when_all_agree():
    world, emperor, others = table()
    send(world, others, messages.Abandon(True))
    assert world.playing
    send(world, [emperor], messages.Abandon(True))
    assert all(client.session.over.abandoned for client in world.players)


def test_a_moments_drop_is_no_consent_to_abandon_but_staying_away_is():
    world, emperor, others = table()
    send(world, others, messages.Abandon(True))
    emperor.cut()
    world.clock.advance(1)
    assert world.playing
    emperor.kill()
    world.clock.advance(11)
    assert others[0].session.over.abandoned


def test_the_first_player_alone_removes_somebody_and_for_good():
    world, _, _ = table()
    ana, bo, cy, _ = world.players
    send(world, [bo], messages.Remove("Cy"))
    assert bo.refusals == ["not_first_player"] and not cy.session.ended
    send(world, [ana], messages.Remove("cy"))
    assert cy.session.cause.code == "removed" and ana.session.person("Cy").stood_in
    world.kill_server()
    world.start_server()
    assert world.join("Cy").refusals == ["removed"]


def members():
    gc.collect()
    return sum(type(thing) is Member for thing in gc.get_objects())


@pytest.mark.parametrize("going", ["leave", "kill", "stall"])
@pytest.mark.parametrize("finished", [True, False], ids=["finished", "mid-game"])
def test_a_table_that_all_have_left_leaves_nothing_behind(finished, going):
    world = World(players=4, bots=2, window=0.2, pause=0)
    before = members()
    people = [world.join(name, "lunch", delay=0.0005) for name in ("Ana", "Bo")]
    lunch = world.server.by_name["lunch"]
    things = [weakref.ref(thing) for thing in (lunch, *lunch.deals.games, *world.server.peers)]
    if finished:
        for client in people:
            client.autoplay(Random(0))
        world.clock.run_until(lambda: people[0].session.over)
    for client in people:
        client.session.leave(False) if going == "leave" else getattr(client, going)()
    world.clock.advance(630)
    for client in people:
        client.up.on_data = client.up.on_close = None  # the test's own hold on the connection
    del lunch
    assert members() == before
    assert [thing() for thing in things] == [None] * 4
    assert list(world.server.by_name) == ["main"] and not world.store.load()
    assert all(timer.cancelled() for timer in world.server_clock.timers)


def test_those_who_pass_through_a_table_leave_nothing_behind():
    world, _, _ = table(turn_time=0)
    before = members()
    for serial in range(6):
        guest = world.join(f"Guest {serial}", watch=True)
        guest.kill() if serial % 2 else guest.session.leave(keep_seat=False)
    world.clock.advance(25)
    assert members() == before and len(world.server.peers) == 4
    assert Change.LINK_LOST not in [news for _, news in world.players[0].news]
