"""These pages open from a ladder: a person, the champions and the marks."""

from functools import partial

from kinapa.client.presenter.archive.access import Access
from kinapa.client.presenter.archive.archive_flow import ArchiveFlow
from kinapa.client.presenter.core.description import Description, Grid, ListPage, Plot, Row, Text
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.texts import Texts, career, listings
from kinapa.client.texts.league import day, rivals
from kinapa.protocol.messages import Mark
from kinapa.protocol.text import printable
from kinapa.storage.ladder import FIRST_RATING, Ladder, last_of, rate_games
from kinapa.storage.marks_in_force import ALL_SEASONS, MarksInForce
from kinapa.storage.seasons import titles
from kinapa.storage.steps import Steps

MOST_TITLES, MOST_MARKS = 200, 500  # The command line lists them all.


class PageFlow(ArchiveFlow):
    """This flow works out one page of a league, whose only command is to go back."""

    def __init__(self, presenter: Presenter, access: Access, league: str) -> None:
        super().__init__(presenter, access)
        self.league, self.title = league, listings.ladder_title(printable(league), self.texts)
        self._page: ListPage | None = None
        self.work_out(self.read(), self._take)

    def read(self) -> Steps[ListPage]:
        raise NotImplementedError

    def describe(self, draft: Draft) -> Description:
        page = self._page or ListPage("", "", None, self.progress)
        return Description(page, self.title, (self.back(draft),))

    def _take(self, page: ListPage) -> None:
        self._page = page


class PersonFlow(PageFlow):
    def __init__(
        self,
        presenter: Presenter,
        access: Access,
        league: str,
        name: str = "",
        ladder: Ladder | None = None,
    ) -> None:
        """By default it shows the reader in this season or, if they have yet to play, in all."""
        self._name, self._ladder = name or access.name, ladder
        super().__init__(presenter, access, league)

    def read(self) -> Steps[ListPage]:
        _, archive, league = self.texts, self.archive, self.league
        ladder = self._ladder or (yield from last_of(rate_games(archive, league)))
        person = ladder.in_force.person(self._name)
        if person not in ladder.rows and len(ladder.in_force.seasons) > 1:
            ladder = yield from last_of(rate_games(archive, league, ALL_SEASONS))
        if person not in ladder.rows:
            none = _("You have no rated game in this league yet. Your page begins with your first.")
            return ListPage("person", printable(self._name), None, Text(none))
        if league:
            self.title += " · " + listings.season_title(ladder.season.name, _)
        return _person_page(ladder, person, _)


class ChampionsFlow(PageFlow):
    def read(self) -> Steps[ListPage]:
        _, won = self.texts, (yield from titles(self.archive, self.league, most=MOST_TITLES))
        headings, *cells = listings.title_cells(won, _)
        grid = Grid(headings, tuple(map(Row, cells)), words=3) if cells else None
        none = Text(_("No season, match or party of this league has been won yet."))
        return ListPage(f"champions/{self.league}", _("Champions"), grid, None if grid else none)


def _person_page(ladder: Ladder, person: str, _: Texts) -> ListPage:
    row, ranked = ladder.rows[person], ladder.standings()
    own = next(it for it in ranked if it.name == row.name)
    ratings = (FIRST_RATING, *(past.rating for past in row.played))
    first, last = (day(row.played[end].game.about.date) for end in (0, -1))
    headings, *cells = career.colleague_cells(ladder, row, _)
    return ListPage(
        f"person/{row.name}",
        printable(row.name),
        Grid(headings, tuple(map(Row, cells))),
        lines=(
            Text(career.standing(own.rank, row, _), "strong"),
            Text(career.form(row, _)),
            Text(career.bluffs(row, _)),
            *map(Text, filter(None, [rivals(own, ranked, _)])),
        ),
        plot=Plot(ratings, first, last, career.course(ratings, first, last, _)),
    )


class MarksFlow(ArchiveFlow):
    """This flow lists a league's marks, latest first, and offers to undo each."""

    def __init__(self, over: ArchiveFlow, league: str) -> None:
        super().__init__(over.presenter, over.access)
        self._over, self._league = over, league
        self._in_force = MarksInForce(self.archive.marks.of(league))

    def marked(self, mark: Mark) -> None:
        self._in_force = MarksInForce(self.archive.marks.of(self._league))
        self._over.marked(mark)

    def describe(self, draft: Draft) -> Description:
        _, rows = self.texts, []
        headings, *cells = listings.mark_cells(self._in_force, _)
        for key, date, said in reversed(cells[-MOST_MARKS:]):
            closed = _("This mark is already undone.") if key in self._in_force.undone else ""
            ask = partial(self._undo, key, said)
            undo = draft.offer("undo", _("undo"), ask, "enter", subject=key, closed=closed)
            rows.append(Row((key[: listings.SHORT_ID], date, said), about=said, offers=(undo,)))
        grid = Grid(headings, tuple(rows), words=3) if rows else None
        note = None if rows else Text(listings.no_marks(_))
        page = ListPage(f"marks/{self._league}", _("Marks"), grid, note)
        title = listings.ladder_title(printable(self._league), _)
        return Description(page, title, (self.back(draft),))

    def _undo(self, key: str, said: str) -> None:
        _ = self.texts
        self.confirm(self._league, _("Undo this mark?"), said, lambda marker: marker.undo(key))
