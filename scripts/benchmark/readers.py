"""How long a guest waits for a large league's pages, and what that costs those who play."""

import asyncio
import json
import secrets
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

from kinapa.storage.archive import Archive
from scripts.benchmark.archive import SIZES, fill
from scripts.benchmark.pages import play_as_page, web_table
from scripts.benchmark.processes import milliseconds

SECONDS = 60
PLAYERS = 4
PAGES = ("ladder", "summary", "my_page", "history")
TABLE = ("--league", "Lunch", "--players", PLAYERS, "--window", 0.3, "--pause", 0.05)


class ReadingGuest:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self._shown: dict[str, Any] = {"commands": [], "page": {}}

    async def send(self, kind: str, **fields: object) -> None:
        await self._socket.send(json.dumps({"type": kind, **fields}))

    async def take(self, name: str) -> None:
        await self.until(lambda shown: any(it["name"] == name for it in shown["commands"]))
        await self.send(
            "act", offer=next(it["id"] for it in self._shown["commands"] if it["name"] == name)
        )

    async def until(self, holds: Callable[[dict[str, Any]], object]) -> None:
        while not holds(self._shown):
            message = json.loads(await self._socket.recv())
            self._shown |= message.get("changed", {})
            if message["type"] == "ping":
                await self.send("pong", at=message["at"])


async def _read_pages(web: str, waits: dict[str, list[float]]) -> None:
    """Opens one page after another, with hardly a pause."""
    async with connect(f"ws://{web}/socket", origin=Origin(f"http://{web}"), proxy=None) as socket:
        guest = ReadingGuest(socket)
        await guest.send("hello", key=secrets.token_hex(16), name="Player 1", language="en")
        await guest.take("sit_out")
        while True:
            for name in PAGES:
                await guest.take(name)
                start = time.monotonic()
                await guest.until(
                    lambda it: it["page"]["kind"] == "list" and "note" not in it["page"]
                )
                waits[name].append(time.monotonic() - start)
                await guest.take("back")
                await guest.until(lambda it: it["page"]["kind"] != "list")
                await asyncio.sleep(0.1)


async def _measure(
    web: str, plays: bool, reads: bool
) -> tuple[list[float], dict[str, list[float]]]:
    leads: list[float] = []
    waits: dict[str, list[float]] = defaultdict(list)
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(play_as_page(web, n, [], leads)) for n in range(PLAYERS * plays)]
        await asyncio.sleep(3)
        if reads:
            tasks.append(group.create_task(_read_pages(web, waits)))
        await asyncio.sleep(SECONDS if plays else SECONDS / 4)
        for task in tasks:
            task.cancel()
    return leads, waits


def run() -> Iterator[str]:
    yield f"| a game | a reader | counts | median | 99th percentile | {' | '.join(PAGES)} |"
    yield "| --- | --- |" + " ---: |" * (3 + len(PAGES))
    for plays, reads in ((False, True), (True, False), (True, True)):
        with web_table(*TABLE) as (_, web, _, folder):
            with closing(Archive(folder)) as archive:
                fill(archive, SIZES[-1])
            leads, waits = asyncio.run(_measure(web, plays, reads))
        arrivals = milliseconds([-lead for lead in leads]) if leads else ("", "")
        times = (f"{statistics.median(waits[name]):.2f} s" if reads else "" for name in PAGES)
        cells = (
            ("no", "yes")[plays],
            ("no", "yes")[reads],
            str(len(leads) // PLAYERS),
            *arrivals,
            *times,
        )
        yield f"| {' | '.join(cells)} |"
