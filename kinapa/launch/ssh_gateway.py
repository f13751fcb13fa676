"""The SSH gateway's process. `--ssh-port` starts it, and it ends soon after its folder's server."""

import asyncio
import errno
import hashlib
import logging
import os
import secrets
import sys
import warnings
from argparse import Namespace
from pathlib import Path

from kinapa.storage.run_files import GatewayInfo

with warnings.catch_warnings(action="ignore"):  # of ciphers that cryptography is retiring
    import asyncssh

from kinapa.client.net.connection import Connection, race, stay_connected
from kinapa.client.net.identity import load_secret
from kinapa.client.session import JoinDetails, Session
from kinapa.client.ssh.gateway import Gateway
from kinapa.engine.refusal import Refusal
from kinapa.protocol.address import DEFAULT_SSH_PORT, Address
from kinapa.protocol.clock import LoopClock
from kinapa.storage.folder import read_or_make
from kinapa.storage.run_files import claim, is_served, read_server_info, write_gateway_info

# How long it waits for a server: at first, for guests whose game may come back, and with none.
FIRST_WAIT, LONG_WAIT, SHORT_WAIT = 30, 120, 4


def run_ssh_gateway(args: Namespace) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(message)s")
    if sys.platform != "win32":
        os.nice(5)  # drawing for guests must never hold up the count
    lock = claim(args.data_dir, timeout=1, role="gateway")
    asyncio.run(_serve(args.data_dir, args.bind, args.ssh_port))
    lock.release()


async def _serve(folder: Path, bind: str, port: int | None) -> None:
    clock, password = LoopClock(asyncio.get_running_loop()), secrets.token_hex(16)
    tasks: set[asyncio.Task[None]] = set()

    async def find(fingerprint: str) -> list[Address]:
        known = read_server_info(folder)
        return [known.address] if known else []

    async def reach() -> Connection:
        if not (known := read_server_info(folder)):
            raise Refusal("not_connected")
        return await race([known.address], known.fingerprint)

    def join(details: JoinDetails, secret: bytes, host: str) -> Session:
        details.via = password, host
        session = Session(clock, details)
        tasks.add(task := asyncio.create_task(stay_connected(session, reach, secret, find)))
        task.add_done_callback(tasks.discard)
        return session

    gateway, key = Gateway(clock, load_secret(folder, "gateway.key"), join), _host_key(folder)
    listener = await _listen(gateway, bind, [DEFAULT_SSH_PORT, 0] if port is None else [port], key)
    alias = f"kinapa-{hashlib.sha256(key.public_data).hexdigest()[:6]}"
    write_gateway_info(folder, GatewayInfo(listener.get_port(), alias, password, os.getpid()))
    missing = SHORT_WAIT - FIRST_WAIT
    while missing < (LONG_WAIT if gateway.guests else SHORT_WAIT):
        await asyncio.sleep(1)
        missing = 0 if is_served(folder) else missing + 1


async def _listen(
    gateway: Gateway, bind: str, ports: list[int], key: asyncssh.SSHKey
) -> asyncssh.SSHAcceptor:
    port, *others = ports
    try:
        return await gateway.listen(bind, port, key)
    except OSError as error:
        if others:
            return await _listen(gateway, bind, others, key)
        if error.errno == errno.EADDRINUSE:
            raise Refusal("ssh_port_busy", port=port) from None
        reason = os.strerror(error.errno) if error.errno else str(error)
        raise Refusal("cannot_listen", address=f"{bind}:{port}", reason=reason) from None


def _host_key(folder: Path) -> asyncssh.SSHKey:
    path = folder / "gateway.pem"
    pem = read_or_make(
        path, lambda: asyncssh.generate_private_key("ssh-ed25519").export_private_key()
    )
    try:
        return asyncssh.import_private_key(pem)
    except asyncssh.KeyImportError:
        raise Refusal("key_damaged", path=str(path)) from None
