"""The history lists an archive's games, a page at a time."""

from functools import partial
from typing import NamedTuple

from kinapa.client.history.export import find, save
from kinapa.client.presenter.archive.access import Access
from kinapa.client.presenter.archive.archive_flow import ArchiveFlow
from kinapa.client.presenter.archive.replay import ReplayFlow
from kinapa.client.presenter.core.description import Description, Grid, ListPage, Offer, Row, Text
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.core.offer_names import OfferName
from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.texts import listings
from kinapa.protocol.messages import Mark
from kinapa.protocol.text import name_key, printable
from kinapa.storage.archive import Summary
from kinapa.storage.steps import in_one_step

GAMES_A_PAGE = 100


class _Games(NamedTuple):
    first: int = 0
    total: int = 0
    games: tuple[Summary, ...] = ()
    strikes: dict[tuple[str, str], Mark] = {}  # noqa: RUF012 - by a league's key and a game's id


class HistoryFlow(ArchiveFlow):
    def __init__(self, presenter: Presenter, access: Access) -> None:
        super().__init__(presenter, access)
        self._leagues = access.leagues()
        self._league, self._shown = self._leagues[0], _Games()
        self._read_page(0)

    def marked(self, mark: Mark) -> None:
        self._read_page(self._shown.first)

    def describe(self, draft: Draft) -> Description:
        _, (first, total, games, _strikes) = self.texts, self._shown
        rows, last = tuple(self._row(draft, game) for game in games), first + len(games)
        headings = self._columns_shown(listings.game_headings(_))
        grid = Grid(headings, rows, words=len(headings)) if rows else None
        heading = listings.ladder_title(printable(self._league), _) if self._league else ""
        note = None if rows else self.progress or Text(listings.no_games(_))
        page = ListPage(f"history/{self._league}/{first}", heading, grid, note)
        commands = []
        ways: list[tuple[OfferName, str, str, int]] = [
            ("newer", _("newer"), "left", first - GAMES_A_PAGE),
            ("older", _("older"), "right", last),
        ]
        for name, label, key, to in ways:
            if 0 <= to < total:
                commands.append(draft.offer(name, label, partial(self._read_page, to), key))
        if len(self._leagues) > 1:
            commands.append(draft.offer("league", _("league"), self._next_league, "g"))
        place = f" · {first + 1}-{last}/{total}" if rows else ""
        return Description(page, _("History") + place, (*commands, self.back(draft)))

    def _columns_shown(self, cells: list[str]) -> tuple[str, ...]:
        """One league's own history leaves out the id and the league, so that it fits a phone."""
        return tuple(cells[1:-1] if self.access.only_league else cells)

    def _next_league(self) -> None:
        leagues = self._leagues
        self._league = leagues[(leagues.index(self._league) + 1) % len(leagues)]
        self._read_page(0)

    def _read_page(self, first: int) -> None:
        archive, league = self.archive, self._league

        def read() -> _Games:
            games = archive.latest(GAMES_A_PAGE, first, league)
            leagues = filter(None, {name_key(game.about.league) for game in games})
            strikes = {
                (key, game): strike
                for key in leagues
                for game, strike in archive.in_force(key).struck.items()
            }
            return _Games(first, archive.count(league), tuple(games), strikes)

        self.work_out(in_one_step(read), self._show)

    def _show(self, games: _Games) -> None:
        self._shown = games

    def _row(self, draft: Draft, game: Summary) -> Row:
        _, strike = self.texts, self._shown.strikes.get((name_key(game.about.league), game.id))
        game_id, date, players, winner, league = map(printable, listings.game_row(game, _))
        struck = listings.struck_by(strike, _) if strike else ""
        replay = partial(self.open_over, partial(self._replay, game_id))
        offers = [draft.offer("replay", _("replay"), replay, "enter", subject=game_id)]
        if not self.access.is_guest:
            offers += self._changes(draft, game, f"{date}: {players}.", bool(strike))
        # The names are repeated in full here, since a row is too narrow for eight of them.
        about = " · ".join(filter(None, (struck, players, league, game_id)))
        cells = [game_id[: listings.SHORT_ID], date, players, struck or winner, league]
        return Row(self._columns_shown(cells), about=about, offers=tuple(offers))

    def _changes(self, draft: Draft, game: Summary, in_words: str, struck: bool) -> list[Offer]:
        _, offer = self.texts, partial(draft.offer, subject=game.id)
        offers = [offer("save", _("save as a file"), partial(self._save, game.id), "s")]
        closed = ""
        if not game.about.league:
            closed = _("Only a league's game can be struck.")
        elif struck:
            closed = _("This game is struck. The ladder's marks can undo that.")
        if any(self._leagues):
            ask = partial(self._strike, game, in_words)
            offers.append(offer("strike", _("strike"), ask, "x", closed=closed))
        return offers

    def _strike(self, game: Summary, summary: str) -> None:
        _ = self.texts
        effect = summary + " " + _("It stays in the history, and counts for no rating.")
        title = _("Strike this game?")
        self.confirm(game.about.league, title, effect, lambda marker: marker.strike(game.id))

    def _replay(self, game: str) -> ReplayFlow:
        found, queue = find(self.archive, game), self.access.guests_queue
        return ReplayFlow(self.presenter, found.record, found.about.bots, None, found.teams, queue)

    def _save(self, game: str) -> None:
        _ = self.texts
        path = save(find(self.archive, game), folder=self.presenter.save_folder)
        self.presenter.notify(_("Saved as {path}", path=path), "good", lasting=True)
