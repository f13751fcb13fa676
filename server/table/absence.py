"""What becomes of those who are away, as time passes."""

from kinapa.protocol.clock import Clock
from kinapa.server.table.game import Game
from kinapa.server.table.members import STAND_IN_AFTER, Members

FORGET_AFTER = 20.0  # somebody who has played no game here
DESERTED_AFTER = 600.0  # a game, or a place between two games
EXPIRES_AFTER = 7 * 86_400.0  # anything, even if it is paused
GATHER_AT_LEAST, GATHER_AT_MOST = 1.0, 15.0  # links that died in a sleep take a moment to show


class Absences:
    def __init__(self, clock: Clock, members: Members) -> None:
        self._clock, self._members = clock, members
        self._gathering_since: float | None = None
        self._plays_on = False

    @property
    def gathering(self) -> bool:
        return self._gathering_since is not None

    @property
    def alone(self) -> bool:
        """Whether the host has lost every other player, who may well be playing elsewhere."""
        present = self._members.present
        if self._plays_on or len(present) != 1 or not present[0].owns:
            return False
        lost = [m for m in self._members.people if m.playing and not (m.peer or m.quit)]
        return bool(lost) and (self.gathering or not any(map(self._members.is_here, lost)))

    def play_on(self) -> None:
        self._plays_on, self._gathering_since = True, None
        self._members.give_up_on_the_absent()

    def gather(self) -> None:
        """After a restart or a suspension, give everybody time to come back."""
        self._gathering_since = self._clock.now()
        self._members.restart_absence(self._members.people)

    def review(self, stand_ins: bool) -> None:
        self._plays_on &= len(self._members.present) < 2 and any(m.playing for m in self._members)
        stand_ins = stand_ins and not self.alone
        for member in list(self._members):
            kept_for = DESERTED_AFTER if member.last_deal else FORGET_AFTER
            if member.playing:
                long_away = self._members.away_for(member) >= STAND_IN_AFTER or (
                    self._plays_on and not member.is_bot and not member.peer
                )
                self._members.set_stood_in(member, stand_ins and long_away)
            elif member.left or self._members.away_for(member) >= kept_for:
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
        gone_for = min(map(self._members.away_for, people))
        # Once all its players are gone, the choice falls to whoever is waiting for the table.
        if gone_for >= FORGET_AFTER or self.alone:
            voters = game.audience
        else:  # a link that drops for a moment gives nobody's consent
            voters = [m for m in people if self._members.away_for(m) < STAND_IN_AFTER]
            voters = [member for member in voters if not member.idle] or voters
        if voters:
            return all(member.abandons for member in voters)
        return gone_for >= (EXPIRES_AFTER if paused else DESERTED_AFTER)

    def moments(self) -> list[float]:
        """When time alone may change something."""
        moments = [
            member.away_since + wait
            for member in self._members
            if member.away_since is not None
            for wait in (STAND_IN_AFTER, FORGET_AFTER, DESERTED_AFTER, EXPIRES_AFTER)
        ]
        if self._gathering_since is not None:
            moments += [self._gathering_since + wait for wait in (GATHER_AT_LEAST, GATHER_AT_MOST)]
        return moments
