"""The real ways to a table: a session, joined to a server over the network or in this process."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from functools import partial
from pathlib import Path
from random import SystemRandom
from typing import TYPE_CHECKING, Any

from kinapa.client.history.sync import ArchiveSync
from kinapa.client.net import discovery
from kinapa.client.net.connection import Connection, connect
from kinapa.client.net.identity import load_secret
from kinapa.client.session import JoinDetails, Session
from kinapa.client.settings import login_name
from kinapa.engine.refusal import Refusal
from kinapa.launch.link import Link
from kinapa.protocol.address import DEFAULT_WEB_PORT, Address, own_interfaces
from kinapa.protocol.clock import LoopClock
from kinapa.protocol.multicast import discovery_is_on
from kinapa.protocol.options import Options
from kinapa.protocol.text import name_key
from kinapa.storage.archive import Archive
from kinapa.storage.run_files import GatewayRole, read_server_info

if TYPE_CHECKING:
    from kinapa.launch.hosting import OwnServer


class Sessions:
    """Starts sessions at tables, and sees them out."""

    def __init__(self, folder: Path, bind: str | None = None, port: int | None = None) -> None:
        self.folder, self._bind, self._port = folder, bind, port
        self._tasks: set[asyncio.Task[None]] = set()
        self._last: Link | None = None

    def usual_name(self) -> str:
        return login_name()

    def join(self, details: JoinDetails, address: Address) -> Session:
        return self._run(self._link(details), partial(reach_table, address))

    def join_nearby(self, details: JoinDetails) -> Session:
        """Sit at the one table of this name on the network."""

        async def reach() -> Connection:
            servers = [s for s in await discovery.search_network() if s.tables or s.trouble]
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

        return self._run(self._link(details), reach)

    def host(self, details: JoinDetails, gateways: Mapping[GatewayRole, int] = {}) -> Session:
        from kinapa.launch.hosting import OwnServer

        link = self._link(details, OwnServer(self.folder, self._bind, self._port))
        return self._run(link, partial(link.reach_own, gateways))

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

    def is_own(self, fingerprint: str) -> bool:
        own = read_server_info(self.folder)
        return own is not None and own.until_idle and own.fingerprint == fingerprint

    def still_needed(self) -> bool:
        if not self._last or not (roster := self._last.session.roster):
            return False
        session, follower = self._last.session, self._last.follower
        own = read_server_info(self.folder)
        local = own and own.fingerprint == follower.server.fingerprint
        return bool(local) and any(not (p.bot or p.away or p == session.me) for p in roster.people)

    async def finish(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=1)

    def _link(self, details: JoinDetails, own: "OwnServer | None" = None) -> Link:
        self._last = Link(self.folder, self._kept(Session(_clock(), details)), self._start, own)
        return self._last

    def _run(self, link: Link, reach: Callable[[], Awaitable[Connection]]) -> Session:
        self._start(link.run(reach, load_secret(self.folder)))
        return link.session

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


async def reach_table(address: Address) -> Connection:
    """The address under a lobby's QR code leads a laptop to the table too."""
    try:
        return await connect(address)
    except Refusal as why:
        if why.code != "no_handshake" or address.port != DEFAULT_WEB_PORT:
            raise
    return await connect(Address(address.host))


def _clock() -> LoopClock:
    return LoopClock(asyncio.get_running_loop())
