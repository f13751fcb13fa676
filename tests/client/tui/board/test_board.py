"""Playing at the table screen."""

import pytest

from kinapa.engine.moves import Ask, Crown, Give
from tests.support.screen import FOUR, rig, sit
from tests.support.world import World


@pytest.fixture
def world():
    world = World(players=4)
    rig(world, FOUR)
    return world


@pytest.fixture
def screens(world):
    screens = [sit(world, name) for name in ("Ana", "Bo", "Cy", "Di")]
    screens[0].look()
    return screens


def moves(world):
    return world.moves


def ask_seven(screens, raising):
    screens[0].tap("c", gap=0.1)
    for seat in raising:
        screens[seat].tap(" ")
    screens[0].wait_for("▲ up")


def test_each_player_sees_their_own_cards_and_who_is_awaited(screens):
    ana, bo, *_ = screens
    assert "1a  3s  7a  8s" in ana.text and "7s" not in ana.text
    assert "2a  4a  5a  7s" in bo.text and "7a" not in bo.text
    assert "You are the Emperor" in ana.text and "30 s" in ana.text
    assert "Waiting for Ana to ask" in bo.text and "30 s" in bo.text


def test_the_count_shows_the_question_and_my_answer(screens):
    ana, bo, cy, _ = screens
    ana.press("c")
    assert "Ana asks: KINAPA 7?" in bo.text and "▼ DOWN" in bo.text
    assert "raising is a bluff" in bo.text and "raising is the truth" in cy.text
    bo.tap(" ")
    assert "▲ UP" in bo.text and "▲" not in cy.text + ana.text
    bo.tap("down")
    assert "▼ DOWN" in bo.text


def test_a_lie_is_played_out_in_order(world, screens):
    cy = screens[2]
    ask_seven(screens, raising=[1, 2])
    assert "Di hasn't got it." in cy.text
    assert "Liar" not in cy.text and "Fox" not in cy.text
    cy.wait_for("“Liar!” Bo owns up")
    world.clock.advance(1)
    assert "Fox×2" in cy.text and "2a  4a  5a" in cy.text


def test_a_flipped_object_shows_for_its_moment_and_stays_in_no_log(world, screens):
    ana, _, cy, _ = screens
    ask_seven(screens, raising=[2, 3])
    ana.press("b", "right", "right")
    ana.tap("c")
    cy.wait_for("3-4")
    world.clock.advance(1.5)
    assert "3-4" in cy.text
    world.clock.advance(1)
    assert "3-4" not in cy.text and "Ana flips, and misses." in cy.text


def test_a_closed_choice_says_why_and_changes_nothing(world, screens):
    ask_seven(screens, raising=[2, 3])
    world.clock.advance(3)
    screens[0].press("d")
    assert "cannot be given back" in screens[0].text
    assert len(moves(world)) == 1


def test_enter_pressed_twice_makes_one_move(world, screens):
    ask_seven(screens, raising=[2, 3])
    world.clock.advance(3)
    screens[0].tap("enter", "enter", gap=0.2)
    world.clock.advance(3)
    assert moves(world)[1:] == [Give("1a")]


def test_enter_held_down_makes_one_move(world, screens):
    ask_seven(screens, raising=[2, 3])
    world.clock.advance(3)
    screens[0].tap("enter", gap=0.5)
    screens[0].tap(*["enter"] * 100, gap=0.03)
    assert moves(world)[1:] == [Give("1a")]


def test_a_raise_key_held_across_two_counts_raises_once():
    world = World(players=4, pause=0, turn_time=0.5)
    rig(world, FOUR)
    _, bo, cy, _ = (sit(world, name) for name in ("Ana", "Bo", "Cy", "Di"))
    cy.wait_for("Your hand is DOWN")
    bo.tap(" ")
    while sum(isinstance(move, Ask) for move in moves(world)) < 3:
        cy.tap(" ", gap=0.03)
    asks = [move for move in moves(world) if isinstance(move, Ask)]
    assert [2 in ask.raised for ask in asks] == [True, False, False]


@pytest.mark.parametrize("key", [" ", "up", "enter"])
def test_a_key_just_after_the_count_does_nothing(world, screens, key):
    ana, bo, *_ = screens
    ana.tap("c", gap=0.1)
    world.clock.run_until(lambda: not bo.session.counting)
    world.clock.advance(0.05)
    bo.tap(key)
    world.clock.advance(1)
    assert moves(world) == [Ask(7, ())] and not bo.client.refusals


def test_the_dummy_is_signalled_and_crowned_by_keys():
    world = World(players=3, pause=0)
    rig(world, FOUR)
    ana, *_ = (sit(world, name) for name in ("Ana", "Bo", "Cy"))
    ana.look()
    ana.press("up", "c")
    ana.wait_for("Choose whom to draw")
    ana.look()
    ana.press("3", "a", "d", "enter")
    assert "Name the player" in ana.text
    ana.press("3")
    assert moves(world)[0] == Ask(7, (3,)) and moves(world)[-1] == Crown(3, 2)


@pytest.mark.parametrize("players", [2, 3, 4, 8])
@pytest.mark.parametrize("size", [(80, 24), (140, 40), (44, 14), (7, 3)])
def test_arrows_and_enter_alone_finish_a_game_at_any_size(players, size):
    world = World(seed=players, players=players, bots=players - 1, turn_time=0, window=1, pause=0.5)
    ana = sit(world, "Ana", size)
    for _ in range(3000):
        if ana.session.over:
            break
        assert len(ana.text.splitlines()) == size[1]
        ana.press(world.rng.choice(["left", "right", "up", "down", "enter"]), "enter")
    assert ana.session.over and not ana.client.refusals


def test_one_key_starts_and_one_key_plays_again():
    world = World(bots=3, turn_time=0.1, window=0.5, pause=0.1)
    ana = sit(world, "Ana")
    assert "kinapa join 192.0.2.7" in ana.text
    ana.press("enter")
    ana.wait_for("bluffs")
    ana.look()
    ana.press("enter")
    assert "game 2" in ana.text and not ana.session.over


def test_options_are_set_by_key_and_click_and_the_others_see_them():
    world = World()
    ana, bo = sit(world, "Ana"), sit(world, "Bo", delay=0.04)
    ana.tap("+", "+", "+", "-", gap=0)
    ana.click("Dummy seat")
    assert "Waiting for Ana to start" in bo.text
    bo.press("+")
    assert (world.options.bots, world.options.dummy) == (2, True)
    assert "Players: 4 of 8" in bo.text and "Only Ana" in bo.text
