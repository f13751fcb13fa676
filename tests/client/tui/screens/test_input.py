"""A key acts on what the player was looking at, or not at all; and the cursor keeps its place."""

import re

import pytest

from kinapa.client.presenter.core.dialogs import TextQuestion
from kinapa.engine.moves import Ask, Give
from tests.support.screen import FOUR, rig, sit, table
from tests.support.world import World


def at_the_give(**options):
    world, (ana, _, cy, di) = table(**options)
    ana.tap("c", gap=0.1)
    for screen in (cy, di):
        screen.tap(" ")
    world.clock.run_until(lambda: world.state.phase == "give")
    world.clock.advance(3)
    return world, ana


@pytest.mark.parametrize("key", ["b", "f", "enter"])
def test_a_key_for_a_give_that_has_timed_out_flips_nothing(key):
    world, ana = at_the_give()
    world.clock.run_until(lambda: world.state.phase == "flip")
    world.clock.advance(0.1)
    ana.press(key)
    assert world.state.phase == "flip" and isinstance(world.moves[-1], Give)


def test_a_tick_of_the_timer_costs_no_key():
    world, ana = at_the_give()
    timer = ana.page.timer
    world.clock.run_until(lambda: ana.page.timer != timer)
    ana.tap("right", "enter", gap=0.1)
    assert world.moves[-1] == Give("3s")


@pytest.mark.parametrize("keys", [["b"], ["enter"], ["escape", "a"], ["?", "c"]])
def test_a_key_for_the_lobby_or_its_dialog_makes_no_move_in_a_game_that_starts(keys):
    world = World(players=4, bots=2)
    rig(world, FOUR)
    ana = sit(world, "Ana")
    ana.press(*keys[:-1])
    world.join("Bo", settle=0.1)
    assert ana.page.turn
    ana.press(keys[-1])
    assert ana.page.turn and not ana.session.count


def test_typing_in_a_field_that_is_taken_away_does_not_go_on_as_commands():
    world = World(players=4, bots=2)
    rig(world, FOUR)
    ana = sit(world, "Ana")
    ana.press("g", "L")
    world.join("Bo", settle=0.1)
    ana.tap(*"unch club", "enter", gap=0.3)
    assert ana.page.turn and not ana.presenter.description.dialog
    ana.press("c")
    assert ana.session.count.number == 7


@pytest.mark.parametrize(("key", "text"), [("c", "cocoa"), ("g", "garage")])
def test_a_text_may_begin_with_the_key_that_opened_its_field(key, text):
    world = World()
    ana = sit(world, "Ana")
    ana.look()
    ana.tap(key, *text, "enter", gap=0.1)
    assert text in (world.options.code, world.options.league)


def test_79_columns_get_the_full_table():
    _, (ana, *_) = table()
    ana.size = 79, 24
    assert ana.text.count("pairs [ ][ ]") == 4 and ana.text.count("╮") == 4


@pytest.mark.parametrize("playing", [False, True])
def test_the_log_holds_still_while_scrolled_back(playing):
    world = World(players=4 if playing else 0, bots=2, turn_time=0)
    rig(world, FOUR)
    ana = sit(world, "Ana")
    world.join("Bo")

    def arrive(*names):
        for name in names:
            world.join(name, watch=True)
            world.clock.advance(3)

    def on_show():
        return re.findall(r"(\w+) has arrived", ana.text)

    arrive("One", "Two", "Three")
    ana.press("pageup")
    before = on_show()
    assert before[-1] == "One"
    arrive("Four", "Five")
    assert on_show() == before
    ana.press("pagedown", "pagedown")
    arrive("Six")
    assert on_show()[-1] == "Six"


def test_a_direct_key_takes_the_cursor_to_its_setting():
    ana = sit(World(), "Ana")
    ana.press("m")
    assert "► m Match" in ana.text and "first to 5" in ana.text
    ana.press("right")
    assert "first to 10" in ana.text


def test_enter_still_starts_the_game_after_a_bot_is_added():
    world = World()
    sit(world, "Ana").press("+", "enter")
    assert world.playing


def test_a_paste_opens_chat_and_never_plays_or_answers_a_menu():
    world, (ana, bo, *_) = table()
    ana.front.paste("c")
    assert "Say: c" in ana.text and not ana.session.move_sent
    ana.press("escape", "escape")
    ana.front.paste("q")
    ana.press("escape", "t", "enter")
    assert "Ana: c" in bo.text and "Ana: cq" not in bo.text and not world.moves


def test_arrows_wrap():
    world, (ana, *_) = table()
    ana.press("left", "left", "enter")
    world.clock.advance(4)
    assert world.moves[0] == Ask(7, ())


def test_a_greek_key_acts_and_an_unknown_layout_is_explained():
    _, (ana, *_) = table()
    ana.press("ก")
    assert "Change layout" in ana.words
    ana.press("ψ")
    assert ana.session.count.number == 7


@pytest.mark.parametrize(
    "keys", [[], ["?", "pagedown"], ["escape", "down"], ["escape", "o"], ["g"]]
)
def test_drawing_at_any_size_changes_nothing(keys):
    ana = sit(World(), "Ana")
    ana.press(*keys)
    before = ana.canvas.rows
    for size in ((1, 1), (7, 3), (30, 8), (61, 12), (200, 60)):
        ana.front.draw(*size)
    assert ana.canvas.rows == before


def test_a_field_that_has_just_come_loses_no_letter_that_was_a_shortcut():
    _, (ana, *_) = table()
    question = TextQuestion("code", "Code", "Which?", lambda text: None)
    ana.presenter._stack[-1].ask(question)
    ana.presenter.refresh()
    ana.tap(*"qv?a")
    assert "qv?a" in ana.text


def test_a_log_that_is_scrolled_back_says_so_and_any_key_ends_that():
    _, (ana, bo, *_) = table()
    ana.press("7")
    ana.wait_for("Choose whom")
    bo.press("pageup", "pageup")
    assert "PgDn later lines" in bo.text and "Ana asked for 7. Hands" not in bo.text
    bo.press("left")
    assert "PgDn" not in bo.text and "Ana asked for 7. Hands" in bo.text
