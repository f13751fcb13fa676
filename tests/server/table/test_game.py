from itertools import pairwise

import pytest

from kinapa.engine.legal import forced_move, legal_moves
from kinapa.engine.moves import Ask, Draw
from kinapa.engine.record import replay
from kinapa.engine.view import view_for
from kinapa.protocol import messages
from kinapa.protocol.durations import pauses_of
from tests.support.games import KINDS, Kind, bot_game, random_game
from tests.support.world import RecordedTable, World

RECORD = random_game(Kind(4, False), 3, moves=80)


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_a_whole_game_shows_each_player_the_views_of_its_replay(kind):
    record = min((bot_game(kind, seed) for seed in range(2)), key=lambda game: len(game.moves))
    world = RecordedTable(record, window=0.05, pause=0.01)
    zoe = world.join("Zoe", watch=True)
    while world.step < len(record.moves):
        world.act()
    states = list(replay(record))
    for player, client in [*enumerate(world.players), (None, zoe)]:
        positions = client.received(messages.Position)
        assert [p.step for p in positions] == list(range(len(states)))
        assert [p.view for p in positions] == [view_for(state, player) for state in states]
        assert [p.legal for p in positions] == [
            legal_moves(state) if player == state.mover and not forced_move(state) else ()
            for state in states
        ]
        assert client.session.over.record == record
        assert client.refusals == []


def test_a_draw_cannot_name_its_card():
    world = RecordedTable(RECORD)
    world.act_until("draw")
    step, emperor = world.step, world.emperor
    seat = emperor.session.legal[0].seat
    held = world.state.seats[seat].cards[0]
    for card in (held, world.state.seats[world.state.emperor].cards[0], "nonsense"):
        emperor.session.play(Draw(seat, card))
    world.clock.advance(10)
    assert emperor.received(messages.Refused) == 3 * [
        messages.Refused("draw_is_random", {"rule": "3.2"})
    ]
    assert world.step == step


def test_the_emperor_cannot_raise_others():
    world = RecordedTable(RECORD)
    session = world.emperor.session
    session.play(Ask(session.legal[0].number, ((session.you + 1) % 4,)))
    world.clock.advance(10)
    assert world.emperor.refusals == ["signal_not_yours"]
    assert world.step == 0


def test_only_the_emperor_moves():
    world = RecordedTable(RECORD)
    others = [world.join("Zoe", watch=True), *(c for c in world.players if c is not world.emperor)]
    for client in others:
        client.session.play(world.emperor.session.legal[0])
    world.clock.advance(10)
    assert [client.refusals for client in others] == 4 * [["not_your_turn"]]
    assert (world.emperor.refusals, world.step) == ([], 0)


def test_a_move_for_another_step_or_game_is_stale():
    world = RecordedTable(RECORD)
    session = world.emperor.session
    for game, step in [(session.deal.game, 1), (session.deal.game, -1), ("another", 0)]:
        session.send(messages.Play(game, step, session.legal[0]))
    world.clock.advance(10)
    assert world.emperor.refusals == 3 * ["move_stale"]
    assert world.step == 0


@pytest.mark.parametrize("phase", ["ask", "give", "flip"])
@pytest.mark.parametrize("pause", [0, 2])
def test_a_move_sent_twice_is_made_once(phase, pause):
    world = RecordedTable(RECORD, pause=pause)
    world.act_until(phase)
    step, emperor = world.step, world.emperor
    move = emperor.session.legal[0]
    emperor.session.play(move)
    emperor.session.play(move)
    world.await_move()
    assert emperor.refusals in (["move_made"], ["move_stale"])
    assert world.step == step + 1


def test_a_move_sent_during_a_pause_waits_for_its_end():
    world = RecordedTable(RECORD, pause=2)
    world.act()
    session = world.emperor.session
    wait = session.until(session.position.ready_at)
    assert wait > 1.9
    session.play(session.legal[0])
    world.clock.advance(wait - 0.01)
    assert world.step == 1
    world.clock.advance(0.02)
    assert (world.step, world.emperor.refusals) == (2, [])


def test_a_forced_move_is_made_even_without_a_turn_timer():
    world = RecordedTable(RECORD, turn_time=0)
    while not forced_move(world.state):
        world.act()
    step = world.step
    assert world.emperor.session.position.legal == ()
    world.clock.advance(10)
    assert world.played.moves[step] == RECORD.moves[step]


def test_a_bot_makes_the_one_move_whose_time_ran_out():
    world = RecordedTable(RECORD, turn_time=5)
    name = world.emperor.session.details.name
    for client in world.players:
        assert client.session.until(client.session.position.deadline) == pytest.approx(5, abs=0.02)
    world.clock.advance(4.9)
    assert not world.emperor.session.count
    world.await_move()
    for client in world.players:
        assert client.received(messages.Notice) == [messages.Notice("time_ran_out", {"name": name})]
    world.clock.advance(4.9)
    assert world.step == 1
    assert world.emperor.session.legal


def test_with_a_turn_time_of_0_nobody_moves_for_a_person():
    world = RecordedTable(RECORD, turn_time=0)
    world.clock.advance(90)
    assert world.emperor.session.position.deadline is None
    assert world.emperor.session.legal
    assert world.step == 0


def test_no_move_cuts_the_moments_of_the_last_one_short():
    world = World(players=4, bots=3, pause=2, window=0.1)
    (ana,) = world.seat(1)
    ana.autoplay(world.rng)
    world.clock.run_until(lambda: ana.session.over)
    seen = [(at, report) for at, report in ana.reports if isinstance(report, messages.Position)]
    for (at, position), (later, _) in pairwise(seen):
        assert later - at >= 2 * sum(pauses_of(position.view, bots=(1, 2, 3))) - 0.001
