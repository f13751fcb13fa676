"""How far apart eight real clients open and close the same count."""

import contextlib
import json
import selectors
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import Any

from scripts.benchmark.processes import KINAPA, running
from scripts.benchmark.terminal import END_OF_FRAME, Size, Terminal

IN_A_COUNT = b"hand down"  # in the bottom line, from a count's first frame
SAME_COUNT = 0.4  # seconds
STALLED = 12  # seconds without a count, after which the game must be over


def spreads(addresses: Sequence[str], seconds: float, table: str = "main") -> list[float]:
    """One `join --json` at each address. Their lines are timed here, as they come out."""
    moments: dict[tuple[str, int], list[float]] = defaultdict(list)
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
                    if line["type"] in ("window", "window_closed"):
                        moments[line["type"], counts].append(now)
                    if reply := _reply(line, len(addresses), rng):
                        client.stdin.write(f"{json.dumps(reply)}\n".encode())
                key.data[1:] = pending, counts
    return [max(times) - min(times) for times in moments.values() if len(times) == len(addresses)]


def screen_spreads(addresses: Sequence[str], seconds: float, size: Size) -> list[float]:
    """One full screen at each address, timed when a count's first frame has been written.

    The turn timer makes their moves.
    """
    counts: list[dict[int, float]] = []
    with contextlib.ExitStack() as stack, selectors.DefaultSelector() as selector:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        screens = []
        for number, address in enumerate(addresses):
            how = "--name", f"P{number}", "--data-dir", folder
            screens.append(Terminal(*KINAPA, "join", address, *how, size=size))
            stack.callback(screens[-1].close)
            selector.register(screens[-1], selectors.EVENT_READ, number)
        pending, last = [b""] * len(screens), time.monotonic()
        end = last + seconds
        while time.monotonic() < end:
            ready, now = selector.select(1), time.monotonic()
            for key, _ in ready:
                data = pending[key.data] + screens[key.data].read()
                frames, _, pending[key.data] = data.rpartition(END_OF_FRAME)
                if IN_A_COUNT in frames:
                    if not counts or now - last > SAME_COUNT:
                        counts, last = [*counts, {}], now
                    counts[-1].setdefault(key.data, now)
            if now - last > STALLED:
                last = now
                for screen in screens:
                    screen.press("\r")
    whole = (times.values() for times in counts if len(times) == len(addresses))
    return [max(times) - min(times) for times in whole]


def _reply(line: dict[str, Any], players: int, rng: Random) -> dict[str, Any] | None:
    if line["type"] == "over" or (line["type"] == "lobby" and len(line["players"]) == players):
        return {"start": True}
    if line["type"] == "window" and line["seats"] and rng.random() < 0.8:
        return {"raised": line["seats"]}
    return rng.choice(line["legal"]) if line.get("legal") else None
