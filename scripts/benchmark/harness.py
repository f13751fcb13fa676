"""Kinapa as a system under test, for a harness that measures several game servers alike.

`server` prints its port. `clients PORT` obeys `seat N`, `play M` and `leave` on standard input, and
answers each with a JSON list: for `play`, the latency of every move in milliseconds.
"""

import asyncio
import json
import os
import sys
import tempfile
from pathlib import Path

from kinapa.protocol.address import LOOPBACK, Address


def server() -> None:
    from kinapa.protocol.options import Options
    from kinapa.server.process import serve

    async def no_gateway(role: str, port: int) -> None:
        """None was started, so none is started again."""

    os.environ["KINAPA_DISCOVERY"] = "off"
    with tempfile.TemporaryDirectory() as folder:
        serve(
            Path(folder),
            LOOPBACK,
            [0],
            Options(players=8, pause=0, window=0.02, turn_time=0),
            flags=(),
            owner_secret="",
            probe=lambda heir, answer: None,
            until_idle=False,
            on_ready=lambda address: print(address.port, flush=True),
            reopen=no_gateway,
        )


async def clients(address: Address) -> None:
    from scripts.benchmark.players import Table, seat

    async def play(table: Table, moves: int) -> list[float]:
        latencies: list[float] = []
        while len(latencies) < moves:
            before, seconds = table.moves, await table.advance()
            latencies += [1000 * seconds] * (table.moves - before)  # a forced move may follow
        return latencies[:moves]

    tables: list[Table] = []
    while words := (await asyncio.to_thread(sys.stdin.readline)).split():
        played: list[list[float]] = []
        if words[0] == "seat":
            tables += await seat(address, int(words[1]))
        elif words[0] == "play":
            played = await asyncio.gather(*(play(table, int(words[1])) for table in tables))
        else:
            await asyncio.gather(*(tables.pop().leave() for _ in range(len(tables))))
        print(json.dumps([latency for table in played for latency in table]), flush=True)


if __name__ == "__main__":
    if sys.argv[1:] == ["server"]:
        server()
    else:
        asyncio.run(clients(Address(LOOPBACK, int(sys.argv[2]))))
