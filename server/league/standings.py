"""A league's standings, worked out a stretch at a time."""

from collections.abc import Callable

from kinapa.protocol.messages import LeagueStandings, SeasonResult
from kinapa.server.league.results import log_archive_fault
from kinapa.storage.archive import Archive, Summary
from kinapa.storage.ladder import Ladder, last_of, rate_games
from kinapa.storage.marks_in_force import MarksInForce
from kinapa.storage.period import Period
from kinapa.storage.seasons import result_of
from kinapa.storage.steps import SteppedWork, Steps
from kinapa.storage.work_queue import WorkQueue

MOST_ROWS = 200
SEASONS_END_IS_NEWS_FOR = 14 * 86_400.0


class StandingsBuilder:
    def __init__(
        self,
        archive: Archive,
        work_queue: WorkQueue,
        date: Callable[[], float],
        on_ready: Callable[[LeagueStandings], None],
    ) -> None:
        self._archive, self._work = archive, SteppedWork(work_queue, log_archive_fault)
        self._date, self._on_ready = date, on_ready
        self._league = ""
        # These are kept so that only the games that have come since are rated.
        self._ladder: Ladder | None = None
        self._last_seasons_ladder: Ladder | None = None
        self._last_deal = 0
        self._last_games: dict[str, Summary] = {}  # The key is the game's id at the table.

    def note_game(self, game_id: str, summary: Summary, deal: int) -> None:
        """The standings say how each game of the last deal moved the ratings."""
        if deal != self._last_deal:
            self._last_deal, self._last_games = deal, {}
        self._last_games[game_id] = summary

    def refresh(self, league: str) -> None:
        if league != self._league:
            self._league, self._ladder, self._last_seasons_ladder = league, None, None
        self._work.start(self._work_out(league), self._on_ready)

    def _work_out(self, league: str) -> Steps[LeagueStandings]:
        archive = self._archive
        self._ladder = ladder = yield from last_of(
            rate_games(archive, league, earlier=self._ladder)
        )
        in_force = ladder.in_force
        just_ended = yield from self._season_just_ended(in_force)
        return LeagueStandings(
            archive.spelling(league) or league,
            ladder.season.name if len(in_force.seasons) > 1 else "",
            ladder.standings(Period.ending(self._date(), days=1).start, MOST_ROWS),
            ladder.games,
            archive.marks.met(league),
            {key: ladder.changes_from(game) for key, game in self._last_games.items()},
            in_force.planned_end.last_day if in_force.planned_end else "",
            just_ended,
        )

    def _season_just_ended(self, in_force: MarksInForce) -> Steps[SeasonResult | None]:
        *past, current = in_force.seasons
        if not past or self._date() - current.start > SEASONS_END_IS_NEWS_FOR:
            return None
        earlier = self._last_seasons_ladder
        ladders = rate_games(self._archive, self._league, past[-1].name, earlier=earlier)
        self._last_seasons_ladder = ladder = yield from last_of(ladders)
        return result_of(ladder)
