"""The five moves, and their spelling in records.

A player's choice is a move with the parts left out that are not theirs to decide: an `Ask` holds
only the Emperor's signal until the count has ended, and a `Draw` has no card until chance gave one.
"""

from typing import Any, get_args

import msgspec

from kinapa.engine.cards import Card
from kinapa.engine.refusal import Refusal


class _Move(msgspec.Struct, frozen=True, array_like=True):
    pass


class Ask(_Move, frozen=True, tag="ask"):
    number: int
    raised: tuple[int, ...] = ()


class Draw(_Move, frozen=True, tag="draw"):
    seat: int
    card: Card | None = None


class Give(_Move, frozen=True, tag="give"):
    card: Card


class Flip(_Move, frozen=True, tag="flip"):
    index: int


class Crown(_Move, frozen=True, tag="crown"):
    seat: int
    player: int | None = None


Move = Ask | Draw | Give | Flip | Crown

_NAMES: dict[type[Move], str] = {kind: str(kind.__struct_config__.tag) for kind in get_args(Move)}
KINDS = {name: kind for kind, name in _NAMES.items()}


def kind_of(move: Move) -> str:
    """The name of a move, which is also that of the phase that awaits it."""
    return _NAMES[type(move)]


def spell_move(move: Move) -> dict[str, Any]:
    """`Give("3s")` as `{"give": "3s"}`: the first field goes under the name of the move."""
    names = (kind_of(move), *move.__struct_fields__[1:])
    values = msgspec.structs.astuple(move)
    return {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in zip(names, values, strict=True)
        if value is not None
    }


def read_move(spelled: object, strict: bool = True) -> Move:
    """The reverse of `spell_move`. Whether the move is legal is for the rules to say."""
    kinds = [kind for kind in KINDS if isinstance(spelled, dict) and kind in spelled]
    if not isinstance(spelled, dict) or len(kinds) != 1:
        raise Refusal("not_a_move")
    (kind,) = kinds
    rest = KINDS[kind].__struct_fields__[1:]
    values = [kind, spelled[kind], *(spelled[name] for name in rest if name in spelled)]
    try:
        return msgspec.convert(values, KINDS[kind], strict=strict)
    except msgspec.ValidationError:
        raise Refusal(f"malformed_{kind}") from None
