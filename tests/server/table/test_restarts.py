"""A restart changes no result, and loses nothing that was seen."""

from random import Random

import pytest

from kinapa.client.session import Change
from kinapa.protocol import messages
from kinapa.storage.folder import StorageFault
from tests.support.whole_state import assert_all_is_saved
from tests.support.world import Killed, World


def restart(world):
    assert_all_is_saved(world.table.state, world.store)
    world.kill_server()
    world.start_server()
    world.clock.advance(0.7)


def four_people(**options):
    world = World(players=4, pause=0.05, window=0.05, **options)
    return world, *world.seat(4)


def play_out(world, *clients):
    for client in clients:
        client.autoplay(Random(0))
    world.clock.run_until(lambda: clients[0].session.over)
    return clients[0].session.over.about


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize(("how", "unrated"), [("removed", (2,)), ("leaves", ())])
def test_a_removed_player_is_not_rated_and_one_who_left_is(how, unrated, restarted):
    world, ana, bo, cy, di = four_people()
    ana.session.send(messages.Remove("Cy")) if how == "removed" else cy.session.leave(False)
    world.settle()
    if restarted:
        restart(world)
    about = play_out(world, ana, bo, di)
    assert (about.bots, about.left) == (unrated, (2,))


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize(("plays", "unrated"), [("most of it", ()), ("little of it", (2,))])
def test_a_player_is_rated_if_they_made_most_of_their_choices(plays, unrated, restarted):
    """The restart comes just before the end, when it would matter most if choices were lost."""

    def game(until):
        world, ana, _, cy, _ = four_people()
        for client in world.clients:
            client.autoplay(Random(1))
        world.clock.run_until(lambda: len(world.moves) >= until or ana.session.over)
        return world, ana, cy

    length = len(game(until=10_000)[0].moves)
    world, ana, cy = game(until=length - 3 if plays == "most of it" else 1)
    cy.kill()
    if plays == "little of it":
        world.clock.run_until(lambda: len(world.moves) > 8)
    tallies = world.game.saved.tallies
    if restarted:
        restart(world)
        assert world.game.saved.tallies == tallies
    world.clock.run_until(lambda: ana.session.over)
    assert ana.session.over.about.bots == unrated


def test_guesses_outlast_a_restart():
    world, ana, *others = four_people()
    zoe = world.join("Zoe", watch=True)
    zoe.session.listeners.append(lambda news: news is Change.COUNT_OPENED and zoe.session.guess(0))
    for client in (ana, *others):
        client.autoplay(Random(0))
    world.clock.run_until(lambda: world.game.saved.tallies.guesses.get("Zoe", (0, 0))[1] == 2)
    guesses = world.game.saved.tallies.guesses
    restart(world)
    assert world.game.saved.tallies.guesses == guesses


def test_agreement_votes_and_idleness_outlast_a_restart():
    world, ana, bo, *_ = four_people(turn_time=0.5)
    world.clock.run_until(lambda: any(person.idle for person in ana.session.roster.people))
    (idle,) = (person.name for person in ana.session.roster.people if person.idle)
    voter = bo if idle == "Ana" else ana
    voter.session.send(messages.Abandon(True))
    world.settle()
    restart(world)
    assert voter.session.person(idle).idle and voter.session.me.abandons
    world.clock.run_until(lambda: not world.playing)
    voter.session.send(messages.Ready(True))
    world.settle()
    restart(world)
    assert voter.session.me.ready


@pytest.mark.parametrize("archive", ["is written", "is full", "is being written"])
def test_a_champion_whom_anybody_saw_gets_the_leagues_title(archive, monkeypatch):
    def fail(*_):
        raise StorageFault("disk_full", path="marks.db") if archive == "is full" else Killed

    world, ana, *others = four_people(wins=1, league="Midi")
    with monkeypatch.context() as patch:
        if archive != "is written":
            patch.setattr(world.archive.marks, "add", fail)
            patch.setattr(world.archive, "add", fail)
        for client in (ana, *others):
            client.autoplay(Random(0))
        try:
            world.clock.run_until(lambda: ana.session.roster.match.champions)
        except Killed:
            world.settle()
    champions = ana.session.roster.match.champions
    for _ in range(2):
        restart(world)
    (title,) = world.archive.marks.of("Midi").values()
    assert champions and (title.kind, title.names) == ("match", champions)
    assert world.archive.count("Midi") == 1
