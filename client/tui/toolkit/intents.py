"""What a key or a click can mean. Two inputs mean the same if their intents are equal."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Intent:
    pass


# An input that had no use where it was aimed. Unlike None, it cannot be meant for what comes next.
NOTHING = Intent()


@dataclass(frozen=True)
class TakeOffer(Intent):
    offer: str


@dataclass(frozen=True)
class Use(Intent):
    """Put a list's cursor on an item, and act one of the item's offers."""

    among: str
    item: str
    offer: str


@dataclass(frozen=True)
class Steer(Intent):
    """Move the cursor of a list, or scroll what has no cursor."""

    among: str
    key: str


@dataclass(frozen=True)
class MovePointer(Intent):
    turn: str
    key: str


@dataclass(frozen=True)
class TypeNumber(Intent):
    """These digits are not yet the number of one card alone, or are no card's."""

    turn: str
    digits: str


@dataclass(frozen=True)
class ScrollLog(Intent):
    by: int


@dataclass(frozen=True)
class ScrollChat(Intent):
    by: int


@dataclass(frozen=True)
class Edit(Intent):
    field: str


@dataclass(frozen=True)
class Submit(Intent):
    field: str
    offer: str


@dataclass(frozen=True)
class OpenChat(Intent):
    field: str


@dataclass(frozen=True)
class CloseChat(Intent):
    pass
