"""A mark merges two names, begins a season or plans its end, strikes a game or undoes a mark."""

import datetime

from kinapa.client.history.export import find
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.messages import Mark
from kinapa.protocol.text import clean_name, name_key
from kinapa.storage.archive import Archive, id_of
from kinapa.storage.ladder import read_ladder
from kinapa.storage.marks_in_force import ALL_SEASONS, MarksInForce
from kinapa.storage.period import Period


class Marker:
    """A marker checks one person's marks against this folder's archive, and adds them to it."""

    def __init__(self, archive: Archive, league: str, author: str, date: float) -> None:
        spelled = archive.spelling(league)
        if not spelled:
            raise Refusal("league_unknown", league=league)
        self._archive, self._league, self._author = archive, spelled, clean_name(author)
        self._in_force, self._today = MarksInForce(archive.marks.of(league), date), date
        # A new mark must sort after all that its author has seen, even if their clock is a little
        # behind. It must not follow a mark from a clock that was far ahead, or it would not spread.
        seen = (mark.date + 0.001 for mark in self._in_force.marks.values())
        latest = date + limits.CLOCKS_DIFFER
        self._date = max([round(date, 3), *(after for after in seen if after <= latest)])

    def merge(self, name: str, into: str) -> Mark:
        in_force = self._in_force
        rows = read_ladder(self._archive, self._league, ALL_SEASONS).rows
        for named in (name, into):
            if in_force.person(named) not in rows:
                raise Refusal("person_unknown", name=named, league=self._league)
        if in_force.person(name) == in_force.person(into):
            raise Refusal("merged_already", name=name, into=into)
        return self._add("merge", names=tuple(rows[in_force.person(n)].name for n in (name, into)))

    def season(self, name: str) -> Mark:
        name = clean_name(name)
        if self._in_force.has_season(name):
            raise Refusal("season_exists", season=name)
        return self._add("season", name)

    def until(self, last_day: str) -> Mark:
        """Has the current season end after this day, which is read in the author's time zone."""
        try:
            day = datetime.date.fromisoformat(last_day.strip())
            end = Period(day, day).end
        except (ValueError, OverflowError, OSError):
            raise Refusal("not_a_day", text=last_day[:40]) from None
        days = limits.LONGEST_PERIOD_DAYS
        if not self._date < end < self._today + days * 86_400:
            raise Refusal("day_out_of_reach", day=day.isoformat(), years=days // 366)
        season = self._in_force.seasons[-1].name
        return self._add("until", season, (day.isoformat(), str(int(end))))

    def strike(self, prefix: str) -> Mark:
        entry = find(self._archive, prefix)
        if name_key(entry.about.league) != name_key(self._league):
            raise Refusal("game_not_in_league", id=prefix, league=self._league)
        if id_of(entry) in self._in_force.struck:
            raise Refusal("struck_already", id=prefix)
        return self._add("strike", id_of(entry))

    def undo(self, prefix: str) -> Mark:
        start = prefix.strip().lower()
        found = [key for key in self._in_force.marks if start and key.startswith(start)]
        if len(found) != 1:
            raise Refusal("mark_unknown", id=prefix, count=len(found))
        if found[0] in self._in_force.undone:
            raise Refusal("undone_already", id=prefix)
        return self._add("undo", found[0])

    def _add(self, kind: str, subject: str = "", names: tuple[str, ...] = ()) -> Mark:
        mark = Mark(kind, self._league, self._author, self._date, subject, names)
        self._archive.marks.add([mark])
        return mark
