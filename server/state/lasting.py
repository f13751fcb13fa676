"""How long each field of a table's state lasts, and the parts of a state that follow from that.

A field says so in its annotation, as in `deals: Moves[int]`. Saving and moving read nothing else,
so a new field cannot be forgotten by either. One that does not say fails at its first use.
"""

from enum import IntEnum
from functools import cache
from typing import Annotated, Any, TypeVar, get_type_hints

import msgspec

T = TypeVar("T")


class Outlasts(IntEnum):
    """Whatever outlasts a move outlasts a restart too."""

    NOTHING = 0
    RESTART = 1
    MOVE = 2


Transient = Annotated[T, Outlasts.NOTHING]  # A restart or a move gives it its default.
Saved = Annotated[T, Outlasts.RESTART]  # It never leaves this server, so it can hold a secret.
Moves = Annotated[T, Outlasts.MOVE]  # It is saved, and sent to every heir.


class Declared:
    """Marks a structure whose fields each say how long they last. Any other value is kept whole."""

    __slots__ = ()


def lifetimes(kind: type[msgspec.Struct]) -> dict[str, Outlasts]:
    hints, declared = get_type_hints(kind, include_extras=True), {}
    for name in kind.__struct_fields__:
        notes = getattr(hints[name], "__metadata__", ())
        if not (said := [note for note in notes if isinstance(note, Outlasts)]):
            raise TypeError(f"{kind.__name__}.{name} does not say how long it lasts")
        declared[name] = said[0]
    return declared


def outlasting(value: Any, event: Outlasts) -> Any:
    """Gives the parts of a declared structure that outlast this event, for msgspec to encode."""
    tag, fields = _outlasting_of(value.__class__, event)
    kept = dict(tag)
    for name, stored in fields:
        part = getattr(value, name)
        if isinstance(part, Declared):
            part = outlasting(part, event)
        elif type(part) is list and part and isinstance(part[0], Declared):
            part = [outlasting(item, event) for item in part]
        kept[stored] = part
    return kept


def after(value: T, event: Outlasts) -> T:
    """Gives a copy in which each field that does not outlast this event has its default."""
    return msgspec.msgpack.decode(
        msgspec.msgpack.encode(outlasting(value, event)), type=type(value)
    )


@cache
def _outlasting_of(
    kind: type[msgspec.Struct], event: Outlasts
) -> tuple[dict[Any, Any], list[tuple[str, str]]]:
    """Gives a structure's tag, and each such field's name with the one under which it is stored."""
    lasts, config = lifetimes(kind), kind.__struct_config__
    names = zip(kind.__struct_fields__, kind.__struct_encode_fields__, strict=True)
    tag = {config.tag_field: config.tag} if config.tag else {}
    return tag, [(name, stored) for name, stored in names if lasts[name] >= event]
