"""Watching a party: which of its tables is on show, and moving to another."""

import contextlib

from kinapa.client.presenter.core.description import Offer
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.game.timeline import Timeline
from kinapa.client.session import News, Session
from kinapa.client.texts import Texts
from kinapa.engine.refusal import Refusal
from kinapa.protocol import messages
from kinapa.protocol.clock import Alarm

SHOWN_FOR = 40.0  # A television then moves on, once a turn has ended.
ANSWER_WAIT = 1.0


class TableSwitcher:
    def __init__(self, session: Session, texts: Texts, timeline: Timeline) -> None:
        self._session, self._texts, self._timeline = session, texts, timeline
        self._shown_since = 0.0
        self._alarm = Alarm(session.clock)

    @property
    def label(self) -> str:
        _, games = self._texts, self._games()
        if not games:
            return ""
        return _("Table {number} of {count}", number=games[0][0], count=len(games))

    def hear(self, news: News) -> None:
        session = self._session
        if isinstance(news, messages.Deal):
            self._shown_since = session.clock.now()
            self._alarm.clear()
        elif isinstance(news, messages.Position) and news.view.phase == "ask":
            due = session.clock.now() - self._shown_since >= SHOWN_FOR
            if due and session.details.watch and session.details.via:
                self._alarm.after(max(0, session.until(self._timeline.end)), self._move)

    def close(self) -> None:
        self._alarm.clear()

    def next_table(self, draft: Draft) -> Offer | None:
        _, session = self._texts, self._session
        if not self._games() or session.objection(messages.Watch("")):
            return None
        return draft.offer("next", _("next table"), self._move, "right")

    def _games(self) -> list[tuple[int, str]]:
        """Gives each game's number and id, starting with the one on show, if there is a choice."""
        session = self._session
        ids = [game.game for game in session.roster.games] if session.roster else []
        if len(ids) < 2 or not session.deal or session.deal.game not in ids:
            return []
        if session.you is not None and not session.over:
            return []
        games, place = list(enumerate(ids, 1)), ids.index(session.deal.game)
        return games[place:] + games[:place]

    def _move(self, past: int = 0) -> None:
        """The server ignores a wish for a game that is over, so the next is then asked for."""
        if others := self._games()[1 + past :]:
            with contextlib.suppress(Refusal):
                self._session.send(messages.Watch(others[0][1]))
                self._alarm.after(ANSWER_WAIT, lambda: self._move(past + 1))
