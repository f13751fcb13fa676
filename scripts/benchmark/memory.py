"""The server's memory over 10,000 games of eight, at tables that come and go."""

import asyncio
from collections.abc import Iterator

from kinapa.protocol.address import Address, parse_address
from scripts.benchmark.players import FLAT_OUT, Table
from scripts.benchmark.processes import resident_mib, server

MARKS = (1_000, 2_500, 5_000, 10_000)
TABLES, GAMES_A_TABLE = 40, 10


async def _rows(pid: int, address: Address) -> list[str]:
    games = 0

    async def visit(until: int) -> None:
        nonlocal games
        while games < until:
            games += GAMES_A_TABLE
            table = await Table(address, people=1).seated()
            while table.games < GAMES_A_TABLE:
                await table.advance()
            await table.leave()

    rows = []
    for mark in MARKS:
        await asyncio.gather(*(visit(mark) for _ in range(TABLES)))
        rows.append(f"| {games:,} | {resident_mib(pid):.1f} MiB |")
    return rows


def run() -> Iterator[str]:
    yield "| games | memory |"
    yield "| ---: | ---: |"
    with server(*FLAT_OUT, "--bots", 7) as (process, address, _):
        yield from asyncio.run(_rows(process.pid, parse_address(address)))
