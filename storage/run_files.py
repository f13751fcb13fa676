"""One server and one gateway of each kind a data folder: their locks, and where they listen."""

import socket
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import msgspec
from filelock import BaseFileLock, FileLock, Timeout

from kinapa.engine.refusal import Refusal
from kinapa.protocol.address import EVERYWHERE, LOOPBACK, Address
from kinapa.storage.folder import file_errors, make_folder, write_private

GatewayRole = Literal["gateway", "web"]  # the first is SSH's, as released files name it

_Port = Annotated[int, msgspec.Meta(ge=1, le=65535)]
_Pid = Annotated[int, msgspec.Meta(ge=1, lt=2**31)]  # to signal 0 or less would reach many
_Word = Annotated[str, msgspec.Meta(pattern=r"\A[\w.-]{1,128}\Z")]
_Host = Annotated[
    str, msgspec.Meta(pattern=r"(?a)\A[\w:%-]{1,63}(\.[\w:%-]{1,63})*\.?\Z", max_length=253)
]
_Info = TypeVar("_Info")


class ServerInfo(msgspec.Struct, frozen=True):
    bind: _Host
    port: _Port
    fingerprint: _Word
    pid: _Pid
    until_idle: bool = False  # `host` started it, and so may restart it
    machine: str = ""  # its name, since a folder may be shared

    @property
    def on_another_machine(self) -> bool:
        """Only a clue, since a laptop's name can change with its network."""
        return self.machine not in ("", socket.gethostname())

    @property
    def address(self) -> Address:
        """Where to reach the server from its own machine."""
        return Address({EVERYWHERE: LOOPBACK, "::": "::1"}.get(self.bind, self.bind), self.port)


class GatewayInfo(msgspec.Struct, frozen=True):
    """Where a gateway listens, as it tells its folder's server."""

    port: _Port
    alias: Annotated[
        str, msgspec.Meta(pattern=r"\A[\w.-]{0,128}\Z")
    ]  # under which guests' SSH clients remember its key
    password: _Word  # lets it say which address a guest comes from
    pid: _Pid


def claim(folder: Path, timeout: float, role: str = "server") -> BaseFileLock:
    """The folder's lock. The system frees it when its holder ends, however that happens."""
    make_folder(folder)
    lock = FileLock(folder / f"{role}.lock", mode=0o600)
    with file_errors(folder):
        try:
            lock.acquire(timeout=timeout)
        except Timeout:
            last = read_server_info(folder)
            if last and last.on_another_machine:
                raise shared_folder(folder, last) from None
            port = last.port if last else "?"
            raise Refusal("already_serving", path=str(folder), port=port) from None
    return lock


def shared_folder(folder: Path, info: ServerInfo) -> Refusal:
    return Refusal("folder_shared", path=str(folder), machine=info.machine[:64])


def is_served(folder: Path, role: str = "server") -> bool:
    try:
        claim(folder, 0, role).release()
    except Refusal as why:
        if why.code in ("already_serving", "folder_shared"):
            return True
        raise
    return False


def _read_hint(path: Path, kind: type[_Info]) -> _Info | None:
    """One that makes no sense is ignored, and the next start rewrites it."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except (OSError, msgspec.MsgspecError, UnicodeError, RecursionError):
        return None


def read_server_info(folder: Path) -> ServerInfo | None:
    return _read_hint(folder / "server.json", ServerInfo)


def write_server_info(folder: Path, info: ServerInfo) -> None:
    info = msgspec.structs.replace(info, machine=socket.gethostname())
    write_private(folder / "server.json", msgspec.json.encode(info))


def last_gateway_info(folder: Path, role: GatewayRole) -> GatewayInfo | None:
    return _read_hint(folder / f"{role}.json", GatewayInfo)


def read_gateway_info(folder: Path, role: GatewayRole = "gateway") -> GatewayInfo | None:
    """None unless the gateway is running."""
    try:
        info = last_gateway_info(folder, role)
        return info if info and is_served(folder, role) else None
    except Refusal:
        return None


def write_gateway_info(folder: Path, info: GatewayInfo, role: GatewayRole) -> None:
    write_private(folder / f"{role}.json", msgspec.json.encode(info))
