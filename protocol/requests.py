"""What clients send. No request is timed by a time of the client's own."""

from typing import Annotated

import msgspec

from kinapa.engine.moves import Move
from kinapa.protocol.common import (
    Batch,
    Buckets,
    Features,
    MarkBatch,
    Message,
    ReactionKind,
    Seats,
)
from kinapa.protocol.options import DEFAULT_TABLE, OPTION_FEATURES, Options
from kinapa.protocol.parts import Fingerprint, Inheritance, Ports, Time

Token = Annotated[str, msgspec.Meta(min_length=16, max_length=128)]


class Hello(Message, frozen=True, tag="hello"):
    version: int
    name: str
    token: Token
    table: str = DEFAULT_TABLE
    code: str = ""
    watch: bool = False
    options: Options | None = None  # for a table at which nobody else is
    bot: bool = False  # a program plays this seat
    via: tuple[str, str] | None = None  # a gateway's password, and its guest's address
    features: Features = ()
    owner: str = ""  # the secret in the server's folder
    flags: Features = ()  # the owner's: which of `options` were asked for
    inherits: Inheritance | None = None  # likewise
    was_at: str = ""  # the id of the table to which this is a return
    television: bool = False  # a gateway's screen for the whole room, which is nobody
    asks_entry: bool = False  # in place of joining: the reply is always a goodbye


class Browse(Message, frozen=True, tag="browse"):
    """In place of a hello: list the tables, and hang up."""

    version: int
    features: Features = ()


class Pong(Message, frozen=True, tag="pong"):
    at: Time


class Play(Message, frozen=True, tag="play"):
    game: str
    step: int
    move: Move


class Answer(Message, frozen=True, tag="answer"):
    game: str
    count: int
    raised: Seats
    final: bool = False


class Start(Message, frozen=True, tag="start"):
    """Start the first game, or agree to another. With `now`, wait for nobody's agreement."""

    now: bool = False


class Ready(Message, frozen=True, tag="ready"):
    ready: bool


class Configure(Message, frozen=True, tag="configure"):
    options: Options


class Say(Message, frozen=True, tag="say"):
    text: str


class Pause(Message, frozen=True, tag="pause"):
    paused: bool


class Abandon(Message, frozen=True, tag="abandon"):
    agree: bool


class Remove(Message, frozen=True, tag="remove"):
    name: str


class Leave(Message, frozen=True, tag="leave"):
    keep_seat: bool = False


class Swap(Message, frozen=True, tag="swap"):
    """One step in the exchange of a league's games. With nothing in it, the last."""

    league: str
    buckets: Buckets = msgspec.field(default="", name="shelves")  # to be listed
    give: Batch = ()
    want: tuple[str, ...] = ()


class SwapMarks(Message, frozen=True, tag="swap_marks"):
    """Give some marks, and ask for those in a bucket whose ids come after `after`."""

    feature = "marks"
    league: str
    date: Time  # the sender's, so that a wrong clock shows
    bucket: Buckets = ""
    after: str = ""
    give: MarkBatch = ()


class React(Message, frozen=True, tag="react"):
    feature = "reactions"
    reaction: ReactionKind


class Point(Message, frozen=True, tag="point"):
    """The Emperor's pointer is on this draw, flip or crown."""

    feature = "pointing"
    game: str
    step: int
    move: Move


class Guess(Message, frozen=True, tag="guess"):
    """In a count that the sender cannot answer: the seat that has the card."""

    feature = "guesses"
    game: str
    count: int
    seat: int


class TurnReserve(Message, frozen=True, tag="turn_reserve"):
    """Sets how the sender's reserve answers every count from now on, even if their link is down."""

    feature = "reserve"
    up: bool


class Read(Message, frozen=True, tag="read"):
    """As a game opens: wait while the sender reads its rules, or wait no longer."""

    feature = "reading"
    game: str
    reading: bool


class SitOut(Message, frozen=True, tag="sit_out"):
    feature = "hosting"
    out: bool


class Rename(Message, frozen=True, tag="rename"):
    """Keeps the sender's place under another name. A token is good for one name, so it changes."""

    feature = "rename"
    name: str
    token: Token


class CallStandIn(Message, frozen=True, tag="call_stand_in"):
    """Has a bot play for somebody who is gone, at a table where none would by itself."""

    feature = "stand_in"
    name: str


class LetIn(Message, frozen=True, tag="let_in"):
    """Answers somebody in the roster's `asking`."""

    feature = "let_in"
    name: str
    agree: bool


class Learn(Message, frozen=True, tag="learn"):
    """Tells the table that the sender has begun the tutorial, or has stopped."""

    feature = "learning"
    learning: bool


class SwapPlayers(Message, frozen=True, tag="swap_players"):
    """Has two players, of whom either may be a bot, change teams before a match."""

    feature = OPTION_FEATURES["teams"]
    name: str
    other: str


class DrawTeams(Message, frozen=True, tag="draw_teams"):
    """Has the teams drawn again, before a match."""

    feature = OPTION_FEATURES["teams"]


class Watch(Message, frozen=True, tag="watch"):
    """Show this one of a party's games."""

    feature = "hosting"
    game: str


class Reschedule(Message, frozen=True, tag="reschedule"):
    """Have a party's final come next, or else give the party five more minutes."""

    feature = "hosting"
    final: bool


class Volunteer(Message, frozen=True, tag="volunteer"):
    """The sender could serve this table, with this certificate and on one of these ports."""

    feature = "hosting"
    fingerprint: Fingerprint
    ports: Ports


class OfferTable(Message, frozen=True, tag="hand_over"):
    """Offer the table to an heir or, with no name, to nobody."""

    feature = "hosting"
    name: str
    now: bool = False
    leaving: bool = False


class TakeOver(Message, frozen=True, tag="take_over"):
    feature = "hosting"
    accept: bool


Request = (
    Hello
    | Browse
    | Pong
    | Play
    | Answer
    | Start
    | Ready
    | Configure
    | Say
    | Pause
    | Abandon
    | Remove
    | Leave
    | Swap
    | SwapMarks
    | React
    | Point
    | Guess
    | TurnReserve
    | Read
    | SitOut
    | Rename
    | CallStandIn
    | LetIn
    | Learn
    | SwapPlayers
    | DrawTeams
    | Watch
    | Reschedule
    | Volunteer
    | OfferTable
    | TakeOver
)
