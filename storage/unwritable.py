"""Reading an SQLite file in WAL mode where SQLite cannot make the side files that it wants."""

import os
import sqlite3
import struct
from collections.abc import Iterator
from pathlib import Path, PurePath
from urllib.parse import quote

# As in https://sqlite.org/fileformat2.html#the_write_ahead_log
_HEADER, _FRAME_HEADER = 32, 24
_BYTE_ORDERS = {b"\x37\x7f\x06\x82": "<", b"\x37\x7f\x06\x83": ">"}


def sqlite_uri(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so a UNC path's server goes into the path."""
    spelled = path.as_posix()
    return "file://" + quote(os.fsencode(spelled if spelled[0] == "/" else f"/{spelled}"), "/:")


def connect_without_side_files(path: Path) -> sqlite3.Connection:
    """All that was committed. SQLite's own `immutable` would miss what is still in the log."""
    log = path.with_name(f"{path.name}-wal")
    commits = list(_commits(log.read_bytes())) if log.exists() else []
    if not commits:
        return sqlite3.connect(f"{sqlite_uri(path.resolve())}?immutable=1", uri=True)
    image = bytearray(path.read_bytes())
    for pages in commits:
        for number, page in pages.items():
            end = number * len(page)
            image.extend(bytes(max(0, end - len(image))))
            image[end - len(page) : end] = page
    image[18:20] = b"\1\1"  # a database in memory cannot be in WAL mode
    db = sqlite3.connect(":memory:")
    db.deserialize(image)
    return db


def _commits(log: bytes) -> Iterator[dict[int, bytes]]:
    """Each one's pages by number, up to the first frame that is stale or half written."""
    order = _BYTE_ORDERS.get(log[:4])
    if not order or len(log) < _HEADER:
        return
    size = _FRAME_HEADER + int.from_bytes(log[8:12])
    sums = _checksum(log[:24], order, (0, 0))
    if sums != struct.unpack(">2I", log[24:_HEADER]):
        return
    pages: dict[int, bytes] = {}
    for start in range(_HEADER, len(log) - size + 1, size):
        frame = log[start : start + size]
        number, commits, salt, *expected = struct.unpack_from(">2I8s2I", frame)
        sums = _checksum(frame[:8] + frame[_FRAME_HEADER:], order, sums)
        if salt != log[16:24] or sums != tuple(expected):
            return
        pages[number] = frame[_FRAME_HEADER:]
        if commits:
            yield pages
            pages = {}


def _checksum(data: bytes, order: str, sums: tuple[int, int]) -> tuple[int, int]:
    first, second = sums
    for one, other in struct.iter_unpack(f"{order}2I", data):
        first = (first + one + second) & 0xFFFFFFFF
        second = (second + other + first) & 0xFFFFFFFF
    return first, second
