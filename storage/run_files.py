"""One server and one SSH gateway a data folder: their locks, and where they listen."""

from pathlib import Path

import msgspec
from filelock import BaseFileLock, FileLock, Timeout

from kinapa.engine.refusal import Refusal
from kinapa.protocol.address import EVERYWHERE, LOOPBACK, Address
from kinapa.storage.folder import file_errors, make_folder, write_private


class ServerInfo(msgspec.Struct, frozen=True):
    bind: str
    port: int
    fingerprint: str
    pid: int

    @property
    def address(self) -> Address:
        """Where to reach the server from its own machine."""
        return Address({EVERYWHERE: LOOPBACK, "::": "::1"}.get(self.bind, self.bind), self.port)


class GatewayInfo(msgspec.Struct, frozen=True):
    """Where an SSH gateway listens, as it tells its folder's server."""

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


def read_gateway_info(folder: Path) -> GatewayInfo | None:
    """None unless the gateway is running."""
    try:
        info = msgspec.json.decode((folder / "gateway.json").read_bytes(), type=GatewayInfo)
        return info if is_served(folder, "gateway") else None
    except (OSError, Refusal, msgspec.MsgspecError):
        return None


def write_gateway_info(folder: Path, info: GatewayInfo) -> None:
    write_private(folder / "gateway.json", msgspec.json.encode(info))
