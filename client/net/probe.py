"""Asking heirs' servers whether they have a table."""

import asyncio
from collections.abc import Callable

from kinapa.client.net.connection import BROWSE_TIMEOUT, MACHINE_RESPONDED, race, tables_of
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.address import Address
from kinapa.protocol.messages import Heir, Listing
from kinapa.protocol.options import DEFAULT_TABLE

MOST_WAITING = 256

OnListing = Callable[[Address, Listing], None]


def addresses_of(heir: Heir) -> list[Address]:
    return [Address(host, port) for host in heir.hosts for port in heir.ports]


class Prober:
    """It has one question at a time for each heir, however often it is asked."""

    def __init__(self) -> None:
        self._asking: dict[str, asyncio.Task[None]] = {}
        self._turns = asyncio.Semaphore(limits.PROBES)

    def __call__(
        self, heir: Heir, answer: OnListing, reached: Callable[[], None] = lambda: None
    ) -> None:
        """`reached` is called if their machine responds at all, even with no server on it."""
        key = heir.fingerprint
        if key not in self._asking and len(self._asking) < MOST_WAITING and addresses_of(heir):
            self._asking[key] = task = asyncio.create_task(self._ask(heir, answer, reached))
            task.add_done_callback(lambda _: self._asking.pop(key))

    def close(self) -> None:
        for task in self._asking.values():
            task.cancel()

    async def _ask(self, heir: Heir, answer: OnListing, reached: Callable[[], None]) -> None:
        addresses = addresses_of(heir)[: limits.PROBE_ADDRESSES]
        async with self._turns:
            try:
                connection = await race(addresses, heir.fingerprint, BROWSE_TIMEOUT)
            except Refusal as why:
                if why.code in MACHINE_RESPONDED:
                    reached()
                return
            reached()
            listings = await tables_of(connection) or ()
        for listing in listings:
            if listing.table == DEFAULT_TABLE:
                answer(connection.address, listing)
