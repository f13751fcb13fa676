"""A table as it is stored. A new field needs a default, so that older files keep opening."""

import msgspec

from kinapa.engine.moves import Ask, Move
from kinapa.engine.setup import Setup
from kinapa.protocol.messages import About, Heir, Lineage, Moved, Score, Totals
from kinapa.protocol.options import Options


class SavedMember(msgspec.Struct):
    name: str
    token: str | None
    watches: bool
    left: bool
    last_deal: int = msgspec.field(name="last_round")
    streak: int
    program: bool = False
    organises: bool = False
    owns: bool = False
    sits_out: bool = False
    reserve_up: bool = False


class SavedGame(msgspec.Struct):
    id: str
    players: tuple[str, ...]
    setup: Setup
    options: Options
    abandoned: bool = False
    about: About = msgspec.field(default_factory=About)
    final: bool = False  # a party's
    scored: bool = False  # whether the match has counted it
    guesses: dict[str, tuple[int, int]] = {}  # by name: the right ones, and all
    choices: dict[int, int] = {}  # by player: their own, less those that a bot made for them
    # These two have rows of their own, so that saving a move writes only that move.
    moves: list[Move] = []
    announced: Ask | None = None


class SavedMatch(msgspec.Struct):
    scores: list[Score] = []
    champions: tuple[str, ...] = ()
    elapsed: float | None = None  # seconds since its first game began
    rounds: int = 0  # that a party has played, and who sat with whom
    tables: list[tuple[str, ...]] = []
    totals: list[Totals] = []
    bots: list[str] = []  # the keys of the names whose scores are a bot's
    final_called: bool = False


class SavedTable(msgspec.Struct):
    name: str
    options: Options
    members: list[SavedMember] = []
    barred: list[str] = []  # the tokens of those who were removed
    games: list[SavedGame] = []
    deals: int = msgspec.field(default=0, name="round")
    playing: bool = False
    paused_by: str | None = None
    match: SavedMatch = msgspec.field(default_factory=SavedMatch)
    owned: Options | None = None  # the owner's, which come back when the table has emptied
    next_options: Options | None = None  # from the next game on
    lineage: Lineage | None = None
    rivals: list[Heir] = []  # who may have opened this table elsewhere
    moved: Moved | None = None  # where the last table of this name went
    fingerprint: str = ""  # of the certificate from which the tokens were made
    visited: float | None = None  # the date at which somebody was last here
