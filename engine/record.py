"""The game record: a set-up and its moves, from which every position follows."""

from collections.abc import Iterator
from typing import Any

import msgspec

from kinapa.engine import rules
from kinapa.engine.moves import Move, read_move, spell_move
from kinapa.engine.refusal import Refusal
from kinapa.engine.setup import Setup, check_setup, opening
from kinapa.engine.state import State

FORMAT = "kinapa-game"
VERSION = 1
MAX_MOVES = 20_000
NAME_CHARS = 100  # more than a table allows, since a record may be written by hand
WORD_CHARS = 20  # of a card, an object or a number
LIST_ITEMS = 100


class Record(msgspec.Struct, frozen=True):
    players: tuple[str, ...]
    setup: Setup
    moves: tuple[Move, ...] = ()


def replay(record: Record) -> Iterator[State]:
    """The opening position, then one after each move, up to a move that is refused."""
    state = opening(record.setup)
    yield state
    for count, move in enumerate(record.moves, 1):
        try:
            state = rules.apply(state, move)
        except Refusal as why:
            raise Refusal(why.code, **why.facts, move=count) from None
        yield state


def spell_record(record: Record) -> dict[str, Any]:
    return {
        "format": f"{FORMAT}/{VERSION}",
        "players": list(record.players),
        "dummy": record.setup.dummy,
        "deal": [list(hand) for hand in record.setup.deal],
        "objects": list(record.setup.objects),
        "moves": [spell_move(move) for move in record.moves],
    }


def record_from(fields: Any) -> Record:
    """A record with a possible set-up and well-formed moves. `replay` says if they are legal."""
    _check_format(fields)
    _check_size("players", fields.get("players"), NAME_CHARS)
    for name in ("dummy", "deal", "objects"):
        _check_size(name, fields.get(name), WORD_CHARS)
    players = _field(fields, "players", tuple[str, ...])
    deal = _field(fields, "deal", tuple[tuple[str, ...], ...])
    setup = Setup(
        len(players),
        _field(fields, "dummy", bool) if "dummy" in fields else len(players) == 3,
        tuple(tuple(map(_tidy, hand)) for hand in deal),
        tuple(map(_tidy, _field(fields, "objects", tuple[str, ...]))),
    )
    check_setup(setup)
    moves = _field(fields, "moves", list) if "moves" in fields else []
    if len(moves) > MAX_MOVES:
        raise Refusal("too_many_moves", most=MAX_MOVES)
    return Record(players, setup, tuple(_move(n, move) for n, move in enumerate(moves, 1)))


def _check_format(fields: object) -> None:
    given = fields.get("format") if isinstance(fields, dict) else None
    name, _, version = _tidy(given).partition("/") if isinstance(given, str) else ("", "", "")
    if name != FORMAT:
        raise Refusal("not_a_record")
    if version != str(VERSION):
        raise Refusal("record_version", found=version[:20], known=VERSION)


def _check_size(field: str, value: object, most: int, depth: int = 2) -> None:
    if isinstance(value, list | tuple):
        if len(value) > LIST_ITEMS:
            raise Refusal("field_too_many", field=field, most=LIST_ITEMS)
        if depth:  # Anything deeper is refused later, as being of the wrong kind.
            for item in value:
                _check_size(field, item, most, depth - 1)
    elif isinstance(value, str | int | float) and len(str(value).strip()) > most:
        raise Refusal("field_too_long", field=field, most=most)


def _field(fields: dict[str, Any], name: str, kind: Any) -> Any:
    if name not in fields:
        raise Refusal("field_missing", field=name)
    try:
        return msgspec.convert(fields[name], kind, strict=False)
    except msgspec.ValidationError:
        raise Refusal("field_malformed", field=name) from None


def _move(count: int, spelled: Any) -> Move:
    if isinstance(spelled, dict):
        spelled = {key: _tidy(v) if isinstance(v, str) else v for key, v in spelled.items()}
    try:
        move = read_move(spelled, strict=False)  # so that "7" and 7.0 are 7
        _check_size("moves", msgspec.structs.astuple(move), WORD_CHARS)
    except Refusal as why:
        raise Refusal(why.code, **why.facts, move=count) from None
    return move


def _tidy(word: str) -> str:
    return word.strip().lower()
