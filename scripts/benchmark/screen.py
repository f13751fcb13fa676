"""What a player feels, in a real terminal: the launch, a key, and the battery."""

import contextlib
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator

from scripts.benchmark.processes import KINAPA, cpu_seconds, milliseconds, running, server
from scripts.benchmark.terminal import SIZES, Size, Terminal

LAUNCHES, KEYS, WAITING = 15, 200, 15
BARE = """
from prompt_toolkit import Application
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
Application(Layout(Window(FormattedTextControl("KINAPA"))), full_screen=True).run()
"""


def _launch(size: Size, text: str, *command: object) -> float:
    with contextlib.closing(Terminal(*command, size=size)) as terminal:
        return terminal.shows(text) - terminal.launched


def run() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder, server() as (_, address, _):
        here = "--data-dir", folder
        programs = {
            "a bare prompt_toolkit program": ("KINAPA", sys.executable, "-c", BARE),
            "`kinapa`, to the home screen": ("Practise", *KINAPA, *here),
            "`kinapa join`, to the lobby": ("Players", *KINAPA, "join", address, *here),
        }
        rounds = [
            [_launch(size, *program) for program in programs.values() for size in SIZES]
            for _ in range(LAUNCHES)
        ]
    times = [statistics.median(column) for column in zip(*rounds, strict=True)]
    sizes = " | ".join("{}x{}".format(*size) for size in SIZES)
    yield f"| launch: median, and times the bare program's | {sizes} |"
    yield "| --- | ---: | ---: |"
    for index, name in enumerate(programs):
        pairs = zip(times[len(SIZES) * index :], times[: len(SIZES)], strict=False)
        figures = (f"{1000 * seconds:.0f} ms, {seconds / bare:.1f}" for seconds, bare in pairs)
        yield f"| {name} | {' | '.join(figures)} |"
    yield f"\n| at a table of eight | {sizes} |\n| --- | ---: | ---: |"
    names = (
        "key to screen, median and 99th percentile",
        "share of a core while waiting, with the timer ticking",
        "the same in the lobby",
    )
    for row in zip(names, *map(_at_a_table, SIZES), strict=True):
        yield f"| {' | '.join(row)} |"


def _at_a_table(size: Size) -> tuple[str, str, str]:
    """Eight people, none of whom moves: bots might end the game, and the timer with it."""
    with contextlib.ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        _, address, _ = stack.enter_context(server("--players", 8, "--turn-time", 600))
        join = *KINAPA, "join", address, "--data-dir", folder
        terminal = Terminal(*join, "--name", "Ana", size=size)
        stack.callback(terminal.close)
        terminal.shows("Players")
        lobby, _ = _idle_share(terminal)
        for number in range(7):
            stack.enter_context(running(*join, "--name", f"P{number}", "--json"))
        terminal.rest(5)
        table, frames = _idle_share(terminal)
        if frames < WAITING - 1:
            raise RuntimeError(f"the timer is not ticking: {frames} frames in {WAITING} s")
        _key(terminal, "/")
        keys = [_key(terminal, "x\x7f"[press % 2]) for press in range(KEYS)]
    return ", ".join(milliseconds(keys)), f"{table:.2%}", f"{lobby:.2%}"


def _key(terminal: Terminal, key: str) -> float:
    """Seconds until the next frame has been written."""
    terminal.rest(0.03)
    pressed = time.perf_counter()
    terminal.press(key)
    return terminal.shows("\x1b") - pressed


def _idle_share(terminal: Terminal) -> tuple[float, int]:
    """And the number of frames that were drawn."""
    terminal.rest(6)
    cpu = cpu_seconds(terminal.process.pid)
    frames = terminal.rest(WAITING)
    return (cpu_seconds(terminal.process.pid) - cpu) / WAITING, frames
