"""The running score of a table's games up to a champion, its clock, and who plays next."""

from collections.abc import Sequence
from random import Random

from kinapa.protocol.clock import Clock
from kinapa.protocol.messages import Mark, MatchState
from kinapa.protocol.text import name_key
from kinapa.server.state.member import Member
from kinapa.server.state.table import TableState
from kinapa.server.table.game.game import Game
from kinapa.server.table.match import scores
from kinapa.server.table.people.members import Members

MORE_TIME = 300.0
MOST_CHAMPIONS = 8  # A mark names no more.


class Match:
    """It only ever catches up with the saved games, so a crash at any point loses no win."""

    def __init__(self, clock: Clock, state: TableState, members: Members) -> None:
        self._clock, self._state, self._members, self._saved = clock, state, members, state.match
        # A pause puts off the time at which the match is taken to have begun.
        self._began = None if state.match.elapsed is None else clock.now() - state.match.elapsed
        self._stopped_at = clock.now() if state.paused_by else None

    # Reading

    @property
    def runs_between_games(self) -> bool:
        """This is the same as the roster's property of that name."""
        timed_or_party = self._ends_at is not None or self._saved.party
        return bool(self._state.deals) and not self._saved.champions and timed_or_party

    @property
    def final_is_due(self) -> bool:
        return False

    @property
    def deal_is_due(self) -> bool:
        """Tells whether the next deal comes now, with nobody asking."""
        return False

    @property
    def bots_wanted(self) -> int:
        options = self._state.options
        return max(0, min(options.bots, options.capacity - len(self._members.willing)))

    def must_agree(self) -> list[Member]:
        """Gives those whose agreement another deal needs."""
        deals = self._state.deals
        here = (member for member in self._members if member.is_here and member.wants_to_play)
        return [member for member in here if deals and member.last_deal == deals]

    def describe(self, games: Sequence[Game]) -> MatchState:
        saved = self._saved
        ends_at = None if saved.champions else self._ends_at
        stopped_at = self._stopped_at
        return MatchState(
            tuple(saved.scores),
            saved.champions,
            ends_at,
            totals=tuple(saved.totals),
            time_left=None if ends_at is None or stopped_at is None else ends_at - stopped_at,
            last_winners=saved.last_winners,
        )

    def moments(self) -> list[float | None]:
        """Gives the times at which a review may change something by itself."""
        return [self._ends_at]

    # Changing

    def review(self, games: Sequence[Game]) -> None:
        """Scores a deal once all its games are over, so that a move cuts short all or none."""
        self._review_clock()
        if self._state.playing:
            return
        ended = [game for game in games if not game.saved.scored]
        for game in ended:
            game.mark_scored()
            self._score(game)
        if winners := tuple(winner.name for game in ended for winner in game.winners):
            self._saved.last_winners = winners
        if not self._saved.champions and self._began is not None:
            self._after_deal(ended)

    def seatings(self, chance: Random) -> list[list[Member]]:
        """Gives the players of each game of the next deal."""
        return [self._members.next_players(self._state.options)]

    def add_time(self) -> None:
        self._saved.added_time += MORE_TIME

    def call_final(self) -> None:
        self._saved.final_called = True

    def note_elapsed(self) -> None:
        """Brings the state up to the clock, before it is saved."""
        self._saved.elapsed = None if self._began is None else self._now - self._began

    def _review_clock(self) -> None:
        now = self._clock.now()
        if self._began is None and self._state.playing:
            self._began = now
        if self._state.paused_by and self._stopped_at is None:
            self._stopped_at = now
        elif not self._state.paused_by and self._stopped_at is not None:
            if self._began is not None:
                self._began += now - self._stopped_at
            self._stopped_at = None

    @property
    def _now(self) -> float:
        return self._clock.now() if self._stopped_at is None else self._stopped_at

    @property
    def _ends_at(self) -> float | None:
        minutes = self._state.options.minutes
        if not minutes or self._began is None:
            return None
        return self._began + 60 * minutes + self._saved.added_time

    def _score(self, game: Game) -> None:
        if not game.saved.abandoned:
            scores.add_game(self._saved, game)
            self._state.scored += 1

    def _after_deal(self, ended: Sequence[Game]) -> None:
        most = max((score.wins for score in self._saved.scores), default=0)
        timed_out = self._ends_at is not None and self._now >= self._ends_at
        is_over = most and (timed_out or 0 < self._state.options.wins_needed <= most)
        if is_over and (leaders := self._leaders()):
            self._name_champions(leaders)

    def _leaders(self) -> list[str]:
        most = max(score.wins for score in self._saved.scores)
        return [score.name for score in self._saved.scores if score.wins == most]

    def _name_champions(self, names: Sequence[str]) -> None:
        """The league's mark is saved with them, so that it outlasts a crash before it is kept."""
        self._saved.champions = tuple(names)
        league, date = self._state.options.league, round(self._clock.date(), 3)
        if name_key(league):
            kind = "party" if self._saved.party else "match"
            self._state.title = Mark(kind, league, names[0], date, "", (*names[:MOST_CHAMPIONS],))
