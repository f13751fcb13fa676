"""Messages to bytes and back. This is the one place where what arrives is checked."""

from collections.abc import Callable
from typing import Any, get_args

import msgpack
import msgspec

from kinapa.engine.record import MAX_MOVES
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.framing import frame
from kinapa.protocol.messages import (
    VERSION,
    Answer,
    Count,
    Ping,
    Play,
    Pong,
    Position,
    Report,
    Request,
)
from kinapa.protocol.text import printable

_SMALL = 128  # bytes, too few to claim much room
_SHORT_REPORT = 4096  # bytes, too few to pass any limit on a list's length
_pack = msgspec.msgpack.Encoder().encode
_usual_request: Callable[[bytes], Request] = msgspec.msgpack.Decoder(Play | Answer | Pong).decode
_usual_report: Callable[[bytes], Report] = msgspec.msgpack.Decoder(Position | Count | Ping).decode
_REQUESTS = {kind.__struct_config__.tag: kind for kind in get_args(Request)}
_REPORTS = {kind.__struct_config__.tag: kind for kind in get_args(Report)}


def encode(message: Request | Report) -> bytes:
    """A whole frame."""
    try:
        return frame(_pack(message))
    except (OverflowError, UnicodeEncodeError) as error:  # a script's 30-digit seat, say
        raise _malformed(error) from None


def decode_request(body: bytes) -> Request:
    # Nearly all are of these kinds. One that encodes back to its bytes hides nothing to check.
    if len(body) <= _SMALL:
        try:
            if _pack(usual := _usual_request(body)) == body:
                return usual
        except (msgspec.MsgspecError, UnicodeError):
            pass
    fields = _unpack(body)
    if _too_deep(fields, limits.NESTING):
        raise Refusal("nested_too_deep", most=limits.NESTING)
    if fields["type"] in ("hello", "browse"):
        # First, because another version's hello may differ in any other field.
        _check_version(fields.get("version"))
    if fields["type"] not in _REQUESTS:
        raise Refusal("unknown_message", type=printable(fields["type"][:40]))
    request: Request = _convert(fields, _REQUESTS[fields["type"]])
    return request


def decode_report(body: bytes) -> Report | None:
    """None for a kind of report that a later server knows and this client does not."""
    # Nearly all are of these kinds, which are read in one pass. Any fault is named further down.
    if len(body) <= _SHORT_REPORT:
        try:
            return _usual_report(body)
        except (msgspec.MsgspecError, UnicodeError, RecursionError):
            pass
    fields = _unpack(body)
    kind = _REPORTS.get(fields["type"])
    return _convert(fields, kind) if kind else None


def _unpack(body: bytes) -> dict[str, Any]:
    # msgpack reserves room for an array before it reads it, so many nested arrays that each claim
    # to be long would cost megabytes. `skip` reserves nothing, and proves the lengths true.
    try:
        if len(body) > _SMALL:
            dry_run = msgpack.Unpacker(max_buffer_size=len(body) + 1)
            dry_run.feed(body)
            dry_run.skip()
        fields = msgpack.unpackb(body, max_array_len=min(len(body), MAX_MOVES), max_ext_len=0)
    except msgpack.StackError:
        raise Refusal("nested_too_deep", most=limits.NESTING) from None
    except (ValueError, msgpack.OutOfData):
        raise Refusal("not_msgpack") from None
    if not isinstance(fields, dict) or not isinstance(fields.get("type"), str):
        raise Refusal("untyped_message")
    return fields


def _too_deep(value: Any, room: int) -> bool:
    for item in value.values() if isinstance(value, dict) else value:
        if isinstance(item, (dict, list)) and (room == 1 or _too_deep(item, room - 1)):
            return True
    return False


def _check_version(version: object) -> None:
    if type(version) is not int:
        raise Refusal("version_missing", server=VERSION)
    if version != VERSION:
        code = "client_too_old" if version < VERSION else "server_too_old"
        raise Refusal(code, client=version, server=VERSION)


def _convert(fields: dict[str, Any], kind: Any) -> Any:
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        raise _malformed(error) from None


def _malformed(error: Exception) -> Refusal:
    return Refusal("malformed_message", detail=printable(str(error)[:120]))
