"""A mark corrects a league: it merges two names, starts a season, strikes a game or undoes one."""

from kinapa.client.history.export import find
from kinapa.engine.refusal import Refusal
from kinapa.protocol.messages import Mark
from kinapa.protocol.text import clean_name, name_key
from kinapa.storage.archive import Archive, id_of
from kinapa.storage.ladder import read_ladder
from kinapa.storage.marks_in_force import ALL_SEASONS, MarksInForce


class Marker:
    """A marker checks one person's marks against this folder's archive, and adds them to it."""

    def __init__(self, archive: Archive, league: str, author: str, date: float) -> None:
        spelled = archive.spelling(league)
        if not spelled:
            raise Refusal("league_unknown", league=league)
        self._archive, self._league, self._author = archive, spelled, clean_name(author)
        self._in_force = MarksInForce(archive.marks.of(league))
        # A new mark must sort after all that its author has seen, even if their clock is behind.
        self._date = max([round(date, 3), *(m.date + 0.001 for m in self._in_force.marks.values())])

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
        if name_key(name) in (ALL_SEASONS, *(name_key(s.name) for s in self._in_force.seasons)):
            raise Refusal("season_exists", season=name)
        return self._add("season", name)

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
