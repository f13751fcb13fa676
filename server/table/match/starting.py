"""When the next game is dealt: once all agree, the table is full, or a countdown has run out."""

from kinapa.engine.setup import MIN_PLAYERS
from kinapa.protocol.clock import Clock
from kinapa.protocol.options import FEWEST_FOR_TEAMS
from kinapa.server.state.member import Member
from kinapa.server.state.table import TableState
from kinapa.server.table.match.match import Match
from kinapa.server.table.people.attendance import FORGET_AFTER
from kinapa.server.table.people.members import Members

COUNTDOWN = 20.0
STOPPED_FOR = 60.0  # It then runs again, since whoever stopped it may have walked off too.


class Starter:
    def __init__(self, clock: Clock, state: TableState, members: Members) -> None:
        self._clock, self._state, self._members = clock, state, members
        self.countdown_ends_at: float | None = None
        self._stopped_until: float | None = None

    def awaited(self, match: Match) -> list[Member]:
        """Gives those who have yet to agree to another game, or to come back for it."""
        return [member for member in self._asked(match) if not (member.ready and member.peer)]

    def is_due(self, match: Match) -> bool:
        if not self._can_deal():
            return False
        asked = self._asked(match)
        agreed = bool(asked) and all(member.peer and member.ready for member in asked)
        return agreed or self._has_filled(match) or match.deal_is_due or self._has_counted_down()

    def all_are_new(self, match: Match, since: float = FORGET_AFTER) -> bool:
        """Tells whether all who played have been away so long that a deal begins another match."""
        members = self._members
        lately = any(m.last_deal and members.away_for(m) < since for m in members.people)
        return bool(self._state.deals) and not lately and not match.must_agree()

    def moments(self) -> list[float | None]:
        return [self.countdown_ends_at, self._stopped_until]

    def review(self) -> None:
        now = self._clock.now()
        stopped = self._stopped_until is not None and now < self._stopped_until
        # A table with no turn time hurries nobody.
        allowed = self._state.options.turn_time > 0 and not stopped and self._can_deal()
        if not allowed or not self._most_are_ready():
            self.countdown_ends_at = None
        elif self.countdown_ends_at is None:
            self.countdown_ends_at = now + COUNTDOWN

    def stop_countdown(self) -> None:
        if self.countdown_ends_at is not None:
            self._stopped_until = self._clock.now() + STOPPED_FOR

    def reset(self) -> None:
        self.countdown_ends_at = self._stopped_until = None

    def _can_deal(self) -> bool:
        state, members = self._state, self._members
        moving = state.handover and state.handover.due
        if state.playing or state.paused_by or moving or members.expected or not members.willing:
            return False
        fewest = FEWEST_FOR_TEAMS if state.options.teams else MIN_PLAYERS
        return len(members.next_players(state.options)) >= fewest

    def _asked(self, match: Match) -> list[Member]:
        """If none of the last game's players is left, those who are here decide."""
        asked = match.must_agree() or (self._members.willing if self._state.deals else [])
        return [member for member in asked if not member.idle]

    def _has_filled(self, match: Match) -> bool:
        options = self._state.options
        seats = len(self._members.willing) + match.bots_wanted  # A bot that evens teams is extra.
        full = options.players is not None and seats >= options.players
        return full and (not self._state.deals or self.all_are_new(match))

    def _has_counted_down(self) -> bool:
        """Somebody who is ready is not left out because their link drops at that moment."""
        ends_at = self.countdown_ends_at
        returning = any(m.ready and m.is_away("dropped") for m in self._members)
        return ends_at is not None and self._clock.now() >= ends_at and not returning

    def _most_are_ready(self) -> bool:
        """A first player who is not ready has no vote, since they can stop the countdown."""
        first = self._members.first
        here = (member for member in self._members if member.is_here and member.wants_to_play)
        voters = [member for member in here if member.ready or not (member.idle or member is first)]
        return 2 * sum(member.ready for member in voters) > len(voters)
