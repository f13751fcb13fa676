"""When the next game is dealt: once all agree, the table is full, or a countdown has run out."""

from kinapa.engine.setup import MIN_PLAYERS
from kinapa.protocol.clock import Clock
from kinapa.protocol.options import Options
from kinapa.server.table.absence import FORGET_AFTER
from kinapa.server.table.match import Match
from kinapa.server.table.members import Members

COUNTDOWN = 20.0
STOPPED_FOR = 60.0  # and no longer, since whoever stopped it may walk off too


class Starter:
    def __init__(self, clock: Clock, members: Members) -> None:
        self._clock, self._members = clock, members
        self.ends_at: float | None = None
        self.stopped_until: float | None = None

    def is_due(self, match: Match, options: Options, deals: int) -> bool:
        members, overdue = self._members, match.overdue(self._members)
        seats = len(members.next_players(options))
        possible = bool(members.willing) and seats >= MIN_PLAYERS
        self._review_countdown(possible and options.turn_time > 0)
        if awaited := match.must_agree(members, deals):
            due = match.agreed(awaited)
        else:
            full = options.players is not None and seats >= options.players
            due = full and (not deals or self.all_are_new(match, deals))
            due = due or bool(deals and match.agreed(members.willing))
        counted_down = self.ends_at is not None and self._clock.now() >= self.ends_at
        return possible and (due or overdue or counted_down)

    def all_are_new(self, match: Match, deals: int, since: float = FORGET_AFTER) -> bool:
        """Then the places that are kept stand in nobody's way, and a deal begins another match."""
        members = self._members
        lately = any(m.last_deal and members.away_for(m) < since for m in members.people)
        return bool(deals) and not lately and not match.must_agree(members, deals)

    def _review_countdown(self, allowed: bool) -> None:
        now = self._clock.now()
        if not allowed or not self._most_are_ready() or now < (self.stopped_until or now):
            self.ends_at = None
        elif self.ends_at is None:
            self.ends_at = now + COUNTDOWN

    def stop_countdown(self) -> None:
        if self.ends_at is not None:
            self.stopped_until = self._clock.now() + STOPPED_FOR

    def reset(self) -> None:
        self.ends_at = self.stopped_until = None

    def _most_are_ready(self) -> bool:
        """A first player who is not ready has their say by stopping it."""
        first = self._members.first
        voters = [m for m in self._members.willing if m.ready or not (m.idle or m is first)]
        return 2 * sum(member.ready for member in voters) > len(voters)
