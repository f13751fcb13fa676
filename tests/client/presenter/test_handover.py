"""Passing a table on, as its host, its heir and a guest see it."""

from unittest.mock import Mock

import pytest

from kinapa.client.presenter.entry.guest import GuestServices
from kinapa.client.presenter.entry.page_guest import PageGuestFlow
from kinapa.client.presenter.table.handover import READING_TIME
from kinapa.client.session import JoinDetails
from kinapa.client.session.follower import Follower
from kinapa.client.texts import Texts
from kinapa.client.texts.refusals import explain
from kinapa.protocol.messages import Goodbye, Heir
from tests.support.hosted import Hosted
from tests.support.person import Person, at_table
from tests.support.reader import Reader
from tests.support.screen import sit


def with_heirs(seat=at_table, **options):
    world = Hosted(**options)
    people = [seat(world, name) for name in ("Ana", "Bo", "Cy", "Di")]
    for heir in people[1:3]:
        world.volunteer(heir)
    return world, *people


def test_a_host_who_quits_waits_for_the_heir_and_then_ends():
    world, ana, bo, cy, _ = with_heirs()
    follower = Follower(ana.session, Mock(), hosting=True)
    follower.server = Heir("Ana", "ana", ("192.0.2.7",), (7457,))
    ana.do("quit")
    assert "pass_later" not in ana.open_offers
    ana.do("heir")
    ana.do("pass_now", "Cy")
    assert "Waiting for Cy" in ana.sees.bar.text
    assert not bo.sees.bar
    cy.do("take_over")
    assert not ana.session.roster.handover.accepted  # too soon to have been read
    world.clock.advance(READING_TIME)
    cy.do("take_over")
    assert "moving" in ana.page.prompt.text
    assert not ana.presenter.ended
    world.opened = True
    world.clock.advance(1)
    assert (ana.presenter.ended, ana.presenter.failure) == (True, None)


@pytest.mark.parametrize("who", ["host", "heir"])
def test_either_can_call_it_off(who):
    world, ana, bo, *_ = with_heirs(players=4)
    ana.do("quit")
    ana.do("pass_later", wait=2)
    assert "after this game" in bo.sees.bar.text
    if who == "host":
        ana.do("keep_table")
    else:
        bo.do("decline")
        assert "still on your laptop" in ana.sees.notice.text
    assert not (ana.sees.bar or bo.sees.bar or ana.presenter.ended)
    assert world.playing


def test_only_the_first_ctrl_c_asks_and_only_a_host_with_heirs():
    _, ana, bo, *_ = with_heirs(sit)
    ana.front.interrupt()
    assert "Pass the table on?" in ana.text
    ana.front.interrupt()
    bo.front.interrupt()
    lonely = sit(Hosted(), "Ana")
    lonely.front.interrupt()
    assert all(screen.front.ended for screen in (ana, bo, lonely))


def test_no_key_of_the_game_answers_the_offer_and_a_count_hides_it():
    world, *screens = with_heirs(sit, players=4, turn_time=0)
    ana, emperor = screens[0], screens[world.state.mover].session
    bo = screens[2 if world.state.mover == 1 else 1]
    world.clock.advance(5)
    ana.session.hand_over(bo.session.details.name)
    bo.wait_for("take over")
    bo.press("enter", " ", "up", "a", "n")
    assert bo.session.table_offered
    emperor.play(emperor.legal[0])
    world.clock.run_until(lambda: bo.session.counting)
    world.clock.advance(1)
    assert "asks you to host" not in bo.text
    bo.tap("y", " ")
    assert bo.session.answer
    assert bo.session.table_offered


def test_plain_words_pass_a_table_on():
    world, ana, bo, *_ = with_heirs(lambda world, name: Reader(world).sit(name))
    ana.type("pass")
    assert "Type “cancel”" in ana.type(ana.number("To Bo, at once"))
    assert "Type “accept”" in bo.text
    world.clock.advance(2)
    bo.type("accept")
    assert ana.session.roster.handover.due


def test_an_heir_is_offered_the_table_of_a_host_who_is_gone():
    world, _, bo, *_ = with_heirs(sit)
    taken = []
    bo.session.open_table = lambda: taken.append(True)
    bo.client.stall()
    world.clock.advance(10)
    bo.session.offer_table()
    bo.press("y")
    assert "The host is gone." in bo.text
    assert not taken
    bo.press("z", "y")
    assert taken


def test_the_move_is_told_and_a_guest_is_given_the_new_address():
    world, *_, cy, di = with_heirs()
    cy.session.moving = True
    cy.session.hear(cy.session.roster)
    assert "The table is now at Ana's." in cy.words
    guest = Person(world)
    services = GuestServices(world.clock, b"secret", lambda *_: di.session)
    PageGuestFlow(guest.presenter, JoinDetails("Di"), "ABCDEF", services, "", False).begin()
    facts = {"text": "", "exactly": "table_moved", "name": "Bo", "way": "http://192.0.2.1:7459/"}
    di.session.hear(Goodbye("said", facts))
    assert guest.presenter.ended
    assert explain(guest.presenter.failure, Texts()).endswith("http://192.0.2.1:7459/")
