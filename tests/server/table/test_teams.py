"""Teams at a table: who is in which, what a win counts for, and what they outlast."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from kinapa.engine.bots import LEVELS, Normal
from kinapa.engine.record import replay
from kinapa.engine.refusal import Refusal
from kinapa.engine.teams import in_teams
from kinapa.protocol import messages
from kinapa.protocol.options import Options, checked
from kinapa.server.table.moving import snapshot
from tests.server.table.test_match import FAST, again, finish, wins
from tests.support.entries import Folder, entry
from tests.support.laptop import Room
from tests.support.released import NO_HISTORY, TODAY, has_history
from tests.support.world import World


def line_up(client):
    people = client.session.roster.people
    return tuple({p.name for p in people if p.seated and p.team == team} for team in (0, 1))


def dealt(client):
    return tuple(map(set, in_teams(client.session.deal.players)))


def send(client, request):
    client.session.send(request)
    client.world.settle()


def reasons(client):
    return [it.facts.get("exactly", it.code) for it in client.received(messages.Refused)]


@pytest.mark.parametrize(
    ("people", "bots"), [(1, 2), (1, 3), (3, 0), (2, 3), (5, 0), (7, 0), (8, 0)]
)
def test_seats_alternate_and_a_bot_evens_an_odd_number(people, bots):
    world = World(players=people + bots, bots=bots, teams=True)
    ana, *_ = world.seat(people)
    hearts, spades = dealt(ana)
    assert len(hearts) == len(spades) == (people + bots + 1) // 2
    assert ana.session.deal.teams and not world.game.saved.setup.dummy
    assert (hearts, spades) == line_up(ana)
    named = {client.session.welcome.name for client in world.clients}
    assert abs(len(hearts & named) - len(spades & named)) <= 1 and named <= hearts | spades


def test_the_bot_that_evens_the_teams_does_not_fill_the_table():
    world = World(players=4, teams=True)
    world.seat(3)
    assert not world.playing
    world.join("Zoe")
    assert world.playing and not world.table.members.bots


@pytest.mark.parametrize(
    ("option", "reason"),
    [
        ({"dummy": True}, "teams_with_dummy"),
        ({"party": True}, "teams_with_party"),
        ({"players": 2}, "teams_too_small"),
    ],
)
def test_what_cannot_be_combined_with_teams_is_refused_by_name(option, reason):
    with pytest.raises(Refusal) as refused:
        checked(Options(teams=True, **option))
    assert refused.value.facts["exactly"] == reason
    world = World(teams=True)
    (ana,) = world.seat(1)
    send(ana, messages.Configure(replace(world.options, **option)))
    assert reasons(ana) == [reason] and world.options == Options(teams=True)


def test_two_players_cannot_start():
    world = World(teams=True)
    ana, bo = world.seat(2)
    for client in (ana, bo):
        send(client, messages.Ready(True))
    send(ana, messages.Start())
    world.clock.advance(30)
    assert reasons(ana) == ["teams_too_small"] and not world.deals


def test_by_lot_anybody_may_be_anybodys_partner():
    partners = Counter()
    for seed in range(60):
        ana, *_ = World(seed, teams=True).seat(4)
        partners.update(next(team for team in line_up(ana) if "Ana" in team) - {"Ana"})
    assert partners.keys() == {"Bo", "Cy", "Di"} and min(partners.values()) >= 10


@pytest.mark.parametrize("seed", range(8))
def test_in_a_league_the_two_best_are_never_partners(seed):
    won = [entry(n, ("Ana", "Cy")[n % 2], ["Bo", "Di"], league="Midi") for n in range(10)]
    world = World(seed, archive=Folder(*won), league="Midi", teams=True)
    ana, *_ = world.seat(4)
    world.clock.advance(1)
    for _ in range(3):
        assert all(len(team & {"Ana", "Cy"}) == 1 for team in line_up(ana))
        before = {*map(frozenset, line_up(ana))}
        send(ana, messages.DrawTeams())
        assert {*map(frozenset, line_up(ana))} != before


def test_only_the_first_player_swaps_and_only_one_from_each_team_before_a_match():
    world = World(teams=True, bots=1)
    ana, bo, _ = world.seat(3)
    (one, partner), (other, last) = map(sorted, line_up(ana))
    send(bo, messages.SwapPlayers(one, other))
    send(ana, messages.SwapPlayers(one, partner))
    send(ana, messages.SwapPlayers(one, "Zoe"))
    send(ana, messages.SwapPlayers(one.upper(), other))
    send(ana, messages.Start())
    send(ana, messages.SwapPlayers(one, other))
    assert reasons(bo) + reasons(ana) == [
        *("not_first_player", "same_team", "in_no_team", "game_under_way")
    ]
    assert dealt(ana) == ({other, partner}, {one, last})


def test_two_people_can_play_together_against_bots_match_after_match():
    world = World(teams=True, bots=2, wins=1, **FAST)
    ana, _ = world.seat(2)
    (partner,) = next(team for team in line_up(ana) if "Ana" in team) - {"Ana"}
    send(ana, messages.SwapPlayers(partner, "Bo"))
    for _ in range(4):
        send(ana, messages.Start(now=True))
        assert {"Ana", "Bo"} in dealt(ana)
        finish(world, ana)


@pytest.mark.parametrize("restarts", [False, True])
def test_teams_stay_for_a_match_and_each_partner_has_the_teams_wins(restarts):
    world = World(players=6, bots=3, teams=True, wins=3, **FAST)
    ana, *_ = world.seat(3)
    teams, won = dealt(ana), Counter()
    while True:
        assert dealt(ana) == teams
        winner = finish(world, ana)
        won.update(team := next(team for team in teams if winner in team))
        if restarts:
            world.kill_server()
            world.start_server()
            world.clock.advance(5)
        assert wins(ana) == won and set(ana.session.roster.match.last_winners) == team
        if won[winner] == 3:
            break
        send(ana, messages.DrawTeams())
        send(ana, messages.SwapPlayers(*map(min, teams)))
        assert reasons(ana)[-2:] == ["teams_stay"] * 2 and not ana.session.roster.match.champions
        again(world)
    match = ana.session.roster.match
    assert set(match.champions) == team and tuple(map(set, match.teams)) == teams


def test_each_match_has_its_own_draw():
    world, drawn = World(players=4, teams=True, wins=1, **FAST), set()
    ana, *_ = world.seat(4)
    for _ in range(8):
        drawn.add(frozenset(map(frozenset, dealt(ana))))
        finish(world, ana)
        again(world)
    assert len(drawn) == 3


def test_whoever_comes_or_goes_the_others_keep_their_team_and_it_keeps_its_wins():
    world, rng = World(teams=True, wins=99, **FAST), Random(1)
    ana, *others = world.seat(4)
    team_of, won = {}, [0, 0]
    for number in range(14):
        send(ana, messages.Start(now=True))
        for team, names in enumerate(dealt(ana)):
            people = names & {client.session.welcome.name for client in world.clients}
            assert all(team_of.setdefault(name, team) == team for name in people)
        winner = finish(world, ana)
        won[winner in dealt(ana)[1]] += 1
        for team, names in enumerate(dealt(ana)):
            assert {wins(ana).get(name, 0) for name in names} == {won[team]}
        if len(others) > 1 and (len(others) > 3 or rng.random() < 0.4):
            others.pop(rng.randrange(len(others))).session.leave(keep_seat=False)
            world.settle()
        else:
            others.append(world.join(f"Guest {number}"))


def test_a_crowd_takes_turns_within_its_teams():
    world, played = World(teams=True, wins=99, **FAST), Counter()
    ana = world.join("Ana")
    for number in range(10):
        world.join(f"Guest {number}")
    teams = {person.name: person.team for person in ana.session.roster.people}
    for _ in range(6):
        send(ana, messages.Start(now=True))
        assert [teams[name] for name in ana.session.deal.players] == [0, 1] * 4
        played.update(ana.session.deal.players)
        finish(world, ana)
    assert len(played) == 11 and min(played.values()) >= 4


def test_a_seat_that_was_given_up_still_plays_for_its_team_but_its_player_wins_nothing():
    outcomes = set()
    for seed in range(8):
        world = World(seed, players=4, teams=True, wins=1, **FAST)
        ana, bo, *_ = world.seat(4)
        bo.session.leave(keep_seat=False)
        winner = finish(world, ana)
        team = next(team for team in dealt(ana) if winner in team)
        assert set(ana.session.roster.match.champions) == set(wins(ana)) == team - {"Bo"}
        outcomes.add("Bo" in team)
    assert outcomes == {True, False}


def test_switching_teams_or_a_party_on_and_off_again_loses_no_score():
    world = World(players=6, bots=5, wins=9, **FAST)
    (ana,) = world.seat(1)
    winner, plain = finish(world, ana), replace(world.options, players=None)
    for change in ({"teams": True}, {"party": True}, {"teams": True}):
        send(ana, messages.Configure(replace(plain, **change)))
        assert not wins(ana)
    send(ana, messages.Configure(plain))
    assert wins(ana) == {winner: 1} and line_up(ana) == (set(), set())


def test_a_change_of_name_keeps_the_team_and_its_wins():
    world = World(players=4, bots=3, teams=True, wins=9, **FAST)
    (ana,) = world.seat(1)
    team = "Ana" in dealt(ana)[1]
    finish(world, ana)
    ana.session.rename("Anna")
    world.settle()
    assert "Anna" in line_up(ana)[team] and "Anna" in ana.session.roster.match.teams[team]


def test_the_servers_bots_and_stand_ins_know_their_partners(monkeypatch):
    known = {}

    class Spy(Normal):
        def __init__(self, player, rng):
            super().__init__(player, rng)
            known[player] = self.partners

    monkeypatch.setitem(LEVELS, "normal", Spy)
    world = World(players=4, bots=2, teams=True, **FAST)
    ana, bo = world.seat(2)
    bo.session.leave(keep_seat=False)
    while len(known) < 4 and world.deals < 10:
        finish(world, ana)
        again(world)
    assert known == {0: (2,), 1: (3,), 2: (0,), 3: (1,)}


@pytest.mark.parametrize("whole_snapshot", [True, False])
def test_teams_and_their_wins_outlast_a_move(whole_snapshot, monkeypatch):
    if not whole_snapshot:
        monkeypatch.setattr(snapshot.limits, "SNAPSHOT_BYTES", 0)
    room = Room([TODAY] * 5, teams=True)
    ana, bo, *_ = room.laptops
    room.clock.run_until(lambda: ana.session and ana.session.roster and ana.wins >= 6, within=900)
    teams, games = dealt(bo), set()
    ana.hand_over("Bo")
    room.clock.advance(0.1)
    bo.take_over()
    room.clock.run_until(lambda: room.serving == [bo] and room.is_whole())
    before = wins(bo)
    room.clock.run_until(lambda: games.add(bo.session.over) or wins(bo) != before, within=900)
    (over,) = games - {None}
    winner = over.record.players[list(replay(over.record))[-1].winner]
    assert tuple(map(set, in_teams(over.record.players))) == teams and sum(before.values()) >= 6
    assert wins(bo) == Counter(before) + Counter(next(it for it in teams if winner in it))


@pytest.mark.skipif(not has_history(), reason=NO_HISTORY)
def test_released_clients_play_and_are_told_the_teams_in_words():
    room, told = Room([TODAY, "1.0", "1.1", TODAY], teams=True), {}

    def note_chat(laptop, news):
        if isinstance(news, laptop.code.messages.Chat):
            told.setdefault(laptop.name, []).append(news.text)

    room.on_news = note_chat
    ana, bo, cy, _ = room.laptops
    room.clock.run_until(lambda: ana.session and ana.session.roster and ana.wins, within=900)
    room.clock.advance(0.1)
    hearts, spades = (" + ".join(team) for team in in_teams(ana.session.deal.players))
    assert told.keys() == {"Bo", "Cy"} and bo.wins == cy.wins == 2
    assert all(f"{hearts} vs {spades}" in lines[0] for lines in told.values())
