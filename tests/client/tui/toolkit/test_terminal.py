"""Only what changed is sent to the terminal, which must still end up showing the whole canvas."""

import asyncio
import os
import random
from types import SimpleNamespace
from unittest.mock import Mock

import pyte
import pytest
from prompt_toolkit.data_structures import Size
from prompt_toolkit.output.vt100 import Vt100_Output

from kinapa.client.ssh.terminal_io import Keyboard
from kinapa.client.tui.toolkit import palette, text_width
from kinapa.client.tui.toolkit.canvas import Canvas
from kinapa.client.tui.toolkit.display import Display
from kinapa.client.tui.toolkit.terminal import run_screen
from tests.support.clock import FakeClock


def output_to(terminal):
    stream = SimpleNamespace(write=pyte.Stream(terminal).feed, flush=lambda: None, encoding="utf-8")
    return Vt100_Output(stream, lambda: Size(terminal.lines, terminal.columns), "xterm")


def test_the_terminal_shows_each_canvas_through_a_resize():
    terminal, chance = pyte.Screen(20, 4), random.Random(0)
    display = Display(output_to(terminal))
    display.enter()
    for frame in range(200):
        if frame == 100:
            terminal.resize(5, 16)
        canvas = Canvas(*display.size, painted=frame >= 100, light=frame % 50 > 25)
        for _ in range(5):
            text = chance.choice(["Zoé", "招き猫", "──", "♛"])
            style = chance.choice(["", palette.KEY, "fg:#102030 bg:#ffffff"])
            canvas.put(chance.randrange(20), chance.randrange(4), text, style)
        display.prepare(canvas, depth=(4, 1, 8, 24)[frame // 50])
        display.flush()
        assert [line.rstrip() for line in terminal.display] == canvas.text().splitlines()


@pytest.mark.parametrize("name", ["🇫🇷", "प्रिया", "கார்த்திக்", "👩‍👩‍👧", "❤️", "👍🏽", "स्त्र्य"])
def test_a_width_that_the_terminal_sees_otherwise_moves_nothing_else(name):
    terminal = pyte.Screen(16, 2)
    display = Display(output_to(terminal))
    display.enter()
    for text in ("x" * 14, name, ""):
        canvas = Canvas(16, 2)
        end = canvas.spans(0, 0, [("|", ""), (text, ""), ("|", "")], 16)
        canvas.put(15, 0, "|")
        display.prepare(canvas, depth=4)
        display.flush()
        row = [terminal.buffer[0][x].data for x in range(16)]
        assert [x for x, char in enumerate(row) if char == "|"] == sorted({0, end - 1, 15})
        assert ("x" in row) == ("x" in text)


def test_a_guest_cannot_suspend_the_process_and_their_error_is_their_own(monkeypatch):
    monkeypatch.setattr(os, "killpg", killpg := Mock(), raising=False)
    keyboard = Keyboard()
    screen = Mock(
        ended=False,
        depth=4,
        call="",
        due_in=0,
        draw=Canvas,
        press=Mock(side_effect=ZeroDivisionError),
    )

    async def main():
        output = output_to(pyte.Screen(9, 2))
        running = asyncio.create_task(run_screen(screen, FakeClock(), keyboard, output))
        await asyncio.sleep(0)
        keyboard.feed("\x1ax")
        with pytest.raises(ZeroDivisionError):
            await running

    asyncio.run(main())
    killpg.assert_not_called()
    screen.quit.assert_called_once()


def test_no_write_leaves_half_of_a_wide_character():
    canvas = Canvas(6, 3)
    canvas.put(-1, 0, "猫猫猫猫")
    for x, y in ((1, 1), (2, 2)):
        canvas.put(0, y, "猫猫猫")
        canvas.put(x, y, "x")
    assert canvas.text() == " 猫猫\n x猫猫\n猫x 猫\n"


def test_text_is_cut_between_graphemes():
    assert text_width.fit("🇫🇷🇫🇷🇫🇷", 4) == "🇫🇷…"
    assert text_width.wrap("🇫🇷🇫🇷🇫🇷 a", 5) == ("🇫🇷🇫🇷", "🇫🇷 a")
