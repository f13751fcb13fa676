"""What a move costs at one table of eight client processes, which is how an office plays."""

import asyncio
import sys
from collections.abc import Iterator

from kinapa.protocol.address import parse_address
from scripts.benchmark import bare_relay
from scripts.benchmark.players import FLAT_OUT, SEATS
from scripts.benchmark.processes import cpu_seconds, first_line, running, server
from scripts.benchmark.spread import play

WARM_UP, MOVES = 100, 1000


def _kinapa() -> float:
    with server(*FLAT_OUT) as (process, address, _):
        moves, before = 0, 0.0
        for _, line in play([address] * SEATS, seconds=120):
            if line["type"] == "position" and line["you"] == 0 and line["step"]:
                moves += 1
                if moves == WARM_UP:
                    before = cpu_seconds(process.pid)
                elif moves == WARM_UP + MOVES:
                    return (cpu_seconds(process.pid) - before) / MOVES
    raise RuntimeError("the games stalled")


def _relay() -> float:
    async def measure(pid: int, address: str) -> float:
        table = await bare_relay.Table().seated(parse_address(address))
        await table.play(WARM_UP)
        before = cpu_seconds(pid)
        await table.play(MOVES)
        return (cpu_seconds(pid) - before) / MOVES

    with (
        server() as (_, _, folder),
        running(sys.executable, "-m", bare_relay.__name__, folder / "server.pem") as relay,
    ):
        return asyncio.run(measure(relay.pid, first_line(relay)))


def run() -> Iterator[str]:
    first, ours, second = _relay(), _kinapa(), _relay()
    least = (first + second) / 2
    yield "| the server's processor time for | µs | times the relay's |"
    yield "| --- | ---: | ---: |"
    yield f"| a bare TLS relay's move | {1e6 * least:.0f} | 1.0 |"
    yield f"| a move, with its share of all else | {1e6 * ours:.0f} | {ours / least:.1f} |"
