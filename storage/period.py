"""What happened in a league over some days. It follows from the games and the marks alone."""

import heapq
from collections import Counter
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from kinapa.engine import recap
from kinapa.protocol.messages import Feat, Ranked
from kinapa.storage.archive import FIRST, Archive, Summary
from kinapa.storage.ladder import WON, Ladder, carry_on, last_of, people_counted, stretches
from kinapa.storage.marks_in_force import MarksInForce
from kinapa.storage.seasons import SHORTEST_STREAK, Title, most_of, titles
from kinapa.storage.steps import Steps

LEADERS = 5
# In a league's first games nearly everything is a record, so none is told until there are so many.
GAMES_BEFORE_RECORDS = 20
# The best bluff is sought in so many games, those in which the most bluffs went unseen.
GAMES_REPLAYED = 20


class Period(NamedTuple):
    """It is made of whole days, in this machine's time zone."""

    first: date
    last: date

    @classmethod
    def ending(cls, now: float, days: int) -> "Period":
        today = date.fromtimestamp(now)
        return cls(today - timedelta(days=days - 1), today)

    @property
    def start(self) -> float:
        return datetime.combine(self.first, time()).timestamp()

    @property
    def end(self) -> float:
        return datetime.combine(self.last + timedelta(days=1), time()).timestamp()


class Bluff(NamedTuple):
    name: str
    asker: str
    number: int
    saved_the_game: bool  # The asker had a pair laid.


class PeriodSummary(NamedTuple):
    league: str
    period: Period
    games: int
    people: int
    feats: list[Feat]  # wins, climb and streak
    records: list[Feat]  # streak, day, bluffs and turns
    best_bluff: Bluff | None
    titles: list[Title]
    season: str
    last_day: str  # of that season, if it has been given one
    standings: tuple[Ranked, ...]  # Each has its change over the period.


class _Bests:
    """Each person's best figures in one stretch of time, by the kind of record."""

    def __init__(self) -> None:
        self.games = 0
        self.figures: dict[str, dict[str, int]] = {
            kind: {} for kind in ("streak", "day", "bluffs", "turns")
        }

    def note(self, kind: str, name: str, figure: int) -> None:
        if figure > self.figures[kind].get(name, 0):
            self.figures[kind][name] = figure


class _Count:
    """Goes through a league's games from the first, since a record is measured against them all."""

    def __init__(self, in_force: MarksInForce, start: float) -> None:
        self._in_force, self._start = in_force, start
        self.before, self.during = _Bests(), _Bests()
        self.wins = Counter[str]()  # It has everybody who played in the period.
        self.games: list[Summary] = []
        self._names: dict[str, str] = {}
        self._streaks, self._wins_that_day = Counter[str](), Counter[str]()
        self._day = date.min

    def name_of(self, spelled: str) -> str:
        """A person is called as they were first spelled, as on the ladder."""
        return self._names.get(self._in_force.person(spelled)) or self._in_force.usual_name(spelled)

    def add(self, game: Summary) -> None:
        if not (people := people_counted(game, self._in_force)):
            return
        in_period = game.about.date >= self._start
        bests = self.during if in_period else self.before
        bests.games += 1
        if in_period:
            self.games.append(game)
        if (day := date.fromtimestamp(game.about.date)) != self._day:
            self._day, self._wins_that_day = day, Counter()
        for person, (outcome, player) in people.items():
            if person not in self._names:
                self._names[person] = self.name_of(game.players[player])
            name = self._names[person]
            if in_period:
                self.wins[name] += outcome == WON
            if unseen := game.tallies[player].unseen:
                bests.note("bluffs", name, unseen)
            if outcome != WON:
                self._streaks[name] = 0
                continue
            self._streaks[name] += 1
            self._wins_that_day[name] += 1
            bests.note("streak", name, self._streaks[name])
            bests.note("day", name, self._wins_that_day[name])
            bests.note("turns", name, game.turns)

    def records(self) -> list[Feat]:
        if self.before.games < GAMES_BEFORE_RECORDS:
            return []
        broken = []
        for kind, figures in self.during.figures.items():
            before = max(self.before.figures[kind].values(), default=0)
            if feat := most_of(kind, figures, least=before + 1):
                broken.append(Feat(kind, feat.names, feat.figure, before))
        return broken


def summarise_period(archive: Archive, league: str, period: Period) -> Steps[PeriodSummary]:
    in_force, start, end = archive.in_force(league), period.start, (period.end, "")
    count = _Count(in_force, start)
    for games in stretches(archive, league, FIRST, end):
        for game in games:
            count.add(game)
        yield
    season = next(it for it in reversed(in_force.seasons) if it.start < period.end)
    ladder = yield from last_of(carry_on(Ladder(in_force, season), archive, league, end))
    climbs = {row.name: round(row.change_since(start)) for row in ladder.rows.values()}
    feats = (
        most_of("wins", count.wins),
        most_of("climb", climbs),
        most_of("streak", count.during.figures["streak"], SHORTEST_STREAK),
    )
    bluff = yield from _best_bluff(archive, count)
    won = yield from titles(archive, league, since=start)
    planned = in_force.planned_end
    return PeriodSummary(
        archive.spelling(league) or league,
        period,
        len(count.games),
        len(count.wins),
        list(filter(None, feats)),
        count.records(),
        bluff,
        [title for title in won if title.time < period.end],
        season.name if len(in_force.seasons) > 1 else "",
        planned.last_day if planned and season == in_force.seasons[-1] else "",
        ladder.standings(start),
    )


def _best_bluff(archive: Archive, count: _Count) -> Steps[Bluff | None]:
    """A bluff that kept a player from winning is best and, of those, the latest."""

    def unseen(game: Summary) -> int:
        return sum(it.unseen for n, it in enumerate(game.tallies) if n not in game.about.bots)

    found = []
    for game in heapq.nlargest(GAMES_REPLAYED, filter(unseen, reversed(count.games)), unseen):
        entry = archive.entry(game.id)
        counts = recap.past_counts(entry.record) if entry else []
        by_people = (
            past._replace(
                deceptions=tuple(it for it in past.deceptions if it.player not in game.about.bots)
            )
            for past in counts
        )
        if best := recap.best_bluff(by_people):
            past, seat = best
            state, player = past.before, past.before.seats[seat].holder
            assert player is not None, "`best_bluff` gives only a seat that somebody held"
            name, asker = (count.name_of(game.players[it]) for it in (player, state.mover))
            close = bool(state.seats[state.emperor].pairs)
            found.append((close, game.place, Bluff(name, asker, past.ask.number, close)))
        yield
    return max(found)[-1] if found else None
