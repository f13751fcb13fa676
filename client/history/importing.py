"""This module merges files that have been checked into an archive."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from kinapa.client.history.import_files import Contents
from kinapa.client.history.one_shot import retrying
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.messages import FinishedGame, Mark
from kinapa.protocol.text import name_key
from kinapa.storage.archive import Archive, id_of
from kinapa.storage.marks import TEAMS_KIND, TITLE_KINDS, mark_id, teams_mark


class Imported(NamedTuple):
    games: int
    marks: int
    known: int  # games and marks that were here already


def merge(archive: Archive, files: Sequence[Contents]) -> Imported:
    """The files' new games and marks are added, or none are if a league lacks room for them."""
    games: dict[str, FinishedGame] = {}
    marks: dict[str, Mark] = {}
    team_marks, offered = set[Mark](), 0  # They count as part of their games, and not as marks.
    held, marked = set(archive.starting_with("")), archive.marks.of("")
    # Files with ids come first, so that a record with none is seen to be a copy of theirs.
    for file in sorted(files, key=lambda file: not file.exact):
        for entry in file.games:
            game = id_of(entry)
            if game not in held and (file.exact or not _is_a_copy(entry, archive, games)):
                games[game] = entry
            if entry.teams and (game in held or game in games):
                team_marks.add(teams_mark(game, entry.about))
        team_marks |= {mark for mark in file.marks if mark.kind == TEAMS_KIND}
        listed = [mark for mark in file.marks if mark.kind != TEAMS_KIND]
        marks |= {key: mark for mark in listed if (key := mark_id(mark)) not in marked}
        offered += len(file.games) + len(listed)
        _check_room(archive, games, marks, str(file.path))
    retrying(partial(archive.marks.add, team_marks))
    for entry in games.values():
        retrying(partial(archive.add, entry))
    retrying(partial(archive.marks.add, marks.values()))
    return Imported(len(games), len(marks), offered - len(games) - len(marks))


def _is_a_copy(entry: FinishedGame, archive: Archive, coming: dict[str, FinishedGame]) -> bool:
    """A record with no id is a copy if a known game has its players, deal, moves and any date."""
    record, date = entry.record, int(entry.about.date)
    alike = (archive.entry(game.id) for game in archive.latest() if game.players == record.players)
    return any(
        other and other.record == record and date in (0, int(other.about.date))
        for others in (coming.values(), alike)
        for other in others
    )


def _check_room(
    archive: Archive, games: dict[str, FinishedGame], marks: dict[str, Mark], file: str
) -> None:
    for league, count in Counter(name_key(game.about.league) for game in games.values()).items():
        if league and archive.count(league) + count > limits.LEAGUE_GAMES:
            raise Refusal(
                "league_would_overflow", league=league, most=limits.LEAGUE_GAMES, file=file
            )
    by_people = (mark for mark in marks.values() if mark.kind not in TITLE_KINDS)
    for league, count in Counter(name_key(mark.league) for mark in by_people).items():
        if len(archive.marks.of(league, titles=False)) + count > limits.LEAGUE_MARKS:
            raise Refusal("too_many_marks", most=limits.LEAGUE_MARKS, file=file)
