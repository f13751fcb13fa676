"""How far apart eight real clients open and close the same count."""

import contextlib
import json
import select
import selectors
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any

from scripts.benchmark.processes import KINAPA, running
from scripts.benchmark.terminal import Size, Terminal

# Kinapa, which also notes when it has written a count's first frame. A reader of the eight
# terminals would have to wait for a core itself, and would find them closer than they are.
TIMED = """
import sys, time
from kinapa.cli import main
from kinapa.client.tui.screens.full_screen import FullScreen
from kinapa.client.tui.toolkit.display import Display
notes, draw, flush, counts = open(sys.argv.pop(1), "a", 1), FullScreen.draw, Display.flush, {}
def noting_draw(screen, *size):
    count = getattr(screen._presenter.description.page, "count", None)
    if count and count.state == "open":
        counts.setdefault(count.id, "drawn")
    return draw(screen, *size)
def timed_flush(*arguments, **named):
    flush(*arguments, **named)
    for count in [count for count, state in counts.items() if state == "drawn"]:
        print(time.monotonic(), file=notes)
        counts[count] = "written"
FullScreen.draw, Display.flush = noting_draw, timed_flush
sys.exit(main())
"""
STALLED = 12  # seconds without a count, after which the game must be over


def play(
    addresses: Sequence[str], seconds: float, table: str = "main"
) -> Iterator[tuple[float, dict[str, Any]]]:
    """One `join --json` at each address, playing at random. Gives each line, and when it came."""
    rng = Random(0)
    with contextlib.ExitStack() as stack, selectors.DefaultSelector() as selector:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        for number, address in enumerate(addresses):
            how = "--json", "--name", f"P{number}", "--table", table, "--data-dir", folder
            client = stack.enter_context(running(*KINAPA, "join", address, *how))
            assert client.stdout
            selector.register(client.stdout, selectors.EVENT_READ, [client, b"", 0])
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            ready, now = selector.select(1), time.monotonic()
            for key, _ in ready:
                client, pending, counts = key.data
                *lines, pending = (pending + client.stdout.read(65536)).split(b"\n")
                for line in map(json.loads, lines):
                    counts += line["type"] == "window"
                    yield now, line | {"counts": counts}
                    if reply := _reply(line, len(addresses), rng):
                        client.stdin.write(f"{json.dumps(reply)}\n".encode())
                key.data[1:] = pending, counts


def spreads(addresses: Sequence[str], seconds: float, table: str = "main") -> list[float]:
    moments: dict[tuple[str, int], list[float]] = defaultdict(list)
    for now, line in play(addresses, seconds, table):
        if line["type"] in ("window", "window_closed"):
            moments[line["type"], line["counts"]].append(now)
    return [max(times) - min(times) for times in moments.values() if len(times) == len(addresses)]


def screen_spreads(addresses: Sequence[str], seconds: float, size: Size) -> list[float]:
    """One full screen at each address, timed when a count's first frame has been written.

    The turn timer makes their moves.
    """
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        notes, screens = [folder / f"notes{number}" for number in range(len(addresses))], []
        for number, (address, note) in enumerate(zip(addresses, notes, strict=True)):
            note.touch()
            how = "join", address, "--name", f"P{number}", "--data-dir", folder
            screens.append(Terminal(sys.executable, "-P", "-c", TIMED, note, *how, size=size))
            stack.callback(screens[-1].close)
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            for screen in select.select(screens, [], [], 1)[0]:
                screen.read()
            if time.time() - notes[0].stat().st_mtime > STALLED:
                notes[0].touch()
                for screen in screens:
                    screen.press("\r")
        return spreads_among([[*map(float, note.read_text().split())] for note in notes])


def spreads_among(clients: Sequence[Sequence[float]]) -> list[float]:
    """From the moments at which each client showed a count, for all but the first client's last.

    A client that missed a count is taken to have shown it with its nearest, so that it weighs.
    """
    shown = [[_nearest(moments, count) for moments in clients] for count in clients[0][:-1]]
    return [max(times) - min(times) for times in shown]


def _nearest(moments: Sequence[float], target: float) -> float:
    return min(moments, key=lambda moment: abs(moment - target))


def _reply(line: dict[str, Any], players: int, rng: Random) -> dict[str, Any] | None:
    if line["type"] == "over" or (line["type"] == "lobby" and len(line["players"]) == players):
        return {"start": True}
    if line["type"] == "window" and line["seats"] and rng.random() < 0.8:
        return {"raised": line["seats"]}
    return rng.choice(line["legal"]) if line.get("legal") else None
