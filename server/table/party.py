"""A match for more people than a table seats: rounds at several tables, and then a final."""

import hashlib
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import permutations
from random import Random

from msgspec.structs import replace

from kinapa.protocol.clock import Clock
from kinapa.protocol.messages import MatchState
from kinapa.protocol.options import Options
from kinapa.protocol.text import name_key
from kinapa.server.schema import SavedMatch
from kinapa.server.table.game import Game
from kinapa.server.table.match import Match
from kinapa.server.table.members import Member, Members

SMALLEST, LIKED, LARGEST = 4, 6, 8
BREAK = 5  # pauses for the scores, once a round's last result has been seen
TIME_TO_RETURN = 5.0
SHUFFLES = 12


def table_sizes(people: int) -> list[int]:
    tables = max(1, -(-people // LARGEST), min(round(people / LIKED), people // SMALLEST))
    return [(people + place) // tables for place in range(tables)]


def mix(names: Sequence[str], past: Sequence[Sequence[str]], chance: Random) -> list[list[str]]:
    """Balanced tables, at which as few as can be found have met before."""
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
    def __init__(self, clock: Clock, saved: SavedMatch, bots: Iterable[str]) -> None:
        super().__init__(clock, saved, bots)
        self._next_at = clock.now() + TIME_TO_RETURN if saved.rounds else None
        self._final = self._running = self._short = False

    def review(self, games: Sequence[Game], options: Options) -> list[Game]:
        ended = super().review(games, options)
        self._running = any(game.running for game in games)
        self._final = any(game.saved.final for game in games)
        if self._running or self._saved.champions:
            self._next_at, self._short = None, False
        return ended

    def bots_wanted(self, members: Members, options: Options) -> int:
        """None between rounds: they only make up a table that is short, as it is dealt."""
        return 0

    def must_agree(self, members: Members, deals: int) -> list[Member]:
        """Until there is a champion, whoever comes or comes back is part of the same party."""
        going_on = self._saved.rounds and not self._saved.champions
        here = [m for m in members.people if members.is_here(m) and m.wants_to_play]
        return [member for member in here if member.last_deal or going_on]

    def reschedule(self, final: bool, options: Options) -> None:
        if not final:
            super().reschedule(final, options)
        self._saved.final_called = final

    def seatings(self, members: Members, options: Options, chance: Random) -> list[list[Member]]:
        if not self.final_is_due(options):
            members.fit_bots(max(0, SMALLEST - len(members.willing)))
            players = {member.name: member for member in members.next_players(options)}
            past = [] if self._saved.champions else self._saved.tables
            return [[players[name] for name in table] for table in mix(list(players), past, chance)]
        return [self._finalists(members)]

    def _finalists(self, members: Members) -> list[Member]:
        """Lots break a tie. They follow from who sat with whom, so they can be named beforehand."""
        scores = {name_key(s.name): (s.wins, s.pairs) for s in self._saved.scores}
        seed = zlib.crc32(repr(self._saved.tables).encode())

        def merit(member: Member) -> tuple[tuple[int, int], bytes]:
            lot = hashlib.sha256(f"{seed} {member.name}".encode()).digest()
            return scores.get(name_key(member.name), (-1, 0)), lot

        people = sorted(members.willing, key=merit, reverse=True)
        return people[: max(SMALLEST, min(LARGEST, len(people) // 3))]

    def final_is_due(self, options: Options) -> bool:
        saved = self._saved
        enough = 0 < options.rounds_needed <= saved.rounds or saved.final_called
        return bool(saved.rounds and enough and not saved.champions)

    def _time_is_short(self, options: Options) -> bool:
        """Whether a final now would end nearer to the time than one after another round."""
        ends_at, now = self._ends_at(options), self._next_at or self._clock.now()
        if ends_at is None or self._began is None:
            return False
        return ends_at - now < 1.5 * (now - self._began) / self._saved.rounds

    def overdue(self, members: Members) -> bool:
        """Somebody whose link has just dropped is waited for, as long as for a stand-in."""
        if self._next_at is None or self._clock.now() < self._next_at:
            return False
        here = all(m.peer or m.watches or not members.is_here(m) for m in members.people)
        was_short, self._short = self._short, not here or len(members.willing) < 2
        if was_short and not self._short:  # others may be on their way back too
            self._next_at = self._clock.now() + TIME_TO_RETURN
        return not (was_short or self._short)

    def standings(self, members: Members, options: Options) -> MatchState:
        saved = self._saved
        final = self._final if self._running or saved.champions else self.final_is_due(options)
        finalists = self._finalists(members) if final and self._next_at is not None else []
        return replace(
            super().standings(members, options),
            finalists=tuple(member.name for member in finalists),
            round=saved.rounds + 1,
            final=final,
            next_at=self._next_at,
        )

    def _score(self, game: Game) -> None:
        self._saved.tables.append(game.saved.players)
        super()._score(game)

    def _between_deals(self, ended: Sequence[Game], options: Options) -> None:
        if not ended:
            return
        self._next_at = max(self._clock.now(), ended[-1].seen_at) + BREAK * options.pause
        winner = ended[0].winner
        if not ended[0].saved.final:
            self._saved.rounds += 1
            self._saved.final_called |= self._time_is_short(options)
        elif winner:  # or else the final is played again
            self._saved.champions = (winner.name,)
