"""No break in a link, a client or a server changes anything that a player has set."""

from random import Random

import pytest

from kinapa.protocol import messages
from tests.support.person import at_table
from tests.support.world import World

BREAKS = ["cut", "client_restart", "server_restart"]


def after(kind, world, person, **how):
    """Gives the person who is at that seat after the break."""
    if kind == "client_restart":
        person.client.kill()
        return at_table(world, person.session.details.name, **how)
    if kind == "cut":
        person.client.cut()
    else:
        world.kill_server()
        world.start_server()
    world.clock.advance(0.2)
    return person


def two_players():
    world = World(players=2, turn_time=0, pause=0)
    people = at_table(world, "Ana"), at_table(world, "Bo")
    return world, *sorted(people, key=lambda person: not person.session.legal)


def ask(emperor):
    emperor.session.play(next(move for move in emperor.session.legal if not move.raised))


@pytest.mark.parametrize("kind", [*BREAKS, "no return"])
@pytest.mark.parametrize("when", ["before the count", "in the count"])
def test_a_raised_reserve_stays_raised(kind, when):
    world, emperor, other = two_players()
    seat = other.page.reserve.seat
    if when == "in the count":
        ask(emperor)
        world.clock.advance(1)
    other.do("reserve_up")
    if kind == "no return":
        other.client.kill()
    else:
        other = after(kind, world, other)
        assert other.page.reserve.raised
    if when == "before the count":
        ask(emperor)
    world.clock.run_until(lambda: world.moves, within=10)
    assert world.moves[0].raised == (seat,)


def test_a_reserve_that_is_lowered_while_the_link_is_down_stays_lowered():
    world, _, other = two_players()
    other.do("reserve_up")
    other.client.stall()
    world.clock.advance(5)
    other.do("reserve_down")
    other.client.offline = False
    world.clock.advance(1)
    other = after("client_restart", world, other)
    assert not other.page.reserve.raised


@pytest.mark.parametrize("kind", ["cut", "client_restart"])
def test_a_guess_stands(kind):
    world, emperor, _ = two_players()
    zoe = at_table(world, "Zoe", watch=True)
    ask(emperor)
    world.clock.advance(1)
    zoe.do("guess")
    guessed = [seat.guessed for seat in zoe.page.seats]
    zoe = after(kind, world, zoe, watch=True)
    assert any(guessed) and [seat.guessed for seat in zoe.page.seats] == guessed


@pytest.mark.parametrize("kind", BREAKS)
@pytest.mark.parametrize(("offer", "then"), [("ready", "not_ready"), ("sit_out", "deal_in")])
def test_being_ready_and_sitting_out_stand(kind, offer, then):
    world = World(turn_time=0)
    _, bo = at_table(world, "Ana"), at_table(world, "Bo")
    bo.do(offer)
    assert then in after(kind, world, bo).open_offers


def test_a_countdown_runs_on_through_a_drop_and_leaves_nobody_out():
    world = World()
    _, bo, cy = (at_table(world, name) for name in ("Ana", "Bo", "Cy"))
    bo.do("ready")
    cy.do("ready", wait=19)
    cy.client.offline = True
    cy.client.cut()
    world.clock.advance(3)
    cy.client.offline = False
    world.clock.advance(1)
    assert world.game.saved.players == ("Ana", "Bo", "Cy")


@pytest.mark.parametrize("alone", [False, True])
def test_the_first_player_keeps_the_controls_and_the_set_up_through_an_absence(alone):
    world = World()
    ana = at_table(world, "Ana")
    if not alone:
        at_table(world, "Bo")
    ana.do("add_bot")
    ana.client.stall()
    world.clock.advance(540)
    ana.client.offline = False
    world.clock.advance(1)
    assert ana.session.has_controls and world.options.bots == 1


def test_a_change_of_name_that_a_dying_link_did_not_confirm_keeps_the_place():
    world = World(players=2, bots=1, pause=0, window=0.01)
    ana = at_table(world, "Ana")
    ana.client.autoplay(Random(0))
    world.clock.run_until(lambda: ana.session.over)
    ana.client.down.stalled = True
    ana.session.rename("Anaïs")
    world.clock.advance(6)
    assert ana.session.details.name == ana.session.me.name == "Anaïs"
    assert world.join("Ana").session.me.name == "Ana" and not ana.session.ended
    assert not ana.client.received(messages.Goodbye)
