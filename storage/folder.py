"""The data folder, whose files are readable by their owner alone and never half written."""

import errno
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from kinapa.engine.refusal import Refusal

_LEAST_ROOM = 64 * 1024


class StorageFault(Refusal):
    """This machine's own disk or files are at fault, and not what was asked of them."""


@contextmanager
def file_errors(path: Path) -> Iterator[None]:
    """Turn what the system says about a file into a refusal that names it."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise StorageFault("disk_full", path=str(path)) from None
        raise StorageFault(
            "file_error", path=str(path), reason=error.strerror or str(error)
        ) from None


def disk_is_full(folder: Path) -> bool:
    """For a failure that did not say why."""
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
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other programs from changing a file between a read of it and a write."""
    from filelock import FileLock  # only writers pay for loading it

    make_folder(path.parent)
    with file_errors(path), FileLock(path.with_name(f".{path.name}.lock"), timeout=5, mode=0o600):
        yield


def read_or_make(path: Path, make: Callable[[], bytes]) -> bytes:
    """A file that is written once, even if two programs start together."""
    with file_errors(path):
        if not path.exists():
            with locked(path):
                if not path.exists():
                    write_private(path, make())
        return path.read_bytes()
