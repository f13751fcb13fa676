"""A league's standings at its table. They come from the server, so guests have them too."""

from kinapa.client.presenter.core.description import Grid, Offer, Row, StandingsPanel, Text
from kinapa.client.presenter.core.dialogs import Reading
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.game.session_flow import SessionFlow
from kinapa.client.session import News
from kinapa.client.texts import league, listings
from kinapa.protocol import messages
from kinapa.protocol.text import name_key
from kinapa.storage.ladder import PROVISIONAL_UNDER, LadderRow

TELEVISION_ROWS = 10


def row_of(name: str, table: messages.LeagueStandings) -> messages.Ranked | None:
    key = name_key(name)
    return next((row for row in table.rows if key in (name_key(row.name), *row.merged)), None)


class TableStandings:
    def __init__(self, flow: SessionFlow) -> None:
        self._flow, self._session = flow, flow.session
        self._at_deal: messages.LeagueStandings | None = None

    def hear(self, news: News) -> None:
        if isinstance(news, messages.Deal | messages.LeagueStandings | messages.Over):
            if not self._session.over:
                self._at_deal = self._session.standings
            elif self._session.details.via and not self._session.ratings:
                self._rate_for_guest(self._session.over)

    def offer(self, draft: Draft, key: str) -> Offer:
        _ = self._flow.texts
        closed = "" if self._session.standings else _("This table has no league standings.")
        return draft.offer("standings", _("standings"), self._show, key, closed=closed)

    def unasked(self) -> StandingsPanel | None:
        """For a television, which has no keyboard."""
        _, table, details = self._flow.texts, self._session.standings, self._session.details
        if not (table and details.watch and details.via and (grid := self._grid(TELEVISION_ROWS))):
            return None
        return StandingsPanel(
            league.standings_title(table, _), grid, league.standings_basis(table, _)
        )

    def _show(self) -> None:
        _, table = self._flow.texts, self._session.standings
        assert table
        basis = Text(league.standings_basis(table, _), "quiet")
        self._flow.ask(Reading(league.standings_title(table, _), [basis], self._grid))

    def _grid(self, most: int | None = None) -> Grid | None:
        _, table = self._flow.texts, self._session.standings
        if not table or not table.rows:
            return None
        mine, shown = row_of(self._session.details.name, table), table.rows[:most]
        rows = tuple(Row(league.standings_cells(row), row is mine) for row in shown)
        meaning = _("provisional: fewer than {count} games", count=PROVISIONAL_UNDER)
        legend = ((listings.PROVISIONAL, meaning),) if any(r.provisional for r in shown) else ()
        return Grid(league.standings_headings(_), rows, words=2, legend=legend)

    def _rate_for_guest(self, over: messages.Over) -> None:
        """With no archive, the game's effect is the difference between two standings."""
        before, after, ratings = self._at_deal, self._session.standings, {}
        if (
            not before
            or not after
            or (before.league, before.season) != (after.league, after.season)
        ):
            return
        for name in over.record.players:
            was, now = row_of(name, before) or LadderRow(name), row_of(name, after)
            if now and now.games == was.games + 1:
                ratings[name] = now.rating, now.rating - was.rating
        if ratings:
            self._session.rate(ratings)
