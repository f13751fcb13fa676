"""Reserves, the dummy and teams are explained once, as a player first meets them.

The explanation never lies over a running game: the game waits for it, or else it goes to the log.
"""

import contextlib

from kinapa.client.presenter.core.description import Offer
from kinapa.client.presenter.core.dialogs import Menu
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.core.presenter import Flow
from kinapa.client.presenter.game.timeline import Timeline
from kinapa.client.session import Change, News, Session
from kinapa.client.texts import guide
from kinapa.client.texts.narration import Sentence
from kinapa.engine.refusal import Refusal
from kinapa.protocol import messages


class Introduction:
    def __init__(self, flow: Flow, session: Session, timeline: Timeline) -> None:
        self._flow, self._session, self._timeline = flow, session, timeline
        self._dialog: Menu | None = None
        self._text = ""
        self._awaited = False  # The server has said that it waits.

    def begin(self, position: messages.Position) -> None:
        _, presenter, session = self._flow.texts, self._flow.presenter, self._session
        chosen, seats = presenter.settings.chosen, position.view.seats
        if not chosen.knows_reserves and any(seat.reserve for seat in seats):
            presenter.remember(knows_reserves=True)
            title, self._text = _("Two players: reserves"), guide.reserves(_)
        elif not chosen.knows_dummy and any(seat.player is None for seat in seats):
            presenter.remember(knows_dummy=True)
            title, self._text = _("The dummy"), guide.dummy(_)
        elif not chosen.knows_teams and session.deal and session.deal.teams:
            presenter.remember(knows_teams=True)
            title, self._text = _("Teams"), f"{guide.teams(_)} {guide.covering(_)}"
        else:
            return
        pauses = session.roster and session.roster.options.pause
        if position.step or not pauses or not session.supports("reading"):
            self._timeline.add(Sentence(self._text, "heading"))
            return

        def items(draft: Draft) -> list[Offer]:
            return [draft.offer("go_on", _("I have read it"), self._finish)]

        self._dialog, self._awaited = Menu(title, items, self._text, self._finish), False
        self._flow.ask(self._dialog)
        self._timeline.hold()
        self._tell_server(reading=True)

    def hear(self, news: News) -> None:
        if not self._dialog:
            return
        me, awaited = self._session.me, self._awaited
        if isinstance(news, messages.Roster):
            self._awaited = bool(me and me.name in news.reading)
        if (
            (awaited and not self._awaited)
            or news is Change.LINK_LOST
            or isinstance(news, messages.Count)
        ):
            self._timeline.add(Sentence(self._text, "heading"))
            self._finish()

    def _finish(self) -> None:
        if self._dialog:
            self._dialog.close()
            self._dialog = None
            self._timeline.resume()
            self._tell_server(reading=False)

    def _tell_server(self, reading: bool) -> None:
        if deal := self._session.deal:
            with contextlib.suppress(Refusal):  # The link is down, so nobody waits anyway.
                self._session.send(messages.Read(deal.game, reading))
