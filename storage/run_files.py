"""One server and one SSH gateway a data folder: their locks, and where they listen."""

from pathlib import Path

import msgspec
from filelock import BaseFileLock, FileLock, Timeout

from kinapa.engine.refusal import Refusal
from kinapa.protocol.address import EVERYWHERE, LOOPBACK, Address
from kinapa.protocol.gate import Gate
from kinapa.storage.folder import file_errors, make_folder, write_private


class Whereabouts(msgspec.Struct, frozen=True):
    bind: str
    port: int
    fingerprint: str
    pid: int

    @property
    def address(self) -> Address:
        """Where to reach the server from its own machine."""
        return Address({EVERYWHERE: LOOPBACK, "::": "::1"}.get(self.bind, self.bind), self.port)


def claim(folder: Path, patience: float, role: str = "server") -> BaseFileLock:
    """The folder's lock. The system frees it when its holder ends, however that happens."""
    make_folder(folder)
    lock = FileLock(folder / f"{role}.lock", mode=0o600)
    with file_errors(folder):
        try:
            lock.acquire(timeout=patience)
        except Timeout:
            last = read_whereabouts(folder)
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


def read_whereabouts(folder: Path) -> Whereabouts | None:
    try:
        return msgspec.json.decode((folder / "server.json").read_bytes(), type=Whereabouts)
    except (OSError, msgspec.MsgspecError):  # only ever a hint, which the next start rewrites
        return None


def write_whereabouts(folder: Path, whereabouts: Whereabouts) -> None:
    write_private(folder / "server.json", msgspec.json.encode(whereabouts))


def read_gate(folder: Path) -> Gate | None:
    """None unless the gateway is running."""
    try:
        gate = msgspec.json.decode((folder / "gateway.json").read_bytes(), type=Gate)
        return gate if is_served(folder, "gateway") else None
    except (OSError, Refusal, msgspec.MsgspecError):
        return None


def write_gate(folder: Path, gate: Gate) -> None:
    write_private(folder / "gateway.json", msgspec.json.encode(gate))
