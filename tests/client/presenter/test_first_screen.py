"""What the home page suggests, lists and advises."""

from contextlib import closing

import pytest

from kinapa.client.net.discovery import FoundServer
from kinapa.client.presenter.entry.home import FIRST_ANSWERS
from kinapa.client.settings import Settings
from kinapa.engine.refusal import Refusal
from kinapa.protocol.address import Address
from kinapa.protocol.messages import Listing
from kinapa.storage.archive import Archive
from tests.support.entries import entry
from tests.support.person import at_home
from tests.support.world import World

EMPTY = Listing("office", None, 0, 0, False, False)
ADVICE = "No table is announced"


def suggested(person):
    page = person.page
    return next(it.label for it in (*page.tables, *page.items) if it.id == page.suggested)


def test_a_first_timer_starts_on_the_tutorial_unless_a_table_has_people():
    world = World()
    world.join("Ana")
    bo = at_home(world)
    assert suggested(bo) == "Learn to play"
    bo.launcher.announce("office", (EMPTY,))
    assert suggested(bo) == "Learn to play"
    bo.launcher.announce()
    assert suggested(bo) == "Ana's table"
    bo.launcher.finders[0].note("server", None)
    assert suggested(bo) == "Learn to play"


def test_somebody_with_a_saved_name_is_no_first_timer(tmp_path):
    Settings(tmp_path).choose(name="Bo")
    bo = at_home(World(), tmp_path)
    assert suggested(bo) == "Host a table"
    bo.launcher.announce("office", (EMPTY,))
    assert suggested(bo) == "office"


def test_somebody_with_a_game_is_no_first_timer(tmp_path):
    with closing(Archive(tmp_path)) as archive:
        archive.add(entry(1))
    assert suggested(at_home(World(), tmp_path)) == "Host a table"


@pytest.mark.parametrize("way", ["host", "practise"])
def test_somebody_who_has_sat_at_a_table_under_an_unsaved_name_is_no_first_timer(way, tmp_path):
    bo = at_home(World(), tmp_path, name="Bo")
    assert suggested(bo) == "Learn to play"
    bo.do(way)
    bo.presenter.quit()
    assert suggested(at_home(World(), tmp_path, name="Bo")) == "Host a table"


def test_a_table_that_opens_later_leaves_the_cursor_where_it_is():
    world = World()
    bo = at_home(world)
    world.clock.advance(FIRST_ANSWERS + 0.1)
    world.join("Ana")
    bo.launcher.announce()
    assert bo.page.tables and suggested(bo) == "Learn to play"


def test_tables_with_people_come_first_with_their_league():
    world = World(league="Lunch")
    world.join("Ana")
    bo = at_home(world)
    bo.launcher.announce("office", (EMPTY,))
    blocked = FoundServer("f", Address("192.0.2.9"), trouble=Refusal("unreached", address="there"))
    bo.launcher.finders[0].note("blocked", blocked)
    bo.launcher.announce()
    states = [table.value for table in bo.page.tables]
    assert states == ["1 person, league Lunch", "out of reach", "empty"]
    assert "firewall" in bo.page.advice


def test_advice_on_the_network_waits_until_an_address_is_tried():
    bo = at_home(World(), name="Bo")
    bo.clock.advance(60)
    assert ADVICE not in bo.words
    bo.do("address")
    bo.do("cancel")
    assert ADVICE in bo.page.advice


def test_advice_on_the_network_follows_a_join_that_failed():
    bo = at_home(World(), name="Bo")
    join = bo.launcher.join

    def join_in_vain(details, address):
        session = join(details, address)
        bo.clock.call_later(0, lambda: session.end(Refusal("unreached", address="there")))
        return session

    bo.launcher.join = join_in_vain
    bo.do("join_pasted", text="192.0.2.7")
    assert ADVICE in bo.page.advice


@pytest.mark.parametrize("listed", [False, True])
def test_advice_on_the_network_can_always_be_asked_for(listed):
    bo = at_home(World())
    if listed:
        bo.launcher.announce("office", (EMPTY,))
    bo.do("not_listed")
    assert "hotspot" in bo.words and (ADVICE in bo.words) != listed


@pytest.mark.parametrize(
    ("server", "name", "as_host"), [("own", "", True), ("own", "Bo", False), ("other", "", False)]
)
def test_a_host_who_picks_their_own_table_comes_back_as_its_host(tmp_path, server, name, as_host):
    world = World()
    world.join("Cy")
    Settings(tmp_path).choose(name="Ana")
    ana = at_home(world, tmp_path, name=name)
    ana.launcher.announce(server)
    assert ana.page.tables[0].label == ("Your table" if as_host else "Cy's table")
    ana.do("join")
    assert ana.launcher.addresses == [None if as_host else Address("192.0.2.7")]
