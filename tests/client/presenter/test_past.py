"""What is shown to somebody who comes, or comes back, in the middle of a game."""

import pytest

from kinapa.engine.events import Flipped, Looked
from kinapa.engine.view import open_view
from kinapa.protocol import messages
from tests.client.presenter.test_game import table
from tests.support.person import at_table
from tests.support.reader import Reader
from tests.support.world import World


def asks(person):
    return [line.text for line in person.sees.log if "Hands down" in line.text]


def playing(names=("Ana", "Bo", "Cy", "Di"), **options):
    world, people = table(names, **options)
    for person in people:
        person.client.autoplay(world.rng)
    return world, people


def test_the_log_comes_back_unspoken_and_a_reconnection_doubles_nothing():
    world, (ana, *_) = playing()
    eve = at_table(world, "Eve", watch=True)
    world.clock.run_until(lambda: len(asks(eve)) == 2, 300)
    fay, reader = at_table(world, "Fay", watch=True), Reader(world).sit("Gus", watch=True)
    assert asks(fay) == asks(eve) and reader.text.count("Hands down") <= 1
    fay.client.cut()
    world.clock.advance(1)
    fay.client.stall()
    world.clock.run_until(lambda: len(asks(eve)) == 4, 300)
    fay.client.offline = False
    world.clock.run_until(lambda: len(asks(eve)) == 5 and not fay.session.lost_at, 300)
    world.settle()
    assert asks(fay) == asks(eve) and len(asks(ana)) == 5


@pytest.mark.parametrize(("kind", "event"), [("flip", Flipped), ("look", Looked)])
def test_a_restart_does_not_show_again_what_has_vanished(kind, event):
    world = World(players=2)
    people = [at_table(world, name) for name in ("Ana", "Bo")]
    for person in people:
        person.client.autoplay(world.rng)

    def seer():
        moments = ((p, getattr(p.page, "moment", None)) for p in people)
        found = (p for p, m in moments if m and m.kind == kind and (m.cards or kind == "flip"))
        return next(found, None) if world.moves else None

    world.clock.run_until(seer, 3000)
    person = seer()
    assert any(isinstance(told, event) for told in open_view(world.state).events)
    world.clock.run_until(lambda: not person.page.moment or person.page.moment.kind != kind)
    person.client.kill()
    step = len(world.moves)
    late = at_table(world, person.session.details.name), at_table(world, "Eve", watch=True)
    for _ in range(100):
        for each in (each for each in late if each.session.position.step == step):
            assert not each.page.moment or each.page.moment.kind != kind
            logged = " ".join(line.text + line.spoken for line in each.sees.log)
            assert "It holds" not in each.words and "Object " not in logged
        world.clock.advance(0.05)


@pytest.mark.parametrize(
    "code", ["handover_declined", "handover_failed", "server_error", "game_unkept"]
)
def test_trouble_at_the_server_is_told(code):
    _, (ana, *_) = table()
    before = ana.sees.log
    ana.session.hear(messages.Notice(code, {"name": "Bo"}))
    assert len(ana.sees.log) == len(before) + 1 and ana.sees.log[-1].text
