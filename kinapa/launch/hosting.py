"""The data folder's server and gateways, as processes that outlive the host's screen."""

import asyncio
import contextlib
import json
import os
import signal
import subprocess
import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from kinapa.client.net.connection import Connection, race, tables_of
from kinapa.client.settings import Settings
from kinapa.client.texts import known_language, system_language
from kinapa.engine.refusal import Refusal
from kinapa.launch.frozen import restore_library_path
from kinapa.protocol.address import EVERYWHERE, LOOPBACK, Address
from kinapa.storage.folder import disk_is_full, file_errors, make_folder
from kinapa.storage.run_files import (
    GatewayInfo,
    GatewayRole,
    Role,
    ServerInfo,
    is_served,
    last_gateway_info,
    read_gateway_info,
    read_server_info,
    run_file,
    shared_folder,
)

STARTING = 30.0
REWRITING = 2.0  # for a server that starts here to replace a copied folder's server.json
LOG_BYTES = 1024 * 1024


class OwnServer:
    def __init__(
        self, folder: Path, bind: str | None, port: int | None, spare: Sequence[int] = ()
    ) -> None:
        """With no `bind` or no `port`, a server that is running will do wherever it is."""
        self._folder, self._bind = folder.absolute(), bind
        self._ports = [] if port is None else [port, *spare]
        self._child = Child(folder, "server")
        self._before: ServerInfo | None = None  # as they were when the child was started

    @property
    def bind(self) -> str:
        return self._bind or EVERYWHERE

    async def stop_if_elsewhere(self) -> None:
        """A server left running at another address than was asked for ends, unless it is in use."""
        folder = self._folder
        if not is_served(folder) or not (known := read_server_info(folder)):
            return
        same_bind = self._bind in (None, known.bind)
        if same_bind and (known.port in self._ports or not any(self._ports)):
            return
        try:
            tables = await tables_of(await race([known.address], known.fingerprint, timeout=1))
        except Refusal:
            tables = None
        if not is_served(folder):
            return
        if known.on_another_machine and not (
            tables is not None and known.address.host in (LOOPBACK, "::1")
        ):
            raise shared_folder(folder, known)  # and its pid means nothing here
        if not known.until_idle or tables is None or any(table.people for table in tables):
            raise Refusal("server_elsewhere", address=str(Address(known.bind, known.port)))
        await _stop(folder, "server", known.pid)
        self._bind = self._bind or known.bind
        if same_bind:
            return
        for role in get_args(GatewayRole):
            if gateway := read_gateway_info(folder, role):
                await _stop(folder, role, gateway.pid)

    async def reach(self) -> Connection:
        """Connect to the server that runs, or else start one."""
        now = asyncio.get_running_loop().time
        rewritten = now() + REWRITING
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(STARTING):
                while self._expected():
                    if known := read_server_info(self._folder):
                        with contextlib.suppress(Refusal):
                            return await race([known.address], known.fingerprint, timeout=1)
                        if (
                            known.on_another_machine
                            and not self._child.running
                            and now() > rewritten
                        ):
                            raise shared_folder(self._folder, known)
                    await asyncio.sleep(0.03)
        if not self._child.process:  # so there is no log to point at
            raise Refusal("folder_held", path=str(self._folder))
        raise self._child.failure()

    async def revive(self, fingerprint: str) -> list[Address]:
        """Start the server again if it has died, and say where it was last.

        One that refuses to start would refuse for ever, so its reason is raised.
        """
        dead = not self._child.running and not is_served(self._folder)
        known = read_server_info(self._folder)
        if dead:
            if self._child.process and self._child.process.returncode > 0 and known == self._before:
                raise self._child.failure()
            self._bind, self._ports = known.bind if known else self._bind, []
            self._start()
        return [known.address] if known else []

    def _expected(self) -> bool:
        """Whether a server runs or soon will. One that was found may have been on its way out."""
        if self._child.running or is_served(self._folder):
            return True
        if self._child.process:
            return False
        self._start()
        return True

    def _start(self) -> None:
        arguments = ["serve", "--until-idle", f"--bind={self.bind}"]
        arguments += [f"--port={port}" for port in self._ports[:1]]
        arguments += [f"--spare-port={port}" for port in self._ports[1:]]
        self._before = read_server_info(self._folder)
        self._child.start(arguments)


