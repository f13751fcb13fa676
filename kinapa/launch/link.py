"""A session's real link, to whichever server has its table: another's, or the folder's own."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kinapa.client.net import discovery
from kinapa.client.net.connection import Connection, find_again, keep_connecting, race
from kinapa.client.net.identity import owner_secret
from kinapa.client.net.probe import OnListing, Prober, addresses_of
from kinapa.client.session import News, Session
from kinapa.client.session.search import page_ports_for, ports_for
from kinapa.engine.refusal import Refusal
from kinapa.protocol import messages
from kinapa.protocol.address import EVERYWHERE, LOOPBACK, Address
from kinapa.protocol.options import DEFAULT_TABLE
from kinapa.storage.run_files import GatewayRole, read_server_info

if TYPE_CHECKING:
    from kinapa.launch.hosting import OwnServer

Start = Callable[[Coroutine[Any, Any, None]], object]


class Link:
    def __init__(self, folder: Path, session: Session, start: Start, own: OwnServer | None) -> None:
        self._folder, self.session, self._start, self._own = folder, session, start, own
        self.follower = session.follower
        self.follower.attach(self, hosting=own is not None)
        self._prober = Prober()
        self._changed = asyncio.Event()
        self._offering: asyncio.Task[None] | None = None
        session.listeners.append(self._hear)

    async def run(self, reach: Callable[[], Awaitable[Connection]], secret: bytes) -> None:
        async def first() -> Connection:
            return self._note(await reach())

        try:
            await keep_connecting(self.session, first, secret, self._again, self._owner_secret)
        finally:
            self._prober.close()
            if self._offering:
                self._offering.cancel()

    async def reach_own(self, gateways: Mapping[GatewayRole, int]) -> Connection:
        from kinapa.launch.hosting import open_gateway

        assert self._own
        await self._own.stop_if_elsewhere()
        for role, port in gateways.items():
            await open_gateway(self._folder, role, self._own.bind, port)
        return await self._own.reach()

    # What the follower asks for

    def probe(self, heir: messages.Heir, answer: OnListing, reached: Callable[[], None]) -> None:
        self._prober(heir, answer, reached)

    def change_server(self) -> None:
        self._changed.set()

    def invite(self, role: GatewayRole) -> None:
        self._start(self._invite(role))

    # Connecting

    def _owner_secret(self) -> str:
        """Only this folder's own server is ever shown it."""
        return owner_secret(self._folder) if self.follower.hosting else ""

    def _note(self, connection: Connection) -> Connection:
        self.follower.note_connection(connection.fingerprint, connection.address)
        return connection

    async def _again(self, lost: Connection) -> Connection:
        while True:
            self._changed.clear()
            attempt = asyncio.create_task(self._reach())
            change = asyncio.create_task(self._changed.wait())
            try:
                await asyncio.wait([attempt, change], return_when=asyncio.FIRST_COMPLETED)
            finally:
                change.cancel()
                finished = not attempt.cancel()
            if self._changed.is_set():
                if finished and not attempt.exception():
                    attempt.result().close()
                continue
            try:
                return self._note(attempt.result())
            except Refusal as why:
                if not self.follower.inheritance:
                    raise
                self.follower.fail_to_open(why)

    async def _reach(self) -> Connection:
        if self.follower.inheritance:
            return await self._open_own()
        server = self.follower.server
        if not (addresses := addresses_of(server)):
            raise Refusal("not_kinapa")
        if not self.session.welcome:  # Somebody who has just been sent on is told if that fails.
            return await race(addresses, server.fingerprint)
        revives = self.follower.hosting or self._adopt_own_server(server.fingerprint)
        finder = self._revive if revives else self._locate
        return await find_again(self.session, server.fingerprint, addresses, finder)

    def _adopt_own_server(self, fingerprint: str) -> bool:
        """Tells whether `host` started that server from this folder, as for a host who rejoined."""
        from kinapa.launch.hosting import OwnServer

        details = self.session.details
        known = None if details.watch or details.bot else read_server_info(self._folder)
        if not known or known.fingerprint != fingerprint or not known.until_idle:
            return False
        self._own = self._own or OwnServer(self._folder, known.bind, None)
        return True

    async def _open_own(self) -> Connection:
        from kinapa.launch.hosting import OwnServer

        offer, roster = self.follower.own_offer, self.session.roster
        assert offer and roster
        bind = LOOPBACK if self.follower.on_loopback else EVERYWHERE
        self._own = OwnServer(self._folder, bind, offer.ports[0], offer.ports[1:])
        await self._own.stop_if_elsewhere()
        if roster.web:  # This comes first, so that the old server can tell its guests of the page.
            await self._open_page(page_ports_for(offer.fingerprint, bind == LOOPBACK), bind)
        connection = await self._own.reach()
        if roster.ssh:
            self._start(self._invite("ssh"))
        return connection

    async def _open_page(self, ports: Sequence[int], bind: str) -> None:
        """Phones look for the table on these ports. On any other they must scan its code again."""
        from kinapa.launch.hosting import open_gateway

        for port in ports:
            with contextlib.suppress(Refusal):
                await open_gateway(self._folder, "web", bind, port)
                return
        await self._invite("web")

    async def _revive(self, fingerprint: str) -> list[Address]:
        assert self._own
        if self.session.roster and self.session.roster.web:
            await self._invite("web", self.session.roster.web)
        return await self._own.revive(fingerprint)

    async def _locate(self, fingerprint: str) -> list[Address]:
        def enough(server: discovery.FoundServer) -> bool:
            for listing in server.tables:
                self.follower.consider(server.fingerprint, server.address, listing)
            return server.fingerprint == fingerprint

        servers = await discovery.search_network(enough)
        return [server.address for server in servers if server.fingerprint == fingerprint]

    # Being host, or ready to be

    async def _invite(self, role: GatewayRole, port: int | None = None) -> None:
        from kinapa.launch.hosting import open_gateway

        try:
            if self._own:
                await open_gateway(self._folder, role, self._own.bind, port)
        except Refusal as why:
            self.session.report_error(why)

    def _hear(self, news: News) -> None:
        details = self.session.details
        able = not (details.watch or details.bot or self.follower.hosting)
        able = able and self.session.supports("hosting")
        if able and isinstance(news, messages.Welcome) and news.table == DEFAULT_TABLE:
            if self._offering:
                self._offering.cancel()
            self._offering = asyncio.create_task(self._volunteer())

    async def _volunteer(self) -> None:
        while self.session.count:  # Making a certificate takes the processor for a moment.
            await asyncio.sleep(0.1)
        try:
            # Exit must wait for this thread: one that is ended inside `cryptography` aborts.
            fingerprint, last_port = await asyncio.to_thread(self._read_identity)
        except Refusal:  # A folder that could not serve is no reason not to play.
            return
        ports = ports_for(fingerprint, last_port, self.follower.on_loopback)
        self.follower.volunteer(messages.Volunteer(fingerprint, ports))

    def _read_identity(self) -> tuple[str, int | None]:
        from kinapa.server.net.tls import Certificate

        last = read_server_info(self._folder)
        return Certificate(self._folder / "server.pem").fingerprint, last.port if last else None
