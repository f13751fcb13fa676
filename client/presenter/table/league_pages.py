"""The league's own pages, as they are reached from its table, and the end of its season."""

from collections.abc import Callable
from functools import partial

from kinapa.client.presenter.archive.access import Access
from kinapa.client.presenter.archive.archive_flow import ArchiveFlow
from kinapa.client.presenter.archive.history import HistoryFlow
from kinapa.client.presenter.archive.ladder import LadderFlow
from kinapa.client.presenter.archive.league_pages import PersonFlow
from kinapa.client.presenter.archive.season_end import SeasonEndFlow, season_id
from kinapa.client.presenter.archive.summary import SummaryFlow
from kinapa.client.presenter.core.description import Offer
from kinapa.client.presenter.core.dialogs import Menu
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.core.offer_names import OfferName
from kinapa.client.presenter.core.presenter import Flow, Presenter
from kinapa.client.presenter.table.controls import Controls
from kinapa.client.presenter.table.league_standings import row_of
from kinapa.client.session import News, Session
from kinapa.client.texts import listings
from kinapa.protocol import messages
from kinapa.protocol.clock import Alarm
from kinapa.protocol.text import name_key, printable

MakeFlow = Callable[[Presenter, Access], ArchiveFlow]
# It is given the reader's name, the table's league and the page to open.
OpenPage = Callable[[str, str, MakeFlow], object]

# A season's end stays up for so many seconds, and counts as seen if a game cuts it short later.
SHOWN_FOR, SEEN_AFTER = 30.0, 5.0
LOOK_AGAIN_AFTER = 0.5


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
        pages: list[tuple[OfferName, str, MakeFlow, str, str]] = [
            (
                "my_page",
                _("My page"),
                partial(PersonFlow, league=league),
                "y",
                _("Your rating over time, your form and your rivals."),
            ),
            (
                "ladder",
                _("Ladder"),
                LadderFlow,
                "d",
                _("The ratings, the seasons and the champions."),
            ),
            ("history", _("History"), HistoryFlow, "g", _("Replay any of the league's games.")),
            (
                "summary",
                _("Summary"),
                partial(SummaryFlow, league=league),
                "w",
                _("The day or the week, to paste into a chat."),
            ),
        ]
        closed = _("You are in a game.") if self._controls.in_game else ""
        closed = self._why_closed() or closed
        return [
            draft.offer(name, label, partial(self._open, make), key, about, closed=closed)
            for name, label, make, key, about in pages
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


class SeasonNews:
    """Shows the end of the league's last season once, at a moment when it is in nobody's way."""

    def __init__(self, flow: Flow, session: Session, is_quiet: Callable[[], bool]) -> None:
        self._flow, self._session, self._is_quiet = flow, session, is_quiet
        self._alarm = Alarm(session.clock)
        self._known = self._due = ""  # These are ids: of the last season heard of, and to be shown.
        self._has_heard = False
        self._shown: tuple[SeasonEndFlow, float] | None = None

    def hear(self, news: News) -> None:
        if isinstance(news, messages.LeagueStandings):
            season = season_id(news.league, news.just_ended) if news.just_ended else ""
            # Somebody who comes with a game in the new season has seen it, if on another device.
            stale = not self._has_heard and row_of(self._session.details.name, news)
            if season != self._known:
                self._known, self._due = season, "" if stale else season
            self._has_heard = True
        if self._due and isinstance(news, messages.LeagueStandings | messages.Roster):
            self._alarm.after(0, self._review)

    def close(self) -> None:
        self._alarm.clear()

    def _review(self) -> None:
        session, presenter = self._session, self._flow.presenter
        playing, table = bool(session.roster and session.roster.playing), session.standings
        if self._shown:
            flow, since = self._shown
            shown_for = session.clock.now() - since
            if presenter.is_on_top(flow) and not playing and shown_for < SHOWN_FOR:
                self._alarm.after(LOOK_AGAIN_AFTER, self._review)
                return
            self._shown = None
            if shown_for >= SEEN_AFTER and not presenter.paused:
                flow.remember_as_seen()
            presenter.close(flow)
        if self._due in ("", *presenter.settings.chosen.seasons_seen) or playing:
            return
        # A guest who is away gets a roster on coming back, and this is then called again.
        if not table or not table.just_ended or presenter.paused:
            return
        in_a_dialog = any(not dialog.done for dialog in self._flow.dialogs)
        busy = in_a_dialog or not presenter.is_on_top(self._flow)
        if not busy and self._is_quiet():
            details = session.details
            flow = SeasonEndFlow(
                presenter, table.league, table.just_ended, details.name, not details.television
            )
            self._shown = flow, session.clock.now()
            presenter.open(flow)
        self._alarm.after(LOOK_AGAIN_AFTER, self._review)
