"""What a move costs the server and the wire, at 25 tables of eight that play flat out.

The tables keep in step, so that the server's time can be read after each kind of work.
"""

import asyncio
import re
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator

from kinapa.protocol.address import Address, parse_address
from scripts.benchmark import bare_relay
from scripts.benchmark.players import FLAT_OUT, SEATS, Table, seat
from scripts.benchmark.processes import cpu_seconds, first_line, running, server

TABLES, TURNS = 25, 60


def _bytes_sent(port: int) -> int:
    report = subprocess.check_output(["ss", "-Htni", "src", f"127.0.0.1:{port}"], text=True)
    return sum(map(int, re.findall(r"bytes_sent:(\d+)", report)))


async def _kinapa(pid: int, address: Address) -> tuple[dict[str, float], Counter[str], int]:
    """For each kind of work, the seconds that it took and how often it was done."""
    tables = await seat(address, TABLES)
    seconds, done = defaultdict[str, float](float), Counter[str]()

    async def finish_turn(table: Table) -> None:
        while table.phase not in ("ask", "over"):
            await table.advance()

    async def measure(kind: str, jobs: list[Table]) -> None:
        cpu, moves = cpu_seconds(pid), sum(table.moves for table in tables)
        await asyncio.gather(*map(finish_turn if kind == "moves" else Table.advance, jobs))
        await asyncio.sleep(0.005)
        seconds[kind] += cpu_seconds(pid) - cpu
        done[kind] += len(jobs)
        done[f"moves in {kind}"] += sum(table.moves for table in tables) - moves

    await asyncio.sleep(1)  # for the first burst of pings
    sent = _bytes_sent(address.port)
    for _ in range(TURNS):
        await measure("rematches", [table for table in tables if table.phase == "over"])
        await measure("counts", tables)
        await measure("moves", tables)
    return seconds, done, _bytes_sent(address.port) - sent


async def _floor(pid: int, address: Address) -> float:
    tables = [await bare_relay.Table().seated(address) for _ in range(TABLES)]
    await asyncio.gather(*(table.play(50) for table in tables))
    cpu, moves = cpu_seconds(pid), 200
    await asyncio.gather(*(table.play(moves) for table in tables))
    return (cpu_seconds(pid) - cpu) / (moves * TABLES)


def run() -> Iterator[str]:
    with server(*FLAT_OUT) as (process, address, folder):
        seconds, done, sent = asyncio.run(_kinapa(process.pid, parse_address(address)))
        with running(sys.executable, "-m", bare_relay.__name__, folder / "server.pem") as relay:
            least = asyncio.run(_floor(relay.pid, parse_address(first_line(relay))))
    move = seconds["moves"] / done["moves in moves"]
    moves = done["moves in moves"] + done["moves in counts"]
    costs = {
        "a bare TLS relay's move": least,
        "a move, with its share of ending a game": move,
        "a count's own messages": (seconds["counts"] - move * done["moves in counts"])
        / done["counts"],
        "a rematch, from agreeing to the deal": seconds["rematches"] / done["rematches"],
        "a move, with its share of all that": sum(seconds.values()) / moves,
    }
    yield "| the server's processor time for | µs | times the relay's |"
    yield "| --- | ---: | ---: |"
    yield from (
        f"| {what} | {1e6 * cost:.0f} | {cost / least:.1f} |" for what, cost in costs.items()
    )
    yield f"\nEach player is sent {sent / moves / SEATS:.0f} bytes a move, everything included."
