"""The count's spread across eight clients, on links of 0 to 120 ms with 20 ms of jitter."""

import contextlib
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

from scripts.benchmark.processes import milliseconds, server
from scripts.benchmark.spread import spreads
from scripts.relay import Relay

SECONDS = 90
BRISK = ("--players", 8, "--pause", 0, "--window", 0.5)


def on_bad_links(address: str, seconds: float) -> list[float]:
    with contextlib.ExitStack() as stack, ProcessPoolExecutor(1) as pool:
        pool.submit(int).result()  # it must not be forked once the relays' threads run
        relays = [stack.enter_context(Relay(address, 0.12 * n / 7, 0.02, n)) for n in range(8)]
        return pool.submit(spreads, [relay.address for relay in relays], seconds).result()


def run() -> Iterator[str]:
    with server(*BRISK) as (_, address, _):
        counts = on_bad_links(address, SECONDS)
    yield "| openings and closings | median spread | 99th percentile |"
    yield "| ---: | ---: | ---: |"
    yield "| {} | {} | {} |".format(len(counts), *milliseconds(counts))
