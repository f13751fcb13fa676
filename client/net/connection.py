"""Sockets: reaching a server, and keeping a session connected to it."""

import asyncio
import contextlib
import errno
import hashlib
import socket
import ssl
import sys
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

from kinapa.client.net.identity import token_for
from kinapa.client.session import Change, News, Session
from kinapa.client.threads import in_thread
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits, messages
from kinapa.protocol.address import Address
from kinapa.protocol.codec import decode_report, encode
from kinapa.protocol.framing import Frames

TIMEOUT = 3.5  # with the time to launch, an unreachable host is reported within five seconds
BROWSE_TIMEOUT = 1.5
RETRY_AFTER = 0.5

# These refusals show that something is at the address, so they tell more than any other.
MACHINE_RESPONDED = ("other_server", "nobody_listens")

# WSAENETDOWN, WSAENETUNREACH, WSAEHOSTDOWN and WSAEHOSTUNREACH.
_WINSOCK_FAULTS = {10050: "no_network", 10051: "no_network", 10064: "no_route", 10065: "no_route"}

# Given a server's fingerprint, other places where it may be by now.
Finder = Callable[[str], Awaitable[Sequence[Address]]]


class Connection(asyncio.Protocol):
    """A TLS connection to a server that has proved its fingerprint."""

    def __init__(self, address: Address) -> None:
        self.address = address
        self.fingerprint = ""
        self.closed = asyncio.Event()
        self._early = b""
        self._on_data: Callable[[bytes], None] | None = None
        self._transport: Any = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = transport
        certificate = transport.get_extra_info("ssl_object").getpeercert(True)
        self.fingerprint = hashlib.sha256(certificate).hexdigest()

    def data_received(self, data: bytes) -> None:
        if self._on_data:
            self._on_data(data)
        else:  # a full server says so before any hello
            self._early = (self._early + data)[:4096]

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed.set()

    def read_into(self, on_data: Callable[[bytes], None]) -> None:
        self._on_data = on_data
        if self._early:
            on_data(self._early)

    def write(self, data: bytes) -> None:
        if not self.closed.is_set():
            self._transport.write(data)

    def close(self) -> None:
        """What was written goes out first. Nobody waits on a dead link's reply."""
        self._on_data = None
        self.closed.set()
        self._transport.close()

    def abort(self) -> None:
        """Free the socket now: a polite close would hold it for a second more."""
        self._on_data = None
        self.closed.set()
        self._transport.abort()


async def connect(address: Address, timeout: float = TIMEOUT) -> Connection:
    """Connect, or raise a refusal that tells the ways of failing apart."""
    # Nobody vouches for a LAN server's certificate: it is known by its fingerprint.
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    loop, place = asyncio.get_running_loop(), str(address)
    sock: socket.socket | None = None
    stage = "unknown_host"
    try:
        async with asyncio.timeout(timeout):
            family, target = await _resolve(address)
            stage = "no_answer"
            sock = socket.socket(family)
            sock.setblocking(False)
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            await loop.sock_connect(sock, target)
            stage, connected, sock = "no_handshake", sock, None  # the transport closes it now
            _, connection = await loop.create_connection(
                lambda: Connection(address),
                sock=connected,
                ssl=context,
                server_hostname="",
                ssl_shutdown_timeout=1,
            )
            return connection
    except ConnectionRefusedError:
        raise Refusal("nobody_listens", address=place) from None
    except (OSError, UnicodeError) as error:
        cause = routing_fault(getattr(error, "errno", None), sys.platform)
        raise Refusal(cause or stage, address=place) from None
    finally:
        if sock:
            sock.close()


def routing_fault(number: int | None, platform: str) -> str | None:
    """The refusal's code for an error number, if that says that there is no way to the host."""
    if platform == "win32" and number in _WINSOCK_FAULTS:
        return _WINSOCK_FAULTS[number]
    if number in (errno.ENETUNREACH, errno.ENETDOWN):
        return "no_network"
    if number == errno.EHOSTUNREACH and platform == "darwin":
        return "no_route_mac"  # which is also all that an app denied the local network is told
    if number in (errno.EHOSTUNREACH, errno.EHOSTDOWN):
        return "no_route"
    return None


