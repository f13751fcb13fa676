"""What makes the table pleasant: chat, help, keyboards, the mouse, privacy and any script."""

import pytest
from msgspec.structs import replace
from prompt_toolkit.utils import get_cwidth

from kinapa.engine.moves import Ask
from kinapa.protocol import messages
from tests.support.screen import FOUR, sit, table
from tests.support.world import World


def test_a_count_during_chat_keeps_the_text_and_no_letter_raises_a_hand():
    world, (ana, bo, cy, _) = table()
    for screen in (bo, cy):
        screen.tap("/", *"so")
    ana.tap("c", gap=0.1)
    for screen in (bo, cy):
        screen.tap(*" it goes")
    cy.tap("up")
    assert "who doesn't have" in bo.text and "so it goes" in bo.text
    world.clock.advance(4)
    assert world.moves == [Ask(7, (2,))]
    bo.tap("enter")
    assert "Bo: so it goes" in ana.text


def test_help_steps_aside_for_a_count_and_comes_back():
    world, (ana, bo, *_) = table()
    bo.press("?")
    assert "The goal" in bo.text
    ana.press("c")
    bo.tap(" ")
    assert "▲ UP" in bo.text
    bo.wait_for("The goal", within=8)
    assert world.moves == [Ask(7, (1,))]


@pytest.mark.parametrize("key", ["3", '"'])
def test_azertys_top_row_needs_no_shift(key):
    _, (ana, bo, *_) = table()
    bo.press(key)
    assert ana.page.seats[1].bubble.reaction == "doubt"


def test_a_reaction_can_be_clicked_and_a_digit_among_cards_sends_none():
    _, (ana, bo, *_) = table()
    ana.press("2")
    assert "You have no 2." in ana.text and not bo.page.seats[0].bubble
    bo.click("4 bravo!")
    assert ana.page.seats[1].bubble.reaction == "clap"


def test_hidden_cards_leave_nothing_on_screen_that_depends_on_them():
    def seen(deal):
        world, (ana, bo, *_) = table(replace(FOUR, deal=deal))
        bo.press("v")
        ana.press("c")
        frames = [bo.canvas.rows]
        ana.wait_for("Choose whom")
        ana.look()
        ana.tap("b")
        for _ in range(40):
            world.clock.advance(0.1)
            frames.append(bo.canvas.rows)
        assert world.state.phase == "give"
        return frames

    ana, *_ = FOUR.deal
    other = ana, ("2a", "2s", "6a", "6s"), ("1s", "4a", "5a", "8a"), ("3a", "4s", "5s", "7s")
    assert seen(FOUR.deal) == seen(other)


def test_names_in_any_script_keep_the_columns_straight():
    def borders(*names):
        _, (ana, *_) = table(names=("Ana", *names))
        return get_cwidth(ana.text.splitlines()[1])

    assert borders("招き猫招き猫招き猫招き猫", "Zoe\u0308 🦊", "علی") == borders("Bo", "Cy", "Di")


def test_ascii_mode_draws_nothing_else():
    world = World(bots=4, turn_time=0.5, pause=0.3, window=0.5)
    ana = sit(world, "Zoé")
    ana.presenter.remember(ascii=True)
    ana.press("enter")
    while not ana.session.over or "bluffs" not in ana.text:
        assert ana.text.isascii() and "??" not in ana.text
        world.clock.advance(0.4)


@pytest.mark.parametrize("players", [2, 3])
def test_the_mouse_alone_finishes_a_game(players):
    world = World(1, bots=players - 1, turn_time=0, pause=0.5, window=1)
    ana = sit(world, "Ana", newcomer=True)
    ana.click("Start the game")
    ana.wait_for("Two players: reserves" if players == 2 else "The dummy is a seat", within=3)
    ana.look()
    ana.wait_for("Esc back")  # it steps aside for a count
    ana.look()
    ana.click("Esc back")
    while not ana.session.over:
        ana.front.click(world.rng.randrange(80), world.rng.randrange(1, 23))
        world.clock.advance(0.1)
        assert world.clock.now() < 3000
    assert not ana.client.refusals or set(ana.client.refusals) == {"answer_late"}
    ana.wait_for("who lied?")
    ana.look()
    ana.click("who lied?")
    assert "Who lied?" in ana.text and "? asked" in ana.text


def test_control_characters_in_a_name_a_table_and_chat_reach_no_cell():
    nasty = "\x1b[2J\r\x07\x9b\u202e"
    world = World(players=4, bots=2)
    ana = sit(world, "Ana", table=f"T{nasty}")
    eve = world.join(f"Eve{nasty}", table=f"T{nasty}")
    eve.session.send(messages.Say(f"hi{nasty}"))
    ana.session.hear(messages.Chat(f"Server{nasty}", nasty))  # as a changed server might send it
    world.settle()
    assert "Eve[2J: hi[2J" in ana.text and "T[2J" in ana.text and "Server[2J" in ana.text
    assert all(char.isprintable() for row in ana.canvas.rows for char, _ in row)


def test_the_preferences_title_follows_the_language():
    _, (ana, *_) = table()
    ana.presenter.act(ana.presenter.description.command("preferences").id)
    ana.press("l")
    assert "Préférences" in ana.text and "Preferences" not in ana.text
