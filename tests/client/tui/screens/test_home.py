"""The home screen, with a launcher that leads into the in-memory world."""

import pytest

from kinapa.client.presenter.entry.home import FIRST_ANSWERS, HomeFlow
from kinapa.client.session import JoinDetails
from kinapa.protocol.address import Address
from kinapa.protocol.messages import Listing
from tests.support.launcher import FakeLauncher
from tests.support.screen import show
from tests.support.world import World

EMPTY = Listing("office", None, 0, 0, False, False)


def at_home(name="Bo", language="en"):
    world = World(bots=1)
    world.join("Ana")
    launcher = FakeLauncher(world)
    return show(world.clock, HomeFlow, launcher, JoinDetails(name), language=language), launcher


def row_of(text, screen):
    return next(y for y, line in enumerate(screen.text.splitlines()) if text in line)


def test_enter_joins_a_table_and_typing_replaces_the_suggested_name():
    screen, launcher = at_home(name="")
    launcher.announce()
    screen.look()
    assert "► 1 Ana's table" in screen.text
    screen.press("enter", "B", "o", "enter")
    assert "Bo you" in screen.text


def test_a_table_that_appears_does_not_move_a_cursor_that_was_steered():
    screen, launcher = at_home()
    screen.press("down")
    launcher.announce()
    assert "► ? Rules" in screen.text


@pytest.mark.parametrize("how", ["enter", "click"])
def test_a_list_that_has_just_shifted_takes_no_key_and_no_click(how):
    screen, launcher = at_home()
    launcher.announce("office", (EMPTY,))
    screen.look()
    y = row_of("office", screen)
    launcher.announce()
    assert row_of("Ana's table", screen) == y
    screen.front.press("enter") if how == "enter" else screen.front.click(20, y)
    assert not launcher.addresses and not screen.presenter.description.dialog


@pytest.mark.parametrize("depth", [4, 24])
@pytest.mark.parametrize("size", [(79, 24), (140, 40)])
def test_no_row_of_the_menu_moves_as_tables_appear(size, depth):
    screen, launcher = at_home()
    screen.size, screen.depth = size, depth
    before = row_of("Host a table", screen)
    for name in "abcdefgh":
        launcher.announce(name)
        assert row_of("Host a table", screen) == before


def test_the_arrows_go_on_from_where_a_newcomer_starts_and_cross_the_columns():
    screen, launcher = at_home()
    screen.clock.advance(FIRST_ANSWERS)
    launcher.announce()
    screen.look()
    assert "► l Learn to play" in screen.text
    for key, row in [("up", "j Join by"), ("left", "1 Ana's table"), ("right", "h Host")]:
        screen.press(key)
        assert f"► {row}" in screen.text
    assert not launcher.addresses


def test_every_table_of_many_can_be_reached():
    screen, launcher = at_home()
    for number in range(12):
        launcher.announce(str(number), (Listing("main", f"P{number}", 1, 0, False, False),))
    screen.look()
    for number in range(12):
        assert "►" in screen.text.splitlines()[row_of(f"P{number}'s table", screen)]
        screen.press("down")


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("depth", [4, 24])
def test_the_whole_first_screen_shows_at_79_by_24(depth, language):
    screen, launcher = at_home("Marie-Charlotte", language)
    screen.size, screen.depth = (79, 24), depth
    launcher.announce("a", (Listing("main", "Ana", 3, 2, True, True, league="Third floor"),))
    page = screen.page
    offers = (*page.tables, page.not_listed, *page.items)
    for text in (page.about, *(offer.label for offer in offers)):
        assert " ".join(text.split()) in screen.words
    assert all(word in screen.text for word in page.tables[0].value.split())


def test_a_wrong_address_is_kept_for_mending_and_a_cancelled_one_is_not():
    screen, launcher = at_home()
    screen.press("j", *"gone", "escape", "j", *"host:x", "enter")
    assert "is not an address" in screen.words
    screen.press("backspace", "9", "enter")
    assert launcher.addresses == [Address("host", 9)]


def test_a_paste_joins_and_is_never_read_as_keys():
    screen, launcher = at_home()
    screen.front.paste("kinapa join quiz:9")
    assert launcher.addresses == [Address("quiz", 9)] and not screen.front.ended


def test_when_the_host_is_gone_one_key_leads_home():
    screen, launcher = at_home()
    screen.press("h")
    launcher.world.kill_server()
    screen.wait_for("The link is down", within=5)
    screen.wait_for("back to the home screen", within=15)
    screen.look()
    screen.press("enter")
    assert "Host a table" in screen.text
