"""What the gateways share as processes: reaching their server, and ending soon after it."""

import asyncio
import dataclasses
import errno
import logging
import os
import secrets
import socket
from collections.abc import Awaitable, Callable, Sized
from functools import partial
from pathlib import Path
from typing import TypeVar

from kinapa.client.net.connection import Connection, find_again, keep_connecting, race
from kinapa.client.net.identity import load_secret
from kinapa.client.presenter.entry.guest import GuestServices
from kinapa.client.session import JoinDetails, Session
from kinapa.engine.refusal import Refusal
from kinapa.launch.loop import run_loop
from kinapa.protocol.address import Address
from kinapa.protocol.clock import LoopClock
from kinapa.storage.archive import Archive
from kinapa.storage.open_files import allow_many_open_files
from kinapa.storage.run_files import (
    GatewayInfo,
    GatewayRole,
    claim,
    is_served,
    read_server_info,
    write_gateway_info,
)

# How long it waits for a server: at first, and later if it has no guest.
FIRST_WAIT, SHORT_WAIT = 30, 4

Listener = TypeVar("Listener")


class GatewayProcess:
    def __init__(self, folder: Path, role: GatewayRole) -> None:
        self.folder, self._role = folder, role
        self._password = secrets.token_hex(16)
        self._tasks: set[asyncio.Task[None]] = set()
        self._returns = asyncio.Event()

    def run(self, serve: Callable[[GuestServices], Awaitable[None]]) -> None:
        async def main() -> None:
            clock = LoopClock(asyncio.get_running_loop())
            secret = load_secret(self.folder, "gateway.key")
            archive = partial(Archive, self.folder)
            await serve(GuestServices(clock, secret, self._join, self._returns, archive))

        logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(message)s")
        lock = claim(self.folder, timeout=1, role=self._role)
        allow_many_open_files()
        run_loop(main())
        lock.release()

    async def reach(self) -> Connection:
        if not (known := read_server_info(self.folder)):
            raise Refusal("not_connected")
        return await race([known.address], known.fingerprint)

    async def listen(
        self, listen: Callable[[str, int], Awaitable[Listener]], bind: str, ports: list[int]
    ) -> Listener:
        """On the first of these ports that is free."""
        port, *others = ports
        try:
            if bind == "::":  # asyncio would take IPv6 alone, and the lobby shows an IPv4 address
                return await listen("", port or _port_free_in_both_families())
            return await listen(bind, port)
        except OSError as error:
            if others:
                return await self.listen(listen, bind, others)
            if error.errno == errno.EADDRINUSE:
                code = "web_port_busy" if self._role == "web" else "ssh_port_busy"
                raise Refusal(code, port=port) from None
            reason = os.strerror(error.errno) if error.errno else str(error)
            raise Refusal("cannot_listen", address=f"{bind}:{port}", reason=reason) from None

    async def stay(self, port: int, alias: str, guests: Sized, patience: int) -> None:
        """Until the server has gone. With guests, it is given `patience` seconds to come back."""
        info = GatewayInfo(port, alias, self._password, os.getpid())
        write_gateway_info(self.folder, info, self._role)
        missing = SHORT_WAIT - FIRST_WAIT
        while missing < (patience if guests else SHORT_WAIT):
            await asyncio.sleep(1)
            missing = 0 if is_served(self.folder) else missing + 1

    def _join(self, details: JoinDetails, secret: bytes, host: str) -> Session:
        details = dataclasses.replace(details, via=(self._password, host))
        session = Session(LoopClock(asyncio.get_running_loop()), details)

        async def again(lost: Connection) -> Connection:
            while not session.player_answers():  # the table must go on seeing them as away
                await self._returns.wait()
            return await find_again(session, lost.fingerprint, [lost.address], self._find)

        task = asyncio.create_task(keep_connecting(session, self._reach_soon, secret, again))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return session

    async def _reach_soon(self) -> Connection:
        """A guest may come back before a restarting server does."""
        for _ in range(2 * FIRST_WAIT):
            try:
                return await self.reach()
            except Refusal:
                await asyncio.sleep(0.5)
        return await self.reach()

    async def _find(self, fingerprint: str) -> list[Address]:
        known = read_server_info(self.folder)
        return [known.address] if known else []


def _port_free_in_both_families() -> int:
    """Asked for port 0, asyncio would give each family a port of its own."""
    with socket.create_server(("::", 0), family=socket.AF_INET6, dualstack_ipv6=True) as trial:
        return int(trial.getsockname()[1])
