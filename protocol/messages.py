"""Everything that crosses the wire. Clients send requests and the server sends reports.

Every time is in seconds on the server's clock. No request holds a time of the client's own.

Released programs read these: tags and the names of fields on the wire never change, and a new field
has a default. docs/protocol.md says what else is frozen.
"""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal

import msgspec

from kinapa.engine.cards import Card, Object
from kinapa.engine.moves import Move
from kinapa.engine.record import Record
from kinapa.engine.refusal import Fact
from kinapa.engine.state import Turn
from kinapa.engine.view import View
from kinapa.protocol.limits import LEAGUE_BATCH
from kinapa.protocol.options import DEFAULT_TABLE, Options
from kinapa.protocol.parts import Fingerprint, Ports
from kinapa.protocol.parts import Handover as Handover
from kinapa.protocol.parts import Heir as Heir
from kinapa.protocol.parts import Inheritance as Inheritance
from kinapa.protocol.parts import Lineage as Lineage
from kinapa.protocol.parts import Listing as Listing
from kinapa.protocol.parts import Person as Person
from kinapa.protocol.parts import Progress as Progress
from kinapa.protocol.parts import Score as Score
from kinapa.protocol.parts import Standings as Standings
from kinapa.protocol.parts import Time as Time
from kinapa.protocol.parts import Totals as Totals

VERSION = 1  # for ever: a released program refuses any other
# What this release adds to the first. Only what both ends name is used or offered.
FEATURES: tuple[str, ...] = ("reactions", "pointing", "guesses", "reading", "hosting")


def shared_features(theirs: Iterable[str]) -> frozenset[str]:
    return frozenset(FEATURES).intersection(theirs)


Seats = Annotated[tuple[int, ...], msgspec.Meta(max_length=8)]
Facts = dict[str, Fact]
ReactionKind = Literal["laugh", "gasp", "doubt", "clap", "hurry", "phew"]
Features = Annotated[tuple[str, ...], msgspec.Meta(max_length=64)]


class _Message(msgspec.Struct, frozen=True, omit_defaults=True):
    feature: ClassVar[str] = ""  # that both ends must have named, for this to be sent


class About(msgspec.Struct, frozen=True, omit_defaults=True):
    """What is kept of a game beside its record."""

    date: Annotated[float, msgspec.Meta(ge=0, le=1e11)] = 0.0  # of its deal, in seconds since 1970
    bots: Seats = ()  # these and the next are players
    left: Seats = ()  # who had given up their seat by the end
    league: str = ""


class FinishedGame(msgspec.Struct, frozen=True):
    record: Record
    about: About


Batch = Annotated[tuple[FinishedGame, ...], msgspec.Meta(max_length=LEAGUE_BATCH)]
Buckets = Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{0,16}$")]


# Requests


class Hello(_Message, frozen=True, tag="hello"):
    version: int
    name: str
    token: Annotated[str, msgspec.Meta(min_length=16, max_length=128)]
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


class Browse(_Message, frozen=True, tag="browse"):
    """In place of a hello: list the tables, and hang up."""

    version: int


class Pong(_Message, frozen=True, tag="pong"):
    at: Time


class Play(_Message, frozen=True, tag="play"):
    game: str
    step: int
    move: Move


class Answer(_Message, frozen=True, tag="answer"):
    game: str
    count: int
    raised: Seats
    final: bool = False


class Start(_Message, frozen=True, tag="start"):
    """Start the first game, or agree to another. With `now`, wait for nobody's agreement."""

    now: bool = False


class Ready(_Message, frozen=True, tag="ready"):
    ready: bool


class Configure(_Message, frozen=True, tag="configure"):
    options: Options


class Say(_Message, frozen=True, tag="say"):
    text: str


class Pause(_Message, frozen=True, tag="pause"):
    paused: bool


class Abandon(_Message, frozen=True, tag="abandon"):
    agree: bool


class Remove(_Message, frozen=True, tag="remove"):
    name: str


class Leave(_Message, frozen=True, tag="leave"):
    keep_seat: bool = False


class Swap(_Message, frozen=True, tag="swap"):
    """One step in the exchange of a league's games. With nothing in it, the last."""

    league: str
    buckets: Buckets = msgspec.field(default="", name="shelves")  # to be listed
    give: Batch = ()
    want: tuple[str, ...] = ()


class React(_Message, frozen=True, tag="react"):
    feature = "reactions"
    reaction: ReactionKind


class Point(_Message, frozen=True, tag="point"):
    """The Emperor's pointer is on this draw, flip or crown."""

    feature = "pointing"
    game: str
    step: int
    move: Move


class Guess(_Message, frozen=True, tag="guess"):
    """In a count that the sender cannot answer: the seat that has the card."""

    feature = "guesses"
    game: str
    count: int
    seat: int


class Read(_Message, frozen=True, tag="read"):
    """As a game opens: wait while the sender reads its rules, or wait no longer."""

    feature = "reading"
    game: str
    reading: bool


class SitOut(_Message, frozen=True, tag="sit_out"):
    feature = "hosting"
    out: bool


class Watch(_Message, frozen=True, tag="watch"):
    """Show this one of a party's games."""

    feature = "hosting"
    game: str


class Reschedule(_Message, frozen=True, tag="reschedule"):
    """Have a party's final come next, or else give the party five more minutes."""

    feature = "hosting"
    final: bool


class Volunteer(_Message, frozen=True, tag="volunteer"):
    """The sender could serve this table, with this certificate and on one of these ports."""

    feature = "hosting"
    fingerprint: Fingerprint
    ports: Ports


