"""Twenty SSH guests at a party, beside eight ordinary clients at a table of their own."""

import asyncio
import os
import signal
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from random import Random

with warnings.catch_warnings(action="ignore"):
    import asyncssh

from kinapa.storage.run_files import read_gateway_info
from scripts.benchmark.processes import cpu_seconds, milliseconds, server
from scripts.benchmark.spread import spreads
from scripts.benchmark.terminal import ANSWER, QUESTION, SIZES, Size

GUESTS, SECONDS = 20, 60
MARK = "ñ"  # which is on no screen, until it is typed in the chat


async def _guest(port: int, number: int, size: Size, waits: list[float]) -> None:
    rng, echoed = Random(number), asyncio.Event()
    async with asyncssh.connect(
        "127.0.0.1",
        port,
        username=f"G{number}",
        client_keys=None,
        password="",
        known_hosts=None,
        config=None,
        agent_path=None,
    ) as connection:
        screen = await connection.create_process(
            term_type="xterm-256color", term_size=size, env={"COLORTERM": "truecolor"}
        )

        async def watch() -> None:
            while text := await screen.stdout.read(65536):
                if QUESTION in text:
                    screen.stdin.write(ANSWER)
                if MARK in text:
                    echoed.set()

        watching, end = asyncio.create_task(watch()), time.monotonic() + SECONDS
        await asyncio.sleep(5)
        screen.stdin.write("/")
        while time.monotonic() < end:
            await asyncio.sleep(rng.uniform(1, 2))
            echoed.clear()
            typed = time.monotonic()
            screen.stdin.write(MARK)
            await asyncio.wait_for(echoed.wait(), 10)
            waits.append(time.monotonic() - typed)
            screen.stdin.write("\x7f\x1b[A")
        watching.cancel()


def _party(port: int, size: Size) -> list[float]:
    waits: list[float] = []

    async def everybody() -> None:
        await asyncio.gather(*(_guest(port, number, size, waits) for number in range(GUESTS)))

    asyncio.run(everybody())
    return waits


def run() -> Iterator[str]:
    for size in SIZES:
        yield from _measure(size)


def _measure(size: Size) -> Iterator[str]:
    options = "--party", "--players", GUESTS, "--rounds", 99, "--turn-time", 0.5, "--pause", 0.5
    with server("--ssh-port", 0, *options) as (_, address, folder), ProcessPoolExecutor(1) as pool:
        gateway_info = read_gateway_info(folder)
        assert gateway_info
        try:
            party = pool.submit(_party, gateway_info.port, size)
            before = cpu_seconds(gateway_info.pid)
            counts = spreads([address] * 8, SECONDS, table="other")
            share, waits = (cpu_seconds(gateway_info.pid) - before) / SECONDS, party.result()
        finally:
            os.kill(gateway_info.pid, signal.SIGTERM)
    yield "| with 20 SSH guests at {}x{} | median | 99th percentile |".format(*size)
    yield "| --- | ---: | ---: |"
    yield "| the others' count, spread | {} | {} |".format(*milliseconds(counts))
    yield "| a guest's key to screen | {} | {} |".format(*milliseconds(waits))
    yield f"| the gateway's share of a core | {share:.0%} | |\n"
