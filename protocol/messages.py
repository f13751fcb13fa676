"""All that crosses the wire, by one name. Clients send requests and the server sends reports.

Every time is in seconds on the server's clock.

Released programs read these: tags and the names of fields on the wire never change, and a new field
has a default. docs/protocol.md says what else is frozen.
"""

from collections.abc import Iterable

from kinapa.protocol.common import About as About
from kinapa.protocol.common import Facts as Facts
from kinapa.protocol.common import FinishedGame as FinishedGame
from kinapa.protocol.common import ReactionKind as ReactionKind
from kinapa.protocol.common import Seats as Seats
from kinapa.protocol.options import OPTION_FEATURES
from kinapa.protocol.parts import EntryRequest as EntryRequest
from kinapa.protocol.parts import Feat as Feat
from kinapa.protocol.parts import Handover as Handover
from kinapa.protocol.parts import Heir as Heir
from kinapa.protocol.parts import Inheritance as Inheritance
from kinapa.protocol.parts import Lineage as Lineage
from kinapa.protocol.parts import Listing as Listing
from kinapa.protocol.parts import Mark as Mark
from kinapa.protocol.parts import MatchState as MatchState
from kinapa.protocol.parts import Person as Person
from kinapa.protocol.parts import Progress as Progress
from kinapa.protocol.parts import Ranked as Ranked
from kinapa.protocol.parts import Score as Score
from kinapa.protocol.parts import SeasonResult as SeasonResult
from kinapa.protocol.parts import Snapshot as Snapshot
from kinapa.protocol.parts import Time as Time
from kinapa.protocol.parts import Totals as Totals
from kinapa.protocol.reports import Aid as Aid
from kinapa.protocol.reports import Chat as Chat
from kinapa.protocol.reports import Closed as Closed
from kinapa.protocol.reports import Count as Count
from kinapa.protocol.reports import Deadline as Deadline
from kinapa.protocol.reports import Deal as Deal
from kinapa.protocol.reports import Goodbye as Goodbye
from kinapa.protocol.reports import Guessed as Guessed
from kinapa.protocol.reports import LatestSnapshot as LatestSnapshot
from kinapa.protocol.reports import LeagueDigests as LeagueDigests
from kinapa.protocol.reports import LeagueStandings as LeagueStandings
from kinapa.protocol.reports import Marks as Marks
from kinapa.protocol.reports import Missed as Missed
from kinapa.protocol.reports import Moved as Moved
from kinapa.protocol.reports import Notice as Notice
from kinapa.protocol.reports import Over as Over
from kinapa.protocol.reports import Past as Past
from kinapa.protocol.reports import Ping as Ping
from kinapa.protocol.reports import Pointing as Pointing
from kinapa.protocol.reports import Position as Position
from kinapa.protocol.reports import Reaction as Reaction
from kinapa.protocol.reports import Refused as Refused
from kinapa.protocol.reports import Renamed as Renamed
from kinapa.protocol.reports import Report as Report
from kinapa.protocol.reports import Roster as Roster
from kinapa.protocol.reports import Swapped as Swapped
from kinapa.protocol.reports import TableList as TableList
from kinapa.protocol.reports import Welcome as Welcome
from kinapa.protocol.requests import Abandon as Abandon
from kinapa.protocol.requests import Answer as Answer
from kinapa.protocol.requests import Browse as Browse
from kinapa.protocol.requests import CallStandIn as CallStandIn
from kinapa.protocol.requests import Configure as Configure
from kinapa.protocol.requests import DrawTeams as DrawTeams
from kinapa.protocol.requests import Guess as Guess
from kinapa.protocol.requests import Hello as Hello
from kinapa.protocol.requests import Learn as Learn
from kinapa.protocol.requests import Leave as Leave
from kinapa.protocol.requests import LetIn as LetIn
from kinapa.protocol.requests import OfferTable as OfferTable
from kinapa.protocol.requests import Pause as Pause
from kinapa.protocol.requests import Play as Play
from kinapa.protocol.requests import Point as Point
from kinapa.protocol.requests import Pong as Pong
from kinapa.protocol.requests import React as React
from kinapa.protocol.requests import Read as Read
from kinapa.protocol.requests import Ready as Ready
from kinapa.protocol.requests import Remove as Remove
from kinapa.protocol.requests import Rename as Rename
from kinapa.protocol.requests import Request as Request
from kinapa.protocol.requests import Reschedule as Reschedule
from kinapa.protocol.requests import Say as Say
from kinapa.protocol.requests import SitOut as SitOut
from kinapa.protocol.requests import Start as Start
from kinapa.protocol.requests import Swap as Swap
from kinapa.protocol.requests import SwapMarks as SwapMarks
from kinapa.protocol.requests import SwapPlayers as SwapPlayers
from kinapa.protocol.requests import TakeOver as TakeOver
from kinapa.protocol.requests import TurnReserve as TurnReserve
from kinapa.protocol.requests import Volunteer as Volunteer
from kinapa.protocol.requests import Watch as Watch

VERSION = 1  # for ever: a released program refuses any other
# What later releases add to 1.0. Only what both ends name is used or offered.
FEATURES: tuple[str, ...] = (
    *("reactions", "pointing", "guesses", "reading", "hosting", "marks"),  # since 1.1
    *("reserve", "rename", "stand_in", "moving", "pausing", "let_in", "learning"),  # since 1.2
    *OPTION_FEATURES.values(),
)


def shared_features(theirs: Iterable[str]) -> frozenset[str]:
    return frozenset(FEATURES).intersection(theirs)
