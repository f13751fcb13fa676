"""Seeded values of any type that crosses the wire, and seeded text. Awkward ones are likely."""

from msgspec import inspect

TEXTS = [
    *("", " ", "Ana", "Bo", "Minou", "main", "Midi", "7a", "1-2", "0", "-1", "all", "merge", "{x}"),
    *("\x1b[2J\r\x9b\u202e", "\0", "\u0301", "\ufdfa" * 24, "猫🇫🇷", "x" * 2000, "[::", "http://["),
    *("kinapa join", "--code", "192.0.2.1:99999", "ssh a@", "?code=%ff", '"', "`$(x)`", "²", "nan"),
]
NUMBERS = [0, 0, 1, 1, 2, 3, 4, 7, 8, -1, 255, 2**31, 2**62]


def text(rng):
    return rng.choice(("", " ")).join(rng.choices(TEXTS, k=rng.choice((1, 1, 2, 4))))


def value_of(kind, rng, known=()):
    """`known` has strings that mean something just now, such as a game's id."""
    return _value(inspect.type_info(kind), rng, [*TEXTS, *known * 8])


def _value(info, rng, texts):
    def part(inner):
        return _value(inner, rng, texts)

    match info:
        case inspect.Metadata():
            return part(info.type)
        case inspect.UnionType():
            return part(rng.choice(info.types))
        case inspect.StructType():
            fields = (f for f in info.fields if f.required or rng.random() < 0.5)
            return info.cls(**{field.name: part(field.type) for field in fields})
        case inspect.VarTupleType():
            return tuple(part(info.item_type) for _ in range(rng.choice((0, 1, 2, 4))))
        case inspect.TupleType():
            return tuple(map(part, info.item_types))
        case inspect.DictType():
            return {part(info.key_type): part(info.value_type) for _ in range(rng.randrange(3))}
        case inspect.LiteralType():
            return rng.choice(info.values)
        case inspect.StrType():
            return rng.choice(texts)
        case inspect.BytesType():
            return rng.randbytes(rng.choice((0, 1, 40)))
        case inspect.IntType():
            return rng.choice(NUMBERS)
        case inspect.FloatType():
            return rng.choice((0.0, 0.01, 1.0, -1.0, 1000.0, 1e11, -1e12))
        case inspect.BoolType():
            return rng.random() < 0.5
        case inspect.NoneType():
            return None
    raise TypeError(info)
