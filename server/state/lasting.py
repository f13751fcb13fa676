"""How long each field of a table's state lasts, and the parts of a state that follow from that.

A field says so in its annotation, as in `deals: Moves[int]`. Saving and moving read nothing else,
so a new field cannot be forgotten by either. One that does not say fails at its first use.
"""

from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import cache
from operator import attrgetter
from typing import Annotated, Any, NamedTuple, TypeVar, get_args, get_type_hints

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
    tag, names, read, nested = _outlasting_of(value.__class__, event)
    kept = tag | dict(zip(names, read(value), strict=True))
    for name in nested:
        part = kept[name]
        if type(part) is list:
            kept[name] = [outlasting(item, event) for item in part]
        elif part is not None:
            kept[name] = outlasting(part, event)
    return kept


def after(value: T, event: Outlasts) -> T:
    """Gives a copy in which each field that does not outlast this event has its default."""
    return msgspec.msgpack.decode(
        msgspec.msgpack.encode(outlasting(value, event)), type=type(value)
    )


class _Outlasting(NamedTuple):
    """The fields of one kind of structure that outlast one event. A table is saved very often."""

    tag: dict[Any, Any]
    names: list[str]  # These are the names under which the fields are stored.
    read: Callable[[Any], Iterable[Any]]
    nested: list[str]  # These of them hold a declared structure, or a list of such.


@cache
def _outlasting_of(kind: type[msgspec.Struct], event: Outlasts) -> _Outlasting:
    lasts, hints, config = lifetimes(kind), get_type_hints(kind), kind.__struct_config__
    names = zip(kind.__struct_fields__, kind.__struct_encode_fields__, strict=True)
    stored = {name: stored for name, stored in names if lasts[name] >= event}
    return _Outlasting(
        {config.tag_field: config.tag} if config.tag else {},
        list(stored.values()),
        attrgetter(*stored) if len(stored) > 1 else lambda it: [getattr(it, n) for n in stored],
        [stored[name] for name in stored if _holds_declared(hints[name])],
    )


def _holds_declared(hint: Any) -> bool:
    if parts := get_args(hint):
        return any(map(_holds_declared, parts))
    return isinstance(hint, type) and issubclass(hint, Declared)
