"""A release's messages as data, and a decoder built from that data which acts as the release's."""

import json
from functools import reduce
from operator import or_
from typing import Annotated, Literal

import msgpack
import msgspec
from msgspec import inspect

SCALARS = {"int": int, "float": float, "str": str, "bool": bool, "none": None}
LIMITS = "ge", "gt", "le", "lt", "min_length", "max_length", "pattern"
# A release drops the fields that it does not know, which would reset an option or change an id.
CLOSED = (".about",)


def frame(message):
    body = msgpack.packb(message)
    return len(body).to_bytes(4, "big") + body


def unframe(data):
    """The messages in one write, which holds whole frames."""
    while data:
        end = 4 + int.from_bytes(data[:4], "big")
        yield msgpack.unpackb(data[4:end])
        data = data[end:]


def describe(requests, reports):
    """The schema of two unions of messages. Each struct is given once, under its name."""
    structs = {}

    def field(info):
        default = info.default
        if info.default_factory is not msgspec.NODEFAULT:
            default = info.default_factory()
        defaults = [] if info.required else [json.loads(msgspec.json.encode(default))]
        return [info.encode_name, kind(info.type), *defaults]

    def kind(info):
        match info:
            case inspect.StructType():
                fields = list(map(field, info.fields))
                struct = {"tag": info.tag, "array": info.array_like, "fields": fields}
                name = info.cls.__name__
                while structs.setdefault(name, struct) != struct:  # two classes of one name
                    name += "_"
                return name
            case inspect.UnionType():
                return {"union": list(map(kind, info.types))}
            case inspect.LiteralType():
                return {"literal": sorted(info.values)}
            case inspect.TupleType():
                return {"tuple": list(map(kind, info.item_types))}
            case inspect.DictType():
                return {"dict": kind(info.value_type)}
        limits = {key: v for key in LIMITS if (v := getattr(info, key, None)) is not None}
        if isinstance(info, inspect.CollectionType):
            return {"list": kind(info.item_type), **limits}
        name = type(info).__name__.removesuffix("Type").lower()
        return {"scalar": name, **limits} if limits else name

    sides = {"request": requests, "report": reports}
    return {
        side: kind(inspect.type_info(union))["union"] for side, union in sides.items()
    } | structs


def promises(schema):
    """What must not change at each place in each message. Additions only add places."""

    def label(kind):
        if isinstance(kind, dict):
            return next(iter(kind))
        return (schema[kind]["tag"] or "struct") if kind in schema else kind

    def walk(path, kind):
        match kind:
            case str() if kind in schema:
                struct = schema[kind]
                yield f"{path} is an array", struct["array"]
                yield f"{path} requires", sorted(f[0] for f in struct["fields"] if len(f) == 2)
                if any(name in path for name in CLOSED):
                    yield f"{path} has only", sorted(f[0] for f in struct["fields"])
                for index, (name, inner, *default) in enumerate(struct["fields"]):
                    place = f"{path}.{name}" + (f"@{index}" if struct["array"] else "")
                    yield f"{place} defaults to", default
                    yield from walk(place, inner)
            case {"union": members}:
                yield f"{path} is one of", sorted(map(label, members))
                for member in members:
                    yield from walk(f"{path}:{label(member)}", member)
            case {"list": inner, **limits} | {"dict": inner, **limits}:
                yield path, [label(kind), limits]
                yield from walk(f"{path}[]", inner)
            case _:
                yield path, kind

    messages = [(side, name) for side in ("request", "report") for name in schema[side]]
    return dict(p for side, name in messages for p in walk(f"{side} {label(name)}", name))


def broken_promises(released, current):
    now = promises(current)
    return [
        f"{place}: was {value}, is {now.get(place, 'gone')}"
        for place, value in promises(released).items()
        if now.get(place) != value
    ]


class Decoder:
    """Gives a message as the release sees it: defaults filled in, and unknown fields gone."""

    def __init__(self, schema):
        self._schema, self._types = schema, dict(SCALARS)
        self._requests, self._reports = (
            {schema[name]["tag"]: self._build(name) for name in schema[side]}
            for side in ("request", "report")
        )

    def request(self, message):
        assert message["type"] in self._requests, f"the release does not know {message}"
        return self._decode(message, self._requests[message["type"]])

    def report(self, message):
        """None for a report that the release skips."""
        kind = self._reports.get(message["type"])
        return kind and self._decode(message, kind)

    @staticmethod
    def _decode(message, kind):
        return json.loads(msgspec.json.encode(msgspec.convert(message, kind)))

    def _build(self, kind):
        match kind:
            case str():
                if kind not in self._types:
                    self._types[kind] = self._struct(kind, **self._schema[kind])
                return self._types[kind]
            case {"union": members}:
                return reduce(or_, map(self._build, members))
            case {"literal": values}:
                return Literal[tuple(values)]
            case {"tuple": items}:
                return tuple[tuple(map(self._build, items))]
            case {"dict": inner}:
                return dict[str, self._build(inner)]
            case {"list": inner, **limits}:
                return Annotated[tuple[self._build(inner), ...], msgspec.Meta(**limits)]
            case {"scalar": name, **limits}:
                return Annotated[SCALARS[name], msgspec.Meta(**limits)]

    def _struct(self, name, tag, array, fields):
        def field(key, kind, *default):
            built = self._build(kind)
            return key, built, *(msgspec.convert(value, built) for value in default)

        members = [field(*parts) for parts in fields]
        return msgspec.defstruct(name, members, tag=tag, array_like=array, frozen=True)
