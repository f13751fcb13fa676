"""Somebody at a table. A member outlives any one connection."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from kinapa.protocol.codec import encode
from kinapa.protocol.messages import Report

if TYPE_CHECKING:
    from kinapa.server.net.peer import Peer
    from kinapa.server.table.game import Game


@dataclass(eq=False, slots=True)
class Member:
    name: str
    token: str | None  # the digest of the person's secret; a bot has none
    watches: bool = False  # by choice, and so is never dealt in
    left: bool = False  # by choice, in mid-game: the seat is a bot's unless they come back
    last_round: int = 0  # the last one played
    streak: int = 0  # how many were played in a row, for taking turns at a full table
    organises: bool = False  # has set the options, and so keeps the controls even if watching
    program: bool = False  # somebody's own bot, which connects as a person does
    peer: Peer | None = None
    game: Game | None = None  # played or watched
    away_since: float | None = None
    stood_in: bool = False
    ready: bool = False
    abandons: bool = False

    @property
    def is_bot(self) -> bool:
        return self.token is None

    @property
    def automatic(self) -> bool:
        """Whether a bot decides for this member now."""
        return self.is_bot or self.left or self.stood_in

    @property
    def playing(self) -> bool:
        return self.game is not None and self.game.running and self in self.game.players

    def send(self, report: Report) -> None:
        if self.peer:
            self.peer.send(report)


def broadcast(members: Iterable[Member], report: Report) -> None:
    data = encode(report)
    for member in members:
        if member.peer:
            member.peer.write(data)
