"""Finding the servers on this network. An announcement proves nothing, so each is asked."""

from __future__ import annotations

import asyncio
import contextlib
import ipaddress
from collections.abc import AsyncIterator, Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from kinapa.client.net.connection import browse, race
from kinapa.engine.refusal import Refusal
from kinapa.protocol import messages
from kinapa.protocol.address import Address, own_interfaces
from kinapa.protocol.multicast import SERVICE, on_each_network

if TYPE_CHECKING:
    from zeroconf.asyncio import AsyncZeroconf

SEARCH = 2.0  # long enough for a lost first question to be asked again
ASK_EVERY = TIMEOUT = 1.5
MOST_SERVERS, MOST_ADDRESSES = 64, 16


class FoundServer(NamedTuple):
    """A server's tables, or else why it could not be asked for them."""

    fingerprint: str
    address: Address
    tables: tuple[messages.Listing, ...] = ()
    trouble: Refusal | None = None


class ServerFinder:
    """Keeps `servers` up to date while `run` runs."""

    def __init__(self, on_change: Callable[[], object] = lambda: None) -> None:
        self._on_change = on_change
        self._seen: dict[str, FoundServer] = {}

    @property
    def servers(self) -> list[FoundServer]:
        return list(self._seen.values())

    async def run(self) -> None:
        await on_each_network(self._browsing)

    @contextlib.asynccontextmanager
    async def _browsing(self, responder: AsyncZeroconf, hosts: list[str]) -> AsyncIterator[None]:
        from zeroconf import DNSQuestionType, ServiceStateChange
        from zeroconf.asyncio import AsyncServiceBrowser

        following: dict[str, asyncio.Task[None]] = {}

        def hear(name: str, state_change: ServiceStateChange, **_: Any) -> None:
            if state_change is ServiceStateChange.Removed:
                if task := following.pop(name, None):
                    task.cancel()
            elif name not in following and len(following) < MOST_SERVERS:
                following[name] = asyncio.create_task(self._follow(responder, name))

        # A unicast reply could go to another program that shares the port, such as our own server.
        asking = DNSQuestionType.QM
        try:
            async with AsyncServiceBrowser(
                responder.zeroconf, SERVICE, [hear], question_type=asking
            ):
                yield
        finally:
            for task in following.values():
                task.cancel()

    async def _follow(self, responder: AsyncZeroconf, name: str) -> None:
        answered, misses = False, 0
        try:
            while True:
                fingerprint, addresses = await _resolve(responder, name)
                server = await _ask(addresses, fingerprint) if addresses else None
                silent = not server or (server.trouble and server.trouble.code == "unreached")
                answered, misses = answered or not silent, misses + 1 if silent else 0
                # Silence from the start means a firewall; later, that the host has gone.
                if not (answered and silent):
                    self.note(name, server)
                elif misses > 1:
                    self.note(name, None)
                await asyncio.sleep(0.2 if misses == 1 else ASK_EVERY)
        finally:
            self.note(name, None)

    def note(self, name: str, server: FoundServer | None) -> None:
        before = self._seen.get(name)
        if server and before and server.tables and before.tables == server.tables:
            self._seen[name] = server
            return
        if server:
            self._seen[name] = server
        elif not self._seen.pop(name, None):
            return
        self._on_change()


async def search_network(
    enough: Callable[[FoundServer], bool] = lambda _: False,
) -> list[FoundServer]:
    """The servers found in a short search, which ends early at one that is `enough`."""
    found = asyncio.Event()
    finder: ServerFinder = ServerFinder(
        lambda: found.set() if any(map(enough, finder.servers)) else None
    )
    task = asyncio.create_task(finder.run())
    task.add_done_callback(lambda _: found.set())
    try:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(found.wait(), SEARCH + TIMEOUT / 2)
        return finder.servers
    finally:
        task.cancel()
        await asyncio.wait([task])


async def _resolve(responder: AsyncZeroconf, name: str) -> tuple[str, list[Address]]:
    import zeroconf

    with contextlib.suppress(zeroconf.Error):
        info = await responder.async_get_service_info(SERVICE, name, int(1000 * TIMEOUT))
        if info and info.port and (fingerprint := info.decoded_properties.get("fingerprint")):
            hosts = info.parsed_addresses(zeroconf.IPVersion.V4Only)[:MOST_ADDRESSES]
            return fingerprint, [
                Address(host, info.port) for host in sorted(hosts, key=_remoteness)
            ]
    return "", []


def _remoteness(host: str) -> tuple[bool, bool]:
    """Least for another machine on one of our networks, which is the address worth showing."""
    ip, own = ipaddress.IPv4Address(host), own_interfaces()
    return not any(ip in mine.network for mine in own), any(ip == mine.ip for mine in own)


async def _ask(addresses: Sequence[Address], fingerprint: str) -> FoundServer:
    try:
        connection = await race(addresses, fingerprint, TIMEOUT)
        reply = await browse(connection)
    except (Refusal, TimeoutError):
        trouble = Refusal("unreached", address=str(addresses[0]))
        return FoundServer(fingerprint, addresses[0], trouble=trouble)
    if isinstance(reply, messages.Goodbye):
        return FoundServer(
            fingerprint, connection.address, trouble=Refusal(reply.code, **reply.facts)
        )
    return FoundServer(fingerprint, connection.address, reply.tables)
