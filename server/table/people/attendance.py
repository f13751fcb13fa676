"""What becomes of those who are away, as time passes."""

from collections.abc import Sequence

from kinapa.protocol import limits
from kinapa.protocol.clock import Clock
from kinapa.server.state.member import Member
from kinapa.server.state.table import TableState
from kinapa.server.table.people.members import Members

# Each of these is in seconds of absence.
GIVE_UP_AFTER = 10.0  # A shorter absence changes nothing for anybody.
FORGET_AFTER = 20.0  # Somebody who only watched loses their place.
# Anybody else loses their place, and a game with no players is abandoned.
DESERTED_AFTER = limits.PLACE_KEPT_SECONDS
EXPIRES_AFTER = 7 * 86_400.0  # Even a paused game is abandoned.
# After a restart or a sleep. There is a least, since links that died take a moment to show it.
GATHER_AT_LEAST, GATHER_AT_MOST = 1.0, 15.0


class Attendance:
    def __init__(self, clock: Clock, state: TableState, members: Members) -> None:
        self._clock, self._state, self._members = clock, state, members

    @property
    def gathering(self) -> bool:
        return self._state.gathering_since is not None

    @property
    def alone(self) -> bool:
        """Tells whether the host has lost every other player, and has yet to say what to do."""
        present = self._members.present
        if len(present) != 1 or not present[0].owns:
            return False
        lost = [m.absence for m in self._missing_players() if m.absence and not m.is_away("quit")]
        if not self.gathering and any(absence.reason == "dropped" for absence in lost):
            return False
        return not all(absence.excused for absence in lost)

    def gather(self) -> None:
        """Gives everybody time to come back, after a restart or a sleep."""
        self._state.gathering_since = self._clock.now()
        self._members.restart_absences()

    def play_on_alone(self) -> None:
        self._state.gathering_since = None
        for member in self._missing_players():
            self._members.stand_in_for(member, excused=True)

    def expect_after_move(self) -> None:
        """The players of a game that the move cut short need not agree to its being dealt again."""
        members, state = self._members, self._state
        for member in members:
            members.apply(member, "move")
            if state.playing and member.last_deal == state.deals and not member.is_bot:
                members.set_ready(member, True)
        for member in members.expected:
            if not member.wants_to_play:
                members.apply(member, "give_up")

    def stop_expecting(self) -> None:
        for member in self._members.expected:
            self._members.apply(member, "give_up")

    def review(self) -> None:
        members = self._members
        self._review_gathering()
        for member in [member for member in members if not member.peer]:
            away_for = members.away_for(member)
            if member.is_away("dropped") and away_for >= GIVE_UP_AFTER and not self.gathering:
                members.apply(member, "give_up")
            if not member.playing and (member.has_left or away_for >= _kept_for(member)):
                members.drop(member)
        # With no turn time, a bot chooses for a person only if somebody asks for that.
        if self._state.options.turn_time and not self.gathering and not self.alone:
            for member in self._missing_players():
                if members.away_for(member) >= GIVE_UP_AFTER:
                    members.stand_in_for(member)

    def should_abandon(self, players: Sequence[Member], audience: Sequence[Member]) -> bool:
        """Tells whether a running game's people have all left, agreed to stop, or long gone."""
        away_for = self._members.away_for
        people = [member for member in players if not member.is_bot and not member.has_left]
        if not people:
            return True
        gone_for = min(map(away_for, people))
        if gone_for >= FORGET_AFTER or self.alone:
            # With all its players gone, the choice falls to whoever is waiting for the table.
            voters = [member for member in audience if not member.television]
        else:
            # Somebody whose link drops for a moment keeps their vote.
            voters = [member for member in people if away_for(member) < GIVE_UP_AFTER]
            voters = [member for member in voters if not member.idle] or voters
        if voters:
            return all(member.abandons for member in voters)
        return gone_for >= (EXPIRES_AFTER if self._state.paused_by else DESERTED_AFTER)

    def moments(self) -> list[float]:
        """Gives the times at which a review may change something by itself."""
        moments = [
            member.absence.since + wait
            for member in self._members
            if member.absence
            for wait in (GIVE_UP_AFTER, FORGET_AFTER, DESERTED_AFTER, EXPIRES_AFTER)
        ]
        if (since := self._state.gathering_since) is not None:
            moments += [since + GATHER_AT_LEAST, since + GATHER_AT_MOST]
        return moments

    def _missing_players(self) -> list[Member]:
        return [member for member in self._members if member.playing and member.absence]

    def _review_gathering(self) -> None:
        if (since := self._state.gathering_since) is None:
            return
        players = [member for member in self._members.people if member.playing]
        missing = any(member.is_away("dropped") for member in players)
        wait = GATHER_AT_MOST if missing else GATHER_AT_LEAST
        if not players or self._clock.now() - since >= wait:
            self._state.gathering_since = None


def _kept_for(member: Member) -> float:
    only_watched = member.watches and not (member.last_deal or member.organises or member.owns)
    return FORGET_AFTER if only_watched else DESERTED_AFTER
