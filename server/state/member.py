"""Somebody at a table. A member outlives any one connection."""

from collections.abc import Iterable

import msgspec

from kinapa.engine.teams import Team
from kinapa.protocol.codec import encode
from kinapa.protocol.messages import Report
from kinapa.server.net.peer import Peer
from kinapa.server.state.lasting import Declared, Moves, Saved, Transient
from kinapa.server.state.presence import Away, Computer, Connected, Left, Presence, Removed

UNCLAIMED = ""  # In place of a token: the place goes to whoever comes under its name.
TIME_OUTS = 2  # After so many in a row, somebody is idle.


class Member(msgspec.Struct, Declared, eq=False):
    name: Moves[str]
    presence: Moves[Presence] = Away()
    # The digest of their secret. A token is good at one server only, so it does not move.
    token: Saved[str] = UNCLAIMED
    # Their name and token before a change of name, of which a dying link may not have told them.
    formerly: Saved[tuple[str, str] | None] = None
    owns: Saved[bool] = False  # They own the server's folder, and so are the host.
    organises: Saved[bool] = False  # They set the options, so keep the controls while watching.
    program: Moves[bool] = False  # This is somebody's own bot, which connects as a person does.
    watches: Moves[bool] = False  # They came to watch.
    television: Moves[bool] = False  # This is a screen for the room, and is in no roster.
    sits_out: Moves[bool] = False
    ready: Moves[bool] = False
    # The last deal that they were in, and how many in a row, for taking turns at a full table.
    last_deal: Moves[int] = msgspec.field(default=0, name="last_round")
    streak: Moves[int] = 0
    team: Moves[Team | None] = None
    # Heirs must not learn how a reserve will answer. Its owner's client says so again after a move.
    reserve_up: Saved[bool] = False
    abandons: Saved[bool] = False
    time_outs: Saved[int] = 0
    # These two follow from the table's games, and are worked out again as it opens.
    playing: Transient[bool] = False
    shown_game: Transient[str | None] = None  # This is the id of the one that they play or watch.
    learning: Transient[bool] = False  # Their client says so again on each connection.
    heard_until: Transient[float | None] = None  # What was sent before this time has reached them.

    @property
    def peer(self) -> Peer | None:
        return self.presence.peer

    @property
    def absence(self) -> Away | None:
        return self.presence if isinstance(self.presence, Away) else None

    @property
    def is_bot(self) -> bool:
        return isinstance(self.presence, Computer)

    @property
    def has_left(self) -> bool:
        """Tells whether they have given up their place or been removed."""
        return isinstance(self.presence, Left | Removed)

    @property
    def is_here(self) -> bool:
        """Tells whether they are connected, or were so lately that they are waited for."""
        return isinstance(self.presence, Connected) or self.is_away("dropped")

    @property
    def idle(self) -> bool:
        return self.time_outs >= TIME_OUTS and self.presence.peer is not None

    @property
    def wants_to_play(self) -> bool:
        return not (self.watches or self.sits_out)

    @property
    def is_coming_to_play(self) -> bool:
        """Tells whether they want a seat, and are here or waited for after a break or a move."""
        return self.wants_to_play and (self.is_here or self.is_away("expected"))

    @property
    def automatic(self) -> bool:
        """Tells whether a bot decides for this member now."""
        if isinstance(self.presence, Connected):
            return self.idle
        return self.presence.stood_in if isinstance(self.presence, Away) else True

    def is_away(self, *reasons: str) -> bool:
        return isinstance(self.presence, Away) and self.presence.reason in reasons

    def send(self, report: Report) -> None:
        if peer := self.presence.peer:
            peer.send(report)


def broadcast(members: Iterable[Member], report: Report) -> None:
    data = encode(report)
    for member in members:
        if (peer := member.presence.peer) and peer.understands(report):
            peer.write(data)
