"""The league's own pages, as they are reached from its table."""

from collections.abc import Callable
from functools import partial

from kinapa.client.presenter.archive.access import Access
from kinapa.client.presenter.archive.archive_flow import ArchiveFlow
from kinapa.client.presenter.archive.history import HistoryFlow
from kinapa.client.presenter.archive.ladder import LadderFlow
from kinapa.client.presenter.archive.league_pages import PersonFlow
from kinapa.client.presenter.archive.summary import SummaryFlow
from kinapa.client.presenter.core.description import Offer
from kinapa.client.presenter.core.dialogs import Menu
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.core.offer_names import OfferName
from kinapa.client.presenter.core.presenter import Flow, Presenter
from kinapa.client.presenter.table.controls import Controls
from kinapa.client.session import News, Session
from kinapa.client.texts import listings
from kinapa.protocol import messages
from kinapa.protocol.text import name_key, printable

MakeFlow = Callable[[Presenter, Access], ArchiveFlow]
# It is given the reader's name, the table's league and the page to open.
OpenPage = Callable[[str, str, MakeFlow], object]


class LeaguePages:
    def __init__(
        self, flow: Flow, session: Session, controls: Controls, open_page: OpenPage | None
    ) -> None:
        self._flow, self._session, self._controls = flow, session, controls
        self._open_page, self._opened_for = open_page, ""

    def hear(self, news: News) -> None:
        """Pages of a league that the table has left are closed, since a guest reads no other."""
        if isinstance(news, messages.Roster) and self._opened_for not in ("", self._league):
            self._flow.presenter.uncover(self._flow)

    def uncovered(self) -> None:
        self._opened_for = ""

    def offers(self, draft: Draft) -> list[Offer]:
        _, league = self._flow.texts, self._league
        if not self._open_page or not name_key(league):
            return []
        closed = self._why_closed() or (_("You are in a game.") if self._controls.in_game else "")

        def offer(name: OfferName, label: str, make: MakeFlow, key: str, about: str) -> Offer:
            return draft.offer(name, label, partial(self._open, make), key, about, closed=closed)

        own = _("Your rating over time, your form and your rivals.")
        ladder = _("The ratings, the seasons and the champions.")
        history = _("Replay any of the league's games.")
        summary = _("The day or the week, to paste into a chat.")
        return [
            offer("my_page", _("My page"), partial(PersonFlow, league=league), "y", own),
            offer("ladder", _("Ladder"), LadderFlow, "d", ladder),
            offer("history", _("History"), HistoryFlow, "g", history),
            offer("summary", _("Summary"), partial(SummaryFlow, league=league), "w", summary),
        ]

    def lobby_offers(self, draft: Draft, key: str) -> list[Offer]:
        _ = self._flow.texts
        if not self._open_page or not name_key(self._league):
            return []
        menu = Menu(listings.ladder_title(printable(self._league), _), self.offers)
        about = _("My page, the ladder, the history, and a summary to share.")
        ask, label = partial(self._flow.ask, menu), _("The league's pages")
        return [draft.offer("league_pages", label, ask, key, about, closed=self._why_closed())]

    def _why_closed(self) -> str:
        _ = self._flow.texts
        if self._session.details.via and self._controls.roster.league_by_guest:
            return _("A guest chose this league, so only the host can open its pages to guests.")
        return ""

    @property
    def _league(self) -> str:
        return self._session.roster.options.league if self._session.roster else ""

    def _open(self, make: MakeFlow) -> None:
        assert self._open_page
        self._open_page(self._session.details.name, self._league, make)
        self._opened_for = self._league
