"""A league's marks give its merged names, seasons and struck games, in any order of arrival."""

import math
from collections import defaultdict
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.messages import Mark
from kinapa.protocol.text import name_key

ALL_SEASONS, FIRST_SEASON = "all", "first"
NEVER = 1e13
MOST_SEASONS_NAMED = 12

_key = lru_cache(maxsize=4096)(name_key)


class Season(NamedTuple):
    name: str
    start: float = -1.0
    end: float = NEVER


class PlannedEnd(NamedTuple):
    last_day: str
    time: float
    mark: Mark


class MarksInForce:
    """This class applies, in order of date, the marks of a league that were not undone."""

    def __init__(self, marks: Mapping[str, Mark], today: float = math.inf) -> None:
        """A season that a wrong clock has dated ahead of `today` has not begun."""
        self.marks = dict(sorted(marks.items(), key=lambda item: (item[1].date, item[0])))
        self.undone = _undone(self.marks)  # for a mark's id, the mark that takes it back
        self.struck: dict[str, Mark] = {}  # by a game's id
        self.seasons = [Season(FIRST_SEASON)]
        self._latest_date = today + limits.CLOCKS_DIFFER
        self._season_keys = {ALL_SEASONS, FIRST_SEASON}
        self._planned_ends: dict[str, PlannedEnd] = {}  # by the key of a season's name
        self._usual_names: dict[str, str] = {}  # by the key of each name that was merged away
        self.person = self._person
        for key, mark in self.marks.items():
            if key not in self.undone:
                self._apply(mark)
        self.person = cache(self._person)  # A ladder asks for every player of every game.

    @property
    def planned_end(self) -> PlannedEnd | None:
        """This gives the end of the current season, if it has been given one."""
        season = self.seasons[-1]
        planned = self._planned_ends.get(_key(season.name))
        return planned if planned and planned.time > season.start else None

    def has_season(self, name: str) -> bool:
        return _key(name) in self._season_keys

    def is_undone(self, key: str) -> bool:
        """This also knows of a mark that it was not given, such as a title's."""
        return key in self._subjects_undone

    @cached_property
    def _subjects_undone(self) -> set[str]:
        marks = self.marks.items()
        return {
            mark.subject for key, mark in marks if mark.kind == "undo" and key not in self.undone
        }

    def _person(self, name: str) -> str:
        """This gives the key that all of one person's merged names share."""
        return _key(self.usual_name(name))

    def usual_name(self, name: str) -> str:
        return self._usual_names.get(_key(name), name)

    def merged_into(self, person: str) -> tuple[str, ...]:
        return tuple(key for key, into in self._usual_names.items() if _key(into) == person)

    def season(self, name: str | None) -> Season:
        """This finds a season by its name or, given None, the current one."""
        if name is None:
            return self.seasons[-1]
        for season in (Season(ALL_SEASONS), *self.seasons):
            if _key(season.name) == _key(name):
                return season
        known = ", ".join(season.name for season in self.seasons[-MOST_SEASONS_NAMED:])
        raise Refusal("season_unknown", season=name, seasons=known)

    def _apply(self, mark: Mark) -> None:
        match mark.kind, mark.names:
            case "strike", _:
                self.struck.setdefault(mark.subject, mark)
            case "merge", (name, into) if self.person(name) != self.person(into):
                person, into = self.person(name), self.usual_name(into)
                self._usual_names |= dict.fromkeys((person, *self.merged_into(person)), into)
            # Two people may have begun the same season apart.
            case "season", _ if mark.subject and not self.has_season(mark.subject):
                if mark.date <= self._latest_date:
                    self._season_keys.add(_key(mark.subject))
                    self.seasons[-1] = self.seasons[-1]._replace(end=mark.date)
                    self.seasons.append(Season(mark.subject, mark.date))
            case "until", (last_day, time) if time.isascii() and time.isdigit() and len(time) < 12:
                self._planned_ends[_key(mark.subject)] = PlannedEnd(last_day, int(time), mark)


def _undone(marks: Mapping[str, Mark]) -> dict[str, Mark]:
    """This maps the id of each undone mark to the mark that undoes it.

    An undoing can itself be undone. Ids are hashes, so no chain of them can lead back to itself.
    """
    undoings: dict[str, list[str]] = defaultdict(list)
    for key, mark in marks.items():
        if mark.kind == "undo" and mark.subject in marks:
            undoings[mark.subject].append(key)
    order = [key for key, mark in marks.items() if mark.kind != "undo" or mark.subject not in marks]
    for key in order:  # The list grows in the loop, so each undoing follows what it undoes.
        order += undoings.get(key, ())
    undone: dict[str, Mark] = {}
    for key in reversed(order):
        if by := [undoing for undoing in undoings.get(key, ()) if undoing not in undone]:
            undone[key] = marks[by[0]]
    return undone
