"""One server and one gateway of each kind a data folder: their locks, and where they listen."""

from pathlib import Path
from typing import Literal

import msgspec
from filelock import BaseFileLock, FileLock, Timeout

from kinapa.engine.refusal import Refusal
from kinapa.protocol.address import EVERYWHERE, LOOPBACK, Address
from kinapa.storage.folder import file_errors, make_folder, write_private

GatewayRole = Literal["gateway", "web"]  # the first is SSH's, as released files name it


class ServerInfo(msgspec.Struct, frozen=True):
    bind: str
    port: int
    fingerprint: str
    pid: int
    until_idle: bool = False  # `host` started it, and so may restart it

    @property
    def address(self) -> Address:
        """Where to reach the server from its own machine."""
        return Address({EVERYWHERE: LOOPBACK, "::": "::1"}.get(self.bind, self.bind), self.port)


class GatewayInfo(msgspec.Struct, frozen=True):
    """Where a gateway listens, as it tells its folder's server."""

    port: int
    alias: str  # under which guests' SSH clients remember its key
    password: str  # lets it say which address a guest comes from
    pid: int


def claim(folder: Path, timeout: float, role: str = "server") -> BaseFileLock:
    """The folder's lock. The system frees it when its holder ends, however that happens."""
    make_folder(folder)
    lock = FileLock(folder / f"{role}.lock", mode=0o600)
    with file_errors(folder):
        try:
            lock.acquire(timeout=timeout)
        except Timeout:
            last = read_server_info(folder)
            port = last.port if last else "?"
            raise Refusal("already_serving", path=str(folder), port=port) from None
    return lock


def is_served(folder: Path, role: str = "server") -> bool:
    try:
        claim(folder, 0, role).release()
    except Refusal as why:
        if why.code == "already_serving":
            return True
        raise
    return False


def read_server_info(folder: Path) -> ServerInfo | None:
    try:
        return msgspec.json.decode((folder / "server.json").read_bytes(), type=ServerInfo)
    except (OSError, msgspec.MsgspecError):  # only ever a hint, which the next start rewrites
        return None


def write_server_info(folder: Path, info: ServerInfo) -> None:
    write_private(folder / "server.json", msgspec.json.encode(info))


def last_gateway_info(folder: Path, role: GatewayRole) -> GatewayInfo | None:
    try:
        return msgspec.json.decode((folder / f"{role}.json").read_bytes(), type=GatewayInfo)
    except (OSError, msgspec.MsgspecError):
        return None


def read_gateway_info(folder: Path, role: GatewayRole = "gateway") -> GatewayInfo | None:
    """None unless the gateway is running."""
    try:
        info = last_gateway_info(folder, role)
        return info if info and is_served(folder, role) else None
    except Refusal:
        return None


def write_gateway_info(folder: Path, info: GatewayInfo, role: GatewayRole) -> None:
    write_private(folder / f"{role}.json", msgspec.json.encode(info))
