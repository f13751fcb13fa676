"""The SSH gateway as a process."""

import hashlib
import os
import sys
import warnings
from functools import partial
from pathlib import Path

with warnings.catch_warnings(action="ignore"):  # of ciphers that cryptography is retiring
    import asyncssh

from kinapa.client.presenter.entry.guest import GuestServices
from kinapa.client.ssh.gateway import SshGateway
from kinapa.client.texts import language_of
from kinapa.engine.refusal import Refusal
from kinapa.launch.gateways import GatewayProcess
from kinapa.protocol.address import DEFAULT_SSH_PORT
from kinapa.storage.folder import read_or_make

# The wait for a server that has gone is long, since a guest who is cut off must log in again.
SERVER_WAIT = 120


def run_ssh_gateway(folder: Path, bind: str, port: int | None) -> None:
    process = GatewayProcess(folder, "ssh")
    try:
        Path.home()
    except RuntimeError:  # asyncssh expands `~`, though it reads nothing there
        os.environ["USERPROFILE" if sys.platform == "win32" else "HOME"] = str(folder)
    language = os.environ.get("KINAPA_LANG") or language_of(os.environ)
    if sys.platform != "win32":
        os.nice(5)  # drawing for guests must never hold up the count

    async def serve(services: GuestServices) -> None:
        gateway, key = SshGateway(services, language), _host_key(folder)
        ports = [DEFAULT_SSH_PORT, 0] if port is None else [port]
        listener = await process.listen(partial(gateway.listen, key=key), bind, ports)
        alias = f"kinapa-{hashlib.sha256(key.public_data).hexdigest()[:6]}"
        await process.stay(listener.get_port(), alias, gateway.connections, SERVER_WAIT)

    process.run(serve)


def _host_key(folder: Path) -> asyncssh.SSHKey:
    path = folder / "gateway.pem"
    pem = read_or_make(
        path, lambda: asyncssh.generate_private_key("ssh-ed25519").export_private_key()
    )
    try:
        return asyncssh.import_private_key(pem)
    except asyncssh.KeyImportError:
        raise Refusal("key_damaged", path=str(path)) from None
