"""The real ways to a table: a session, joined to a server over the network or in this process."""

import asyncio
import contextlib
import getpass
import sys
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from functools import partial
from pathlib import Path
from random import SystemRandom
from typing import Any

from kinapa.client.history.sync import ArchiveSync
from kinapa.client.net import discovery
from kinapa.client.net.connection import Connection, Finder, connect, stay_connected
from kinapa.client.net.identity import load_secret
from kinapa.client.session import JoinDetails, Session
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.address import EVERYWHERE, Address, is_loopback, own_interfaces
from kinapa.protocol.clock import LoopClock
from kinapa.protocol.multicast import discovery_is_on
from kinapa.protocol.options import Options
from kinapa.protocol.text import clean_name, name_key
from kinapa.storage.archive import Archive
from kinapa.storage.run_files import GatewayRole


class Sessions:
    """Starts sessions at tables, and sees them out."""

    def __init__(self, folder: Path, bind: str = EVERYWHERE, port: int | None = None) -> None:
        self.folder, self._bind, self._port = folder, bind, port
        self._tasks: set[asyncio.Task[None]] = set()
        self._last: tuple[Session, Address | None] | None = None  # no address if it was hosted

    def usual_name(self) -> str:
        with contextlib.suppress(Refusal, OSError, KeyError, ImportError):
            return clean_name(getpass.getuser()[: limits.NAME_CHARS].capitalize())
        return "Kinapa"

    def join(self, details: JoinDetails, address: Address) -> Session:
        session = self._open(details, partial(connect, address), discovery.locate)
        self._last = session, address
        return session

    def join_nearby(self, details: JoinDetails) -> Session:
        """Sit at the one table of this name on the network."""

        async def reach() -> Connection:
            servers = await discovery.search_network()
            fitting = [
                server.address
                for server in servers
                if name_key(details.table) in (name_key(listed.table) for listed in server.tables)
            ] or [server.address for server in servers]
            if len(fitting) > 1:
                raise Refusal("several_tables", addresses=", ".join(a.shortest for a in fitting))
            if not fitting:
                raise self.why_no_table()
            return await connect(fitting[0])

        return self._open(details, reach, discovery.locate)

    def host(self, details: JoinDetails, gateways: Mapping[GatewayRole, int] = {}) -> Session:
        from kinapa.launch.hosting import OwnServer, open_gateway

        async def reach() -> Connection:
            for role, port in gateways.items():
                await open_gateway(self.folder, role, self._bind, port)
            return await server.reach()

        async def invite(role: GatewayRole, port: int | None = None) -> None:
            try:
                await open_gateway(self.folder, role, self._bind, port)
            except Refusal as why:
                session.report_error(why)

        async def revive(fingerprint: str) -> list[Address]:
            if session.roster and session.roster.web:
                await invite("web", session.roster.web)
            return await server.revive(fingerprint)

        server = OwnServer(self.folder, self._bind, self._port)
        session = self._open(details, reach, revive)
        session.invite_guests = lambda: self._start(invite("gateway"))
        session.invite_phones = lambda: self._start(invite("web"))
        self._last = session, None
        return session

    def practise(self, details: JoinDetails) -> Session:
        from kinapa.launch.practice import private_session

        options = Options(bots=3, turn_time=0)
        return self._kept(private_session(_clock(), details, options, SystemRandom()))

    def archive(self) -> Archive:
        return Archive(self.folder)

    def keep(self, finder: discovery.ServerFinder) -> Callable[[], object]:
        return self._start(finder.run()).cancel

    def why_no_table(self) -> Refusal:
        if not discovery_is_on():
            return Refusal("discovery_off")
        if not own_interfaces():
            return Refusal("offline")
        # To an app that macOS denies the local network, that network just seems empty.
        return Refusal("none_found_mac" if sys.platform == "darwin" else "none_found")

    def still_needed(self) -> bool:
        if not self._last or not (roster := self._last[0].roster):
            return False
        session, address = self._last
        here = {str(interface.ip) for interface in own_interfaces()}
        local = not address or is_loopback(address.host) or address.host in here
        others = [p for p in roster.people if not (p.bot or p.away or p == session.me)]
        return bool(local and others and (self.folder / "server.json").exists())

    async def finish(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=1)

    def _open(
        self, details: JoinDetails, reach: Callable[[], Awaitable[Connection]], finder: Finder
    ) -> Session:
        session = self._kept(Session(_clock(), details))
        self._start(stay_connected(session, reach, load_secret(self.folder), finder))
        return session

    def _kept(self, session: Session) -> Session:
        session.listeners.append(ArchiveSync(session, self.archive).hear)
        return session

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._done)
        return task

    def _done(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled():
            task.result()  # an error here reaches the loop's handler


def _clock() -> LoopClock:
    return LoopClock(asyncio.get_running_loop())
