"""What a table and the tutorial share: a session, its game, its chat and its help."""

from collections.abc import Iterator
from functools import partial

from kinapa.client.presenter.core.description import Description, GamePage, Offer, Page
from kinapa.client.presenter.core.dialogs import Menu
from kinapa.client.presenter.core.draft import DialogState, Draft
from kinapa.client.presenter.core.help import help_page, preferences, rules_page
from kinapa.client.presenter.core.presenter import Flow, Presenter
from kinapa.client.presenter.game.page import GamePresenter
from kinapa.client.session import Change, LocalError, News, Session
from kinapa.client.texts.names import Names
from kinapa.client.texts.refusals import explain
from kinapa.client.texts.short_names import short_names
from kinapa.engine.refusal import Refusal
from kinapa.protocol import messages
from kinapa.protocol.text import printable


class SessionFlow(Flow):
    def __init__(self, presenter: Presenter, session: Session) -> None:
        super().__init__(presenter)
        self.session, self.game = session, GamePresenter(presenter, session)
        self._aside_at: int | None = None  # Dialogs step aside for the count at this step.
        session.local_count.open_early(presenter.traits.count_ahead)
        session.listeners.append(self._hear_and_refresh)

    def hear(self, news: News) -> None:
        self.game.hear(news)
        match news:
            case Change.COUNT_OPENED:
                self._note_count()
            case messages.Deal():
                self._aside_at = None
            case messages.Refused(code, facts):
                self.presenter.complain(Refusal(code, **facts))
            case LocalError(why):
                self.presenter.complain(why)

    def menu_items(self, draft: Draft) -> list[Offer]:
        raise NotImplementedError

    def preferences_offer(self, draft: Draft, key: str = "") -> Offer:
        _, presenter = self.texts, self.presenter
        return draft.offer(
            "preferences", _("Preferences"), lambda: self.ask(preferences(presenter)), key
        )

    def quit(self) -> None:
        self.presenter.quit()

    def hides_dialogs(self) -> bool:
        """They step aside for a count that the reader answers, until its hands have been seen."""
        position = self.session.position
        if self._aside_at is None or not position:
            return False
        if self.session.count:
            return position.step == self._aside_at
        return position.step == self._aside_at + 1 and self.game.timeline.pending

    def ask(self, dialog: DialogState) -> None:
        if self.hides_dialogs():
            self.dialogs = []
        self._note_count()
        super().ask(dialog)

    def _note_count(self) -> None:
        position = self.session.position
        self._aside_at = position.step if position and self.game.answers.awaited else None

    def now(self) -> float:
        return self.session.server_now()

    def explain(self, why: Refusal) -> str:
        return explain(why, self.texts, Names.at(self.session, self.texts), cite=False)

    def closed(self) -> None:
        self.game.timeline.hold()
        self.session.listeners.remove(self._hear_and_refresh)
        if not self.session.ended:
            self.session.leave(keep_seat=True)

    def description(
        self, draft: Draft, page: Page, title: str, commands: list[Offer]
    ) -> Description:
        chat = self.game.chat
        return Description(
            page,
            title,
            (
                *commands,
                *self._usual_commands(draft, isinstance(page, GamePage) and bool(page.result)),
            ),
            say=chat.field(draft),
            log=self.game.timeline.log(self.game.discreet),
            chat=chat.lines,
            reactions=chat.reactions(draft, keyed=not (isinstance(page, GamePage) and page.turn)),
            call=self.game.call,
            short_names=short_names(self._names_on_show()),
        )

    def _names_on_show(self) -> tuple[str, ...]:
        roster, deal, standings = self.session.roster, self.session.deal, self.session.standings
        names = [*(deal.players if deal else ())]
        if roster:
            names += [person.name for person in roster.people]
            names += [score.name for score in roster.match.scores]
        if standings:
            names += [row.name for row in standings.rows]
        return tuple(sorted({printable(name) for name in names}))

    def _usual_commands(self, draft: Draft, page_has_result: bool) -> Iterator[Offer]:
        _, session, presenter = self.texts, self.session, self.presenter
        view = session.position.view if session.position else None
        teams = bool(session.deal and session.deal.teams)
        endings, on_show = self.game.endings, self.game.shows_result and self.shows_game
        closed = (
            "" if endings.any and not self.game.timeline.pending else _("No game has ended yet.")
        )
        yield draft.offer(
            "recap",
            _("who lied?"),
            lambda: self.ask(endings.who_lied()),
            "r" if on_show else "",
            closed=closed,
        )
        too_soon = "" if endings.played else _("You have not finished a game here yet.")
        if session.position and not session.over:  # it would take time from a count
            too_soon = _("Advice is given between games.")
        yield draft.offer(
            "advice",
            _("advice"),
            lambda: self.ask(endings.advice()),
            "a" if on_show and session.you is not None else "",
            closed=closed or too_soon,
        )
        yield self.game.last_turn_offer(draft, self.ask)
        key = "w" if not page_has_result and not session.legal else ""
        yield draft.offer(
            "last_result",
            _("last result"),
            lambda: self.ask(endings.last_result()),
            key,
            closed=closed,
        )
        if (
            session.you is not None
            and not session.over
            and "discreet" in presenter.traits.preferences
        ):
            hidden = self.game.discreet
            label = _("show cards") if hidden else _("hide cards")
            yield draft.offer("hide", label, lambda: presenter.remember(discreet=not hidden), "v")
        yield draft.offer(
            "help", _("help"), lambda: self.ask(help_page(presenter, view, teams)), "?"
        )
        yield draft.offer(
            "menu", _("menu"), lambda: self.ask(Menu(_("Menu"), self.menu_items)), "escape"
        )
        yield draft.offer("rules", _("Rules"), lambda: self.ask(rules_page(_, view, teams)))
        yield self.preferences_offer(draft)
        yield draft.offer("quit", _("Quit"), self.quit)
        for name in ("bell", "mute"):
            yield draft.offer(name, "", partial(self._switch, name))

    @property
    def shows_game(self) -> bool:
        return True

    def _switch(self, name: str) -> None:
        _, on = self.texts, not getattr(self.presenter.settings.chosen, name)
        said = {
            "bell": _("The bell is on.") if on else _("The bell is off."),
            "mute": _("The others are muted.") if on else _("The others are heard again."),
        }
        self.presenter.notify(said[name])
        self.presenter.remember(**{name: on})

    def _hear_and_refresh(self, news: News) -> None:
        self.hear(news)
        self.presenter.refresh()
