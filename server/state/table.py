"""A table's state. A new field needs a default, so that older files and snapshots keep opening."""

import msgspec

from kinapa.engine.moves import Ask, Move
from kinapa.engine.setup import Setup
from kinapa.engine.teams import Team
from kinapa.protocol.messages import (
    About,
    Handover,
    Heir,
    Lineage,
    Mark,
    Moved,
    Score,
    Time,
    Totals,
)
from kinapa.protocol.options import DEFAULT_TABLE, Options
from kinapa.server.state.lasting import Declared, Moves, Saved, Transient
from kinapa.server.state.member import Member


class Tallies(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a game counts beside its moves. It is saved with each move, so a restart loses none."""

    choices: dict[int, int] = {}  # For each player, their own choices less those of a stand-in.
    guesses: dict[str, tuple[int, int]] = {}  # For each name, the right guesses and all guesses.


class SavedGame(msgspec.Struct, Declared):
    """A game holds hidden cards, so nothing of it moves."""

    id: Saved[str]
    players: Saved[tuple[str, ...]]
    setup: Saved[Setup]
    options: Saved[Options]
    about: Saved[About] = msgspec.field(default_factory=About)
    final: Saved[bool] = False  # It is a party's final.
    abandoned: Saved[bool] = False
    closed: Saved[bool] = False  # It is over, and `about` says who left and who is not rated.
    scored: Saved[bool] = False  # The match has counted it.
    tallies: Saved[Tallies] = msgspec.field(default_factory=Tallies)
    moves: Saved[list[Move]] = []
    announced: Saved[Ask | None] = None  # Its count has yet to end.


class SavedMatch(msgspec.Struct, Declared):
    party: Moves[bool] = False
    teams: Moves[bool] = False
    scores: Moves[list[Score]] = []
    totals: Moves[list[Totals]] = []
    bots: Moves[list[str]] = []  # These are the keys of the names whose scores are a bot's.
    champions: Moves[tuple[str, ...]] = ()
    last_winners: Moves[tuple[str, ...]] = ()  # These won the games of the last deal that counted.
    elapsed: Moves[Time | None] = None  # These are the seconds since it began, without pauses.
    added_time: Moves[Time] = 0.0
    # For the key of each name, the games in a row that they have played without a turn.
    waits: Moves[dict[str, int]] = {}
    # In teams, these are the team that each name last played for, by its key, and each team's wins.
    played_for: Moves[dict[str, Team]] = {}
    team_wins: Moves[tuple[int, int]] = (0, 0)
    # The rest is a party's.
    rounds: Moves[int] = 0
    tables: Moves[list[tuple[str, ...]]] = []  # This is who has sat with whom.
    final_called: Moves[bool] = False  # The first player has asked for the final to come next.
    time_is_short: Moves[bool] = False  # The final comes next, unless time is added.


class Forwarding(msgspec.Struct, Declared):
    """Where the last table of this name went, for those who come back for it."""

    moved: Saved[Moved]
    heirs: Saved[list[Heir]] = []  # It may have moved on to any of these.
    tokens: Saved[list[str]] = []  # These had a place, and so may be told the join code.
    code: Saved[str] = ""
    host_told: Saved[bool] = True


class TableState(msgspec.Struct, Declared):
    name: Saved[str] = DEFAULT_TABLE
    # How it plays
    options: Moves[Options] = msgspec.field(default_factory=Options)
    next_options: Moves[Options | None] = None  # These apply from the next game on.
    owned: Saved[Options | None] = None  # The host's options come back when the table empties.
    # A guest may name any league, so must not read it. This is the one from before they did.
    league_before_guest: Moves[str | None] = None
    # Who is at it
    members: Moves[list[Member]] = []
    barred: Saved[list[str]] = []  # These are the tokens of those who were removed.
    barred_names: Moves[list[str]] = []  # These are the keys of their names.
    teams_chosen: Moves[bool] = False  # The first player has swapped people, so no lot is drawn.
    gathering_since: Transient[float | None] = None
    # Its games
    games: Saved[list[SavedGame]] = []  # These are the games of the last deal.
    deals: Moves[int] = msgspec.field(default=0, name="round")
    playing: Moves[bool] = False  # After a move, it tells that a game was cut short.
    paused_by: Moves[str | None] = None
    unsaved: Transient[bool] = False
    # Its match
    match: Moves[SavedMatch] = msgspec.field(default_factory=SavedMatch)
    # Switching to another kind of match sets this one aside, with its number of deals.
    match_set_aside: Moves[SavedMatch | None] = None
    deals_set_aside: Moves[int] = 0
    scored: Moves[int] = 0  # This counts the games of all its matches, on every server.
    title: Moves[Mark | None] = None  # This names the last champions, for the league.
    # Where it is, and where else it could be
    lineage: Moves[Lineage | None] = None
    heirs: Moves[list[Heir]] = msgspec.field(default_factory=list, name="rivals")
    handover: Transient[Handover | None] = None
    opened_from: Saved[str] = ""  # This is a digest of the inheritance that opened it here.
    forwarding: Saved[Forwarding | None] = None
    fingerprint: Saved[str] = ""  # The tokens were made for the certificate with this one.
    visited: Saved[float | None] = None  # Somebody was last here on this date.
