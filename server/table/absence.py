"""What becomes of those who are away, as time passes."""

from kinapa.protocol.clock import Clock
from kinapa.server.table.game import Game
from kinapa.server.table.member import Member
from kinapa.server.table.members import Company

STAND_IN_AFTER = 10.0
FORGET_AFTER = 20.0  # somebody who has no seat in a running game
DESERTED_AFTER = 600.0
GATHER_AT_LEAST, GATHER_AT_MOST = 1.0, 15.0  # links that died in a sleep take a moment to show


class Attendance:
    def __init__(self, clock: Clock, company: Company) -> None:
        self._clock, self._company = clock, company
        self._gathering_since: float | None = None

    @property
    def gathering(self) -> bool:
        return self._gathering_since is not None

    def gather(self) -> None:
        """After a restart or a suspension, give everybody time to come back."""
        self._gathering_since = self._clock.now()
        self.count_afresh(self._company.people)

    def count_afresh(self, members: list[Member]) -> None:
        for member in members:
            if not (member.peer or member.is_bot or member.left):
                member.away_since = self._clock.now()

    def review(self, stand_ins: bool) -> None:
        for member in list(self._company):
            if member.playing:
                member.stood_in = stand_ins and self._away_for(member) >= STAND_IN_AFTER
            elif member.left or self._away_for(member) >= FORGET_AFTER:
                self._company.drop(member)
            else:
                member.stood_in = False
        if self._gathering_since is not None:
            players = [member for member in self._company.people if member.playing]
            wait = GATHER_AT_LEAST if all(member.peer for member in players) else GATHER_AT_MOST
            if not players or self._clock.now() - self._gathering_since >= wait:
                self._gathering_since = None

    def forsaken(self, game: Game, paused: bool) -> bool:
        """Whether a running game's people have all left, agreed to stop, or been long gone."""
        people = [member for member in game.players if not member.is_bot and not member.left]
        if not people:
            return True
        gone_for = min(map(self._away_for, people))
        # Once all its players are gone, the choice falls to whoever is waiting for the table.
        if gone_for >= FORGET_AFTER:
            voters = [member for member in game.audience if member.peer]
        else:  # a link that drops for a moment gives nobody's consent
            voters = [member for member in people if self._away_for(member) < STAND_IN_AFTER]
        if voters:
            return all(member.abandons for member in voters)
        return not paused and gone_for >= DESERTED_AFTER

    def moments(self) -> list[float]:
        """When time alone may change something."""
        moments = [
            member.away_since + wait
            for member in self._company
            if member.away_since is not None
            for wait in (STAND_IN_AFTER, FORGET_AFTER, DESERTED_AFTER)
        ]
        if self._gathering_since is not None:
            moments += [self._gathering_since + wait for wait in (GATHER_AT_LEAST, GATHER_AT_MOST)]
        return moments

    def _away_for(self, member: Member) -> float:
        return 0 if member.away_since is None else self._clock.now() - member.away_since
