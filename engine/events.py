"""What a move showed. `seat` is always a seat's index and `player` a player's."""

import msgspec

from kinapa.engine.cards import Card, Object


class _Event(msgspec.Struct, frozen=True, array_like=True):
    pass


class Started(_Event, frozen=True, tag="started"):
    """This card made this seat the first Emperor."""

    seat: int
    card: Card


class Answered(_Event, frozen=True, tag="answered"):
    number: int
    raised: tuple[int, ...]
    down: tuple[int, ...]


class Shown(_Event, frozen=True, tag="shown"):
    """The Emperor showed both cards of the number asked."""

    seat: int
    number: int


class Looked(_Event, frozen=True, tag="looked"):
    """A reserve's owner saw these cards in it."""

    seat: int
    cards: tuple[Card, ...]


class Denied(_Event, frozen=True, tag="denied"):
    """The only seat down does not have the card demanded."""

    seat: int


class Demanded(_Event, frozen=True, tag="demanded"):
    """This seat handed the card to the Emperor."""

    seat: int
    card: Card


class Lied(_Event, frozen=True, tag="lied"):
    """This seat took two Foxes and turned its cards face up."""

    seat: int


class Drawn(_Event, frozen=True, tag="drawn"):
    """The Emperor drew from this seat. `card` is None for those who did not see it."""

    seat: int
    card: Card | None


class Given(_Event, frozen=True, tag="given"):
    """The Emperor gave to this seat. `card` is None for those who did not see it."""

    seat: int
    card: Card | None


class Flipped(_Event, frozen=True, tag="flipped"):
    index: int
    object: Object


class Laid(_Event, frozen=True, tag="laid"):
    index: int
    number: int


class Stayed(_Event, frozen=True, tag="stayed"):
    """Nobody raised, so the Emperor asks again."""

    seat: int


class Crowned(_Event, frozen=True, tag="crowned"):
    seat: int
    by: int


class Switched(_Event, frozen=True, tag="switched"):
    """A player put down the seat `left`, now a reserve or the dummy, and picked up `seat`."""

    player: int
    seat: int
    left: int


class Herded(_Event, frozen=True, tag="herded"):
    """Every seat had a Sheep, so all went back but this seat's."""

    seat: int


class Pardoned(_Event, frozen=True, tag="pardoned"):
    """This seat returned a Fox, and has `foxes` left."""

    seat: int
    foxes: int


class Won(_Event, frozen=True, tag="won"):
    player: int


Event = (
    Started
    | Answered
    | Shown
    | Looked
    | Denied
    | Demanded
    | Lied
    | Drawn
    | Given
    | Flipped
    | Laid
    | Stayed
    | Crowned
    | Switched
    | Herded
    | Pardoned
    | Won
)


class Secret(msgspec.Struct, frozen=True):
    """An event for its witnesses alone, and what the others get in its place, if anything."""

    event: Event
    witnesses: tuple[int | None, ...]
    otherwise: Event | None = None
