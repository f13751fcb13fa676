"""Finding the servers on this network. An announcement proves nothing, so each is asked."""

from __future__ import annotations

import asyncio
import contextlib
import ipaddress
import re
from collections.abc import AsyncIterator, Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from kinapa.client.net.connection import browse, race
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits, messages
from kinapa.protocol.address import Address, own_interfaces
from kinapa.protocol.multicast import SERVICE, on_each_network

if TYPE_CHECKING:
    from zeroconf import ServiceInfo
    from zeroconf.asyncio import AsyncZeroconf

SEARCH = 2.0  # long enough for a lost first question to be asked again
ASK_EVERY = TIMEOUT = 1.5

_FINGERPRINT = re.compile(rb"[0-9a-f]{64}")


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
        """One that changed networks has two names for a while, and is listed once."""
        return list({(s.fingerprint, s.address): s for s in self._seen.values()}.values())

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
            elif name not in following and len(following) < limits.FOUND_SERVERS:
                following[name] = asyncio.create_task(self._follow(responder, name))

        # A unicast reply could go to another program that shares the port, such as our own server.
        asking = DNSQuestionType.QM
        repeating = asyncio.create_task(_keep_asking(responder))
        try:
            async with AsyncServiceBrowser(
                responder.zeroconf, SERVICE, [hear], question_type=asking
            ):
                yield
        finally:
            for task in (repeating, *following.values()):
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
        if (
            server
            and before
            and not (server.trouble or before.trouble)
            and before.tables == server.tables
        ):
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


async def _keep_asking(responder: AsyncZeroconf) -> None:
    """zeroconf stops asking after 14 s, and would never learn of a host whose frames were lost."""
    from zeroconf import DNSOutgoing, DNSQuestion  # type: ignore[attr-defined]

    query, pointer, internet = 0, 12, 1  # DNS's numbers for flags, type and class
    while True:
        await asyncio.sleep(ASK_EVERY)
        question = DNSOutgoing(query)
        question.add_question(DNSQuestion(SERVICE, pointer, internet))
        responder.zeroconf.async_send(question)


async def _resolve(responder: AsyncZeroconf, name: str) -> tuple[str, list[Address]]:
    import zeroconf

    with contextlib.suppress(zeroconf.Error):
        info = await responder.async_get_service_info(SERVICE, name, int(1000 * TIMEOUT))
        if info:
            return read_announcement(info, await asyncio.to_thread(own_interfaces))
    return "", []


def read_announcement(
    info: ServiceInfo, own: Sequence[ipaddress.IPv4Interface]
) -> tuple[str, list[Address]]:
    """A fingerprint and the few likeliest addresses, or nothing if no server would say this."""
    fingerprint = info.properties.get(b"fingerprint") or b""
    if not (info.port and _FINGERPRINT.fullmatch(fingerprint)):
        return "", []
    ips = dict.fromkeys(ipaddress.IPv4Address(raw) for raw in info.addresses if len(raw) == 4)
    usable = [
        ip
        for ip in ips
        if not (ip.is_loopback or ip.is_multicast or ip.is_unspecified or ip.is_reserved)
    ]
    usable.sort(key=lambda ip: _remoteness(ip, own))
    nearest = usable[: limits.FOUND_ADDRESSES]
    return fingerprint.decode(), [Address(str(ip), info.port) for ip in nearest]


def _remoteness(
    ip: ipaddress.IPv4Address, own: Sequence[ipaddress.IPv4Interface]
) -> tuple[bool, bool]:
    """Least for another machine on one of our networks, which is the address worth showing."""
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
