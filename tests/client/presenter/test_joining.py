"""Getting seated, from the home page and as a guest."""

import pytest

from kinapa.client.presenter.core.description import HomePage, LobbyPage
from kinapa.client.presenter.entry.guest import GuestFlow, GuestServices
from kinapa.client.presenter.entry.home import HomeFlow
from kinapa.client.presenter.table.invitation import read_flag, read_invitation
from kinapa.client.session import JoinDetails
from kinapa.engine.refusal import Refusal
from kinapa.protocol.address import Address
from tests.support.person import Person, at_home, at_table
from tests.support.world import World

HOST = Address("192.168.1.20")


def seated_as(person):
    assert isinstance(person.page, LobbyPage)
    return next(other.name for other in person.page.people if other.you)


def test_the_name_is_asked_once_and_joining_is_then_one_action(tmp_path):
    world = World()
    world.join("Ana")
    bo = at_home(world, tmp_path)
    bo.launcher.announce()
    bo.do("join", "Ana's table")
    assert bo.sees.dialog.field.suggestion == "Login"
    bo.answer("x" * 25)
    assert "24 characters at most" in bo.sees.dialog.field.error
    bo.answer("Bo")
    assert seated_as(bo) == "Bo" and not bo.launcher.finders
    bo.do("leave")
    assert isinstance(bo.page, HomePage) and bo.launcher.finders

    bo = at_home(world, tmp_path)
    bo.launcher.announce()
    bo.do("join")
    assert seated_as(bo) == "Bo"


def test_a_join_code_and_a_free_name_are_asked_for():
    world = World(code="sesame")
    world.join("Ana", code="sesame")
    bo = at_home(world, name="Ana")
    bo.do("host")
    bo.answer("x")
    assert "not this table's join code" in bo.words
    bo.answer("kinapa join 192.0.2.7 --code Sesame")
    assert "has this name" in bo.words
    bo.answer("Bo")
    assert seated_as(bo) == "Bo"


@pytest.mark.parametrize(("table", "code"), [("main", "plum"), ("Bob's team", "open up")])
def test_the_lobbys_own_invitation_joins_when_pasted(table, code):
    world = World(code=code)
    (invitation,) = at_table(world, "Ana", table=table, code=code).page.invitations
    bo = at_home(world, name="Bo")
    bo.do("address")
    bo.answer(f"{invitation.label}  {invitation.command} ")
    assert [person.name for person in bo.page.people] == ["Ana", "Bo"]
    assert bo.launcher.addresses == [Address("192.0.2.7")]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        (" 192.168.1.20.\n", (HOST, "main", "")),
        ("１９２．１６８．１．２０：９", (HOST._replace(port=9), "main", "")),
        ("$ kinapa join 192.168.1.20 --code=plum", (HOST, "main", "plum")),
        ("`python play.py join --code plum 192.168.1.20`", (HOST, "main", "plum")),
        ("kinapa join 192.168.1.20 --table “le midi” \u2014code 'a b'", (HOST, "le midi", "a b")),
        ("Join us! kinapa join 192.168.1.20, hurry", (HOST, "main", "")),
        ("<http://192.168.1.20:7459/?code=open%20up>", (HOST, "main", "open up")),
        ("ssh -p 7458 -o HostKeyAlias=kinapa-1 NAME@192.168.1.20", (HOST, "main", "")),
        ("[fe80::1]:9", (Address("fe80::1", 9), "main", "")),
    ],
)
def test_what_is_pasted_as_an_address(text, meant):
    assert read_invitation(text) == meant


@pytest.mark.parametrize("text", ["", "host:x", "two words", "kinapa join", "http://", "http://[x"])
def test_what_is_no_address(text):
    with pytest.raises(Refusal, match="bad_address"):
        read_invitation(text)


@pytest.mark.parametrize("text", ["plum\n", "--code plum", "http://10.0.0.1:7459/?code=plum"])
def test_what_is_pasted_as_a_code(text):
    assert read_flag(text, "code") == "plum"


def test_a_wrong_address_leaves_the_question_open():
    ana = at_home(World(), name="Ana")
    ana.do("address")
    ana.answer("host:x")
    assert "is not an address" in ana.sees.dialog.field.error
    ana.answer("host:9")
    assert ana.launcher.addresses == [Address("host", 9)]


def test_practice_is_a_whole_game_and_survives_a_closed_lid():
    ana = at_home(World(), name="Ana")
    ana.do("practise")
    ana.do("start")
    ana.clock.time += 60
    ana.wait_for("who lied?")
    ana.clock.run_until(lambda: ana.page.result)
    ana.do("leave")
    assert isinstance(ana.page, HomePage)


def test_when_the_host_is_gone_one_action_leads_home():
    world = World(players=4, bots=3)
    ana = at_home(world, name="Ana")
    ana.do("host")
    world.kill_server()
    ana.wait_for("The link is down", within=5)
    assert not {"pause", "abandon"} & ana.open_offers
    ana.wait_for("back to the home screen", within=15)
    ana.do("give_up")
    assert isinstance(ana.page, HomePage)


def guest(world, name, code):
    def join(details, secret, host):
        return world.join(details.name, secret=secret, settle=0).session

    person = Person(world)
    GuestFlow(
        person.presenter, JoinDetails(name), code, GuestServices(world.clock, b"", join), ""
    ).begin()
    world.settle()
    return person


def test_a_guest_takes_a_seat_back_by_its_code():
    world = World()
    assert "seat ABCDEF" in guest(world, "Ana", "ABCDEF").sees.title
    again = guest(world, "Ana", "ZZZZZZ")
    again.do("claim")
    again.answer("ABC")
    assert "six letters" in again.sees.dialog.field.error
    again.answer("KINAPA  seat abcdef · lobby"[8:])
    assert seated_as(again) == "Ana"


def test_a_guest_without_a_name_is_asked_and_may_give_up():
    nobody = guest(World(), "\u200b", "ABCDEF")
    assert nobody.sees.dialog.title == "Your name"
    nobody.do("cancel")
    assert nobody.presenter.ended and not nobody.presenter.failure


def test_a_command_without_the_code_asks_for_it_until_it_is_right():
    world = World(code="pa$$word")
    world.join("Ana", code="pa$$word")
    bo = at_home(world, name="Bo")
    home = HomeFlow(bo.presenter, bo.launcher, JoinDetails("Bo"))
    home.sit_at_once(lambda details: bo.launcher.join(details, Address("192.0.2.7")), True)
    world.clock.advance(1)
    bo.answer("x")
    assert "not this table's join code" in bo.words
    bo.answer("pa$$word")
    assert seated_as(bo) == "Bo" and not bo.presenter.failure
