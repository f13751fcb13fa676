"""A server with 100 to 1,000 players at human pace, and one more table, on bad links."""

import asyncio
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from kinapa.protocol.address import parse_address
from scripts.benchmark.count import on_bad_links
from scripts.benchmark.players import SEATS, Table, seat
from scripts.benchmark.processes import cpu_seconds, milliseconds, resident_mib, server

TABLES, SECONDS = (13, 63, 125), 45
THINKING = 1.0, 4.0  # seconds for each move, beside the usual count and pauses


async def _dawdle(table: Table) -> None:
    while True:
        await asyncio.sleep(table.rng.uniform(*THINKING))
        await table.advance()


async def _row(pid: int, address: str, tables: int) -> str:
    playing = [asyncio.create_task(_dawdle(t)) for t in await seat(parse_address(address), tables)]
    await asyncio.sleep(2)
    cpu, began = cpu_seconds(pid), time.monotonic()
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        counts = await asyncio.wrap_future(pool.submit(on_bad_links, address, SECONDS))
    share = (cpu_seconds(pid) - cpu) / (time.monotonic() - began)
    for task in playing:
        if not task.cancel():
            task.result()
    median, last = milliseconds(counts)
    return f"| {tables * SEATS:,} | {share:.0%} | {resident_mib(pid):.0f} MiB | {median} | {last} |"


def run() -> Iterator[str]:
    yield "| players | share of a core | memory | median spread | 99th percentile |"
    yield "| ---: | ---: | ---: | ---: | ---: |"
    for tables in TABLES:
        with server("--players", SEATS) as (process, address, _):
            yield asyncio.run(_row(process.pid, address, tables))
