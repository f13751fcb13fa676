"""The home screen, with a launcher that leads into the in-memory world."""

import pytest

from kinapa.client.presenter.entry.home import HomeFlow
from kinapa.client.session import JoinDetails
from kinapa.protocol.address import Address
from tests.support.launcher import FakeLauncher
from tests.support.screen import show
from tests.support.world import World


def at_home(name="Bo"):
    world = World(bots=1)
    world.join("Ana")
    launcher = FakeLauncher(world)
    return show(world.clock, HomeFlow, launcher, JoinDetails(name)), launcher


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
    assert "► p Practise" in screen.text


@pytest.mark.parametrize("how", ["enter", "click"])
def test_a_list_that_has_just_shifted_takes_no_key_and_no_click(how):
    screen, launcher = at_home()
    y = next(y for y, line in enumerate(screen.text.splitlines()) if "Host a table" in line)
    for name in "abcd":
        launcher.announce(name)
    assert "Host a table" not in screen.text.splitlines()[y]
    screen.front.press("enter") if how == "enter" else screen.front.click(20, y)
    assert not launcher.addresses and not screen.presenter.description.dialog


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
