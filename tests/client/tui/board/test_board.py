"""Playing at the table screen."""

from itertools import groupby

import pytest

from kinapa.client.tui.toolkit import art, palette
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


def numbers_shown(screen):
    """On every card that is face up, from the top of the screen down."""
    numbers = []
    for row in screen.canvas.rows:
        for style, cells in groupby(row, key=lambda cell: cell[1]):
            if style in (f"{palette.ANIMAL} bold", f"{palette.SHELTER} bold"):
                numbers.append(int("".join(char for char, _ in cells).strip("★")))
    return numbers


def ask_seven(screens, raising):
    screens[0].tap("7", gap=0.1)
    for seat in raising:
        screens[seat].tap(" ")
    screens[0].wait_for("asked for 7")


def test_each_player_sees_their_own_cards_and_who_is_awaited(screens):
    ana, bo, *_ = screens
    assert numbers_shown(ana) == [1, 3, 7, 8] and numbers_shown(bo) == [2, 4, 5, 7]
    assert ana.text.count("basket") == 1 and "7a" not in ana.text
    assert "You are the Emperor" in ana.text and "30 s" in ana.text
    assert "Waiting for Ana to ask" in bo.text and "30 s" in bo.text


def test_the_count_shows_the_question_and_my_answer(screens):
    ana, bo, cy, _ = screens
    ana.press("c")
    assert "Ana asks: who doesn't have…" in bo.text and "▼ DOWN" in bo.text
    assert all(row in bo.text for row in art.large("7", 2))
    assert "7★" in bo.text and "★" not in cy.text.split("not in your hand")[1]
    assert "raising is a bluff" in bo.text and "raising is the truth" in cy.text
    bo.tap(" ")
    assert "▲ UP" in bo.text and "▲" not in cy.text + ana.text
    bo.tap("down")
    assert "▼ DOWN" in bo.text


def test_a_lie_is_played_out_in_order(world, screens):
    cy = screens[2]
    ask_seven(screens, raising=[1, 2])
    assert "demands" not in cy.text
    cy.wait_for("Ana demands the 7.")
    cy.wait_for("Di hasn't got it…")
    assert "Liar" not in cy.text and "Fox" not in cy.text
    cy.wait_for("Bo had the 7 all along!")
    assert all(row.rstrip() in cy.text for row in art.large("LIAR!", 2))
    cy.wait_for("Fox×2")
    world.clock.advance(2)
    assert "[ ][ ] 2 4 5" in cy.words and numbers_shown(cy) == [1, 2, 6, 8]


def test_a_flipped_object_shows_for_its_moment_and_stays_in_no_log(world, screens):
    ana, _, cy, _ = screens
    ask_seven(screens, raising=[2, 3])
    world.clock.run_until(lambda: ana.page.turn)
    ana.look()
    ana.press("b")
    world.clock.run_until(lambda: ana.page.turn and not ana.page.moment)
    ana.look()
    ana.tap("c")
    cy.wait_for("3-4")
    world.clock.advance(1)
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
    ana.press("c", "a", "d", "enter")
    assert "Name the player" in ana.text
    ana.press("c")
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


def test_a_card_carries_a_letter_only_while_it_is_hidden(screens):
    ana = screens[0]
    assert "1 3 7 8 ask" in ana.text and " c ─" not in ana.text
    ana.press("v")
    assert all(f" {key} ─" in ana.text for key in "abcd") and "a b c d ask" in ana.text


def test_the_reserve_is_turned_by_key_and_by_click_and_stays():
    world = World(players=2)
    rig(world, FOUR)
    ana, bo = sit(world, "Ana"), sit(world, "Bo")
    bo.look()
    bo.press("r")
    assert "▲ UP" in bo.text
    bo.click("▲ UP")
    assert "▼ DOWN" in bo.text
    bo.press("r")
    ana.press("c")
    world.clock.run_until(lambda: moves(world))
    assert moves(world) == [Ask(7, (3,))]


def test_a_watcher_guesses_by_a_seats_key(world, screens):
    eli = sit(world, "Eli", watch=True)
    screens[0].press("c")
    eli.look()
    eli.press("b")
    assert "Your guess: Bo." in eli.text and eli.text.splitlines()[2].split()[-1] == "?"


@pytest.mark.parametrize("size", [(79, 24), (160, 48), (60, 24)])
def test_the_log_does_not_push_the_chat_out(world, screens, size):
    _, bo, cy, _ = screens
    cy.size = size
    bo.press("/", *"psst", "enter")
    world.clock.run_until(lambda: len(cy.presenter.description.log) > 30)
    assert "Bo: psst" in cy.text


@pytest.mark.parametrize("depth", [4, 24])
def test_a_table_at_rest_asks_for_no_frames(screens, depth):
    screens[1].depth = depth
    assert screens[1].canvas.stale_after is None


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
    ana.click("More options")
    ana.click("Dummy seat")
    assert "Waiting for Ana to start" in bo.text
    bo.press("+")
    assert (world.options.bots, world.options.dummy) == (2, True)
    assert "Players: 4 of 8" in bo.text and "Only Ana" in bo.text