async def _stop(folder: Path, role: Role, pid: int) -> None:
    """End a process that was just seen to hold its lock: only then is its pid surely its own."""
    with contextlib.suppress(OSError):
        os.kill(pid, signal.SIGTERM)
    try:
        async with asyncio.timeout(STARTING):
            while is_served(folder, role):
                await asyncio.sleep(0.03)
    except TimeoutError:
        raise Refusal("server_failed", path=str(run_file(folder, role, "log"))) from None


async def open_gateway(folder: Path, role: GatewayRole, bind: str, port: int | None) -> GatewayInfo:
    """The folder's gateway of this kind, started if need be."""
    if gateway_info := read_gateway_info(folder, role):
        if port and port != gateway_info.port:
            code = "web_elsewhere" if role == "web" else "ssh_elsewhere"
            raise Refusal(code, port=gateway_info.port)
        return gateway_info
    if is_served(folder) and (known := read_server_info(folder)):
        bind = known.bind  # never wider than the server
    child, last = Child(folder, role), last_gateway_info(folder, role)
    make_folder(folder)
    ports = [] if port is None else [f"--port={port}"]
    child.start(["gateway", f"--role={role}", f"--bind={bind}", *ports])
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(STARTING):
            while child.running and last_gateway_info(folder, role) == last:
                await asyncio.sleep(0.03)
    if gateway_info := read_gateway_info(folder, role):
        return gateway_info
    raise child.failure()


def gateway_ports(args: Namespace) -> dict[GatewayRole, int]:
    """Of the gateways that the flags ask for."""
    ports: dict[GatewayRole, int | None] = {"ssh": args.ssh_port, "web": args.web_port}
    return {role: port for role, port in ports.items() if port is not None}


class Child:
    """A detached run of this program for a data folder, with its log there."""

    def __init__(self, folder: Path, role: Role) -> None:
        self._folder = folder.absolute()
        self._log, self._log_start = run_file(self._folder, role, "log"), 0
        self.process: subprocess.Popen[bytes] | None = None

    @property
    def running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def start(self, arguments: list[str]) -> None:
        with file_errors(self._log):
            overgrown = self._log.exists() and self._log.stat().st_size > LOG_BYTES
            flags = os.O_WRONLY | os.O_CREAT | (os.O_TRUNC if overgrown else os.O_APPEND)
            with os.fdopen(os.open(self._log, flags, 0o600), "ab") as log:
                self._log_start = log.tell()
                arguments = [*arguments, f"--data-dir={self._folder}"]
                self.process = start_detached(arguments, log.fileno(), _language(self._folder))

    def failure(self) -> Refusal:
        """One that refuses to start ends its log with the refusal's code and facts."""
        if disk_is_full(self._folder):  # and so it could not say
            return Refusal("disk_full", path=str(self._folder))
        with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
            said = self._log.read_bytes()[self._log_start :]
            if lines := [line for line in said.splitlines() if line.startswith(b'{"refusal"')]:
                why = json.loads(lines[-1])
                return Refusal(why["refusal"], **why["facts"])
        return Refusal("server_failed", path=str(self._log))


def _language(folder: Path) -> str:
    """The host's, in which a gateway greets a guest who names none."""
    chosen = os.environ.get("KINAPA_LANG", "")
    with contextlib.suppress(Refusal):
        chosen = chosen or Settings(folder).chosen.language
    return known_language(chosen) or system_language()


def start_detached(arguments: list[str], log: int, language: str = "en") -> subprocess.Popen[bytes]:
    """Run this program again, out of reach of this terminal's Ctrl-C and of its closing."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    command, env = [sys.executable, "-P", "-m", "kinapa"], dict(os.environ)
    if getattr(sys, "frozen", False):
        # The child unpacks a copy of its own, since this one's folder goes when this one ends.
        command, env["PYINSTALLER_RESET_ENVIRONMENT"] = [sys.executable], "1"
        restore_library_path(env)
    return subprocess.Popen(
        [*command, *arguments],
        stdin=subprocess.DEVNULL,
        stdout=log,
        stderr=log,
        start_new_session=True,
        creationflags=flags,
        env=env | {"PYTHONIOENCODING": "utf-8", "KINAPA_DETACHED": "1", "KINAPA_LANG": language},
    )
