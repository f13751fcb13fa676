"""A match for more people than a table seats: rounds at several tables, and then a final."""

import hashlib
import zlib
from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from random import Random

from msgspec.structs import replace

from kinapa.protocol.clock import Clock
from kinapa.protocol.messages import MatchState
from kinapa.protocol.text import name_key
from kinapa.server.state.member import Member
from kinapa.server.state.table import TableState
from kinapa.server.table.game.game import Game
from kinapa.server.table.match.match import Match
from kinapa.server.table.match.scores import scores_with
from kinapa.server.table.people.members import Members

SMALLEST, LIKED, LARGEST = 4, 6, 8  # These are the sizes of its tables.
BREAK = 5  # The scores show for so many pauses, once a round's last result has been seen.
TIME_TO_RETURN = 5.0  # A break that was held up lasts so many seconds more.
SHUFFLES = 12


def table_sizes(people: int) -> list[int]:
    tables = max(1, -(-people // LARGEST), min(round(people / LIKED), people // SMALLEST))
    return [(people + place) // tables for place in range(tables)]


def mix(names: Sequence[str], past: Sequence[Sequence[str]], chance: Random) -> list[list[str]]:
    """Gives balanced tables, at which as few as can be found have met before."""
    met = Counter(pair for table in past for pair in permutations(table, 2))
    sizes = table_sizes(len(names))

    def attempt() -> tuple[int, list[list[str]]]:
        tables: list[list[str]] = [[] for _ in sizes]
        repeats = 0
        for name in chance.sample(names, len(names)):
            cost, _, place = min(
                (sum(met[name, other] for other in table), len(table), place)
                for place, table in enumerate(tables)
                if len(table) < sizes[place]
            )
            tables[place].append(name)
            repeats += cost
        return repeats, tables

    return min((attempt() for _ in range(SHUFFLES)), key=lambda tried: tried[0])[1]


class Party(Match):
    def __init__(self, clock: Clock, state: TableState, members: Members) -> None:
        super().__init__(clock, state, members)
        self._break_ends_at: float | None = None
        self._lacks_players = False  # The break has ended, and the next round cannot be dealt.

    @property
    def final_is_due(self) -> bool:
        saved = self._saved
        all_played = 0 < self._state.options.rounds_needed <= saved.rounds
        due = all_played or saved.final_called or saved.time_is_short
        return bool(saved.rounds) and due and not saved.champions

    @property
    def deal_is_due(self) -> bool:
        ends_at = self._break_ends_at
        return ends_at is not None and self._clock.now() >= ends_at and not self._lacks_players

    @property
    def bots_wanted(self) -> int:
        """Bots only make up a table that is short, as it is dealt."""
        return 0

    def must_agree(self) -> list[Member]:
        """Until there is a champion, whoever comes or comes back is part of the same party."""
        going_on = self._saved.rounds and not self._saved.champions
        here = (member for member in self._members if member.is_here and member.wants_to_play)
        return [member for member in here if self._state.deals and (member.last_deal or going_on)]

    def describe(self, games: Sequence[Game]) -> MatchState:
        saved, playing = self._saved, self._state.playing
        if playing:
            final = any(game.saved.final for game in games)
        else:
            final = self.final_is_due or bool(saved.champions)
        finalists = self._finalists() if self.final_is_due and not playing else []
        provisional = saved.scores
        for game in games:
            if not (game.running or game.saved.scored or game.saved.abandoned):
                provisional = scores_with(provisional, game)
        return replace(
            super().describe(games),
            round=saved.rounds + 1,
            final=final,
            final_next=saved.final_called and not final,
            finalists=tuple(member.name for member in finalists),
            next_at=self._break_ends_at,
            provisional=() if provisional is saved.scores else tuple(provisional),
        )

    def moments(self) -> list[float | None]:
        return [*super().moments(), self._break_ends_at]

    def review(self, games: Sequence[Game]) -> None:
        super().review(games)
        self._review_break()

    def seatings(self, chance: Random) -> list[list[Member]]:
        if self.final_is_due:
            return [self._finalists()]
        members = self._members
        members.fit_bots(max(0, SMALLEST - len(members.willing)))
        players = {member.name: member for member in members.next_players(self._state.options)}
        tables = mix(list(players), self._saved.tables, chance)
        return [[players[name] for name in table] for table in tables]

    def add_time(self) -> None:
        """A final that the clock had called may now be put off. One that was asked for stays."""
        super().add_time()
        if self._saved.time_is_short:
            self._saved.time_is_short = self._time_is_short()

    def _finalists(self) -> list[Member]:
        """Lots break a tie. They follow from who sat with whom, so they can be named beforehand."""
        scores = {name_key(s.name): (s.wins, s.pairs) for s in self._saved.scores}
        seed = zlib.crc32(repr(self._saved.tables).encode())

        def merit(member: Member) -> tuple[tuple[int, int], bytes]:
            lot = hashlib.sha256(f"{seed} {member.name}".encode()).digest()
            return scores.get(name_key(member.name), (-1, 0)), lot

        people = sorted(self._members.willing, key=merit, reverse=True)
        return people[: max(SMALLEST, min(LARGEST, len(people) // 3))]

    def _time_is_short(self) -> bool:
        """Tells whether a final now would end nearer the time than one after another round."""
        ends_at, next_deal = self._ends_at, max(self._now, self._break_ends_at or self._now)
        if ends_at is None or self._began is None or not self._saved.rounds:
            return False
        round_length = (next_deal - self._began) / self._saved.rounds
        return ends_at - next_deal < 1.5 * round_length

    def _review_break(self) -> None:
        state, members, now = self._state, self._members, self._clock.now()
        between_rounds = self._saved.rounds and not (state.playing or self._saved.champions)
        if not between_rounds or state.paused_by or members.expected:
            self._break_ends_at, self._lacks_players = None, False
        elif self._break_ends_at is None:
            self._break_ends_at = now + TIME_TO_RETURN
        elif now >= self._break_ends_at:
            dropped = any(m.is_away("dropped") and not m.watches for m in members)
            lacked, self._lacks_players = self._lacks_players, dropped or len(members.willing) < 2
            if lacked and not self._lacks_players:  # Others may be on their way back too.
                self._break_ends_at = now + TIME_TO_RETURN

    def _score(self, game: Game) -> None:
        self._saved.tables.append(game.saved.players)
        super()._score(game)

    def _after_deal(self, ended: Sequence[Game]) -> None:
        if not ended:
            return
        seen_at = max(self._clock.now(), *(game.seen_at for game in ended))
        self._break_ends_at = seen_at + BREAK * self._state.options.pause
        if not ended[0].saved.final:
            self._saved.rounds += 1
            self._saved.time_is_short = self._time_is_short()
        elif winners := ended[0].winners:  # A final with no winner is played again.
            self._name_champions([winner.name for winner in winners])
