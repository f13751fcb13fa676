"""Being at a table. It is in one phase at a time, which decides its page and its keys."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import partial

from msgspec.structs import replace

from kinapa.client.presenter.core.description import (
    Bar,
    Description,
    Invitation,
    Offer,
    Page,
    Text,
    WaitingPage,
)
from kinapa.client.presenter.core.dialogs import Reading
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.core.help import preference
from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.presenter.game.introduction import Introduction
from kinapa.client.presenter.game.scores import score_grid, scores_page
from kinapa.client.presenter.game.session_flow import SessionFlow
from kinapa.client.presenter.table import bars
from kinapa.client.presenter.table.admission import Admission
from kinapa.client.presenter.table.controls import Controls
from kinapa.client.presenter.table.handover import HandoverPresenter
from kinapa.client.presenter.table.invitation import invitations_for
from kinapa.client.presenter.table.league_pages import LeaguePages, OpenPage
from kinapa.client.presenter.table.league_standings import TableStandings
from kinapa.client.presenter.table.learning import Learning
from kinapa.client.presenter.table.lobby import LobbyPresenter
from kinapa.client.presenter.table.options import TableOptions
from kinapa.client.presenter.table.renaming import Renaming
from kinapa.client.presenter.table.season_news import SeasonNews
from kinapa.client.presenter.table.table_switcher import TableSwitcher
from kinapa.client.presenter.table.watching import only_for_watching
from kinapa.client.session import Change, News, Session
from kinapa.client.texts import prompts
from kinapa.client.texts.people import schedule_line
from kinapa.client.texts.recap import match_title, score_sentences
from kinapa.protocol import durations, messages
from kinapa.protocol.options import DEFAULT_TABLE
from kinapa.protocol.text import printable


class TablePhase(Enum):
    LOBBY = auto()  # No game has been dealt, the table has moved, or the reader asked for it.
    GAME = auto()  # A game is on, or its last move is still being told.
    RESULT = auto()  # A game is over, and the table waits for another.
    SCORES = auto()  # A match is over, or a party is between two rounds.


class TableFlow(SessionFlow):
    def __init__(
        self,
        presenter: Presenter,
        session: Session,
        on_end: Callable[["TableFlow"], None] | None = None,
        seat_code: str = "",
        leagues: Callable[[], list[str]] = list,
        open_page: OpenPage | None = None,
        keeps_league: bool = False,
    ) -> None:
        """`on_end` must close this flow. `seat_code` is that with which a guest can come back.

        `leagues` reads those that this folder has played in, the latest first. With
        `keeps_league`, a host's table is set to play for that one.
        """
        super().__init__(presenter, session)
        self._on_end, self._seat_code = on_end or presenter.close, seat_code
        timeline = self.game.timeline
        self._controls = controls = Controls(self, session)
        self._options = options = TableOptions(session, self.texts)
        self._admission = admission = Admission(self, session, controls, options)
        self._lobby = LobbyPresenter(
            self, session, controls, options, admission, self.game.chat, leagues, keeps_league
        )
        self._standings, self._renaming = TableStandings(self, session), Renaming(self, session)
        self._introduction = Introduction(self, session, timeline)
        self._handover = HandoverPresenter(self, session, timeline)
        self._switcher = TableSwitcher(session, self.texts, timeline)
        self._stays_in_lobby = bool(session.roster and session.roster.returning)
        self._deal: messages.Deal | None = None
        self._learning = Learning(self, session, controls, self.game.chat)
        self._league_pages = LeaguePages(self, session, controls, open_page)
        self._season_news = SeasonNews(self, session, self._shows_nothing_new)

    def hear(self, news: News) -> None:
        super().hear(news)
        for part in (self._options, self._admission, self._lobby, self._renaming):
            part.hear(news)
        for other_part in (self._introduction, self._handover, self._switcher):
            other_part.hear(news)
        for last_part in (self._learning, self._league_pages, self._season_news):
            last_part.hear(news)
        match news:
            case messages.Position() if self._deal != self.session.deal:
                self._begin_game(news)
            case messages.Roster() if news.returning:
                # The lobby shows how to join a table that has moved, and stays once all have.
                self._stays_in_lobby = True
            case messages.Notice() if line := schedule_line(news, self.texts):
                self.presenter.notify(line)
            case Change.TABLE_OFFERED:
                self.presenter.uncover(self)
            case Change.ENDED if self._handover.ends_program:
                self.presenter.quit()
            case Change.ENDED:
                self._on_end(self)

    def quit(self) -> None:
        self._handover.before_going("quit", self.presenter.quit)

    def ask_before_quitting(self) -> bool:
        return self._handover.ask_once_before_quitting()

    def uncovered(self) -> None:
        self._learning.uncovered()
        self._league_pages.uncovered()

    def closed(self) -> None:
        self._switcher.close()
        self._season_news.close()
        super().closed()

    @property
    def shows_game(self) -> bool:
        return bool(self.session.position) and not self._stays_in_lobby

    @property
    def phase(self) -> TablePhase:
        roster, session = self._controls.roster, self.session
        if self._stays_in_lobby:
            return TablePhase.LOBBY
        if self._has_scores_page and (not session.position or self._result_was_seen):
            return TablePhase.SCORES
        if not self.game.has_page:
            return TablePhase.LOBBY
        # The keys for another game would tell of a win before it has been shown.
        over = roster.deals and not roster.playing and not self.game.timeline.pending
        return TablePhase.RESULT if over else TablePhase.GAME

    def describe(self, draft: Draft) -> Description:
        _, session = self.texts, self.session
        give_up = partial(session.leave, keep_seat=True)
        if not session.roster or not session.welcome:
            command = draft.offer("leave", _("give up"), give_up, "escape")
            commands = [] if session.details.television else [command]
            return Description(WaitingPage(_("Finding a seat…")), commands=tuple(commands))
        phase, bar = self.phase, self._bar(draft)
        page, commands = self._page(draft, phase), list(bar.offers) if bar else []
        if session.lost_at is not None:
            draft.stale_in(session.lost_at + prompts.GIVEN_UP_AFTER - session.clock.now())
        if prompts.host_is_gone(session):
            commands.append(draft.offer("give_up", _("back to the home screen"), give_up, "enter"))
        commands += self._commands(draft, phase)
        description = self.description(draft, page, self._title(draft), commands)
        no_game_on = phase is not TablePhase.GAME or self.game.shows_result
        if session.details.television:
            description = only_for_watching(description)
        return replace(
            description,
            invitation=self._invitation_for_watchers(),
            bar=bar,
            call=description.call
            or (_("Take the table over?") if session.follower.offered else ""),
            standings=self._standings.for_television() if no_game_on else None,
        )

    def menu_items(self, draft: Draft) -> list[Offer]:
        _, controls = self.texts, self._controls
        preferences = self.preferences_offer(draft, "o")
        back = draft.offer("back", _("Back to the table"), lambda: None)
        if self.session.details.television:
            return [back, preferences]
        sets_code = controls.others_can_join and self.session.has_controls
        return [
            back,
            controls.pause(draft, "p"),
            controls.abandon(draft, "a"),
            controls.sit_out(draft, "s"),
            controls.final_now(draft, "f"),
            controls.more_time(draft, "m"),
            self._admission.remove(draft, "r"),
            *([self._admission.code(draft, "c")] if sets_code else []),
            self._handover.pass_on(draft, "h"),
            *self._league_pages.offers(draft),
            *self._learning.offers(draft, "t"),
            preferences,
            self._leave(draft, "l"),
            draft.offer("quit", _("Quit"), self.quit, "q", controls.about_quitting()),
        ]

    # The page

    @property
    def _has_scores_page(self) -> bool:
        roster = self._controls.roster
        due = roster.match.champions or (roster.options.party and roster.deals)
        return bool(due) and not roster.playing

    @property
    def _result_was_seen(self) -> bool:
        return self.game.shows_result and self._result_shows_for() <= 0

    def _shows_nothing_new(self) -> bool:
        """A match's podium has as long on show as a game's result."""
        if self.phase is TablePhase.LOBBY or not self.session.position:
            return True
        podium = durations.RESULT * self._controls.roster.options.pause * self._has_scores_page
        return self.game.shows_result and self._result_shows_for() + podium <= 0

    def _result_shows_for(self) -> float:
        length = max(1, durations.RESULT * self._controls.roster.options.pause)
        return self.session.until(self.game.timeline.end + length)

    def _page(self, draft: Draft, phase: TablePhase) -> Page:
        if phase is TablePhase.SCORES:
            return scores_page(draft, self.session, self.texts)
        if phase is not TablePhase.LOBBY and (game := self.game.page(draft)):
            if self._has_scores_page:  # The result counts down to the next round, until they come.
                draft.stale_in(self._result_shows_for() % 1 or 1)
            return game
        more = [*self._renaming.offers(draft, "n"), *self._learning.offers(draft, "l")]
        more += self._league_pages.lobby_offers(draft, "y")
        if "awake" in self.presenter.traits.preferences:  # A locked phone loses its turn.
            more.append(preference(draft, self.presenter, "awake"))
        return self._lobby.page(draft, more)

    def _bar(self, draft: Draft) -> Bar | None:
        facts = draft, self.session, self._controls.roster, self.texts
        telling = self.game.timeline.pending
        answering = self.game.answers.awaited
        return (
            self._handover.bar(draft, answering)
            or (None if answering else bars.entry_bar(*facts))
            or bars.alone_bar(*facts)
            or bars.idle_bar(*facts)
            or (None if answering else bars.stand_in_bar(*facts))
            or (None if telling else bars.countdown_bar(*facts))
        )

    def _title(self, draft: Draft) -> str:
        _, welcome, match = self.texts, self.session.welcome, self._controls.roster.match
        parts = [welcome.table] if welcome and welcome.table != DEFAULT_TABLE else []
        if self._seat_code and not self.session.details.watch:  # A whole room may see a watcher's.
            parts.append(_("seat {code}", code=self._seat_code))
        parts += [self._switcher.label, *match_title(self.session, self._told_roster, _)]
        if self.phase is TablePhase.LOBBY and (league := self._controls.roster.options.league):
            parts.append(_("league {league}", league=league))
        if match.ends_at is not None and match.time_left is None:
            draft.stale_in(self.session.until(match.ends_at) % 60)
        return printable(" · ".join(filter(None, parts)))

    def _invitation_for_watchers(self) -> Invitation | None:
        """A watcher's screen shows how to join by phone or, at a party, in any way."""
        if not self.session.details.watch:
            return None
        first = next(iter(invitations_for(self.session, self.texts)), None)
        return first if first and (first.qr or self._controls.roster.options.party) else None

    @property
    def _told_roster(self) -> messages.Roster:
        """Gives the roster without the outcome of a move that is still being told."""
        return self.game.timeline.standings or self._controls.roster

    # The commands

    def _commands(self, draft: Draft, phase: TablePhase) -> list[Offer]:
        """Gives the phase's own commands with their keys, and the rest for typing by name."""
        of_phase = {
            TablePhase.LOBBY: self._lobby_commands,
            TablePhase.GAME: self._game_commands,
            TablePhase.RESULT: self._commands_between_games,
            TablePhase.SCORES: self._commands_between_games,
        }
        keyed = list(of_phase[phase](draft))
        names = {offer.name for offer in keyed}
        return keyed + [
            offer for offer in self._all_commands(draft, phase) if offer.name not in names
        ]

    def _lobby_commands(self, draft: Draft) -> Iterator[Offer]:
        _ = self.texts
        yield self._standings.offer(draft, "e")
        yield from self._lobby.bot_commands(draft, keyed=True)
        if self._stays_in_lobby and (self.game.has_page or self._has_scores_page):
            yield draft.offer("back", _("back"), partial(self._stay_in_lobby, False), "escape")

    def _game_commands(self, draft: Draft) -> Iterator[Offer]:
        controls = self._controls
        if controls.roster.paused_by:
            yield controls.pause(draft, "enter")
        if controls.sits_out and not controls.in_game:
            yield controls.sit_out(draft, "i")
        if self.game.shows_result:  # The reader's game at a party has ended before the others.
            yield self._standings.offer(draft, "e")
        yield self._scores(draft, keyed=True)
        if next_table := self._switcher.next_table(draft):
            yield next_table

    def _commands_between_games(self, draft: Draft) -> Iterator[Offer]:
        _, controls, session = self.texts, self._controls, self.session
        roster = controls.roster
        party_goes_on = roster.options.party and not roster.match.champions
        if roster.paused_by:
            yield controls.pause(draft, "enter")
        elif controls.sits_out:
            yield controls.sit_out(draft, "enter")
            yield controls.start(draft, "n")
        elif session.details.watch:
            yield controls.start(draft, "enter")
        elif session.me and session.me.ready:
            yield controls.start(draft, "n")
        else:
            yield controls.ready(draft, "enter", "" if party_goes_on else _("play again"))
        if party_goes_on and not roster.paused_by:
            yield controls.pause(draft, "p")
        yield self._standings.offer(draft, "e")
        yield draft.offer("lobby", _("lobby and options"), partial(self._stay_in_lobby, True), "o")
        yield self._scores(draft, keyed=True)

    def _all_commands(self, draft: Draft, phase: TablePhase) -> Iterator[Offer]:
        controls = self._controls
        for control in (controls.ready, controls.start, controls.pause, controls.abandon):
            yield control(draft)
        yield from (controls.sit_out(draft), controls.final_now(draft), controls.more_time(draft))
        yield from (self._standings.offer(draft, ""), self._scores(draft, keyed=False))
        yield from (self._leave(draft), self._handover.pass_on(draft))
        yield self._admission.remove_by_name(draft)
        yield from self._lobby.bot_commands(draft, keyed=False)
        yield from self._lobby.typed_commands(draft)
        yield from (replace(offer, key="") for offer in self._league_pages.offers(draft))
        if phase is not TablePhase.LOBBY:  # The lobby has these among its items.
            yield from (*self._renaming.offers(draft, ""), self._admission.code(draft))

    def _leave(self, draft: Draft, key: str = "") -> Offer:
        return self._controls.leave(draft, partial(self._handover.before_going, "leave"), key)

    def _scores(self, draft: Draft, keyed: bool) -> Offer:
        _, session = self.texts, self.session

        def show() -> None:
            lines = map(Text, score_sentences(session, _))
            self.ask(
                Reading(_("Scores"), lines, lambda: score_grid(session, self._controls.roster, _))
            )

        key = "s" if keyed and self._told_roster.match.latest_scores else ""
        return draft.offer("scores", _("scores"), show, key)

    # What they do

    def _begin_game(self, opening: messages.Position) -> None:
        self._deal, self._stays_in_lobby = self.session.deal, False
        if self.session.you is not None:  # A game waits for no dialog and no tutorial.
            self.dialogs = []
            self.presenter.uncover(self)
            self._introduction.begin(opening)

    def _stay_in_lobby(self, stays: bool) -> None:
        self._stays_in_lobby = stays
