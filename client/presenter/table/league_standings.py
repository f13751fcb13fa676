"""A league's standings at its table. They come from the server, so guests have them too."""

from kinapa.client.presenter.core.description import Grid, Offer, Row, StandingsPanel, Text
from kinapa.client.presenter.core.dialogs import Reading
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.core.presenter import Flow
from kinapa.client.session import Session
from kinapa.client.texts import league
from kinapa.protocol import messages
from kinapa.protocol.text import name_key, printable

TELEVISION_ROWS = 10


def row_of(name: str, table: messages.LeagueStandings) -> messages.Ranked | None:
    key = name_key(name)
    return next((row for row in table.rows if key in (name_key(row.name), *row.merged)), None)


class TableStandings:
    def __init__(self, flow: Flow, session: Session) -> None:
        self._flow, self._session = flow, session

    def offer(self, draft: Draft, key: str) -> Offer:
        _ = self._flow.texts
        closed = "" if self._session.standings else _("This table has no league standings.")
        return draft.offer("standings", _("standings"), self._show, key, closed=closed)

    def for_television(self) -> StandingsPanel | None:
        """A television has no keyboard with which to ask for them."""
        _, table, details = self._flow.texts, self._session.standings, self._session.details
        if not (table and details.watch and details.via and (grid := self._grid(TELEVISION_ROWS))):
            return None
        note = league.lead(table.rows, _) or league.standings_basis(table, _)
        return StandingsPanel(league.standings_title(table, _), grid, note)

    def _show(self) -> None:
        _, table = self._flow.texts, self._session.standings
        assert table
        basis = Text(league.standings_basis(table, _), "quiet")
        champion = league.season_won(table.just_ended, _) if table.just_ended else ""
        lines = Text(champion, "strong"), basis, Text(league.lead(table.rows, _))
        said = (line for line in lines if line.text)
        self._flow.ask(Reading(league.standings_title(table, _), said, self._grid))

    def _grid(self, most: int | None = None) -> Grid | None:
        _, table = self._flow.texts, self._session.standings
        if not table or not table.rows:
            return None
        mine, shown = row_of(self._session.details.name, table), table.rows[:most]
        rows = tuple(
            Row(league.standings_cells(row), row is mine, person=printable(row.name))
            for row in shown
        )
        legend = league.provisional_legend(shown, _)
        if most is None and shown[0].margin is not None:
            legend.append(("±", league.margin_meaning(_)))
        return Grid(league.standings_headings(_), rows, words=2, legend=tuple(legend))
