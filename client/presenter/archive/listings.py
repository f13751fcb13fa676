"""The history lists an archive's games, and the ladder ranks their players."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from kinapa.client.history.export import find, save
from kinapa.client.presenter.archive.archive_flow import ArchiveFlow
from kinapa.client.presenter.archive.league_pages import (
    MarksFlow,
    PageFlow,
    champions_page,
    person_page,
)
from kinapa.client.presenter.archive.replay import ReplayFlow
from kinapa.client.presenter.core.description import Description, Grid, ListPage, Offer, Row, Text
from kinapa.client.presenter.core.dialogs import Menu, TextQuestion
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.core.offer_names import OfferName
from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.texts import listings
from kinapa.engine.refusal import Refusal
from kinapa.protocol.clock import Alarm
from kinapa.protocol.text import clean_name, name_key, printable
from kinapa.storage.archive import Archive, Summary
from kinapa.storage.ladder import Ladder, LadderRow, rate_games, read_ladder
from kinapa.storage.marks_in_force import ALL_SEASONS, MarksInForce

GAMES_A_PAGE = 100
# Rating pauses after this many steps, so that keys are heard while a long history is first rated.
STEPS_AT_ONCE = 3


class HistoryFlow(ArchiveFlow):
    """This flow lists games a page at a time. It closes the archive when it is closed."""

    def __init__(
        self, presenter: Presenter, archive: Archive, name: str = "", league: str = ""
    ) -> None:
        super().__init__(presenter, archive, name)
        self._leagues, self._league = ["", *archive.leagues()], archive.spelling(league)
        self._read_page(0)

    def closed(self) -> None:
        self.archive.close()

    def marked(self) -> None:
        self._read_page(self._first)

    def describe(self, draft: Draft) -> Description:
        _, first, last = self.texts, self._first, self._first + len(self._games)
        rows = tuple(self._row(draft, game) for game in self._games)
        grid = Grid(tuple(listings.game_headings(_)), rows, words=5) if rows else None
        heading = listings.ladder_title(printable(self._league), _) if self._league else ""
        note = None if rows else Text(listings.no_games(_))
        page = ListPage(f"history/{self._league}/{first}", heading, grid, note)
        commands = []
        ways: list[tuple[OfferName, str, str, int]] = [
            ("newer", _("newer"), "left", first - GAMES_A_PAGE),
            ("older", _("older"), "right", last),
        ]
        for name, label, key, to in ways:
            if 0 <= to < self._count:
                commands.append(draft.offer(name, label, partial(self._read_page, to), key))
        if len(self._leagues) > 1:
            commands.append(draft.offer("league", _("league"), self._next_league, "g"))
        place = f" · {first + 1}-{last}/{self._count}" if rows else ""
        return Description(page, _("History") + place, (*commands, self.back(draft)))

    def _next_league(self) -> None:
        leagues = self._leagues
        self._league = leagues[(leagues.index(self._league) + 1) % len(leagues)]
        self._read_page(0)

    def _read_page(self, first: int) -> None:
        archive, league = self.archive, self._league
        count, games = archive.count(league), archive.latest(GAMES_A_PAGE, first, league)
        self._count, self._games = count, games
        leagues = {name_key(game.about.league) for game in self._games}
        self._struck = {key: MarksInForce(archive.marks.of(key)).struck for key in leagues if key}
        self._first = first

    def _row(self, draft: Draft, game: Summary) -> Row:
        _, strike = self.texts, self._struck.get(name_key(game.about.league), {}).get(game.id)
        game_id, date, players, winner, league = map(printable, listings.game_row(game, _))
        struck = listings.struck_by(strike, _) if strike else ""
        closed = ""
        if not league:
            closed = _("Only a league's game can be struck.")
        elif strike:
            closed = _("This game is struck. The ladder's marks can undo that.")
        offer = partial(draft.offer, subject=game_id)
        offers = [
            offer("replay", _("replay"), partial(self._replay, game_id), "enter"),
            offer("save", _("save as a file"), partial(self._save, game_id), "s"),
        ]
        if len(self._leagues) > 1:
            ask = partial(self._strike, game, f"{date}: {players}.")
            offers.append(offer("strike", _("strike"), ask, "x", closed=closed))
        # The names are repeated in full here, since a row is too narrow for eight of them.
        about = " · ".join(filter(None, (struck, players, league, game_id)))
        cells = game_id[: listings.SHORT_ID], date, players, struck or winner, league
        return Row(cells, about=about, offers=tuple(offers))

    def _strike(self, game: Summary, summary: str) -> None:
        _ = self.texts
        effect = summary + " " + _("It stays in the history, and counts for no rating.")
        title = _("Strike this game?")
        self.confirm(game.about.league, title, effect, lambda marker: marker.strike(game.id))

    def _replay(self, game: str) -> None:
        found = find(self.archive, game)
        replay = ReplayFlow(self.presenter, found.record, found.about.bots, teams=found.teams)
        self.presenter.open(replay)

    def _save(self, game: str) -> None:
        _, path = self.texts, save(find(self.archive, game))
        self.presenter.notify(_("Saved as {path}", path=path), "good", lasting=True)


class LadderFlow(ArchiveFlow):
    """This flow shows each league's ladder. It closes the archive when it is closed."""

    def __init__(self, presenter: Presenter, archive: Archive, name: str = "") -> None:
        super().__init__(presenter, archive, name)
        self._leagues = ["", *archive.leagues()]
        self._alarm = Alarm(presenter.clock)
        self._show("")

    def closed(self) -> None:
        self._alarm.clear()
        self.archive.close()

    def marked(self) -> None:
        self._show(self._league)

    def describe(self, draft: Draft) -> Description:
        _, league, commands = self.texts, self._league, []
        if league:
            if self._ladder and len(self._ladder.in_force.seasons) > 1:
                commands.append(draft.offer("season", _("season"), self._step_season, "s"))
            menu = Menu(self._title, self._league_items)
            commands.append(draft.offer("more", _("more"), partial(self.ask, menu), "m"))
        commands.append(self.back(draft))
        if len(self._leagues) > 1:
            commands.insert(
                -1, draft.offer("older", _("next league"), partial(self._step_league, 1), "right")
            )
            commands.append(
                draft.offer("newer", _("previous league"), partial(self._step_league, -1), "left")
            )
        page = ListPage(
            f"ladder/{league}/{self._season}",
            self._title,
            self._grid(draft),
            self._note,
            (Text(self._basis, "quiet"),) if self._basis else (),
        )
        return Description(page, _("Ladder"), tuple(commands))

    @property
    def _title(self) -> str:
        return listings.ladder_title(printable(self._league), self.texts)

    def _grid(self, draft: Draft) -> Grid | None:
        _, ladder, rows = self.texts, self._ladder, []
        if not ladder or not ladder.rows:
            return None
        headings, *lines = listings.ladder_cells(ladder, _)
        mine = ladder.rows.get(ladder.in_force.person(self.name))
        about = listings.provisional_note(_) if any(r.provisional for r in ladder.ranking) else ""
        for (rank, row), cells in zip(ladder.ranks, lines, strict=True):
            show = partial(self._open_person, ladder, rank, row)
            offer = draft.offer("person", _("open"), show, "enter", subject=row.name)
            rows.append(Row(cells, row is mine, about, (offer,)))
        return Grid(headings, tuple(rows), words=2)

    def _open_person(self, ladder: Ladder, rank: int, row: LadderRow) -> None:
        season = [listings.season_title(ladder.season.name, self.texts)] if self._league else []
        page = person_page(ladder, rank, row, self.texts)
        self.presenter.open(PageFlow(self, " · ".join([self._title, *season]), page))

    def _league_items(self, draft: Draft) -> list[Offer]:
        _, league, open_flow = self.texts, self._league, self.presenter.open

        def champions() -> None:
            open_flow(PageFlow(self, self._title, champions_page(self.archive, league, _)))

        season = _("Ratings start afresh. The old season's ladder is kept.")
        merge = _("For somebody who has played under two names.")
        marks = _("Every merge, season and struck game, and who made it. Undo any of them.")
        return [
            draft.offer("champions", _("Champions"), champions, "c"),
            draft.offer("new_season", _("Start a season"), self._ask_season, "s", season),
            draft.offer("merge", _("Merge two names"), self._ask_merge, "m", merge),
            draft.offer(
                "marks", _("Marks"), lambda: open_flow(MarksFlow(self, league)), "u", marks
            ),
        ]

    def _ask_season(self) -> None:
        _ = self.texts

        def accept(typed: str) -> None:
            name = clean_name(typed)
            title = _("Start the season {season}?", season=name)
            effect = _("Ratings start afresh. The old season's ladder is kept.")
            self.confirm(self._league, title, effect, lambda marker: marker.season(name))

        self.ask(
            TextQuestion("season", _("Start a season"), _("What is the season called?"), accept)
        )

    def _ask_merge(self, name: str = "") -> None:
        """A menu asks which name should go or, given that name, which one it joins."""
        _, rows = self.texts, read_ladder(self.archive, self._league, ALL_SEASONS).rows
        names = [row.name for key, row in sorted(rows.items()) if row.name != name]

        def pick(into: str) -> None:
            if not name:
                self._ask_merge(into)
                return
            both = {"name": printable(name), "into": printable(into)}
            title = _("Merge {name} into {into}?", **both)
            effect = _("The games of {name} count for {into}, past and future.", **both)
            self.confirm(self._league, title, effect, lambda marker: marker.merge(name, into))

        def items(draft: Draft) -> list[Offer]:
            return [draft.offer("pick", printable(n), partial(pick, n), subject=n) for n in names]

        if not names:
            raise Refusal("said", text=listings.why_no_ladder(self.archive, self._league, _))
        second = _("Who is {name}?", name=printable(name))
        self.ask(Menu(second if name else _("Which name should go?"), items))

    def _step_league(self, by: int) -> None:
        leagues = self._leagues
        self._show(leagues[(leagues.index(self._league) + by) % len(leagues)])

    def _step_season(self) -> None:
        assert self._ladder
        names = [ALL_SEASONS, *(season.name for season in self._ladder.in_force.seasons)]
        self._show(self._league, names[names.index(self._ladder.season.name) - 1])

    def _show(self, league: str, season: str | None = None) -> None:
        _, self._league, self._season, self._basis = self.texts, league, season, ""
        self._ladder: Ladder | None = None
        self._note: Text | None = Text(_("One moment…"), "quiet")
        self._rate_some_games(rate_games(self.archive, league, season), None)

    def _rate_some_games(self, steps: Iterator[Ladder], so_far: Ladder | None) -> None:
        """The rating advances a few steps, and goes on at the loop's next turn if unfinished."""
        self._alarm.clear()
        try:
            ladders = [so_far, *islice(steps, STEPS_AT_ONCE)]
            if len(ladders) > STEPS_AT_ONCE:
                self._alarm.after(0.001, partial(self._rate_some_games, steps, ladders[-1]))
                return
            assert ladders[-1]
            self._finish(ladders[-1])
        except Refusal as why:
            self._note = Text(self.explain(why), "bad")
        self.presenter.refresh()

    def _finish(self, ladder: Ladder) -> None:
        _, league, self._ladder = self.texts, self._league, ladder
        self._basis = listings.ladder_basis(ladder, league, self.archive.marks.met(league), _)
        self._note = None if ladder.rows else Text(listings.why_no_ladder(self.archive, "", _))
