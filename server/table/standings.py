"""A league's standings at a table, for those who have no archive of their own too."""

from collections.abc import Callable, Iterator
from datetime import datetime

from kinapa.protocol.messages import LeagueStandings, Ranked
from kinapa.storage.archive import Archive
from kinapa.storage.ladder import Ladder, rate_games
from kinapa.storage.work_queue import WorkQueue

MOST_ROWS = 200


class StandingsBuilder:
    def __init__(
        self,
        archive: Archive,
        work_queue: WorkQueue,
        date: Callable[[], float],
        on_ready: Callable[[], None],
    ) -> None:
        self._archive, self._work_queue, self._date, self._on_ready = (
            archive,
            work_queue,
            date,
            on_ready,
        )
        self._league = ""
        self._ladder: Ladder | None = None
        self._steps: Iterator[Ladder] | None = None
        self.report: LeagueStandings | None = None

    def refresh(self, league: str) -> None:
        if league != self._league:
            self._league, self._ladder, self.report = league, None, None
        self._steps = steps = rate_games(self._archive, league, earlier=self._ladder)
        self._work_queue.add(lambda: self._step(steps))

    def _step(self, steps: Iterator[Ladder]) -> None:
        if steps is not self._steps:
            return
        if ladder := next(steps, None):
            self._ladder = ladder
            self._work_queue.add(lambda: self._step(steps))
        elif self._ladder:
            self.report = self._report(self._ladder)
            self._on_ready()

    def _report(self, ladder: Ladder) -> LeagueStandings:
        today, in_force = datetime.fromtimestamp(self._date()), ladder.in_force
        midnight = today.replace(hour=0, minute=0, second=0, microsecond=0).timestamp()
        rows = tuple(
            Ranked(
                rank,
                row.name,
                row.rating,
                row.change_since(midnight),
                row.games,
                row.wins,
                row.provisional,
                in_force.merged_into(in_force.person(row.name))[:20],
            )
            for rank, row in ladder.ranks[:MOST_ROWS]
        )
        league = self._archive.spelling(self._league) or self._league
        season = ladder.season.name if len(in_force.seasons) > 1 else ""
        return LeagueStandings(league, season, rows, ladder.games, self._archive.marks.met(league))
