"""The part of a table's state that moves, as bytes. Clients carry them without reading them."""

import zlib

import msgspec

from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.messages import Snapshot
from kinapa.server.state.lasting import Outlasts, after, outlasting
from kinapa.server.state.table import TableState


def take_snapshot(state: TableState, now: float) -> Snapshot:
    """A state too large for a hello gives an empty one, and then moves as its roster has it."""
    encoded = msgspec.msgpack.encode(outlasting(state, Outlasts.MOVE))
    packed = zlib.compress(encoded, level=1)
    fits = len(packed) <= limits.SNAPSHOT_BYTES and len(encoded) <= limits.SNAPSHOT_UNPACKED_BYTES
    return Snapshot(packed if fits else b"", now)


def read_snapshot(snapshot: Snapshot) -> TableState:
    """Gives only what may move, whatever the server that took the snapshot put in it."""
    try:
        encoded = zlib.decompressobj().decompress(snapshot.packed, limits.SNAPSHOT_UNPACKED_BYTES)
        return after(msgspec.msgpack.decode(encoded, type=TableState), Outlasts.MOVE)
    except (zlib.error, msgspec.MsgspecError, UnicodeError, RecursionError):
        raise Refusal("malformed_message", detail="snapshot") from None
