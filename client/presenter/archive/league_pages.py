"""These pages open from a ladder: a person, the champions and the marks."""

from functools import partial

from kinapa.client.presenter.archive.archive_flow import ArchiveFlow
from kinapa.client.presenter.core.description import Description, Grid, ListPage, Plot, Row, Text
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.core.presenter import Flow
from kinapa.client.texts import Texts, career, listings
from kinapa.client.texts.league import day
from kinapa.protocol.text import printable
from kinapa.storage.archive import Archive
from kinapa.storage.ladder import Ladder, LadderRow
from kinapa.storage.marks_in_force import MarksInForce


class PageFlow(Flow):
    """This flow shows a fixed page, whose only command is to go back."""

    def __init__(self, over: Flow, title: str, page: ListPage) -> None:
        super().__init__(over.presenter)
        self._title, self._page = title, page

    def describe(self, draft: Draft) -> Description:
        _, close = self.texts, partial(self.presenter.close, self)
        back = draft.offer("back", _("back"), close, "escape")
        return Description(self._page, self._title, (back,))


def person_page(ladder: Ladder, rank: int, row: LadderRow, _: Texts) -> ListPage:
    ratings = (LadderRow("").rating, *(past.rating for past in row.played))
    first, last = (day(row.played[end].game.about.date) for end in (0, -1))
    headings, *cells = career.colleague_cells(ladder, row, _)
    return ListPage(
        f"person/{row.name}",
        printable(row.name),
        Grid(headings, tuple(map(Row, cells))),
        lines=(
            Text(career.standing(rank, row, _), "strong"),
            Text(career.form(row, _)),
            Text(career.bluffs(row, _)),
        ),
        plot=Plot(ratings, first, last, career.course(ratings, first, last, _)),
    )


def champions_page(archive: Archive, league: str, _: Texts) -> ListPage:
    headings, *cells = listings.roll_cells(archive, league, _)
    grid = Grid(headings, tuple(map(Row, cells)), words=3) if cells else None
    none = Text(_("No season, match or party of this league has been won yet."))
    return ListPage(f"champions/{league}", _("Champions"), grid, None if grid else none)


class MarksFlow(ArchiveFlow):
    """This flow lists a league's marks, latest first, and offers to undo each."""

    def __init__(self, over: ArchiveFlow, league: str) -> None:
        super().__init__(over.presenter, over.archive, over.name)
        self._over, self._league = over, league
        self._in_force = MarksInForce(self.archive.marks.of(league))

    def marked(self) -> None:
        self._in_force = MarksInForce(self.archive.marks.of(self._league))
        self._over.marked()

    def describe(self, draft: Draft) -> Description:
        _, rows = self.texts, []
        headings, *cells = listings.mark_cells(self._in_force, _)
        for key, date, said in reversed(cells):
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
