"""What a table and the tutorial share: a session, its game, its chat and its help."""

from collections.abc import Iterator

from kinapa.client.presenter import results
from kinapa.client.presenter.description import Description, Field, Offer, Page
from kinapa.client.presenter.dialogs import Menu
from kinapa.client.presenter.draft import DialogState, Draft
from kinapa.client.presenter.game import GamePresenter
from kinapa.client.presenter.help import help_page, rules_page
from kinapa.client.presenter.presenter import Flow, Presenter
from kinapa.client.session import Change, LocalError, News, Session
from kinapa.client.texts.names import Names
from kinapa.client.texts.refusals import explain
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits, messages


class SessionFlow(Flow):
    def __init__(self, presenter: Presenter, session: Session) -> None:
        super().__init__(presenter)
        self.session, self.game = session, GamePresenter(presenter, session)
        self._dialogs_aside = False
        session.listeners.append(self._hear_and_refresh)

    def hear(self, news: News) -> None:
        self.game.hear(news)
        match news:
            case Change.COUNT_OPENED:
                self._dialogs_aside = self.game.answering
            case messages.Refused(code, facts):
                self.presenter.complain(Refusal(code, **facts))
            case LocalError(why):
                self.presenter.complain(why)

    def menu_items(self, draft: Draft) -> list[Offer]:
        raise NotImplementedError

    def hides_dialogs(self) -> bool:
        """They step aside for a count that the reader answers, until its hands have been seen."""
        counting = self.session.count or self.game.timeline.moment in ("hands", "liar")
        return self._dialogs_aside and bool(counting)

    def ask(self, dialog: DialogState) -> None:
        if self.hides_dialogs():
            self.dialogs = []
        self._dialogs_aside = self.game.answering
        super().ask(dialog)

    def now(self) -> float:
        return self.session.server_now()

    def explain(self, why: Refusal) -> str:
        return explain(why, self.texts, Names.at(self.session, self.texts), cite=False)

    def closed(self) -> None:
        self.game.timeline.stop()
        self.session.listeners.remove(self._hear_and_refresh)
        if not self.session.ended:
            self.session.leave(keep_seat=True)

    def description(
        self, draft: Draft, page: Page, title: str, commands: list[Offer]
    ) -> Description:
        _ = self.texts
        say = draft.text_offer("say", _("Say:"), self.session.say)
        return Description(
            page,
            title,
            (*commands, *self._usual_commands(draft)),
            say=Field(say, limits.CHAT_CHARS),
            log=self.game.timeline.log(self.game.discreet),
            call=self.game.call,
        )

    def _usual_commands(self, draft: Draft) -> Iterator[Offer]:
        _, session, presenter = self.texts, self.session, self.presenter
        view = session.position.view if session.position else None
        key = "r" if session.over and self.shows_game else ""
        closed = "" if self.game.recap else _("No game has ended yet.")
        yield draft.offer("recap", _("who lied?"), self._show_recap, key, closed=closed)
        if (
            session.you is not None
            and not session.over
            and "discreet" in presenter.traits.preferences
        ):
            hidden = self.game.discreet
            label = _("show cards") if hidden else _("hide cards")
            yield draft.offer("hide", label, lambda: presenter.remember(discreet=not hidden), "v")
        yield draft.offer("help", _("help"), lambda: self.ask(help_page(presenter, view)), "?")
        yield draft.offer(
            "menu", _("menu"), lambda: self.ask(Menu(_("Menu"), self.menu_items)), "escape"
        )
        yield draft.offer("rules", _("Rules"), lambda: self.ask(rules_page(_, view)))
        yield draft.offer("quit", _("Quit"), presenter.quit)
        yield draft.offer("bell", "", self._switch_bell)

    @property
    def shows_game(self) -> bool:
        return True

    def _show_recap(self) -> None:
        assert self.game.recap
        self.ask(results.recap_page(self.game.recap, self.texts))

    def _switch_bell(self) -> None:
        _, on = self.texts, not self.presenter.settings.chosen.bell
        self.presenter.notify(_("The bell is on.") if on else _("The bell is off."))
        self.presenter.remember(bell=on)

    def _hear_and_refresh(self, news: News) -> None:
        self.hear(news)
        self.presenter.refresh()
