"""A folder's server and gateways each hold a lock, and write a file that says where they listen.

The only way to find out whether a lock is held is to try to take it. So every attempt is made under
a second lock, held for that instant alone, and nobody mistakes an attempt for a running process.
"""

import socket
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import msgspec
from filelock import BaseFileLock, FileLock, Timeout

from kinapa.engine.refusal import Refusal
from kinapa.protocol.address import EVERYWHERE, LOOPBACK, Address
from kinapa.storage.folder import locked, write_private

GatewayRole = Literal["ssh", "web"]
Role = Literal["server"] | GatewayRole

# Release 1.0 had only the SSH gateway, and its files keep the names that it gave them.
_FILE_STEMS: dict[Role, str] = {"server": "server", "ssh": "gateway", "web": "web"}
_RETRY_AFTER = 0.05

_Port = Annotated[int, msgspec.Meta(ge=1, le=65535)]
_Pid = Annotated[int, msgspec.Meta(ge=1, lt=2**31)]  # A signal to 0 or less would reach many.
_Word = Annotated[str, msgspec.Meta(pattern=r"\A[\w.-]{1,128}\Z")]
_Alias = Annotated[str, msgspec.Meta(pattern=r"\A[\w.-]{0,128}\Z")]
_Host = Annotated[
    str, msgspec.Meta(pattern=r"(?a)\A[\w:%-]{1,63}(\.[\w:%-]{1,63})*\.?\Z", max_length=253)
]
_Info = TypeVar("_Info")


class ServerInfo(msgspec.Struct, frozen=True):
    """A server writes this to say where it listens."""

    bind: _Host
    port: _Port
    fingerprint: _Word
    pid: _Pid
    until_idle: bool = False  # true if `host` started it, and so may restart it
    machine: str = ""  # its name, since a folder may be shared

    @property
    def on_another_machine(self) -> bool:
        """This compares machine names. It is only a clue, as a name can change with the network."""
        return self.machine not in ("", socket.gethostname())

    @property
    def address(self) -> Address:
        """This address reaches the server from its own machine."""
        return Address({EVERYWHERE: LOOPBACK, "::": "::1"}.get(self.bind, self.bind), self.port)


class GatewayInfo(msgspec.Struct, frozen=True):
    """A gateway writes this to tell its folder's server where it listens."""

    port: _Port
    alias: _Alias  # the name under which guests' SSH clients remember its key
    password: _Word  # lets it say which address a guest comes from
    pid: _Pid


def run_file(folder: Path, role: Role, extension: str) -> Path:
    return folder / f"{_FILE_STEMS[role]}.{extension}"


def claim(folder: Path, timeout: float, role: Role = "server") -> BaseFileLock:
    """This takes a role's lock. The system frees it when its holder ends, however that happens."""
    path = run_file(folder, role, "lock")
    lock = FileLock(path, mode=0o600)

    def take() -> bool:
        with locked(path), suppress(Timeout):
            lock.acquire(timeout=0)
        return lock.is_locked

    _wait_or_refuse(folder, timeout, take)
    return lock


def is_served(folder: Path, role: Role = "server") -> bool:
    """This says whether a running process, of any release, holds a role's lock."""
    path = run_file(folder, role, "lock")
    with locked(path), suppress(Timeout), FileLock(path, timeout=0, mode=0o600):
        return False
    return True


def refuse_if_served(folder: Path, timeout: float) -> None:
    """This refuses as `claim` would, but does not keep the server's lock."""
    _wait_or_refuse(folder, timeout, lambda: not is_served(folder))


def _wait_or_refuse(folder: Path, timeout: float, succeeds: Callable[[], bool]) -> None:
    deadline = time.monotonic() + timeout
    while not succeeds():
        if time.monotonic() >= deadline:
            last = read_server_info(folder)
            if last and last.on_another_machine:
                raise shared_folder(folder, last)
            raise Refusal("already_serving", path=str(folder), port=last.port if last else "?")
        time.sleep(_RETRY_AFTER)


def shared_folder(folder: Path, info: ServerInfo) -> Refusal:
    return Refusal("folder_shared", path=str(folder), machine=info.machine[:64])


def _read_hint(path: Path, kind: type[_Info]) -> _Info | None:
    """This reads a file, or gives None if it makes no sense: the next start will rewrite it."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except (OSError, msgspec.MsgspecError, UnicodeError, RecursionError):
        return None


def read_server_info(folder: Path) -> ServerInfo | None:
    return _read_hint(run_file(folder, "server", "json"), ServerInfo)


def write_server_info(folder: Path, info: ServerInfo) -> None:
    info = msgspec.structs.replace(info, machine=socket.gethostname())
    write_private(run_file(folder, "server", "json"), msgspec.json.encode(info))


def last_gateway_info(folder: Path, role: GatewayRole) -> GatewayInfo | None:
    return _read_hint(run_file(folder, role, "json"), GatewayInfo)


def read_gateway_info(folder: Path, role: GatewayRole = "ssh") -> GatewayInfo | None:
    """This says where a gateway listens, or gives None if it is not running."""
    try:
        info = last_gateway_info(folder, role)
        return info if info and is_served(folder, role) else None
    except Refusal:
        return None


def write_gateway_info(folder: Path, info: GatewayInfo, role: GatewayRole) -> None:
    write_private(run_file(folder, role, "json"), msgspec.json.encode(info))
