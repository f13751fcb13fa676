"""The count's spread across eight clients, on links of 0 to 120 ms with 20 ms of jitter."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from scripts.benchmark.processes import milliseconds, server
from scripts.benchmark.spread import screen_spreads, spreads
from scripts.benchmark.terminal import SIZES
from scripts.relay import Relay

SECONDS = 90
BRISK = ("--players", 8, "--pause", 0, "--window", 0.5)
UNATTENDED = ("--players", 8, "--pause", 0.3, "--window", 1, "--turn-time", 0.3)

Measure = Callable[[Sequence[str], float], list[float]]


def on_bad_links(address: str, seconds: float, measure: Measure = spreads) -> list[float]:
    with contextlib.ExitStack() as stack, ProcessPoolExecutor(1) as pool:
        pool.submit(int).result()  # it must not be forked once the relays' threads run
        relays = [stack.enter_context(Relay(address, 0.12 * n / 7, 0.02, n)) for n in range(8)]
        return pool.submit(measure, [relay.address for relay in relays], seconds).result()


def run() -> Iterator[str]:
    with server(*BRISK) as (_, address, _):
        counts = on_bad_links(address, SECONDS)
    yield "| eight clients | moments timed | median spread | 99th percentile |"
    yield "| --- | ---: | ---: | ---: |"
    yield "| `--json`, openings and closings | {} | {} | {} |".format(
        len(counts), *milliseconds(counts)
    )
    for size in SIZES:
        with server(*UNATTENDED) as (_, address, _):
            counts = on_bad_links(address, SECONDS, partial(screen_spreads, size=size))
        yield "| full screens of {}x{}, first frames | {} | {} | {} |".format(
            *size, len(counts), *milliseconds(counts)
        )
