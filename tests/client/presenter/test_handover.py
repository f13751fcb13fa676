"""Passing a table on, as its host, its heir and a guest see it."""

from unittest.mock import Mock

import pytest

from kinapa.client.presenter.core.description import LobbyPage
from kinapa.client.presenter.entry.guest import GuestServices
from kinapa.client.presenter.entry.page_guest import PageGuestFlow
from kinapa.client.presenter.table.flow import TableFlow
from kinapa.client.presenter.table.handover import READING_TIME
from kinapa.client.session import JoinDetails
from kinapa.client.texts import Texts
from kinapa.client.texts.refusals import explain
from kinapa.protocol.address import Address
from kinapa.protocol.messages import Goodbye, OfferTable, Volunteer
from tests.support.hosted import Hosted
from tests.support.laptop import Room
from tests.support.person import Person, at_table
from tests.support.reader import Reader
from tests.support.released import TODAY
from tests.support.screen import sit


def with_heirs(seat=at_table, **options):
    world = Hosted(**options)
    people = [seat(world, name) for name in ("Ana", "Bo", "Cy", "Di")]
    for heir in people[1:3]:
        world.volunteer(heir)
    return world, *people


def test_a_host_who_quits_waits_for_the_heir_and_then_ends():
    world, ana, bo, cy, _ = with_heirs()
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
    ana.session.send(OfferTable(bo.session.details.name))
    bo.wait_for("take over")
    bo.press("enter", " ", "up", "a", "n")
    assert bo.session.follower.offered
    emperor.play(emperor.legal[0])
    world.clock.run_until(lambda: bo.session.counting)
    world.clock.advance(1)
    assert "asks you to host" not in bo.text
    bo.tap("y", " ")
    assert bo.session.answer
    assert bo.session.follower.offered


def test_plain_words_pass_a_table_on():
    world, ana, bo, *_ = with_heirs(lambda world, name: Reader(world).sit(name))
    ana.type("pass")
    assert "Type “cancel”" in ana.type(ana.number("To Bo, at once"))
    assert "Type “accept”" in bo.text
    world.clock.advance(2)
    bo.type("accept")
    assert ana.session.roster.handover.due


@pytest.mark.parametrize("others_answer", [True, False])
def test_an_heir_is_offered_the_table_of_a_host_who_is_gone(others_answer):
    world, _, bo, *_ = with_heirs(sit)
    machine, follower = Mock(), bo.session.follower
    machine.probe = lambda heir, answer, reached: others_answer and reached()
    follower.attach(machine, hosting=False)
    follower.note_connection("ana", Address("192.0.2.7"))
    follower.volunteer(Volunteer("Bo", (7457,)))
    world.volunteer(world.join("Ed"))
    bo.client.stall()
    world.clock.run_until(lambda: follower.offered, within=11)
    bo.press("y")
    assert ("The host is gone." if others_answer else "it may be your own Wi-Fi") in bo.text
    assert not machine.change_server.called
    bo.press("z", "y")
    assert machine.change_server.called


@pytest.mark.parametrize("party", [False, True])
def test_a_table_that_was_taken_over_shows_its_lobby_and_how_to_join(party):
    room = Room([TODAY] * 3, party=party)
    ana, bo, phone = room.laptops
    room.clock.run_until(lambda: room.is_whole() and bo.wins)
    person = Person(room, clock=bo.clock)
    person.presenter.open(TableFlow(person.presenter, bo.session))
    phone.shut_lid(100)
    ana.shut_lid(100)
    room.clock.advance(12)
    person.do("take_over", wait=30)
    assert isinstance(person.page, LobbyPage) and "The table is now on your laptop." in person.words
    assert person.page.prompt.text == "The table has moved. Waiting for Cy to join it here."
    assert bo.host in person.page.invitations[0].command


def test_the_lobby_of_a_table_that_moved_between_games_stays_when_the_last_player_returns():
    room = Room([TODAY] * 3)
    ana, bo, phone = room.laptops
    room.clock.run_until(lambda: room.is_whole() and bo.session.roster.playing)
    person = Person(room, clock=bo.clock)
    person.presenter.open(TableFlow(person.presenter, bo.session))
    for laptop in room.laptops:
        laptop.wants_more = False
    room.clock.run_until(lambda: bo.wins and phone.wins)
    phone.shut_lid(20)
    ana.shut_lid(100)
    room.clock.advance(12)
    person.do("take_over", wait=15)
    assert phone.link.to is bo and not bo.session.roster.returning
    assert isinstance(person.page, LobbyPage)
    (winner,) = (score.name for score in bo.session.roster.match.scores if score.wins)
    assert person.page.standing == f"Last game won by {winner}. Wins: {winner} 1."


def test_a_guest_is_given_the_new_address():
    world, *_, di = with_heirs()
    guest = Person(world)
    services = GuestServices(world.clock, b"secret", lambda *_: di.session)
    PageGuestFlow(guest.presenter, JoinDetails("Di"), "ABCDEF", services, "", False).begin()
    facts = {"text": "", "exactly": "table_moved", "name": "Bo", "way": "http://192.0.2.1:7459/"}
    di.session.hear(Goodbye("said", facts))
    assert guest.presenter.ended
    assert explain(guest.presenter.failure, Texts()).endswith("http://192.0.2.1:7459/")
