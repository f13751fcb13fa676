"""Nobody holds the rest up, and nobody loses their place to a short outage."""

from random import Random

import pytest

from kinapa.protocol import messages
from kinapa.server.table.game.game import Game
from tests.support.world import World


def ask(client, request):
    client.session.send(request)
    client.world.settle()


def after_a_game(people, **options):
    world = World(players=people + options.get("bots", 0), pause=0, window=0.01, **options)
    clients = [client.autoplay(Random(0)) for client in world.seat(people)]
    world.clock.run_until(lambda: clients[0].session.over)
    world.settle()
    return world, *clients


@pytest.mark.parametrize(("turn_time", "starts"), [(30, True), (0, False)])
def test_when_most_are_ready_a_countdown_starts_the_game(turn_time, starts):
    world = World(turn_time=turn_time)
    _, bo, cy = world.seat(3)
    ask(bo, messages.Ready(True))
    assert bo.session.roster.starts_at is None
    ask(cy, messages.Ready(True))
    world.clock.advance(19.5)
    assert not world.playing
    world.clock.advance(1)
    assert world.playing == starts


def test_a_first_player_who_is_there_stops_the_countdown_for_a_while():
    world, ana, bo = after_a_game(2)
    ask(bo, messages.Start())
    ask(ana, messages.Ready(False))
    world.clock.advance(75)
    assert world.deals == 1
    world.clock.advance(6)
    assert world.deals == 2


def test_the_controls_stay_through_a_short_drop():
    world = World()
    ana, bo = world.seat(2)
    ana.offline = True
    ana.cut()
    world.clock.advance(0.3)
    ask(bo, messages.Remove("Ana"))
    assert bo.refusals == ["not_first_player"]


@pytest.mark.parametrize(("silent_for", "dealt_in"), [(8, True), (20, False)])
def test_the_next_game_waits_for_a_silent_link_as_long_as_for_a_stand_in(silent_for, dealt_in):
    world, ana, bo, cy = after_a_game(3)
    cy.stall()
    world.clock.advance(5)
    for client in (ana, bo):
        ask(client, messages.Start())
    world.clock.advance(silent_for - 5)
    cy.offline = False
    world.clock.advance(1)
    ask(cy, messages.Start())
    assert world.deals == 2 and ("Cy" in world.game.saved.players) == dealt_in


def test_scores_outlast_nine_minutes_with_nobody_there():
    world, *clients = after_a_game(2)
    scores = clients[0].session.roster.match.scores
    for client in clients:
        client.kill()
    world.clock.advance(540)
    projector = world.join("Zoe", watch=True)
    assert not projector.session.has_controls
    assert world.join("Bo").session.roster.match.scores == scores


def test_after_two_time_outs_a_bot_plays_until_the_person_acts():
    world = World(players=4, pause=0.5, window=0.5)
    clients = world.seat(4)
    ana = next(client for client in clients if client.session.legal)
    for client in (other for other in clients if other is not ana):
        client.autoplay(Random(0))
    world.clock.run_until(lambda: ana.session.me.idle)
    step = len(world.moves)
    world.clock.advance(25)
    assert len(ana.received(messages.Notice)) == 2 and len(world.moves) > step + 8
    ask(ana, messages.Say("back"))
    assert not ana.session.me.idle


def test_sitting_out_holds_from_the_next_game_until_dealt_in_again():
    world, ana, bo, cy = after_a_game(3)
    ask(cy, messages.SitOut(True))
    for deals, players in ((2, ("Ana", "Bo")), (3, ("Ana", "Bo", "Cy"))):
        for client in (ana, bo):
            ask(client, messages.Start())
        assert (world.deals, world.game.saved.players) == (deals, players)
        ask(cy, messages.SitOut(False))
        world.clock.run_until(lambda: not world.playing)
        world.settle()


def test_a_pause_gives_a_turn_no_more_time_than_it_had_left():
    world = World(players=2, pause=0, turn_time=8)
    ana, _ = world.seat(2)
    world.clock.advance(6)
    ask(ana, messages.Pause(True))
    world.clock.advance(60)
    ask(ana, messages.Pause(False))
    assert ana.session.until(ana.session.position.deadline) == pytest.approx(2, abs=0.1)


def test_a_person_does_not_inherit_a_bots_score():
    world, ana = after_a_game(1, bots=1)
    assert "Minou" in [score.name for score in ana.session.roster.match.scores]
    world.join("minou")
    assert [score.name for score in ana.session.roster.match.scores] == ["Ana"]


def test_an_error_in_a_timer_is_logged_and_told_and_the_game_goes_on(monkeypatch, caplog):
    world = World(players=2, bots=1, pause=0.1, window=0.1)
    (ana,) = world.seat(1)
    with monkeypatch.context() as broken:
        broken.setattr(Game, "_bot_points", lambda *_: 1 / 0)
        ana.autoplay(Random(0))
        world.clock.run_until(lambda: "ZeroDivisionError" in caplog.text)
    world.clock.run_until(lambda: ana.session.over)
    assert [notice.code for notice in ana.received(messages.Notice)] == ["server_error"]


def test_chat_that_a_dying_link_missed_comes_with_the_next():
    world = World()
    ana, bo = world.seat(2)
    bo.stall()
    ask(ana, messages.Say("still there?"))
    world.clock.advance(6)
    bo.offline = False
    world.clock.advance(1)
    assert [line.text for line in bo.received(messages.Chat)] == ["still there?"]


def test_a_watcher_picks_one_of_a_partys_games():
    world = World(party=True, players=12)
    projector = world.join("Zoe", watch=True)
    for number in range(12):
        world.join(f"P{number}", settle=0.01)
    other = projector.session.roster.games[1]
    ask(projector, messages.Watch(other.game))
    assert projector.session.deal.players == other.players
