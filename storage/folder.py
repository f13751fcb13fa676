"""Files in the data folder are readable by their owner alone, and are never half written."""

import errno
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from kinapa.engine.refusal import Refusal

LOCK_WAIT, EXIT_WAIT = 5.0, 2.0
_LOCK_POLL = 0.002  # short, because the server's event loop may be the one that waits
_REPLACE_PAUSES = (0.005, 0.02, 0.05, 0.1, 0.3, 0.5)
_LEAST_ROOM = 64 * 1024


class StorageFault(Refusal):
    """This machine's own disk or files are at fault, and not what was asked of them."""


class Locked(StorageFault):
    """Another program is writing. The same thing may work in a moment."""


def lock_wait() -> float:
    """This says how long to wait for a lock: a command may wait, but an event loop must not."""
    # Importing asyncio is slow, and no loop can be running unless it is imported already.
    if asyncio := sys.modules.get("asyncio"):
        with suppress(RuntimeError):
            asyncio.get_running_loop()
            return 0.0
    return LOCK_WAIT


@contextmanager
def file_errors(path: Path) -> Iterator[None]:
    """Any error of the system's that is raised inside becomes a refusal that names the file."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise StorageFault("disk_full", path=str(path)) from None
        raise StorageFault(
            "file_error", path=str(path), reason=error.strerror or str(error)
        ) from None


def disk_is_full(folder: Path) -> bool:
    """This checks the free space, to explain a failure that gave no reason."""
    with suppress(OSError):
        return shutil.disk_usage(folder).free < _LEAST_ROOM
    return False


def make_folder(folder: Path) -> None:
    with file_errors(folder):
        if folder.exists() and not folder.is_dir():
            raise StorageFault("not_a_folder", path=str(folder))
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def write_private(path: Path, data: bytes) -> None:
    make_folder(path.parent)
    with file_errors(path):
        handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(handle)
            _replace(Path(draft), path)
        finally:
            Path(draft).unlink(missing_ok=True)


def write_whole(path: Path, data: bytes) -> None:
    """This writes a file that a person asked for. A kill leaves all of it, or what was there."""
    with file_errors(path):
        if path.exists() and not path.is_file():  # A device or a pipe cannot be replaced.
            path.write_bytes(data)
            return
        target = path.resolve()
        draft = target.with_name(f".{target.name[:100]}.part")
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            _replace(draft, target)
        finally:
            with suppress(OSError):
                draft.unlink()


def _replace(draft: Path, path: Path) -> None:
    """This renames a file, and retries: Windows refuses while a virus scanner has it open."""
    for pause in _REPLACE_PAUSES:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)


@contextmanager
def locked(path: Path, wait: float = LOCK_WAIT) -> Iterator[None]:
    """This lock keeps other programs from changing a file between a read of it and a write."""
    from filelock import FileLock, Timeout  # It is slow to load, and readers never need it.

    make_folder(path.parent)
    with file_errors(path):
        lock = FileLock(path.with_name(f".{path.name}.lock"), mode=0o600)
        try:
            held = lock.acquire(wait, poll_interval=_LOCK_POLL)
        except Timeout as error:
            raise Locked("file_error", path=str(path), reason=str(error)) from None
        with held:
            yield


def read_or_make(path: Path, make: Callable[[], bytes]) -> bytes:
    """This reads a file, and first makes it if need be. Two programs never both make it."""
    with file_errors(path):
        if not path.exists():
            with locked(path):
                if not path.exists():
                    write_private(path, make())
        return path.read_bytes()
