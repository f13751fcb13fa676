"""What becomes of those who are away, as time passes."""

from kinapa.protocol.clock import Clock
from kinapa.server.table.game import Game
from kinapa.server.table.members import Member, Members

STAND_IN_AFTER = 10.0
FORGET_AFTER = 20.0  # somebody who has no seat in a running game
DESERTED_AFTER = 600.0
GATHER_AT_LEAST, GATHER_AT_MOST = 1.0, 15.0  # links that died in a sleep take a moment to show


class Absences:
    def __init__(self, clock: Clock, members: Members) -> None:
        self._clock, self._members = clock, members
        self._gathering_since: float | None = None

    @property
    def gathering(self) -> bool:
        return self._gathering_since is not None

    def gather(self) -> None:
        """After a restart or a suspension, give everybody time to come back."""
        self._gathering_since = self._clock.now()
        self._members.restart_absence(self._members.people)

    def review(self, stand_ins: bool) -> None:
        for member in list(self._members):
            if member.playing:
                long_away = self._away_for(member) >= STAND_IN_AFTER
                self._members.set_stood_in(member, stand_ins and long_away)
            elif member.left or self._away_for(member) >= FORGET_AFTER:
                self._members.drop(member)
        if self._gathering_since is not None:
            players = [member for member in self._members.people if member.playing]
            wait = GATHER_AT_LEAST if all(member.peer for member in players) else GATHER_AT_MOST
            if not players or self._clock.now() - self._gathering_since >= wait:
                self._gathering_since = None

    def should_abandon(self, game: Game, paused: bool) -> bool:
        """Whether a running game's people have all left, agreed to stop, or been long gone."""
        people = [member for member in game.players if not member.is_bot and not member.left]
        if not people:
            return True
        gone_for = min(map(self._away_for, people))
        # Once all its players are gone, the choice falls to whoever is waiting for the table.
        if gone_for >= FORGET_AFTER:
            voters = game.audience
        else:  # a link that drops for a moment gives nobody's consent
            voters = [member for member in people if self._away_for(member) < STAND_IN_AFTER]
        if voters:
            return all(member.abandons for member in voters)
        return not paused and gone_for >= DESERTED_AFTER

    def moments(self) -> list[float]:
        """When time alone may change something."""
        moments = [
            member.away_since + wait
            for member in self._members
            if member.away_since is not None
            for wait in (STAND_IN_AFTER, FORGET_AFTER, DESERTED_AFTER)
        ]
        if self._gathering_since is not None:
            moments += [self._gathering_since + wait for wait in (GATHER_AT_LEAST, GATHER_AT_MOST)]
        return moments

    def _away_for(self, member: Member) -> float:
        return 0 if member.away_since is None else self._clock.now() - member.away_since
