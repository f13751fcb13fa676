from collections import Counter

import pytest

from kinapa.engine.record import replay
from kinapa.protocol import messages
from tests.support.world import Killed, World

FAST = {"pause": 0, "window": 0.01, "turn_time": 0.01}


def finish(world, client):
    """The name of the winner of the game under way."""
    world.clock.run_until(lambda: client.session.over and not world.playing)
    world.settle()
    record = client.session.over.record
    return record.players[list(replay(record))[-1].winner]


def again(world):
    for client in world.clients:
        if not client.session.ended:
            client.session.send(messages.Start())
    world.clock.run_until(lambda: not world.clients[0].session.over)


def wins(client):
    return {score.name: score.wins for score in client.session.roster.match.scores if score.wins}


def test_the_first_to_so_many_wins_is_champion_and_the_next_game_starts_afresh():
    world = World(players=4, bots=3, wins=2, **FAST)
    (ana,), won = world.seat(1), Counter()
    while 2 not in won.values():
        assert not ana.session.roster.match.champions
        won[last := finish(world, ana)] += 1
        assert wins(ana) == won
        champions = ana.session.roster.match.champions
        again(world)
    assert champions == (last,)
    assert ana.session.roster.match == messages.MatchState()


def test_a_timed_match_ends_on_time_even_between_games_and_across_a_restart():
    world = World(players=4, bots=3, minutes=1, **FAST)
    (ana,) = world.seat(1)
    winner = finish(world, ana)
    world.kill_server()
    world.start_server()
    world.clock.advance(1)
    left = ana.session.until(ana.session.roster.match.ends_at)
    assert left == pytest.approx(1060 - world.clock.now(), abs=0.1)
    world.clock.advance(left - 0.1)
    assert not ana.session.roster.match.champions
    world.clock.advance(0.2)
    assert ana.session.roster.match.champions == (winner,)


def test_a_win_that_is_saved_as_the_server_dies_counts_once():
    world = World(players=4, bots=3, **FAST)
    (ana,) = world.seat(1)

    def die(game):
        raise Killed

    world.table.game_ended = die
    with pytest.raises(Killed):
        world.clock.advance(60)
    for _ in range(2):
        world.kill_server()
        world.start_server()
        world.clock.advance(2)
    assert wins(ana) == {finish(world, ana): 1}


def test_a_latecomer_watches_and_then_takes_a_bots_place():
    world = World(players=4, bots=3, **FAST)
    ana = world.join("Ana", settle=0.01)
    bo = world.join("Bo", settle=0.01)
    assert bo.session.you is None
    assert all(seat.cards == seat.face_up for seat in bo.session.position.view.seats)
    finish(world, ana)
    again(world)
    assert ana.session.deal.players[:2] == ("Ana", "Bo") and len(ana.session.deal.players) == 4


def test_at_a_full_table_everybody_sits_out_in_turn():
    world = World(players=4, **FAST)
    ana, *_ = world.seat(5)
    names, rested = {client.session.details.name for client in world.clients}, []
    for _ in range(5):
        rested += names - set(ana.session.deal.players)
        finish(world, ana)
        again(world)
    assert sorted(rested) == sorted(names)
