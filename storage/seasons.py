"""How a league's seasons end, and who has won its seasons, matches and parties."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date, timedelta
from itertools import groupby
from typing import NamedTuple

from kinapa.engine.refusal import Refusal
from kinapa.protocol.messages import Feat, Mark, SeasonResult
from kinapa.storage.archive import Archive
from kinapa.storage.ladder import WON, Ladder, LadderRow, carry_on, last_of
from kinapa.storage.marks import mark_id
from kinapa.storage.marks_in_force import MarksInForce, Season
from kinapa.storage.steps import Steps

RESULT_ROWS = 40
SHORTEST_STREAK = 2
# A match's last game is sought among so many before its title, since other tables play meanwhile.
_GAMES_SEARCHED = 50
_STRIKES_A_STEP = 10


class Title(NamedTuple):
    kind: str  # season, match or party
    season: str | None  # the one that was won
    time: float
    champions: list[str]


def begin_due_season(archive: Archive, league: str) -> None:
    """Begins the next season, if the last day of the current one has passed.

    Its mark follows from the planned end alone, so every folder makes the same one. It is an
    ordinary season's, which release 1.1 obeys too.
    """
    in_force = archive.in_force(league)
    end = in_force.planned_end
    if not league or not end or end.time > archive.today():
        return
    try:
        name = (date.fromisoformat(end.last_day) + timedelta(days=1)).isoformat()
    except (ValueError, OverflowError):  # No release writes such a mark.
        return
    mark = Mark("season", end.mark.league, end.mark.author, float(end.time), name)
    if mark_id(mark) not in in_force.marks:
        archive.marks.add([mark])


def begin_due_season_if_able(archive: Archive, league: str) -> None:
    """This is for a reader, since a folder that cannot be written can still be read."""
    if league:
        with suppress(Refusal):
            begin_due_season(archive, league)


def most_of(kind: str, figures: Mapping[str, int], least: int = 1) -> Feat | None:
    """Gives the highest of these figures with all who reached it, unless it is under `least`."""
    most = max(figures.values(), default=0)
    names = tuple(sorted(name for name, figure in figures.items() if figure == most))
    return Feat(kind, names, most) if most >= least else None


def result_of(ladder: Ladder) -> SeasonResult | None:
    """Sums up a season that has ended, unless nobody played in it."""
    rows = ladder.rows.values()
    if not rows:
        return None
    awards = (
        most_of("liar", {row.name: row.unseen for row in rows}),
        most_of("caught", {row.name: row.bluffs - row.unseen for row in rows}),
        most_of("streak", {row.name: _longest_streak(row) for row in rows}, SHORTEST_STREAK),
        most_of("games", {row.name: row.games for row in rows}),
    )
    # An award that everybody shares says nothing.
    won = tuple(feat for feat in awards if feat and len(feat.names) < len(rows))
    season = ladder.season
    return SeasonResult(
        season.name, season.end, ladder.games, ladder.standings(most=RESULT_ROWS), won
    )


def last_result(archive: Archive, league: str) -> Steps[SeasonResult | None]:
    """Sums up the season before the current one."""
    in_force = archive.in_force(league)
    if len(in_force.seasons) < 2:
        return None
    return result_of((yield from _ladder_of(in_force.seasons[-2], in_force, archive, league)))


def titles(
    archive: Archive, league: str, since: float = 0, most: int | None = None
) -> Steps[list[Title]]:
    """Gives the champions of past seasons, matches and parties, the latest first."""
    in_force = archive.in_force(league)
    # Each mark in force can take one title away.
    enough = -1 if most is None else most + len(in_force.marks)
    marked = archive.marks.titles(league, since, enough)
    marks = [mark for key, mark in marked.items() if not in_force.is_undone(key)]
    void = yield from _titles_of_struck_games(marks[::-1], in_force, archive, league)
    found = [
        Title(mark.kind, None, mark.date, list(map(in_force.usual_name, mark.names)))
        for mark in marks
        if mark not in void
    ]
    seasons_won = 0
    for season in reversed(in_force.seasons[:-1]):
        if season.end < since or seasons_won == most:
            break
        ladder = yield from _ladder_of(season, in_force, archive, league)
        if names := [row.name for rank, row in ladder.ranks if rank == 1]:
            found.append(Title("season", season.name, season.end, names))
            seasons_won += 1
            yield
    return sorted(found, key=lambda title: -title.time)[:most]


def _ladder_of(
    season: Season, in_force: MarksInForce, archive: Archive, league: str
) -> Steps[Ladder]:
    return last_of(carry_on(Ladder(in_force, season), archive, league))


def _titles_of_struck_games(
    oldest_first: list[Mark], in_force: MarksInForce, archive: Archive, league: str
) -> Steps[set[Mark]]:
    """A title names no game. The one that decided it is the last that its champions won."""

    def is_won_by(names: Iterable[str], mark: Mark) -> bool:
        return not {*map(in_force.person, names)}.isdisjoint(map(in_force.person, mark.names))

    if not oldest_first:
        return set()
    void, dates = set[Mark](), [mark.date for mark in oldest_first]
    for index, struck in enumerate(in_force.struck, 1):
        if not index % _STRIKES_A_STEP:
            yield
        if not (game := archive.summary(struck)):
            continue
        first = bisect_left(dates, game.about.date)
        later_titles = oldest_first[first : first + _GAMES_SEARCHED]
        title = next((it for it in later_titles if is_won_by(game.winning_names, it)), None)
        if title:
            later = archive.between(league, game.place, (title.date, ""), _GAMES_SEARCHED)
            if len(later) < _GAMES_SEARCHED and not any(
                is_won_by(it.winning_names, title) for it in later
            ):
                void.add(title)
    return void


def _longest_streak(row: LadderRow) -> int:
    runs = groupby(row.played, lambda past: past.outcome == WON)
    return max((len(list(run)) for won, run in runs if won), default=0)
