"""What the server sends."""

import msgspec

from kinapa.engine.cards import Card, Object
from kinapa.engine.moves import Move
from kinapa.engine.record import Record
from kinapa.engine.state import Turn
from kinapa.engine.view import View
from kinapa.protocol.common import (
    About,
    Batch,
    Buckets,
    Facts,
    Features,
    FinishedGame,
    MarkBatch,
    Message,
    Seats,
)
from kinapa.protocol.options import Options
from kinapa.protocol.parts import (
    EntryRequest,
    Handover,
    Heir,
    Lineage,
    Listing,
    MatchState,
    Person,
    Progress,
    Ranked,
    SeasonResult,
    Snapshot,
    Time,
)


class Ping(Message, frozen=True, tag="ping"):
    at: Time
    heard: tuple[tuple[Time, Time], ...] = ()  # earlier pings, and when each one's pong came


class Welcome(Message, frozen=True, tag="welcome"):
    table: str
    name: str
    addresses: tuple[str, ...]  # what others can type, likeliest first
    features: Features = ()
    reserve_up: bool = False  # as this player last turned it


class Roster(Message, frozen=True, tag="roster"):
    """The table as a whole, sent whenever any of it changes."""

    people: tuple[Person, ...]
    first: str | None  # who has the controls
    options: Options
    deals: int = msgspec.field(default=0, name="round")  # how often cards have been dealt
    playing: bool = False
    paused_by: str | None = None
    gathering: bool = False  # waiting for players to come back after a restart
    unsaved: bool = False  # the server cannot write to its disk, so the game waits
    match: MatchState = MatchState()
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
    addresses: tuple[str, ...] = ()  # in place of the welcome's, since networks come and go
    hold: str = ""  # why the table stands still: see `holds.py`
    returning: tuple[str, ...] = ()  # those for whom a table that has just moved waits
    awaited: tuple[str, ...] | None = None  # who has yet to agree to a game; unknown before 1.2
    scored: int | None = None  # as in a listing
    has_barred: bool = False  # somebody was removed, and may be looking at the television
    asking: tuple[EntryRequest, ...] = ()  # these wait for the first player to let them in
    league_by_guest: bool = False  # A guest named the league, so no guest may read its games.

    @property
    def match_under_way(self) -> bool:
        return bool(self.deals) and not self.match.champions

    @property
    def runs_between_games(self) -> bool:
        """Tells whether there is something to pause between games: a clock, or a party's break."""
        return self.match_under_way and (self.options.party or self.match.ends_at is not None)


class Deal(Message, frozen=True, tag="deal"):
    """Says which game the positions that follow belong to."""

    game: str
    players: tuple[str, ...]
    you: int | None
    teams: bool = False  # the even players against the odd


class Closed(msgspec.Struct, frozen=True, array_like=True):
    """A choice that is not open, and why."""

    move: Move
    code: str
    facts: Facts


class Aid(msgspec.Struct, frozen=True, array_like=True):
    """What a perfect memory would hold."""

    objects: tuple[Object | None, ...]
    reserve: tuple[Card, ...]  # as its owner last saw it


class Position(Message, frozen=True, tag="position"):
    step: int
    view: View
    ready_at: Time  # the end of the pause that follows the last move
    deadline: Time | None = None  # when a bot will move for the Emperor
    turn: Turn | None = None
    legal: tuple[Move, ...] = ()
    closed: tuple[Closed, ...] = ()
    aid: Aid | None = None


class Deadline(Message, frozen=True, tag="deadline"):
    """The turn timer was stopped or started again."""

    deadline: Time | None


class Count(Message, frozen=True, tag="count"):
    count: int
    number: int
    start: Time
    length: Time
    raised: Seats = ()  # the Emperor's signal
    seats: Seats = ()  # those that this player may raise
    answer: Seats = ()  # what this player had answered before reconnecting
    guess: int | None = None  # the seat that this player had guessed before reconnecting


class Over(Message, frozen=True, tag="over"):
    game: str
    record: Record
    abandoned: bool = False
    about: About = About()


class LeagueDigests(Message, frozen=True, tag="league"):
    """What the server holds of the table's league: a hash for each bucket."""

    name: str
    digests: dict[str, str]
    marks: dict[str, str] = msgspec.field(default_factory=dict)  # likewise


class Swapped(Message, frozen=True, tag="swapped"):
    buckets: Buckets = msgspec.field(default="", name="shelves")
    ids: tuple[str, ...] = ()  # all that is in those buckets
    games: Batch = ()
    later: tuple[str, ...] = ()  # wanted, and left out for lack of room
    closed: bool = False  # the table no longer plays for that league


class Marks(Message, frozen=True, tag="marks"):
    """In the order of their ids. A full batch means that more may follow."""

    feature = "marks"
    marks: MarkBatch


class LeagueStandings(Message, frozen=True, tag="league_table"):
    """The current season's standings, as the server has them."""

    feature = "marks"
    league: str
    season: str
    rows: tuple[Ranked, ...]
    games: int
    met: Time | None  # the date on which the server's games last met another folder's
    # For each game of the last deal, each rated player's rating after it and how far that moved.
    changes: dict[str, dict[str, tuple[Time, Time]]] = msgspec.field(default_factory=dict)
    last_day: str = ""  # of this season, in ISO 8601, if it has been given one
    just_ended: SeasonResult | None = None  # the season before, for its first two weeks


class Missed(Message, frozen=True, tag="missed"):
    """A game that ended while this player was away."""

    feature = "marks"
    game: FinishedGame


class Chat(Message, frozen=True, tag="chat"):
    name: str
    text: str
    serial: int = 0  # which tells a line that is sent again after a reconnection


class Past(Message, frozen=True, tag="past"):
    """On joining: the public views before the position that follows, without their flips."""

    feature = "hosting"
    game: str
    views: tuple[View, ...]


class Moved(Message, frozen=True, tag="moved"):
    """The table is now at this heir's server. This one hangs up."""

    feature = "hosting"
    heir: Heir
    lineage: Lineage
    web: int | None = None
    code: str = ""  # the join code, for a client that had a place and has been started again


class LatestSnapshot(Message, frozen=True, tag="snapshot"):
    """For heirs, whenever it changes, and ahead of any result or roster that it holds."""

    feature = "moving"
    snapshot: Snapshot


class Renamed(Message, frozen=True, tag="renamed"):
    """The reply to `rename`, just ahead of the first roster with that name."""

    feature = "rename"
    name: str


class Reaction(Message, frozen=True, tag="reaction"):
    feature = "reactions"
    name: str
    reaction: str  # which a later release may add to


class Pointing(Message, frozen=True, tag="pointing"):
    feature = "pointing"
    step: int
    move: Move


class Guessed(Message, frozen=True, tag="guessed"):
    """Just ahead of a game's end: for each who guessed, how often rightly and how often in all."""

    feature = "guesses"
    game: str
    guessers: dict[str, tuple[int, int]]


class Notice(Message, frozen=True, tag="notice"):
    """News for the log, such as who left or whose time ran out."""

    code: str
    facts: Facts


class Refused(Message, frozen=True, tag="refused"):
    """A request changed nothing, for this reason."""

    code: str
    facts: Facts


class Goodbye(Message, frozen=True, tag="goodbye"):
    """The server hangs up for this reason, and trying again will not help."""

    code: str
    facts: Facts


class TableList(Message, frozen=True, tag="tables"):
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
    | LeagueDigests
    | Swapped
    | Marks
    | LeagueStandings
    | Missed
    | Reaction
    | Pointing
    | Guessed
    | Past
    | Moved
    | LatestSnapshot
    | Renamed
)
