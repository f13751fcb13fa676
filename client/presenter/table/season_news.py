"""The end of the league's last season, as news at its table."""

from collections.abc import Callable

from kinapa.client.presenter.archive.season_end import SeasonEndFlow, season_id
from kinapa.client.presenter.core.presenter import Flow
from kinapa.client.presenter.table.league_standings import row_of
from kinapa.client.session import News, Session
from kinapa.protocol import messages
from kinapa.protocol.clock import Alarm

# A season's end stays up for so many seconds, and counts as seen if a game cuts it short later.
SHOWN_FOR, SEEN_AFTER = 30.0, 5.0
LOOK_AGAIN_AFTER = 0.5


class SeasonNews:
    """Shows a season's end once, at a moment when it is in nobody's way."""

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
