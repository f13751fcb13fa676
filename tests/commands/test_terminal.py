"""The full screen in a real terminal."""

import itertools
import random
import signal
import sys
import time

import pytest

from kinapa.client.tui.screens.full_screen import TRAITS
from kinapa.client.tui.toolkit.keys import REPEAT_DELAY
from kinapa.client.tui.toolkit.theme import theme
from tests.support.processes import LOCAL, QUICK
from tests.support.terminal import ALTERNATE_SCREEN, SGR_MOUSE, Terminal, needs_pty

pytestmark = needs_pty

BROKEN_KEYS = """
import sys
from kinapa.cli import main
from kinapa.client.tui.screens.full_screen import FullScreen
FullScreen.press = lambda screen, key: 1 / 0
sys.exit(main())
"""


@pytest.fixture
def seated(programs, tmp_path):
    """Seats a terminal in a server's lobby, and returns both."""

    def seated(**how):
        server = programs.serve()
        arguments = ["join", server.address, "--name", "Ana"]
        terminal = programs.keep(Terminal(arguments, tmp_path / "Ana", **how))
        terminal.wait_for("Others join with")
        assert {ALTERNATE_SCREEN, SGR_MOUSE} <= terminal.screen.mode
        assert terminal.state[0] != terminal.at_first[0]
        return terminal, server

    return seated


def assert_left_as_found(terminal, status):
    assert terminal.wait() == status
    assert terminal.state == terminal.at_first
    assert b"Traceback" not in terminal.output


def test_a_game_is_played_to_the_win_by_keys_and_one_key_starts_another(programs, tmp_path):
    arguments = ["host", "--name", "Ana", "--bots", 3, *LOCAL, *QUICK, "--window", 0.08]
    terminal = programs.keep(Terminal(arguments, tmp_path / "Ana"))
    terminal.wait_for("Start the game")
    terminal.press("enter")
    terminal.wait_for("game 1")

    def play():
        text = terminal.text
        if "←→" in text:
            # The same key twice running counts as held, so the cursor moves in between.
            terminal.press(*["right"] * random.randint(1, 6), "enter")
        elif "raising is the truth" in text:
            terminal.press("down", "up")
        return "wins the game" in text and "play again" in text

    for game in itertools.count(2):
        terminal.wait_until(play)
        crowned = b"Your turn" in terminal.output  # a bot can win before the crown comes round
        time.sleep(REPEAT_DELAY)  # or Enter could be taken for the last move's, held down
        terminal.press("enter")
        terminal.wait_for(f"game {game}")
        if crowned:
            break
    terminal.press("ctrl-c")
    assert_left_as_found(terminal, 0)


def test_clicks_land_after_a_resize_and_ctrl_c_restores_the_terminal(seated):
    terminal, _ = seated()
    terminal.resize(120, 40)
    terminal.wait_until(lambda: "add a bot" in terminal.screen.display[39])
    terminal.click_on("add a bot")
    terminal.wait_for("Players: 2")
    terminal.press("ctrl-c")
    assert_left_as_found(terminal, 0)


@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 0), ("SIGINT", 130)])
def test_a_signal_restores_the_terminal(seated, name, status):
    terminal, _ = seated()
    terminal.process.send_signal(getattr(signal, name))
    assert_left_as_found(terminal, status)


def test_an_exception_restores_the_terminal_and_is_kept_in_a_file(seated):
    terminal, _ = seated(command=(sys.executable, "-P", "-c", BROKEN_KEYS))
    terminal.press("x")
    assert_left_as_found(terminal, 1)
    assert b"an error of its own (ZeroDivisionError)" in terminal.output
    assert "Traceback" in (terminal.folder / "crash.log").read_text()


def test_quitting_after_the_death_of_the_server_restores_the_terminal(seated):
    terminal, server = seated()
    server.close()
    terminal.wait_for("The link is down")
    time.sleep(TRAITS.reaction_time)  # a moment ago, Esc gave up looking for a seat
    terminal.press("escape")
    terminal.click_on("Quit")
    assert_left_as_found(terminal, 0)


def test_the_title_and_the_bell_call_a_learner_and_no_color_is_obeyed(
    programs, tmp_path, monkeypatch
):
    monkeypatch.setenv("NO_COLOR", "1")
    (tmp_path / "settings.json").write_text('{"bell": true}')
    terminal = programs.keep(Terminal(["learn"], tmp_path))
    terminal.wait_for("Welcome!")
    terminal.click_on("go on")
    terminal.wait_until(lambda: "Your turn" in terminal.screen.title)
    terminal.wait_until(lambda: b"Kinapa\x07\x07" in terminal.output)
    terminal.click_on("kennel")
    terminal.wait_for("this time ask for 7")
    cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
    assert {cell.fg for cell in cells} | {cell.bg for cell in cells} == {"default"}


@pytest.mark.parametrize(("background", "light"), [("00", False), ("ff", True), ("", False)])
def test_the_theme_suits_the_background_if_it_is_told(seated, background, light):
    terminal, _ = seated(background=background)
    paper = theme(light).background[1:]
    terminal.wait_until(lambda: terminal.screen.buffer[1][0].bg == paper)


def test_a_white_xterm_of_sixteen_colours_gets_no_pale_text(seated, monkeypatch):
    for name in ("COLORTERM", "XTERM_VERSION", "TERM_PROGRAM", "LC_TERMINAL", "WT_SESSION"):
        monkeypatch.delenv(name, raising=False)
    terminal, _ = seated(background="ff", variables={"TERM": "xterm"})

    def inks():
        cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
        return {cell.fg for cell in cells if cell.bg == "default" and cell.data.strip()}

    terminal.wait_until(lambda: "blue" in inks() and not inks() & {"brown", "cyan", "green"})