class HandOver(_Message, frozen=True, tag="hand_over"):
    """Offer the table to an heir or, with no name, to nobody."""

    feature = "hosting"
    name: str
    now: bool = False
    leaving: bool = False


class TakeOver(_Message, frozen=True, tag="take_over"):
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
    | React
    | Point
    | Guess
    | Read
    | SitOut
    | Watch
    | Reschedule
    | Volunteer
    | HandOver
    | TakeOver
)


# Reports


class Ping(_Message, frozen=True, tag="ping"):
    at: Time
    heard: tuple[tuple[Time, Time], ...] = ()  # earlier pings, and when each one's pong came


class Welcome(_Message, frozen=True, tag="welcome"):
    table: str
    name: str
    addresses: tuple[str, ...]  # what others can type, likeliest first
    features: Features = ()


class Roster(_Message, frozen=True, tag="roster"):
    """The table as a whole, sent whenever any of it changes."""

    people: tuple[Person, ...]
    first: str | None  # who has the controls
    options: Options
    deals: int = msgspec.field(default=0, name="round")  # how often cards have been dealt
    playing: bool = False
    paused_by: str | None = None
    gathering: bool = False  # waiting for players to come back after a restart
    unsaved: bool = False  # the server cannot write to its disk, so the game waits
    match: Standings = Standings()
    ssh: tuple[int, str] | None = None  # the gateway's port, and its key's alias
    reading: tuple[str, ...] = ()  # those for whom a game's opening waits
    web: int | None = None  # the port of the page for browsers
    games: tuple[Progress, ...] = ()  # while a party's round is on
    lineage: Lineage | None = None
    host: str | None = None  # who owns the server's folder
    heirs: tuple[Heir, ...] = ()
    handover: Handover | None = None
    alone: bool = False  # the host has lost everybody, so the game waits
    owned_code: bool = False  # only the host can change the join code
    starts_at: Time | None = None  # when the next game is dealt, since most are ready


class Deal(_Message, frozen=True, tag="deal"):
    """Says which game the positions that follow belong to."""

    game: str
    players: tuple[str, ...]
    you: int | None


class Closed(msgspec.Struct, frozen=True, array_like=True):
    """A choice that is not open, and why."""

    move: Move
    code: str
    facts: Facts


class Aid(msgspec.Struct, frozen=True, array_like=True):
    """What a perfect memory would hold."""

    objects: tuple[Object | None, ...]
    reserve: tuple[Card, ...]  # as its owner last saw it


class Position(_Message, frozen=True, tag="position"):
    step: int
    view: View
    ready_at: Time  # the end of the pause that follows the last move
    deadline: Time | None = None  # when a bot will move for the Emperor
    turn: Turn | None = None
    legal: tuple[Move, ...] = ()
    closed: tuple[Closed, ...] = ()
    aid: Aid | None = None


class Deadline(_Message, frozen=True, tag="deadline"):
    """The turn timer was stopped or started again."""

    deadline: Time | None


class Count(_Message, frozen=True, tag="count"):
    count: int
    number: int
    start: Time
    length: Time
    raised: Seats = ()  # the Emperor's signal
    seats: Seats = ()  # those that this player may raise
    answer: Seats = ()  # what this player had answered before reconnecting


class Over(_Message, frozen=True, tag="over"):
    game: str
    record: Record
    abandoned: bool = False
    about: About = About()


class League(_Message, frozen=True, tag="league"):
    """What the server holds of the table's league: a hash for each bucket."""

    name: str
    digests: dict[str, str]


class Swapped(_Message, frozen=True, tag="swapped"):
    buckets: Buckets = msgspec.field(default="", name="shelves")
    ids: tuple[str, ...] = ()  # all that is in those buckets
    games: Batch = ()
    later: tuple[str, ...] = ()  # wanted, and left out for lack of room
    closed: bool = False  # the table no longer plays for that league


class Chat(_Message, frozen=True, tag="chat"):
    name: str
    text: str
    serial: int = 0  # which tells a line that is sent again after a reconnection


class Past(_Message, frozen=True, tag="past"):
    """On joining: the public views before the position that follows, without their flips."""

    feature = "hosting"
    game: str
    views: tuple[View, ...]


class Moved(_Message, frozen=True, tag="moved"):
    """The table is now at this heir's server. This one hangs up."""

    feature = "hosting"
    heir: Heir
    lineage: Lineage
    web: int | None = None


class Reaction(_Message, frozen=True, tag="reaction"):
    feature = "reactions"
    name: str
    reaction: str  # which a later release may add to


class Pointing(_Message, frozen=True, tag="pointing"):
    feature = "pointing"
    step: int
    move: Move


class Guessed(_Message, frozen=True, tag="guessed"):
    """Just ahead of a game's end: for each who guessed, how often rightly and how often in all."""

    feature = "guesses"
    game: str
    guessers: dict[str, tuple[int, int]]


class Notice(_Message, frozen=True, tag="notice"):
    """News for the log, such as who left or whose time ran out."""

    code: str
    facts: Facts


class Refused(_Message, frozen=True, tag="refused"):
    """A request changed nothing, for this reason."""

    code: str
    facts: Facts


class Goodbye(_Message, frozen=True, tag="goodbye"):
    """The server hangs up for this reason, and trying again will not help."""

    code: str
    facts: Facts


class TableList(_Message, frozen=True, tag="tables"):
    tables: tuple[Listing, ...]


Report = (
    Ping
    | Welcome
    | Roster
    | Deal
    | Position
    | Deadline
    | Count
    | Over
    | Chat
    | Notice
    | Refused
    | Goodbye
    | TableList
    | League
    | Swapped
    | Reaction
    | Pointing
    | Guessed
    | Past
    | Moved
)
