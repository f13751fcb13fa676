"""Being at a table: its lobby or its game, with chat and dialogs over them."""

from collections.abc import Callable, Hashable

from kinapa.client.session import Change, News, Session
from kinapa.client.texts import prompts
from kinapa.client.texts.recap import match_title
from kinapa.client.tui.board.board import Board
from kinapa.client.tui.board.results import recap_page
from kinapa.client.tui.board.scores import Scores, draw_interval
from kinapa.client.tui.screens import menus
from kinapa.client.tui.screens.chat import Chat
from kinapa.client.tui.screens.lobby import Lobby
from kinapa.client.tui.toolkit import palette
from kinapa.client.tui.toolkit.canvas import Canvas, Rect
from kinapa.client.tui.toolkit.dialogs import Choice, Dialog
from kinapa.client.tui.toolkit.keys import as_command
from kinapa.client.tui.toolkit.scenes import Scene, Scenes
from kinapa.client.tui.toolkit.widgets import Hint, draw_banner, draw_hints
from kinapa.engine.refusal import Refusal
from kinapa.protocol import messages
from kinapa.protocol.options import DEFAULT_TABLE

LAST_LOOK = 4  # at a party's last game, in pauses, before the scoreboard takes the screen


class TableScreen(Scene):
    def __init__(
        self, scenes: Scenes, session: Session, on_end: Callable[["TableScreen"], None]
    ) -> None:
        self.scenes, self.session, self.texts = scenes, session, scenes.texts
        self.board = Board(session, scenes.texts, scenes.settings)
        self.lobby = Lobby(session, scenes.texts, self.send, lambda: menus.lobby_items(self))
        self.in_lobby = False  # by choice, between two games
        self.quitting = False  # the player wants the program to end, not the home screen
        self.seat_code = ""  # with which an SSH guest can come back
        self.open_tutorial: Callable[[Callable[[], None]], None] = lambda on_done: None
        self._on_end = on_end
        self._game: messages.Deal | None = None
        self._dialogs: list[Dialog] = []
        self._chat = Chat(self.board, scenes.texts)
        self._yielding = False
        session.listeners.append(self._hear)

    @property
    def dialog(self) -> Dialog | None:
        """A dialog steps aside for a count, and comes back after it."""
        self._dialogs = [dialog for dialog in self._dialogs if not dialog.done]
        aside = self._yielding and self.board.holds_centre
        return self._dialogs[-1] if self._dialogs and not aside else None

    @property
    def prompt(self) -> Hashable:
        if self._chat.open:
            return "chat"
        return id(self.dialog) if self.dialog else (self.in_lobby, self.board.prompt)

    @property
    def call(self) -> str | None:
        _, count = self.texts, self.session.count
        if self.board.answering and count:
            return f"KINAPA {count.number}?"
        return _("Your turn") if self.board.chooser else None

    @property
    def private(self) -> bool:
        """Whether this is a table that nobody else can join."""
        return bool(self.session.welcome and not self.session.welcome.addresses)

    @property
    def in_stack(self) -> bool:
        return self in self.scenes.stack

    def ask(self, dialog: Dialog) -> None:
        if not self.board.answering:
            self._dialogs = [*self._dialogs, dialog] if self.dialog else [dialog]
            self._yielding = False

    def send(self, request: messages.Request) -> None:
        try:
            self.session.send(request)
        except Refusal as why:
            self.board.complain(why)

    def quit(self) -> None:
        self.quitting = True
        self.session.leave(keep_seat=True)

    def close(self) -> None:
        if not self.session.ended:
            self.session.leave(keep_seat=True)

    def draw(self, canvas: Canvas) -> None:
        _, roster = self.texts, self.session.roster
        hints: list[Hint] = []
        if not roster:
            canvas.centre(canvas.area, canvas.area.h // 2, _("Finding a seat…"), palette.BOLD)
            hints = [Hint(_("Esc"), _("give up"), "escape")]
        elif self._at_lobby or self._at_scores:
            hold_up = prompts.hold_up(self.session, _)
            error = (hold_up, palette.ALERT) if hold_up else self.board.error
            if self._at_scores:
                draw_interval(canvas, self.session, _, error)
                hints = self._idle_hints()
            else:
                hints = self.lobby.draw(canvas, roster, self.board.log, error)
            if error:
                canvas.redraw_in(1)
        else:
            hints = self.draw_game(canvas) or self._idle_hints()
            if self._between_rounds:
                canvas.redraw_in(0.5)
            if self.session.you is not None and not self.session.over:
                hidden = self.scenes.settings.chosen.discreet
                hints.append(Hint("v", _("show cards") if hidden else _("hide cards"), "v"))
        if prompts.host_is_gone(self.session):
            hints = [Hint(_("Enter"), _("back to the home screen"), "enter")]
        always = [Hint("?", _("help"), "?"), Hint("/", _("chat"), "/")]
        draw_banner(canvas, self.title(canvas), [*always, Hint(_("Esc"), _("menu"), "escape")])
        bottom = Rect(0, canvas.area.h - 1, canvas.area.w, 1)
        canvas.fill(bottom)
        if self._chat.open:
            self._chat.draw(canvas, bottom.inset(1, 0))
        else:
            draw_hints(canvas, 1, bottom.y, hints)
        if self.dialog:
            self.dialog.draw(canvas)

    def draw_game(self, canvas: Canvas) -> list[Hint]:
        return self.board.draw(canvas)

    def title(self, canvas: Canvas) -> str:
        _, welcome, roster = self.texts, self.session.welcome, self.session.roster
        if not welcome or not roster:
            return ""
        parts = [welcome.table] if welcome.table != DEFAULT_TABLE else []
        if self.seat_code:
            parts.append(_("seat {code}", code=self.seat_code))
        parts += match_title(self.session, _)
        if roster.match.ends_at is not None:
            canvas.redraw_in(self.session.until(roster.match.ends_at) % 60 + 0.01)
        return " · ".join(filter(None, parts))

    def menu(self) -> Choice:
        return menus.table_menu(self)

    def press(self, key: str) -> None:
        if self._chat.open:
            self._chat.press(key)
        elif self.dialog:
            self.dialog.press(key)
        elif not self.session.roster:
            if as_command(key) in ("escape", "q"):
                self.session.leave(keep_seat=True)
        elif key == "enter" and prompts.host_is_gone(self.session):
            self.session.leave(keep_seat=True)
        elif not (self.lobby.press(key) if self._at_lobby else self.board.press(as_command(key))):
            self.command(as_command(key))

    def paste(self, text: str) -> None:
        if self._chat.open:
            self._chat.field.paste(text)
        elif self.dialog:
            self.dialog.paste(text)

    @property
    def _at_lobby(self) -> bool:
        return (self.in_lobby or not self.session.position) and not self._at_scores

    @property
    def _at_scores(self) -> bool:
        """Between a party's rounds, once the last game's end has had its moment."""
        roster, (beat, age) = self.session.roster, self.board.timeline.beat
        if not roster or not self._between_rounds or self.in_lobby:
            return False
        return not self.session.position or (not beat and age >= LAST_LOOK * roster.options.pause)

    @property
    def _between_rounds(self) -> bool:
        roster = self.session.roster
        return bool(roster and roster.options.party and roster.deals and not roster.playing)

    def _idle_hints(self) -> list[Hint]:
        _, roster, me = self.texts, self.session.roster, self.session.me
        if self.session.lost_at:
            return [Hint(_("Esc"), _("menu"), "escape")]
        if roster and roster.paused_by and self.session.may_pause:
            return [Hint(_("Enter"), _("resume"), "enter")]
        if not self.session.over or not roster:
            scores = [Hint("s", _("scores"), "s")] if roster and roster.match.scores else []
            return [Hint("?", _("rules and keys"), "?"), *scores]
        hints = [Hint("r", _("who lied?"), "r")]
        if roster.playing:
            return hints
        hints.append(Hint("o", _("lobby and options"), "o"))
        if me and not me.ready:
            party_goes_on = roster.options.party and not roster.match.champions
            again = _("I am ready") if party_goes_on else _("play again")
            hints.insert(0, Hint(_("Enter"), again, "enter"))
        return hints

    def command(self, key: str) -> None:
        roster = self.session.roster
        between = bool(self.session.over and roster and not roster.playing)
        if key in ("/", "t"):
            self._chat.open = True
        elif key == "?":
            self.ask(menus.help_page(self))
        elif key == "escape" and self.in_lobby:
            self.in_lobby = False
        elif key in ("escape", "q"):
            self.ask(self.menu())
        elif key == "s" and roster and roster.deals:
            self.ask(Scores(self.session, self.texts))
        elif key == "v":
            self.scenes.choose(discreet=not self.scenes.settings.chosen.discreet)
        elif key == "r" and self.board.recap:
            self.ask(recap_page(self.board.recap, self.texts))
        elif key in ("pageup", "pagedown"):
            self.board.log.scroll(key)
        elif key == "enter" and roster and roster.paused_by:
            self.send(messages.Pause(False))
        elif key == "enter" and between:
            self.send(messages.Start())
        elif key == "o" and between:
            self.in_lobby = True

    def _hear(self, news: News) -> None:
        if isinstance(news, messages.Position) and self._game != self.session.deal:
            self._game, self.in_lobby = self.session.deal, False
            if self.session.you is not None:  # a game waits for no dialog and no tutorial
                self._dialogs, self._yielding = menus.introductions(self, news.view), True
                self.scenes.uncover(self)
        elif news is Change.COUNT_OPENED:
            self._yielding = True
        elif news is Change.ENDED:
            self._on_end(self)
        self.scenes.on_change()
