"""What requests and reports have in common."""

from typing import Annotated, ClassVar, Literal

import msgspec

from kinapa.engine.record import Record
from kinapa.engine.refusal import Fact
from kinapa.protocol.limits import LEAGUE_BATCH, MARKS_BATCH
from kinapa.protocol.parts import Mark

Seats = Annotated[tuple[int, ...], msgspec.Meta(max_length=8)]
Facts = dict[str, Fact]
ReactionKind = Literal["laugh", "gasp", "doubt", "clap", "hurry", "phew"]
Features = Annotated[tuple[str, ...], msgspec.Meta(max_length=64)]


class Message(msgspec.Struct, frozen=True, omit_defaults=True):
    feature: ClassVar[str] = ""  # that both ends must have named, for this to be sent


class About(msgspec.Struct, frozen=True, omit_defaults=True):
    """What is kept of a game beside its record."""

    date: Annotated[float, msgspec.Meta(ge=0, le=1e11)] = 0.0  # of its deal, in seconds since 1970
    bots: Seats = ()  # these and the next are players
    left: Seats = ()  # who had given up their seat by the end
    league: str = ""


class FinishedGame(msgspec.Struct, frozen=True, omit_defaults=True):
    record: Record
    about: About
    teams: bool = False  # This is no part of its id, which is frozen.


Batch = Annotated[tuple[FinishedGame, ...], msgspec.Meta(max_length=LEAGUE_BATCH)]
MarkBatch = Annotated[tuple[Mark, ...], msgspec.Meta(max_length=MARKS_BATCH)]
Buckets = Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{0,16}$")]
