"""The parts of the messages that describe a table. They are as frozen as the messages."""

from typing import Annotated

import msgspec

from kinapa.engine.teams import Team
from kinapa.protocol.limits import NAME_CHARS, PEOPLE_AT_A_TABLE, SNAPSHOT_BYTES
from kinapa.protocol.options import Options

Time = Annotated[float, msgspec.Meta(ge=-1e12, le=1e12)]  # which keeps NaN out
LAST_EPOCH = 2**31
Fingerprint = Annotated[str, msgspec.Meta(max_length=64)]
Ports = Annotated[
    tuple[Annotated[int, msgspec.Meta(ge=1, le=65535)], ...], msgspec.Meta(max_length=3)
]


class Lineage(msgspec.Struct, frozen=True, array_like=True):
    """Which table this is, wherever it is served. Each move to another server adds an epoch."""

    id: Annotated[str, msgspec.Meta(max_length=32)]
    epoch: Annotated[int, msgspec.Meta(ge=0, le=LAST_EPOCH)] = 0


class Heir(msgspec.Struct, frozen=True):
    """Somebody who could serve the table, and where their server would be."""

    name: str
    fingerprint: Fingerprint
    hosts: Annotated[tuple[str, ...], msgspec.Meta(max_length=4)]
    ports: Ports


class Handover(msgspec.Struct, frozen=True, omit_defaults=True):
    to: str
    now: bool = False  # without waiting for the game's end
    leaving: bool = False  # the host will not follow
    accepted: bool = False
    due: bool = False  # the table stands still, and the heir is to open it


class Person(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str
    bot: bool = False
    seated: bool = True  # in the game under way, or else due to be in the next
    away: bool = False
    stood_in: bool = False
    poor_link: bool = False
    ready: bool = False
    abandons: bool = False
    idle: bool = False  # connected, but a bot plays until they act
    sits_out: bool = False  # from the next game on
    gone: bool = False  # away, and no longer expected back at any moment
    left: bool = False  # or was removed, and is listed only until their game ends
    finished: bool = False  # their game is over, while others of the party's round are not
    owns: bool = False  # is the host, even while away
    formerly: str = ""  # their last name, if they have changed it here
    learning: bool = False  # is taking the tutorial
    team: Team | None = None  # for the game under way, or else for the next


class EntryRequest(msgspec.Struct, frozen=True, omit_defaults=True):
    """Somebody who cannot prove their seat, or a television that lacks the join code."""

    name: str
    television: bool = False


class Score(msgspec.Struct, frozen=True, array_like=True):
    name: str
    wins: int = 0
    games: int = 0
    pairs: int = 0


class Totals(msgspec.Struct, frozen=True, array_like=True):
    """What somebody has done in a whole match, for its awards."""

    name: str
    unseen: int = 0  # bluffs got away with
    caught: int = 0
    recalled: int = 0  # pairs laid on an object that had been shown before
    guessed: int = 0  # rightly


class MatchState(msgspec.Struct, frozen=True, omit_defaults=True):
    """How the match stands."""

    scores: tuple[Score, ...] = ()  # best first
    champions: tuple[str, ...] = ()  # once it is over
    ends_at: Time | None = None
    # At a party: the round that is on or comes next, and when it will start.
    round: int = 0
    final: bool = False
    next_at: Time | None = None
    finalists: tuple[str, ...] = ()  # while a final is due
    totals: tuple[Totals, ...] = ()  # for the awards
    time_left: Time | None = None  # in seconds, while a pause has stopped the clock
    final_next: bool = False  # the round that is on is the last before the final
    # `scores` takes in a party's round only once all its games are over, since a move may cut it
    # short. Meanwhile these are the scores with the games that have ended so far.
    provisional: tuple[Score, ...] = ()
    last_winners: tuple[str, ...] = ()  # of the last deal that was scored
    # Each team's members, as of the last game that was scored. Each of them has the team's wins.
    teams: tuple[tuple[str, ...], tuple[str, ...]] | None = None

    @property
    def latest_scores(self) -> tuple[Score, ...]:
        return self.provisional or self.scores


class Progress(msgspec.Struct, frozen=True, array_like=True):
    """One of a party's games."""

    game: str
    players: tuple[str, ...]
    pairs: tuple[int, ...]  # how many each has laid


class Listing(msgspec.Struct, frozen=True, omit_defaults=True):
    table: str
    first: str | None
    people: int
    bots: int
    playing: bool
    locked: bool
    party: bool = False
    lineage: Lineage | None = None
    web: int | None = None  # the port of its page
    scored: int | None = None  # games scored wherever it has been served; unknown before 1.2
    league: str = ""  # Servers before 1.2 do not tell it.
    league_by_guest: bool = False  # as in a roster


class Snapshot(msgspec.Struct, frozen=True, array_like=True):
    """All of a table's state that moves with it. Only servers read it, and it holds no secret."""

    packed: Annotated[bytes, msgspec.Meta(max_length=SNAPSHOT_BYTES)]
    taken_at: Time


class Inheritance(msgspec.Struct, frozen=True):
    """What an heir opens on their own server. It holds no card.

    Release 1.1 sends heirs no `snapshot`, so the other fields repeat its last roster.
    """

    lineage: Lineage  # at the next epoch
    options: Options
    match: MatchState
    people: Annotated[tuple[Person, ...], msgspec.Meta(max_length=2 * PEOPLE_AT_A_TABLE)]
    deals: int
    playing: bool
    now: Time  # on the clock of the match's times
    other_heirs: tuple[Heir, ...] = msgspec.field(name="rivals")  # and the former host
    games: tuple[Progress, ...] = ()
    scored: int = 0
    snapshot: Snapshot | None = None
    agreed: bool = False  # the host has handed the table over


Name = Annotated[str, msgspec.Meta(max_length=NAME_CHARS)]


class Mark(msgspec.Struct, frozen=True, omit_defaults=True):
    """What is said about a league's games afterwards. A kind that is unknown is only passed on.

    - merge: `names` are a name, and the one that it goes into
    - season: `subject` is its name, and it begins at `date`
    - strike, undo: `subject` is the id of a game, or of a mark
    - match, party: `names` are its champions
    - until: `subject` is a season, and `names` are its last day and the time at which that ends
    - teams: `subject` is the id of a game that was played in teams
    """

    kind: Name
    league: Name
    author: Name
    date: Annotated[float, msgspec.Meta(ge=0, le=1e11)]
    subject: Name = ""
    names: Annotated[tuple[Name, ...], msgspec.Meta(max_length=8)] = ()


class Ranked(msgspec.Struct, frozen=True, array_like=True):
    """Somebody's row in a league's standings."""

    rank: int
    name: str
    rating: Time
    today: Time  # how far the rating has moved since midnight
    games: int
    wins: int
    provisional: bool
    merged: tuple[str, ...]  # the keys of their other names
    margin: Time | None = None  # how far the rating may be off; unknown before 1.2


class Feat(msgspec.Struct, frozen=True, array_like=True):
    """The most that anybody did of something, and who did it. An unknown kind is not shown."""

    kind: str
    names: tuple[str, ...]
    figure: int
    before: int = 0  # the record that it broke, if it is one


class SeasonResult(msgspec.Struct, frozen=True):
    season: str
    ended: Time  # a date
    games: int
    rows: tuple[Ranked, ...]  # the top of its ladder
    awards: tuple[Feat, ...]

    @property
    def champions(self) -> list[str]:
        return [row.name for row in self.rows if row.rank == 1]
