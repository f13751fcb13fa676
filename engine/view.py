"""What may be seen of a position (section 9 of the rules).

A view starts from what everybody sees, and only ever has things added to it.
"""

from typing import Any

import msgspec
from msgspec.structs import replace

from kinapa.engine.cards import Card, Object
from kinapa.engine.events import Event, Flipped, Secret
from kinapa.engine.state import Phase, Seat, State


class SeatView(msgspec.Struct, frozen=True, array_like=True):
    player: int | None  # None for the dummy
    reserve: bool
    count: int
    cards: tuple[Card, ...]  # the visible ones
    face_up: tuple[Card, ...]
    pairs: tuple[int, ...]
    sheep: bool
    foxes: int


class ObjectView(msgspec.Struct, frozen=True, array_like=True):
    object: Object | None  # None while face down
    pair: int | None


class View(msgspec.Struct, frozen=True, array_like=True):
    phase: Phase
    emperor: int
    winner: int | None
    seats: tuple[SeatView, ...]
    objects: tuple[ObjectView, ...]
    events: tuple[Event, ...]

    def seat_of(self, player: int | None) -> int | None:
        """The seat that a player holds in hand."""
        for index, seat in enumerate(self.seats):
            if player is not None and seat.player == player and not seat.reserve:
                return index
        return None


_FACE_DOWN = ObjectView(None, None)


def open_view(state: State) -> View:
    """Everything, as if all cards were on the table."""
    return View(
        state.phase,
        state.emperor,
        state.winner,
        tuple(_seat_view(seat, seat.cards) for seat in state.seats),
        tuple(map(ObjectView, state.objects, state.covers)),
        tuple(told.event if isinstance(told, Secret) else told for told in state.events),
    )


def public_view(state: State) -> View:
    """What everybody sees, which is all that a spectator does."""
    if state.phase == "over":
        return open_view(state)
    flipped = [event.index for event in state.events if isinstance(event, Flipped)]
    objects = [
        ObjectView(state.objects[index], cover) if cover or index in flipped else _FACE_DOWN
        for index, cover in enumerate(state.covers)
    ]
    seats = [_seat_view(seat, seat.face_up) for seat in state.seats]
    return View(state.phase, state.emperor, None, tuple(seats), tuple(objects), _seen(state, None))


def view_for(state: State, player: int | None, public: View | None = None) -> View:
    """The public view, plus a player's hand and secrets. Pass `public` to build it only once."""
    public = public or public_view(state)
    held = public.seat_of(player)
    if held is None or state.phase == "over":
        return public
    hand = replace(public.seats[held], cards=state.seats[held].cards)
    seats = (*public.seats[:held], hand, *public.seats[held + 1 :])
    secret = Secret in map(type, state.events)
    events = _seen(state, player) if secret else public.events
    return View(public.phase, public.emperor, public.winner, seats, public.objects, events)


def spell(value: Any) -> Any:
    """A view or a part of one as JSON's objects and lists, with every field named."""
    if isinstance(value, msgspec.Struct):
        tag = value.__struct_config__.tag
        fields = {name: spell(getattr(value, name)) for name in value.__struct_fields__}
        return {"type": tag, **fields} if tag else fields
    return [spell(item) for item in value] if isinstance(value, tuple) else value


def _seat_view(seat: Seat, visible: tuple[Card, ...]) -> SeatView:
    return SeatView(
        seat.player,
        seat.reserve,
        len(seat.cards),
        visible,
        seat.face_up,
        seat.pairs,
        seat.sheep,
        seat.foxes,
    )


def _seen(state: State, player: int | None) -> tuple[Event, ...]:
    seen = []
    for told in state.events:
        if not isinstance(told, Secret):
            seen.append(told)
        elif player is not None and player in told.witnesses:
            seen.append(told.event)
        elif told.otherwise:
            seen.append(told.otherwise)
    return tuple(seen)
