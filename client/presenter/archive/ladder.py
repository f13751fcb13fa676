"""The ladder ranks a league's players, and leads to its other pages."""

from functools import partial
from typing import NamedTuple

from kinapa.client.presenter.archive.access import Access
from kinapa.client.presenter.archive.archive_flow import ArchiveFlow
from kinapa.client.presenter.archive.league_changes import LeagueChanges
from kinapa.client.presenter.archive.league_pages import ChampionsFlow, PersonFlow
from kinapa.client.presenter.archive.season_end import SeasonEndFlow
from kinapa.client.presenter.archive.summary import SummaryFlow
from kinapa.client.presenter.core.description import Description, Grid, ListPage, Offer, Row, Text
from kinapa.client.presenter.core.dialogs import Menu
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.texts import league as standings
from kinapa.client.texts import listings
from kinapa.client.texts.short_names import short_names
from kinapa.protocol.messages import Mark, Ranked, SeasonResult
from kinapa.protocol.text import printable
from kinapa.storage.ladder import Ladder, last_of, rate_games
from kinapa.storage.marks_in_force import ALL_SEASONS
from kinapa.storage.seasons import begin_due_season_if_able, last_result, result_of
from kinapa.storage.steps import Steps


class _RatedSeason(NamedTuple):
    ladder: Ladder
    ranked: tuple[Ranked, ...]
    result: SeasonResult | None  # of this season if it is over, and otherwise of the one before
    basis: str


class LadderFlow(ArchiveFlow):
    def __init__(self, presenter: Presenter, access: Access) -> None:
        super().__init__(presenter, access)
        self._leagues = access.leagues()
        self._shown: _RatedSeason | None = None
        self._show(next(filter(None, self._leagues), ""))  # This league was played last.

    def marked(self, mark: Mark) -> None:
        self._show(self._league, celebrates=mark.kind == "season")

    def describe(self, draft: Draft) -> Description:
        _, shown, lines = self.texts, self._shown, []
        if shown:
            lines = [
                Text(standings.season_won(shown.result, _) if shown.result else "", "strong"),
                Text(shown.basis, "quiet"),
                Text(standings.lead(shown.ranked, _)),
            ]
        grid = (
            self._grid(draft, shown.ladder, shown.ranked) if shown and shown.ladder.rows else None
        )
        note = None if grid else self.progress or Text(listings.nobody_on_ladder(_))
        said = tuple(line for line in lines if line.text)
        page = ListPage(f"ladder/{self._league}/{self._season}", self._title, grid, note, said)
        names = short_names(tuple(sorted(row.person for row in grid.rows))) if grid else {}
        return Description(page, _("Ladder"), tuple(self._commands(draft)), short_names=names)

    @property
    def _title(self) -> str:
        return listings.ladder_title(printable(self._league), self.texts)

    def _commands(self, draft: Draft) -> list[Offer]:
        _, commands = self.texts, []
        if self._league:
            commands.append(
                draft.offer("summary", _("summary"), partial(self._open, SummaryFlow), "w")
            )
            if self._shown and len(self._shown.ladder.in_force.seasons) > 1:
                commands.append(draft.offer("season", _("season"), self._step_season, "s"))
            menu = Menu(self._title, self._league_items)
            commands.append(draft.offer("more", _("more"), partial(self.ask, menu), "m"))
        if len(self._leagues) == 1:
            return [*commands, self.back(draft)]
        return [
            *commands,
            draft.offer("older", _("next league"), partial(self._step_league, 1), "right"),
            self.back(draft),
            draft.offer("newer", _("previous league"), partial(self._step_league, -1), "left"),
        ]

    def _grid(self, draft: Draft, ladder: Ladder, ranked: tuple[Ranked, ...]) -> Grid:
        _, rows = self.texts, []
        headings, *lines = listings.ladder_cells(ladder, _)
        mine = ladder.in_force.person(self.access.name)
        for row, cells in zip(ranked, lines, strict=True):
            person = partial(
                PersonFlow, self.presenter, self.access, self._league, row.name, ladder
            )
            offer = draft.offer(
                "person", _("open"), partial(self.open_over, person), "enter", subject=row.name
            )
            notes = (
                standings.rivals(row, ranked, _),
                listings.provisional_note(_) if row.provisional else "",
            )
            is_mine, about = ladder.in_force.person(row.name) == mine, " ".join(filter(None, notes))
            rows.append(Row(cells, is_mine, about, (offer,), person=printable(row.name)))
        legend = ("±", standings.margin_meaning(_)), *standings.provisional_legend(ranked, _)
        return Grid(headings, tuple(rows), words=2, legend=legend)

    def _league_items(self, draft: Draft) -> list[Offer]:
        _, result = self.texts, self._shown and self._shown.result
        items = [draft.offer("champions", _("Champions"), partial(self._open, ChampionsFlow), "c")]
        if result:
            label = _("Podium: {season}", season=listings.season_title(result.season, _))
            items.append(draft.offer("podium", label, partial(self._celebrate, result), "p"))
        if not self.access.is_guest:
            items += LeagueChanges(self, self._league).offers(draft)
        return items

    def _open(self, flow: type[SummaryFlow | ChampionsFlow]) -> None:
        self.presenter.open(flow(self.presenter, self.access, self._league))

    def _celebrate(self, result: SeasonResult) -> None:
        self.presenter.open(SeasonEndFlow(self.presenter, self._league, result, self.access.name))

    def _step_league(self, by: int) -> None:
        leagues = self._leagues
        self._show(leagues[(leagues.index(self._league) + by) % len(leagues)])

    def _step_season(self) -> None:
        assert self._shown
        ladder = self._shown.ladder
        names = [ALL_SEASONS, *(season.name for season in ladder.in_force.seasons)]
        self._show(self._league, names[names.index(ladder.season.name) - 1])

    def _show(self, league: str, season: str | None = None, celebrates: bool = False) -> None:
        def take(shown: _RatedSeason) -> None:
            self._shown = shown
            if celebrates and shown.result:
                self._celebrate(shown.result)

        self._league, self._season = league, season
        self._shown = None
        self.work_out(self._read(league, season), take)

    def _read(self, league: str, season: str | None) -> Steps[_RatedSeason]:
        archive = self.archive
        if not self.access.is_guest:
            begin_due_season_if_able(archive, league)
        ladder = yield from last_of(rate_games(archive, league, season))
        result, seasons = None, ladder.in_force.seasons
        if ladder.season in seasons[:-1]:
            result = result_of(ladder)
        elif ladder.season == seasons[-1]:
            result = yield from last_result(archive, league)
        basis = listings.ladder_basis(ladder, league, archive.marks.met(league), self.texts)
        return _RatedSeason(ladder, ladder.standings(), result, basis)
