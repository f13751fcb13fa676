"""Guests' screens take turns to be drawn, and a key's frame goes before them."""

import asyncio
import io

from prompt_toolkit.data_structures import Size
from prompt_toolkit.output.vt100 import Vt100_Output

from kinapa.client.ssh.frame_queue import FrameQueue
from kinapa.client.ssh.terminal_io import Keyboard
from kinapa.client.tui.toolkit.canvas import Canvas
from kinapa.client.tui.toolkit.terminal import run_screen
from tests.support.clock import FakeClock


class Counted:
    ended, call, bell, depth, due_in = False, "", False, 4, 0

    def __init__(self, name, drawn):
        self.name, self.drawn, self.keyboard = name, drawn, Keyboard()

    def draw(self, width, height):
        self.drawn.append(self.name)
        return Canvas(width, height)

    def press(self, key):
        self.on_change()

    def quit(self):
        self.ended = True


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


def test_a_key_and_a_call_are_drawn_before_the_screens_that_wait_and_each_screen_once():
    async def main():
        clock, drawn = FakeClock(), []
        frames, screens = FrameQueue(clock), [Counted(name, drawn) for name in "abcd"]
        tasks = []
        for screen in screens:
            output = Vt100_Output(io.StringIO(), lambda: Size(24, 80))
            running = run_screen(screen, clock, screen.keyboard, output, frames=frames)
            tasks.append(asyncio.create_task(running))
        await settle()
        drawn.clear()

        screens[2].call = "KINAPA 7?"
        for screen in screens * 3:
            screen.on_change()
        screens[3].keyboard.feed("x")
        await settle()
        assert drawn == ["c", "d"]
        clock.advance(0.001)
        await settle()
        assert drawn == ["c", "d", "a", "b"]
        for task in tasks:
            task.cancel()

    asyncio.run(main())
