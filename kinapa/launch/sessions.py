"""The real ways to a table: a session, joined to a server over the network or in this process."""

import asyncio
import contextlib
import getpass
import sys
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from pathlib import Path
from random import SystemRandom
from typing import Any

from kinapa.client.history.sync import Keeper
from kinapa.client.net import discovery
from kinapa.client.net.connection import Finder, Line, dial, stay_connected
from kinapa.client.net.identity import load_secret
from kinapa.client.session import Session, Ticket
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.address import EVERYWHERE, Address, is_loopback, own_interfaces
from kinapa.protocol.clock import LoopClock
from kinapa.protocol.messages import Refused
from kinapa.protocol.multicast import discovery_is_on
from kinapa.protocol.options import Options
from kinapa.protocol.text import clean_name, name_key
from kinapa.storage.archive import Archive


class Visits:
    """Starts sessions at tables, and sees them out."""

    def __init__(self, folder: Path, bind: str = EVERYWHERE, port: int | None = None) -> None:
        self.folder, self._bind, self._port = folder, bind, port
        self._tasks: set[asyncio.Task[None]] = set()
        self._last: tuple[Session, Address | None] | None = None  # no address if it was hosted

    def usual_name(self) -> str:
        with contextlib.suppress(Refusal, OSError, KeyError, ImportError):
            return clean_name(getpass.getuser()[: limits.NAME_CHARS].capitalize())
        return "Kinapa"

    def join(self, ticket: Ticket, address: Address) -> Session:
        session = self._visit(ticket, partial(dial, address), discovery.locate)
        self._last = session, address
        return session

    def join_nearby(self, ticket: Ticket) -> Session:
        """Sit at the one table of this name on the network."""

        async def reach() -> Line:
            sightings = await discovery.survey()
            fitting = [
                sighting.address
                for sighting in sightings
                if name_key(ticket.table) in (name_key(listed.table) for listed in sighting.tables)
            ] or [sighting.address for sighting in sightings]
            if len(fitting) > 1:
                raise Refusal("several_tables", addresses=", ".join(a.shortest for a in fitting))
            if not fitting:
                raise self.why_no_table()
            return await dial(fitting[0])

        return self._visit(ticket, reach, discovery.locate)

    def host(self, ticket: Ticket, ssh_port: int | None = None) -> Session:
        from kinapa.launch.hosting import OwnServer, open_gate

        async def reach() -> Line:
            if ssh_port is not None:
                await open_gate(self.folder, self._bind, ssh_port)
            return await server.reach()

        async def invite() -> None:
            try:
                await open_gate(self.folder, self._bind, None)
            except Refusal as why:
                session.hear(Refused(why.code, why.facts))

        server = OwnServer(self.folder, self._bind, self._port)
        session = self._visit(ticket, reach, server.revive)
        session.invite_guests = lambda: self._start(invite())
        self._last = session, None
        return session

    def practise(self, ticket: Ticket) -> Session:
        from kinapa.launch.practice import private_session

        options = Options(bots=3, turn_time=0)
        return self._kept(private_session(_clock(), ticket, options, SystemRandom()))

    def archive(self) -> Archive:
        return Archive(self.folder)

    def keep(self, lookout: discovery.Lookout) -> Callable[[], object]:
        return self._start(lookout.run()).cancel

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

    def _visit(
        self, ticket: Ticket, reach: Callable[[], Awaitable[Line]], finder: Finder
    ) -> Session:
        session = self._kept(Session(_clock(), ticket))
        self._start(stay_connected(session, reach, load_secret(self.folder), finder))
        return session

    def _kept(self, session: Session) -> Session:
        session.listeners.append(Keeper(session, self.archive).hear)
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
