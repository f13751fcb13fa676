"""Being at a table: its lobby, its game or its scores, and what can be done there."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from kinapa.client.presenter.core.description import (
    Bar,
    Description,
    LobbyPage,
    Offer,
    Page,
    ScoresPage,
    Text,
    WaitingPage,
)
from kinapa.client.presenter.core.dialogs import Reading
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.core.help import preferences
from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.presenter.game.introduction import Introduction
from kinapa.client.presenter.game.scores import score_grid, scores_page
from kinapa.client.presenter.game.session_flow import SessionFlow
from kinapa.client.presenter.table import bars as waits
from kinapa.client.presenter.table.controls import Controls
from kinapa.client.presenter.table.handover import HandoverPresenter
from kinapa.client.presenter.table.invitation import invitations, phones_invitation
from kinapa.client.presenter.table.league_standings import TableStandings
from kinapa.client.presenter.table.lobby import LobbyPresenter
from kinapa.client.presenter.table.renaming import Renaming
from kinapa.client.presenter.table.table_switcher import TableSwitcher
from kinapa.client.presenter.tutorial.flow import TutorialFlow
from kinapa.client.session import Change, News, Session
from kinapa.client.texts import prompts
from kinapa.client.texts.lessons import CHAPTERS, FIRST_CHAPTER, Chapter
from kinapa.client.texts.recap import match_title, score_sentences
from kinapa.protocol import durations, messages
from kinapa.protocol.options import DEFAULT_TABLE
from kinapa.protocol.text import printable


class TableFlow(SessionFlow):
    def __init__(
        self,
        presenter: Presenter,
        session: Session,
        on_end: Callable[["TableFlow"], None] | None = None,
        seat_code: str = "",
        leagues: Callable[[], list[str]] = list,
    ) -> None:
        """`on_end` must close this flow. `seat_code` is that with which a guest can come back.

        `leagues` reads those that this folder has played in, the latest first.
        """
        super().__init__(presenter, session)
        self._on_end, self._seat_code = on_end or presenter.close, seat_code
        self._controls = Controls(self, session)
        self._lobby = LobbyPresenter(self, session, self._controls, self.game.chat, leagues)
        self._standings, self._renaming = TableStandings(self), Renaming(self, self._controls)
        self._introduction = Introduction(self, session, self.game.timeline)
        self._handover, self._switcher = (
            HandoverPresenter(self, self._controls),
            TableSwitcher(self),
        )
        self._before_leaving = partial(self._handover.before_going, "leave")
        self._lobby_chosen = False  # between two games
        self._deal: messages.Deal | None = None

    def hear(self, news: News) -> None:
        super().hear(news)
        for part in (self._lobby, self._introduction, self._handover, self._switcher):
            part.hear(news)
        self._standings.hear(news)
        self._renaming.hear(news)
        if isinstance(news, messages.Position) and self._deal != self.session.deal:
            self._deal, self._lobby_chosen = self.session.deal, False
            if self.session.you is not None:  # a game waits for no dialog and no tutorial
                self.dialogs = []
                self.presenter.uncover(self)
                self._introduction.begin(news)
        elif news is Change.TABLE_OFFERED:
            self.presenter.uncover(self)
        elif news is Change.ENDED and self._handover.ends_program:
            self.presenter.quit()
        elif news is Change.ENDED:
            self._on_end(self)

    def quit(self) -> None:
        self._handover.before_going("quit", self.presenter.quit)

    def ask_before_quitting(self) -> bool:
        return self._handover.ask_once_before_quitting()

    def closed(self) -> None:
        self._switcher.close()
        super().closed()

    @property
    def shows_game(self) -> bool:
        return bool(self.session.position) and not self._lobby_chosen

    def describe(self, draft: Draft) -> Description:
        _, session = self.texts, self.session
        give_up = partial(session.leave, keep_seat=True)
        if not session.roster or not session.welcome:
            command = draft.offer("leave", _("give up"), give_up, "escape")
            return Description(WaitingPage(_("Finding a seat…")), commands=(command,))
        page, bar = self._page(draft), self._bar(draft)
        commands = list(bar.offers) if bar else []
        if session.lost_at is not None:
            draft.stale_in(session.lost_at + prompts.GIVEN_UP_AFTER - session.clock.now())
        if prompts.host_is_gone(session):
            commands.append(draft.offer("give_up", _("back to the home screen"), give_up, "enter"))
        commands += self._commands(draft, page)
        description = self.description(draft, page, self._title(draft), commands)
        invitation = None
        if session.details.watch and session.roster.options.party:
            invitation = next(invitations(session.welcome, session.roster, _), None)
        elif session.details.watch:
            invitation = phones_invitation(session.welcome, session.roster, _)
        call = description.call or (_("Take the table over?") if self._handover.offered else "")
        standings = self._standings.unasked() if self._is_between_games(page) else None
        return replace(description, invitation=invitation, bar=bar, call=call, standings=standings)

    def menu_items(self, draft: Draft) -> list[Offer]:
        _, controls, presenter = self.texts, self._controls, self.presenter
        kept = ""
        if controls.in_game and self.session.welcome and self.session.welcome.addresses:
            kept = _("Your seat waits for you, and a bot plays it meanwhile.")
        return [
            draft.offer("back", _("Back to the table"), lambda: None),
            controls.pause(draft, "p"),
            controls.abandon(draft, "a"),
            controls.sit_out(draft, "s"),
            *controls.schedule(draft, keyed=True),
            controls.remove(draft, "r"),
            self._handover.pass_on(draft, "h"),
            *self._tutorial_offers(draft, "t"),
            draft.offer(
                "preferences", _("Preferences"), lambda: self.ask(preferences(presenter)), "o"
            ),
            controls.leave(draft, self._before_leaving, "l"),
            draft.offer("quit", _("Quit"), self.quit, "q", kept),
        ]

    def _bar(self, draft: Draft) -> Bar | None:
        facts = draft, self.session, self._controls, self.texts
        return (
            self._handover.bar(draft)
            or waits.alone_bar(*facts)
            or waits.idle_bar(*facts)
            or (None if self.game.timeline.pending else waits.countdown_bar(*facts))
        )

    def _page(self, draft: Draft) -> Page:
        roster, session = self._controls.roster, self.session
        scores_due = roster.match.champions or (roster.options.party and roster.deals)
        if scores_due and not roster.playing and not self._lobby_chosen:
            seen_at = self.game.timeline.end + max(1, durations.RESULT * roster.options.pause)
            wait = session.until(seen_at)
            if not session.position or (self.game.shows_result and wait <= 0):
                return scores_page(draft, session, self.texts)
            draft.stale_in(wait % 1 or 1)  # the time to the next round shows meanwhile
        game = self.game.page(draft) if self.shows_game else None
        if game:
            return game
        more = [*self._renaming.offers(draft, "n"), *self._tutorial_offers(draft, "l")]
        return self._lobby.page(draft, more)

    def _is_between_games(self, page: Page) -> bool:
        return isinstance(page, LobbyPage | ScoresPage) or self.game.shows_result

    def _commands(self, draft: Draft, page: Page) -> Iterator[Offer]:
        _, session, controls, roster = (
            self.texts,
            self.session,
            self._controls,
            self._controls.roster,
        )
        in_lobby = isinstance(page, LobbyPage)
        between = bool(roster.deals and not roster.playing and not in_lobby)
        between &= (
            not self.game.timeline.pending
        )  # or the keys would tell of a win before it is shown
        ready = bool(session.me and session.me.ready)
        party_goes_on = roster.options.party and not roster.match.champions
        again = "" if party_goes_on or not between else _("play again")
        yield controls.ready(draft, "enter" if between and not ready else "", again)
        waits = ready or session.details.watch
        yield controls.start(
            draft,
            "enter" if between and session.details.watch else "n" if between and waits else "",
        )
        yield controls.pause(draft, "enter" if roster.paused_by else "")
        yield self._standings.offer(draft, "e" if self._is_between_games(page) else "")
        yield from self._lobby.bot_commands(draft, shown=in_lobby)
        if between:
            yield draft.offer(
                "lobby", _("lobby and options"), partial(self._choose_lobby, True), "o"
            )
        elif self._lobby_chosen:
            yield draft.offer("back", _("back"), partial(self._choose_lobby, False), "escape")
        key = "s" if (self.game.timeline.standings or roster).match.scores and not in_lobby else ""
        yield draft.offer("scores", _("scores"), self._show_scores, key)
        yield from () if in_lobby else self._renaming.offers(draft, "")
        yield controls.abandon(draft)
        yield controls.leave(draft, self._before_leaving)
        yield controls.sit_out(draft)
        yield from controls.schedule(draft)
        yield self._handover.pass_on(draft)
        if next_table := self._switcher.next_table(draft):
            yield next_table
        yield draft.text_offer(
            "remove", "", controls.remove_named, closed=controls.why_not(controls=True)
        )
        yield from self._lobby.typed_commands(draft)

    def _title(self, draft: Draft) -> str:
        _, welcome, match = self.texts, self.session.welcome, self._controls.roster.match
        standings = self.game.timeline.standings or self._controls.roster
        parts = [welcome.table] if welcome and welcome.table != DEFAULT_TABLE else []
        if self._seat_code and not self.session.details.watch:  # a whole room may be looking
            parts.append(_("seat {code}", code=self._seat_code))
        parts.append(self._switcher.label)
        if match.ends_at is not None:
            draft.stale_in(self.session.until(match.ends_at) % 60)
        return printable(
            " · ".join(filter(None, [*parts, *match_title(self.session, standings, _)]))
        )

    def _choose_lobby(self, chosen: bool) -> None:
        self._lobby_chosen = chosen

    def _show_scores(self) -> None:
        _, session = self.texts, self.session
        lines = map(Text, score_sentences(session, _))
        self.ask(Reading(_("Scores"), lines, lambda: score_grid(session, self._controls.roster, _)))

    def _tutorial_offers(self, draft: Draft, key: str) -> Iterator[Offer]:
        """The tutorial, and the chapter for a table of this size if it has one."""
        _ = self.texts
        about = _("Three minutes, while you wait. You are brought back if the game starts.")
        closed = _("You are in a game.") if self._controls.in_game else ""
        take = partial(self._take_tutorial, FIRST_CHAPTER)
        yield draft.offer("learn", _("Take the tutorial"), take, key, about, closed=closed)
        if chapter := CHAPTERS.get(sum(person.seated for person in self._controls.roster.people)):
            take, about = partial(self._take_tutorial, chapter), _("Under a minute.")
            yield draft.offer("chapter", _(chapter.title), take, "u", about, closed=closed)

    def _take_tutorial(self, chapter: Chapter) -> None:
        def be_ready(ready: bool) -> None:
            if not self._controls.why_not(playing=False):
                self.session.send(messages.Ready(ready))

        be_ready(False)
        name = self.session.details.name
        self.presenter.open(TutorialFlow(self.presenter, name, partial(be_ready, True), chapter))
