"""When the server that `host` left running stops by itself."""

from kinapa.server.process import IDLE_AFTER, IDLE_CHECK, stop_when_idle
from kinapa.server.table.people.attendance import DESERTED_AFTER
from tests.support.world import World


def test_an_empty_server_waits_for_the_places_that_it_keeps():
    world, stops = World(players=2, bots=1, window=0.1, pause=0), []
    ana = world.join("Ana").autoplay(world.rng)
    world.clock.run_until(lambda: ana.session.over)
    ana.kill()
    stop_when_idle(world.server_clock, world.server, lambda: stops.append(True))
    world.clock.advance(DESERTED_AFTER - 1)
    assert IDLE_AFTER < DESERTED_AFTER and not stops
    world.clock.advance(2 * IDLE_CHECK)
    assert stops
