"""The home screen and the table's menu, with a launcher that leads into the in-memory world."""

from random import Random

import pytest

from kinapa.client.net.discovery import FoundServer
from kinapa.client.settings import Settings
from kinapa.client.texts import Texts
from kinapa.client.tui.screens.home import Home
from kinapa.client.tui.toolkit.scenes import Scenes
from kinapa.engine.refusal import Refusal
from kinapa.launch.practice import private_session
from kinapa.protocol.address import Address
from kinapa.protocol.options import Options
from tests.support.screen import Screen, sit
from tests.support.world import World


class Launcher:
    def __init__(self, world):
        self.world, self.finders, self.addresses = world, [], []

    def join(self, details, address):
        self.addresses.append(address)
        how = {"code": details.code, "secret": b"this laptop", "settle": 0}
        return self.world.join(details.name, details.table, **how).session

    def host(self, details):
        return self.join(details, None)

    def practise(self, details):
        options = Options(bots=3, turn_time=0.1, window=0.1, pause=0)
        return private_session(self.world.clock, details, options, Random(0))

    def keep(self, finder):
        self.finders.append(finder)
        return lambda: finder in self.finders and self.finders.remove(finder)

    def announce(self):
        server = FoundServer("print", Address("192.0.2.7"), self.world.server.listings())
        self.finders[0].note("server", server)

    def why_no_table(self):
        return Refusal("none_found")

    def usual_name(self):
        return "Login"

    def still_needed(self):
        return False


def at_home(world, folder=None):
    scenes, launcher = Scenes(world.clock, Texts(), Settings(folder)), Launcher(world)
    scenes.open(Home(scenes, launcher))
    return Screen(world.clock, scenes), launcher


def test_the_name_is_asked_once_and_joining_is_then_one_key(tmp_path):
    world = World()
    world.join("Ana")
    screen, launcher = at_home(world, tmp_path)
    launcher.announce()
    assert "Ana's table" in screen.text
    screen.press("enter", "B", "o", "enter")
    assert "Bo you" in screen.text and not launcher.finders
    screen.press("escape", "l")

    screen, launcher = at_home(world, tmp_path)
    launcher.announce()
    screen.press("enter")
    assert "Bo you" in screen.text


def test_a_table_that_appears_does_not_move_a_cursor_that_was_steered():
    screen, launcher = at_home(World())
    screen.press("down")
    launcher.announce()
    assert "► p Practise" in screen.text


def test_a_join_code_and_a_free_name_are_asked_for():
    world = World(code="sesame")
    world.join("Login", code="sesame")
    screen, launcher = at_home(world)
    launcher.announce()
    screen.press("1", "enter", "x", "enter")
    assert "not this table's join code" in screen.words
    screen.press(*"Sesame", "enter")
    assert "has this name" in screen.words
    screen.press("B", "o", "enter")
    assert "Bo you" in screen.text


def test_a_wrong_address_is_kept_for_mending():
    screen, launcher = at_home(World())
    screen.press("j", *"host:x", "enter")
    assert "is not an address" in screen.words
    screen.press("backspace", "9", "enter", "enter")
    assert launcher.addresses == [Address("host", 9)]


def test_practice_is_a_whole_game_and_survives_a_closed_lid():
    world = World()
    screen, _ = at_home(world)
    screen.press("p", "enter", "enter")
    world.clock.time += 60
    screen.wait_for("wins the game")
    screen.press("escape", "l")
    assert "Host a table" in screen.text


def test_when_the_host_is_gone_one_key_leads_home():
    world = World(players=4, bots=3)
    screen, _ = at_home(world)
    screen.press("h", "enter")
    world.kill_server()
    screen.wait_for("The link is down", within=5)
    screen.wait_for("back to the home screen", within=15)
    screen.press("enter")
    assert "Host a table" in screen.text


@pytest.mark.parametrize("visited", [False, True])
def test_a_host_whom_nobody_has_reached_gets_advice(visited):
    world = World()
    ana = sit(world, "Ana")
    if visited:
        world.join("Bo")
    assert "firewall" not in ana.text
    world.clock.advance(21)
    assert ("firewall" in ana.text) != visited


def test_players_pause_resume_and_agree_to_abandon():
    world = World(players=2, turn_time=0)
    ana, bo = sit(world, "Ana"), sit(world, "Bo")
    ana.press("escape", "p")
    assert "Ana has paused the game" in bo.text
    bo.press("escape", "p")
    assert not world.table.paused_by
    ana.press("escape", "a")
    assert "Ana proposes to abandon" in bo.words and world.playing
    bo.press("escape", "a")
    assert "was abandoned" in ana.text


def test_the_first_player_sets_a_code_and_removes_somebody():
    world = World()
    ana, bo = sit(world, "Ana"), sit(world, "Bo")
    ana.press("c", "4", "2", "enter", "r", "down", "enter")
    assert "--code 42" in ana.text and "Players: 1" in ana.text
    assert bo.session.cause.code == "removed"


def test_the_table_shows_who_is_away_and_who_lags():
    world = World(players=3, turn_time=60)
    ana = sit(world, "Ana")
    bo, _ = world.join("Bo"), world.join("Cy", delay=0.15, settle=1)
    bo.stall()
    ana.wait_for("Bo away", within=5)
    assert "Cy lag" in ana.text
    ana.wait_for("A bot stands in for Bo", within=15)
