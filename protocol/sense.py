"""Whether a well-formed report could be true, so that no front meets a seat that is not there."""

from collections.abc import Iterable
from functools import cache, lru_cache

import msgspec

from kinapa.engine import cards
from kinapa.engine.moves import KINDS
from kinapa.engine.record import Record, replay
from kinapa.engine.refusal import Refusal
from kinapa.engine.setup import MAX_PLAYERS, MIN_PLAYERS, check_setup
from kinapa.engine.teams import TEAM_TABLES
from kinapa.engine.view import View
from kinapa.protocol import messages
from kinapa.protocol.address import parse_address

_SEAT_FIELDS = ("seat", "by", "left", "emperor", "raised", "down", "liar", "partner")


def makes_sense(
    report: messages.Report, deal: messages.Deal | None, position: messages.Position | None
) -> bool:
    players = len(deal.players) if deal else 0
    match report:
        case messages.Welcome(addresses=addresses) | messages.Roster(addresses=addresses):
            return all(map(_is_address, addresses))
        case messages.Deal(game=game) if deal and game == deal.game:
            return report.players == deal.players and report.you in (None, *range(players))
        case messages.Deal(players=names, you=you, teams=teams):
            sizes = TEAM_TABLES if teams else range(MIN_PLAYERS, MAX_PLAYERS + 1)
            return len(names) in sizes and you in (None, *range(len(names)))
        case messages.Position(view=view, legal=legal):
            parts = report.turn, *legal, *(closed.move for closed in report.closed)
            awaited = all(isinstance(move, KINDS.get(view.phase, ())) for move in legal)
            return awaited and _view_fits(view, players, parts)
        case messages.Past(views=views):
            return all(_view_fits(view, players, ()) for view in views)
        case messages.Count(raised=raised, seats=seats, answer=answer, guess=guess):
            count = len(position.view.seats) if position else 0
            return {None, *range(count)}.issuperset((*raised, *seats, *answer, guess))
        case messages.Pointing(move=move) if position:
            return _view_fits(position.view, players, [move])
        case messages.Over(record=record):
            return len(record.players) == players and _replays(record)
    return True


def _view_fits(view: View, players: int, more: Iterable[msgspec.Struct | None]) -> bool:
    seats = len(view.seats)
    if not 4 <= seats <= MAX_PLAYERS or len(view.objects) != 2 * seats:
        return False
    parts = {*view.seats, *view.objects, *view.events, *more}
    allowed = _allowed(seats, players)
    return (
        view.emperor in allowed["emperor"]
        and (view.winner is None or view.winner in allowed["winner"])
        and all(_part_fits(part, seats, players) for part in parts if part)
    )


@lru_cache(maxsize=1024)  # A move changes only a few of a position's parts.
def _part_fits(part: msgspec.Struct, seats: int, players: int) -> bool:
    allowed = _allowed(seats, players)
    for field in part.__struct_fields__:
        value = getattr(part, field) if field in allowed else None
        values = value if isinstance(value, tuple) else (value,)
        if value is not None and not allowed[field].issuperset(values):
            return False
    return True


@cache
def _allowed(seats: int, players: int) -> dict[str, frozenset[object]]:
    """What a field may hold, by its name."""
    deck = cards.deck(seats)
    values: dict[tuple[str, ...], Iterable[object]] = {
        _SEAT_FIELDS: range(seats),
        ("player", "winner"): range(players),
        ("index",): range(2 * seats),
        ("number", "pair", "pairs"): map(cards.number_of, deck),
        ("card", "cards", "face_up"): deck,
        ("object",): cards.all_objects(seats),
        ("count", "foxes"): range(len(deck)),
    }
    sets = {fields: frozenset(each) for fields, each in values.items()}
    return {field: each for fields, each in sets.items() for field in fields}


def _is_address(text: str) -> bool:
    try:
        return bool(parse_address(text))
    except Refusal:
        return False


def _replays(record: Record) -> bool:
    try:
        check_setup(record.setup)
        return record.setup.players == len(record.players) and all(replay(record))
    except Refusal:
        return False
