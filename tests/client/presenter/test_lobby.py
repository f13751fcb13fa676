"""The lobby, and what can be asked of a table."""

import pytest
from msgspec.structs import replace

from kinapa.client.settings import Settings
from kinapa.protocol import messages
from tests.support.person import at_home, at_table
from tests.support.world import World


def test_quick_changes_of_options_add_up_and_the_others_see_them():
    world = World()
    ana, bo = at_table(world, "Ana", delay=0.04), at_table(world, "Bo")
    for name in ("add_bot", "add_bot", "dummy", "add_bot", "remove_bot", "window"):
        ana.do(name, wait=0.03)
    bo.do("add_bot", wait=0.2)
    assert world.options == replace(world.defaults, bots=2, dummy=True, window=4)
    assert bo.page.heading == "Players: 4 of 8" and "Only Ana" in bo.sees.notice.text
    assert bo.page.prompt.text == "Waiting for Ana to start the game."


def test_the_first_game_switch_sets_three_options_and_puts_them_back():
    world = World()
    ana = at_table(world, "Ana")
    ana.do("first_game")
    assert (world.options.window, world.options.memory_aid, world.options.turn_time) == (7, True, 0)
    ana.do("first_game")
    assert world.options == world.defaults


def test_the_first_player_sets_a_code_and_removes_somebody():
    world = World()
    ana, bo = at_table(world, "Ana"), at_table(world, "Bo")
    ana.do("code")
    ana.answer("42")
    ana.do("choose_to_remove")
    ana.do("remove", "Bo")
    assert ana.page.invitations[0].command == "kinapa join 192.0.2.7 --code 42"
    assert bo.presenter.ended and bo.session.cause.code == "removed"
    assert "choose_to_remove" not in ana.open_offers


@pytest.mark.parametrize("visited", [False, True])
def test_a_host_whom_nobody_has_reached_gets_advice(visited):
    world = World()
    ana = at_table(world, "Ana")
    if visited:
        world.join("Bo")
    assert not ana.page.advice
    world.clock.advance(21)
    assert ("firewall" in ana.page.advice) != visited


def test_players_pause_resume_and_agree_to_abandon():
    world = World(players=2, turn_time=0)
    ana, bo = at_table(world, "Ana"), at_table(world, "Bo")
    ana.do("pause")
    assert bo.page.prompt.text == "Ana has paused the game."
    bo.do("resume")
    ana.do("abandon")
    assert "Ana proposes to abandon" in bo.words and world.playing
    bo.do("abandon")
    assert "was abandoned" in ana.page.prompt.text


def test_preferences_are_remembered(tmp_path):
    ana = at_home(World(), tmp_path)
    for name in ("preferences", "bell", "language"):
        ana.do(name)
    assert (Settings(tmp_path).chosen.bell, Settings(tmp_path).chosen.language) == (True, "fr")
    assert ana.offer("host").label == "Ouvrir une table"


def test_leaving_a_game_asks_first():
    world = World(players=4, bots=3)
    ana = at_table(world, "Ana")
    ana.do("leave")
    ana.do("stay")
    assert not ana.sees.dialog and not ana.session.ended
    ana.do("leave")
    ana.do("leave", "Leave the game")
    assert ana.presenter.ended


def test_a_watching_host_is_told_why_bots_alone_cannot_start():
    world = World(bots=4)
    ana = at_table(world, "Ana", watch=True)
    assert "Bots do not play alone" in ana.offer("start").closed
    ana.session.send(messages.Start())
    world.settle()
    assert "Bots do not play alone" in ana.sees.notice.text


@pytest.mark.parametrize("party", [False, True])
@pytest.mark.parametrize("stage", ["lobby", "game", "paused", "over"])
@pytest.mark.parametrize("who", ["host", "player", "watcher"])
def test_the_server_refuses_nothing_that_is_offered(party, stage, who):
    def seat():
        world = World(party=party, bots=0 if party else 2, turn_time=0)
        people = {
            name: at_table(world, name, watch=name != "player")
            for name in ("host", "watcher", "player")
        }
        people["other"] = at_table(world, "other")
        first = next(person for person in people.values() if person.session.has_controls)
        if stage != "lobby":
            first.do("start")
        if stage == "paused":
            first.do("pause")
        for name in ("player", "other") if stage == "over" else ():
            people[name].do("abandon")
        return people[who]

    takes_text = {"say", "configure", "remove"}
    for name in sorted(seat().open_offers - takes_text):
        person = seat()
        person.do(name)
        assert not person.client.refusals, name