async def race(
    addresses: Sequence[Address], fingerprint: str, timeout: float = TIMEOUT
) -> Connection:
    """The first line to the server with this fingerprint, whichever address it is at."""
    attempts = [asyncio.ensure_future(connect(address, timeout)) for address in addresses]
    failure, winner = Refusal("no_answer", address=str(addresses[0])), None
    try:
        for attempt in asyncio.as_completed(attempts):
            try:
                connection = await attempt
            except Refusal as why:
                told_more = failure.code in MACHINE_RESPONDED
                failure = failure if told_more else why
                continue
            if connection.fingerprint == fingerprint:
                winner = connection
                return connection
            failure = Refusal("other_server", address=str(connection.address))
        raise failure
    finally:
        for task in attempts:
            finished = not task.cancel() and not task.cancelled() and not task.exception()
            if finished and task.result() is not winner:
                task.result().abort()


async def browse(connection: Connection) -> messages.TableList | messages.Goodbye:
    frames = Frames(limits.REPORT_BYTES)
    replies: asyncio.Queue[messages.TableList | messages.Goodbye] = asyncio.Queue()

    def hear(data: bytes) -> None:
        try:
            for report in map(decode_report, frames.feed(data)):
                if isinstance(report, (messages.TableList, messages.Goodbye)):
                    replies.put_nowait(report)
        except Refusal:
            connection.abort()

    try:
        connection.read_into(hear)
        connection.write(encode(messages.Browse(messages.VERSION, messages.FEATURES)))
        return await asyncio.wait_for(replies.get(), BROWSE_TIMEOUT)
    finally:
        connection.abort()


async def tables_of(connection: Connection) -> tuple[messages.Listing, ...] | None:
    """Gives None if the server does not answer. One whose table has gone lists none."""
    with contextlib.suppress(TimeoutError):
        if isinstance(reply := await browse(connection), messages.TableList):
            return reply.tables
    return None


async def keep_connecting(
    session: Session,
    reach: Callable[[], Awaitable[Connection]],
    secret: bytes,
    again: Callable[[Connection], Awaitable[Connection]],
    owner_secret: Callable[[], str] = str,
) -> None:
    """Connect a session, and again whenever its link is lost, until it ends."""
    task = asyncio.current_task()

    def stop_at_end(news: News) -> None:
        if news is Change.ENDED and task and task is not asyncio.current_task():
            task.cancel()

    session.listeners.append(stop_at_end)
    try:
        connection = await reach()
        while True:
            tokens = partial(token_for, secret, connection.fingerprint)
            session.connect(connection, tokens, owner_secret())
            connection.read_into(session.receive)
            await connection.closed.wait()
            if not session.welcome and not session.follower.moving:
                raise Refusal("no_handshake", address=str(connection.address))
            session.disconnect()
            if session.ended:
                return
            connection = await again(connection)
    except Refusal as why:
        session.end(why)
    except asyncio.CancelledError:
        if not session.ended:
            raise


async def find_again(
    session: Session, fingerprint: str, known: Sequence[Address], finder: Finder
) -> Connection:
    """Only ever the same server: another one at its old address gets no hello."""
    addresses = list(known)

    async def search() -> None:
        while True:
            addresses[len(known) :] = set(await finder(fingerprint)) - set(known)
            await asyncio.sleep(RETRY_AFTER)

    await asyncio.sleep(0.05)
    searching = asyncio.create_task(search())  # apart, so that it delays no attempt
    try:
        while True:
            if searching.done():
                searching.result()  # the host's own server cannot start again
            try:
                return await race(list(addresses), fingerprint, timeout=2.5)
            except Refusal as why:
                if why.code == "other_server" and await _is_replaced(
                    session, fingerprint, known[0]
                ):
                    raise Refusal("server_replaced", address=str(known[0])) from None
            await asyncio.sleep(RETRY_AFTER)
    finally:
        searching.cancel()


async def _is_replaced(session: Session, fingerprint: str, address: Address) -> bool:
    """Whether the table is still there, under another certificate. An heir's has a later epoch."""
    if session.follower.moving or not session.roster or not session.roster.lineage:
        return False
    try:
        connection = await connect(address, BROWSE_TIMEOUT)
    except Refusal:
        return False
    lineages = [listing.lineage for listing in await tables_of(connection) or ()]
    return connection.fingerprint != fingerprint and session.roster.lineage in lineages


async def _resolve(address: Address) -> tuple[int, Any]:
    """IPv4 first, as servers listen there unless told otherwise."""
    found = await in_thread(lambda: socket.getaddrinfo(*address, type=socket.SOCK_STREAM))
    family, *_, target = min(found, key=lambda info: info[0] != socket.AF_INET)
    return family, target
