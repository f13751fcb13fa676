"""A league's standings, worked out a stretch at a time. Guests have no archive to read them in."""

from collections.abc import Callable, Iterator
from datetime import datetime

from kinapa.protocol.messages import LeagueStandings, Ranked
from kinapa.storage.archive import Archive, Summary
from kinapa.storage.ladder import Ladder, rate_games
from kinapa.storage.work_queue import WorkQueue

MOST_ROWS = 200


class StandingsBuilder:
    def __init__(
        self,
        archive: Archive,
        work_queue: WorkQueue,
        date: Callable[[], float],
        on_ready: Callable[[LeagueStandings], None],
    ) -> None:
        self._archive, self._work_queue = archive, work_queue
        self._date, self._on_ready = date, on_ready
        self._league = ""
        self._ladder: Ladder | None = None
        self._steps: Iterator[Ladder] | None = None
        self._last_deal = 0
        self._last_games: dict[str, Summary] = {}  # The key is the game's id at the table.

    def note_game(self, game_id: str, summary: Summary, deal: int) -> None:
        """The standings say how each game of the last deal moved the ratings."""
        if deal != self._last_deal:
            self._last_deal, self._last_games = deal, {}
        self._last_games[game_id] = summary

    def refresh(self, league: str) -> None:
        if league != self._league:
            self._league, self._ladder = league, None
        self._steps = steps = rate_games(self._archive, league, earlier=self._ladder)
        self._work_queue.add(lambda: self._step(steps))

    def _step(self, steps: Iterator[Ladder]) -> None:
        if steps is not self._steps:  # A later refresh has taken over.
            return
        if ladder := next(steps, None):
            self._ladder = ladder
            self._work_queue.add(lambda: self._step(steps))
        elif self._ladder:
            self._on_ready(self._report(self._ladder))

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
        changes = {key: ladder.changes_from(game) for key, game in self._last_games.items()}
        met = self._archive.marks.met(league)
        return LeagueStandings(league, season, rows, ladder.games, met, changes)
