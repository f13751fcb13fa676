"""Only what changed is sent to the terminal, which must still end up showing the whole canvas."""

import asyncio
from types import SimpleNamespace

import pyte
from prompt_toolkit.data_structures import Size
from prompt_toolkit.output.vt100 import Vt100_Output

from kinapa.client.ssh.terminal_io import Keyboard
from kinapa.client.tui.toolkit.canvas import Canvas
from kinapa.client.tui.toolkit.terminal import run_scenes
from tests.support.screen import sit
from tests.support.world import World


def test_the_terminal_shows_the_canvas_through_a_game_a_resize_and_a_redraw():
    world = World(players=4, bots=3, turn_time=0.5, pause=0.5, window=0.5)
    ana, terminal, keyboard = sit(world, "招き猫"), pyte.Screen(80, 24), Keyboard()
    stream = SimpleNamespace(write=pyte.Stream(terminal).feed, flush=lambda: None, encoding="utf-8")
    output = Vt100_Output(stream, lambda: Size(*reversed(ana.size)), "xterm", enable_cpr=False)

    async def main():
        running = asyncio.create_task(run_scenes(ana.scenes, True, keyboard, output))
        for frame in range(40):
            world.clock.advance(0.15)
            if frame == 15:
                ana.size = 90, 26
                terminal.resize(26, 90)
            elif frame == 25:
                keyboard.feed("\x0c")
            ana.scenes.choose(light=frame > 20, colour=frame < 30)
            ana.scenes.on_change()
            for _ in range(10):
                await asyncio.sleep(0)
            assert [line.rstrip() for line in terminal.display] == ana.text.splitlines()
        ana.scenes.quit()
        await running

    asyncio.run(main())


def test_no_write_leaves_half_of_a_wide_character():
    canvas = Canvas(6, 3)
    canvas.put(-1, 0, "猫猫猫猫")
    for x, y in ((1, 1), (2, 2)):
        canvas.put(0, y, "猫猫猫")
        canvas.put(x, y, "x")
    assert canvas.text() == " 猫猫\n x猫猫\n猫x 猫\n"
