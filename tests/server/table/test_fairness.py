"""The count on links of 0 to 120 ms each way, with 20 ms of jitter and clocks hours apart."""

from statistics import median

import pytest

from kinapa.client.session import Change
from kinapa.engine.refusal import Refusal
from kinapa.protocol import messages
from tests.support.games import NAMES
from tests.support.world import World


def office(seed, **options):
    """Eight people, from the quickest link to the slowest."""
    world = World(seed, players=8, **options)
    for index, name in enumerate(NAMES):
        offset = world.rng.uniform(-12, 12) * 3600
        world.join(name, delay=0.12 * index / 7, jitter=0.02, offset=offset, settle=0.3)
    world.clock.run_until(lambda: all(client.session.position for client in world.clients))
    return world


def times_of(client, change):
    return [when for when, news in client.news if news is change]


def spreads(world, change):
    """For each count, the time from the first screen to the last."""
    times = (times_of(client, change) for client in world.clients)
    return [max(each) - min(each) for each in zip(*times, strict=False)]


def play_counts(world, counts):
    for client in world.clients:
        client.autoplay(world.rng, blindly=True)
    slowest = world.clients[-1]
    world.clock.run_until(
        lambda: len(times_of(slowest, Change.COUNT_CLOSED)) >= counts or not world.playing
    )


def slowest_in_a_count(seed):
    """The slowest who may answer, at the instant when their count opens."""
    world = office(seed)
    emperor = world.clients[world.state.mover]
    slow = [client for client in world.clients if client is not emperor][-1]
    emperor.session.play(emperor.session.legal[0])
    world.clock.run_until(lambda: slow.session.counting)
    return world, slow.session


def raised(world):
    world.clock.run_until(lambda: world.moves)
    world.clock.advance(0.3)
    return world.moves[0].raised


def test_the_count_opens_and_closes_on_all_screens_together():
    opened, closed = [], []
    for seed in range(5):
        world = office(seed, pause=0)
        play_counts(world, 4)
        opened += spreads(world, Change.COUNT_OPENED)
        closed += spreads(world, Change.COUNT_CLOSED)
    assert len(closed) >= 15
    assert median(opened) < 0.005 and median(closed) < 0.005


@pytest.mark.parametrize(("seed", "left"), [(0, 0.1), (1, 0.06), (2, 0.03), (3, 0.001)])
def test_a_last_moment_answer_counts_on_the_slowest_link(seed, left):
    world, session = slowest_in_a_count(seed)
    world.clock.advance(2.8)
    world.clock.advance(session.until(session.count.start + 3) - left)
    session.raise_seats([session.you])
    assert raised(world) == (session.you,)


@pytest.mark.parametrize("late", [0.001, 0.05])
def test_an_answer_after_the_end_never_counts(late):
    world, session = slowest_in_a_count(4)
    world.clock.advance(2.9)
    world.clock.advance(session.until(session.count.start + 3) + late)
    with pytest.raises(Refusal, match="no_count"):
        session.raise_seats([session.you])
    assert raised(world) == ()


@pytest.mark.parametrize("pong_delay", [0, 1.5], ids=["true link", "feigned slow link"])
def test_a_changed_client_that_answers_at_3_8_seconds_is_refused(pong_delay):
    world = World(players=4)
    world.seat(4)
    emperor = world.clients[world.state.mover]
    cheat = world.clients[world.state.mover - 1]
    send = cheat.session.send

    def stall_for_time(request):  # and hold back the final answer
        if isinstance(request, messages.Pong):
            cheat.clock.call_later(pong_delay, lambda: send(request))

    cheat.session.send = stall_for_time
    world.clock.advance(10)
    emperor.session.play(emperor.session.legal[0])
    world.clock.run_until(lambda: emperor.session.counting)
    count = emperor.session.count.count
    world.clock.advance(3.8)
    send(messages.Answer(cheat.session.deal.game, count, (cheat.session.you,), final=True))
    assert raised(world) == ()
    assert cheat.refusals == ["answer_late"]


def test_a_poor_link_is_shown_until_it_recovers():
    world = World()
    ana, bo = world.join("Ana", delay=0.03, jitter=0.02), world.join("Bo", delay=0.12)
    world.clock.advance(3)
    assert [person.poor_link for person in ana.session.roster.people] == [False, True]
    bo.up.delay = bo.down.delay = 0.01
    world.clock.advance(6)
    assert [person.poor_link for person in ana.session.roster.people] == [False, False]
