"""What a player feels, in a real terminal: the launch, a key, and the battery."""

import contextlib
import os
import select
import statistics
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Iterator

from scripts.benchmark.processes import KINAPA, cpu_seconds, milliseconds, running, server

LAUNCHES, KEYS, WAITING = 15, 200, 15
BARE = """
from prompt_toolkit import Application
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
Application(Layout(Window(FormattedTextControl("KINAPA"))), full_screen=True).run()
"""


class Terminal:
    def __init__(self, *command: object) -> None:
        self._ours, theirs = os.openpty()
        termios.tcsetwinsize(self._ours, (24, 80))
        self.launched = time.perf_counter()
        self.process = subprocess.Popen(
            list(map(str, command)),
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=os.environ | {"TERM": "xterm-256color", "LANGUAGE": "en"},
        )
        os.close(theirs)

    def shows(self, text: str) -> float:
        """The moment at which it does."""
        seen = b""
        while text.encode() not in seen:
            if not select.select([self._ours], [], [], 30)[0]:
                raise TimeoutError(text)
            seen += os.read(self._ours, 65536)
        return time.perf_counter()

    def rest(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            if select.select([self._ours], [], [], left)[0]:
                os.read(self._ours, 65536)

    def key(self, key: str) -> float:
        """Seconds until the screen changes. A frame is written in one piece."""
        self.rest(0.03)
        pressed = time.perf_counter()
        os.write(self._ours, key.encode())
        return self.shows("\x1b") - pressed

    def idle_share(self) -> float:
        self.rest(6)
        cpu = cpu_seconds(self.process.pid)
        self.rest(WAITING)
        return (cpu_seconds(self.process.pid) - cpu) / WAITING

    def close(self) -> None:
        self.process.terminate()
        with contextlib.suppress(OSError):  # reading fails once it has gone
            self.rest(2)
        self.process.kill()
        self.process.wait()
        os.close(self._ours)


def _launch(text: str, *command: object) -> float:
    with contextlib.closing(Terminal(*command)) as terminal:
        return terminal.shows(text) - terminal.launched


def run() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder, server() as (_, address, _):
        here = "--data-dir", folder
        programs = {
            "a bare prompt_toolkit program": ("KINAPA", sys.executable, "-c", BARE),
            "`kinapa`, to the home screen": ("Practise", *KINAPA, *here),
            "`kinapa join`, to the lobby": ("Players", *KINAPA, "join", address, *here),
        }
        rounds = [[_launch(*program) for program in programs.values()] for _ in range(LAUNCHES)]
    times = [statistics.median(column) for column in zip(*rounds, strict=True)]
    yield "| launch | median | times the bare program's |"
    yield "| --- | ---: | ---: |"
    for name, seconds in zip(programs, times, strict=True):
        yield f"| {name} | {1000 * seconds:.0f} ms | {seconds / times[0]:.1f} |"
    yield from _at_a_table()


def _at_a_table() -> Iterator[str]:
    """One client waits for another's move at a table of eight, with the turn timer ticking."""
    options = "--players", 8, "--bots", 6, "--turn-time", 600, "--pause", 0, "--window", 0.01
    with tempfile.TemporaryDirectory() as folder, server(*options) as (_, address, _):
        join = *KINAPA, "join", address, "--data-dir", folder
        with contextlib.closing(Terminal(*join, "--name", "Ana")) as terminal:
            terminal.shows("Players")
            lobby = terminal.idle_share()
            with running(*join, "--name", "Bo", "--json"):
                terminal.shows("EMPEROR")
                table = terminal.idle_share()
                terminal.key("/")
                keys = [terminal.key("x\x7f"[press % 2]) for press in range(KEYS)]
    yield "\n| at a table of eight | |\n| --- | ---: |"
    yield "| key to screen, median and 99th percentile | {}, {} |".format(*milliseconds(keys))
    yield f"| share of a core while waiting, with the timer ticking | {table:.2%} |"
    yield f"| the same in the lobby | {lobby:.2%} |"
