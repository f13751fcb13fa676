from itertools import combinations
from random import Random

import pytest

from kinapa.protocol import messages
from kinapa.server.table.match.party import mix, table_sizes
from tests.support.screen import sit
from tests.support.world import World

FAST = {"party": True, "pause": 0.01, "window": 0.01, "turn_time": 0.01}


def guests(world, count, first=0):
    return [world.join(f"P{n}", delay=0.0005, settle=0) for n in range(first, first + count)]


def standings(client):
    return client.session.roster.match if client.session.roster else messages.MatchState()


def tables_of(client):
    return [deal for deal in dict.fromkeys(client.received(messages.Deal)) if deal.you is not None]


def test_tables_are_balanced_and_seat_four_to_eight():
    for people in range(5, 65):
        sizes = table_sizes(people)
        assert sum(sizes) == people and 4 <= min(sizes) <= max(sizes) <= min(8, min(sizes) + 1)


def test_mixing_makes_more_people_meet_than_lots_would():
    def met(remember):
        rng, past, names = Random(0), [], list(map(str, range(24)))
        for _ in range(4):
            past += mix(names, past if remember else [], rng)
        return len({frozenset(pair) for table in past for pair in combinations(table, 2)})

    assert met(True) > 1.1 * met(False)


def test_a_party_with_a_latecomer_a_leaver_and_a_restart_runs_to_a_champion():
    world = World(players=11, rounds=2, **FAST)
    leaver, *stayers = guests(world, 11)
    world.clock.run_until(lambda: world.playing)
    world.clock.advance(0.1)
    (late,) = guests(world, 1, first=11)
    leaver.session.leave(keep_seat=False)
    world.clock.run_until(lambda: world.deals == 2)
    world.clock.advance(0.1)
    world.kill_server()
    world.start_server()
    world.clock.run_until(lambda: standings(late).final)
    before = {score.name: (score.wins, score.pairs) for score in standings(late).scores}
    world.clock.run_until(lambda: standings(late).champions)

    final = world.game.saved.players
    others = before.keys() - {*final, "P0"}
    assert len(final) == 4 and min(map(before.get, final)) >= max(map(before.get, others))
    assert standings(late).champions == tuple(it.name for it in world.game.winners) != ()
    for client in (late, *stayers):
        name = client.session.details.name
        assert len(tables_of(client)) == 2 - (client is late) + (name in final)
        assert not client.refusals
    assert world.archive.count() == 5
    world.clock.advance(60)
    assert not world.playing


@pytest.mark.parametrize("people", [5, 64])
def test_the_smallest_and_the_largest_party(people):
    world = World(players=people, rounds=1, **FAST)
    world.keeps_reports = False
    first, *_ = guests(world, people)
    world.clock.run_until(lambda: standings(first).champions)
    assert len(standings(first).scores) == people


def test_whoever_finishes_early_watches_another_table_and_sees_no_hand():
    world = World(players=12, **FAST | {"turn_time": 0})
    clients = guests(world, 12)
    world.clock.advance(0.1)
    idle, busy = world.games
    quick = [client for client in clients if client.session.deal.game == busy.saved.id]
    for client in quick:
        client.autoplay(world.rng)
    world.clock.run_until(lambda: not busy.running)
    world.clock.advance(1)
    for session in (client.session for client in quick):
        assert (session.deal.game, session.you) == (idle.saved.id, None)
        assert not any(seat.cards for seat in session.position.view.seats)


@pytest.mark.parametrize("more_time", [0, 300])
def test_a_timed_party_ends_at_about_its_time(more_time):
    world = World(players=5, minutes=20, party=True, turn_time=1)
    first, *_ = guests(world, 5)
    world.clock.advance(1)
    if more_time:
        first.session.send(messages.Reschedule(final=False))
    world.clock.run_until(lambda: standings(first).champions)
    length = world.clock.now() - 1000
    assert abs(length - 1200 - more_time) < length / world.deals


def test_the_first_player_can_call_the_final():
    world = World(players=5, rounds=9, **FAST)
    first, second, *_ = guests(world, 5)
    world.settle()
    for client in (second, first):
        client.session.send(messages.Reschedule(final=True))
    world.clock.run_until(lambda: standings(first).champions)
    assert world.deals == 2 and second.refusals == ["not_first_player"]


def test_only_the_first_player_pauses_the_room():
    world = World(players=5, party=True)
    clients = guests(world, 5)
    world.clock.advance(0.1)
    clients[1].session.send(messages.Pause(True))
    world.settle()
    assert clients[1].refusals == ["not_first_player"]


def test_a_projector_shows_the_scores_beside_a_live_table_and_then_the_champion():
    world = World(rounds=1, pause=0.2, window=0.05, turn_time=0.01)
    host = sit(world, "Host", (140, 40), watch=True)
    host.press("p")
    guests(world, 9)
    world.settle()
    host.tap("s")
    assert "round 1 of 1" in host.text and "wins pairs" in host.words
    assert any(
        seat.emperor and seat.name in host.text for seat in host.presenter.description.page.seats
    )
    assert all(f" P{n} " in host.text for n in range(9))
    host.wait_for("is the party's champion!")


@pytest.mark.parametrize("outage", [2, 26])
def test_an_outage_between_rounds_costs_nobody_their_score_or_the_final(outage):
    world = World(players=5, rounds=1, **FAST | {"pause": 0.1})
    screen, clients = world.join("Screen", watch=True), guests(world, 5)
    world.clock.run_until(lambda: standings(screen).next_at)
    best = standings(screen).scores[0].name
    clients.sort(key=lambda client: client.session.details.name == best)
    for client in clients[:-1]:
        client.session.send(messages.Start())
    world.settle()
    for client in clients[-1:] if outage < 20 else clients:
        client.offline = True
        client.cut()
    world.clock.advance(outage)
    for client in clients:
        client.offline = False
        world.clock.advance(0.6)
    world.clock.run_until(lambda: world.deals == 2)
    assert world.game.saved.final and best in world.game.saved.players
    assert len(world.game.saved.players) == 4
