"""Whether a member is at the table, and every way in which that can change."""

from typing import ClassVar, Literal

import msgspec
from msgspec.structs import replace

from kinapa.server.net.peer import Peer
from kinapa.server.state.lasting import Declared, Moves, Saved, Transient

AwayReason = Literal[
    "dropped",  # Their link has only just gone, so they keep the controls and are waited for.
    "lost",  # It has been gone for a while. Their place is kept, but nobody waits.
    "quit",  # They closed the program during a game, and kept their seat.
    "expected",  # The table has moved here, and waits for them to follow.
]


class _Presence(msgspec.Struct, Declared, frozen=True, tag_field="state"):
    pass


class _Unlinked(_Presence, frozen=True):
    peer: ClassVar[None] = None


class Connected(_Presence, frozen=True, tag="connected"):
    peer: Transient[Peer | None] = None


class Away(_Unlinked, frozen=True, tag="away"):
    reason: Moves[AwayReason] = "dropped"
    since: Transient[float] = 0.0
    stood_in: Saved[bool] = False  # A bot plays their seat until they are back.
    excused: Saved[bool] = False  # The host played on alone, so this game does not rate them.


class Left(_Unlinked, frozen=True, tag="left"):
    """They gave up their place. A bot plays their seat, which they can take back until the end."""


class Removed(_Unlinked, frozen=True, tag="removed"):
    """The first player put them off the table. A bot plays their seat, and they are not rated."""


class Computer(_Unlinked, frozen=True, tag="bot"):
    """One of the server's bots, which is always there and needs no link."""


Presence = Connected | Away | Left | Removed | Computer

Event = Literal[
    "connect",  # A hello proves their name and token. The newest connection always wins.
    "drop",  # Their connection closes, or falls silent.
    "quit",
    "leave",
    "remove",
    "give_up",  # The table stops waiting: time has passed, or somebody has asked it to.
    "restart",  # The server starts again, with no connections.
    "move",  # The table opens on another server.
]

# For each state, the state to which each event leads. An event that is not listed cannot happen.
TRANSITIONS: dict[str, dict[Event, str]] = {
    "connected": {
        "connect": "connected",
        "drop": "dropped",
        "quit": "quit",
        "leave": "left",
        "remove": "removed",
        "restart": "dropped",
        "move": "expected",
    },
    # A phone drops its link whenever it is locked, so a move waits for these people too.
    "dropped": {
        "connect": "connected",
        "give_up": "lost",
        "remove": "removed",
        "restart": "dropped",
        "move": "expected",
    },
    # Nobody waited for these two before a restart or a move, so nobody does after it.
    "lost": {"connect": "connected", "remove": "removed", "restart": "lost", "move": "lost"},
    "quit": {"connect": "connected", "remove": "removed", "restart": "quit", "move": "quit"},
    # Given up on, they still have the few seconds that anybody has whose link drops.
    "expected": {
        "connect": "connected",
        "give_up": "dropped",
        "remove": "removed",
        "restart": "expected",
        "move": "expected",
    },
    # These two are members only until their game is over.
    "left": {"connect": "connected", "restart": "left", "move": "left"},
    "removed": {"restart": "removed", "move": "removed"},
    "bot": {"restart": "bot", "move": "bot"},
}
_AWAY_REASONS: dict[str, AwayReason] = {
    "dropped": "dropped",
    "lost": "lost",
    "quit": "quit",
    "expected": "expected",
}
_WITHOUT_FACTS: dict[str, Presence] = {"left": Left(), "removed": Removed(), "bot": Computer()}


def state_of(presence: Presence) -> str:
    """Gives its name in `TRANSITIONS`."""
    return presence.reason if isinstance(presence, Away) else str(presence.__struct_config__.tag)


def next_presence(before: Presence, event: Event, now: float, peer: Peer | None = None) -> Presence:
    state = TRANSITIONS[state_of(before)][event]
    if state == "connected":
        return Connected(peer)
    if state in _WITHOUT_FACTS:
        return _WITHOUT_FACTS[state]
    if not isinstance(before, Away):
        return Away(_AWAY_REASONS[state], now)
    # A new server has a new clock, so an absence is timed again from its start.
    since = now if event in ("restart", "move") else before.since
    return replace(before, reason=_AWAY_REASONS[state], since=since)
