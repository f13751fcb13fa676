"""The home screen: the tables on this network, and the other ways to play."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from typing import Any

from kinapa.client.net.discovery import SEARCH, FoundServer, ServerFinder
from kinapa.client.presenter.launcher import Launcher, Opener
from kinapa.client.presenter.tutorial import FIRST_PRACTICE
from kinapa.client.session import JoinDetails, Session
from kinapa.client.texts import people
from kinapa.client.texts.refusals import explain
from kinapa.client.tui.screens.preferences import preferences
from kinapa.client.tui.screens.questions import join_code_entry, name_entry
from kinapa.client.tui.screens.table import TableScreen
from kinapa.client.tui.screens.tutorial import TutorialScreen, table_screen
from kinapa.client.tui.toolkit import art, palette
from kinapa.client.tui.toolkit.canvas import Canvas, Rect, Span
from kinapa.client.tui.toolkit.dialogs import Dialog, TextDialog
from kinapa.client.tui.toolkit.scenes import Scene, Scenes
from kinapa.client.tui.toolkit.widgets import Field, Hint, Item, Menu, draw_banner, draw_hints
from kinapa.engine.refusal import Refusal
from kinapa.protocol.address import Address, parse_address
from kinapa.protocol.multicast import discovery_is_on
from kinapa.storage.archive import Archive


class Home(Scene):
    def __init__(
        self, scenes: Scenes, launcher: Launcher, details: JoinDetails | None = None
    ) -> None:
        """`ticket` has what the command line said of the player, if anything."""
        self._scenes, self._launcher, self._texts = scenes, launcher, scenes.texts
        self._details = details or JoinDetails("")
        self._dialog: Dialog | None = None
        self._news: Span | None = None
        self._look()

    @property
    def prompt(self) -> object:
        return id(self._asking or self)

    def close(self) -> None:
        self._stop_looking()

    def draw(self, canvas: Canvas) -> None:
        _, items = self._texts, self._items()
        draw_banner(canvas, self._name)
        area = canvas.area.inset(1, 1).centred(72, len(items) + 15)
        y = area.y
        if area.h >= len(items) + 10 and area.w >= 52:
            title = art.large("KINAPA", 2)
            y += area.h > len(items) + 13
            canvas.picture(area.centred(len(title[0]), 5).x, y, title, palette.TITLE)
            y += 5 + (area.h > len(items) + 12)
        frame = Rect(area.x, y, area.w, max(3, min(len(items) + 2, area.bottom - y - 3)))
        canvas.box(frame, palette.FAINT)
        canvas.put(frame.x + 2, y, " " + _("Tables on this network") + " ", "bold", frame.w - 4)
        self._menu.draw(canvas, frame.inset(1, 1))
        below = Rect(area.x + 1, frame.bottom, area.w - 2, canvas.area.h - 1 - frame.bottom)
        y = below.y
        if self._news:
            y = canvas.paragraph(below, y, *self._news)
        elif chosen := self._menu.chosen:
            y = canvas.paragraph(below, y, chosen.about)
        if not self._news and not self._finder.servers:
            canvas.paragraph(below, y, self._advice(), palette.FAINT)
        if (wait := self._searched_at - self._scenes.clock.now()) > 0:
            canvas.redraw_in(wait)
        hints = [Hint("↑↓", _("choose")), Hint(_("Enter"), _("go"), "enter")]
        draw_hints(canvas, 1, canvas.area.h - 1, [*hints, Hint("q", _("quit"), "q")])
        if self._asking:
            self._asking.draw(canvas)

    def press(self, key: str) -> None:
        self._news = None
        if self._asking:
            self._asking.press(key)
        else:
            self._menu.press(key)

    def paste(self, text: str) -> None:
        if self._asking:
            self._asking.paste(text)

    def learn(self) -> None:
        first_game = FIRST_PRACTICE
        practise = partial(self._sit, self._launcher.practise, options=first_game)
        self._scenes.open(
            TutorialScreen(self._scenes, self._name or self._launcher.usual_name(), practise)
        )

    def welcome_back(self, session: Session) -> None:
        """Say whatever there is to say about the table that was just left."""
        if session.cause:
            self._news = explain(session.cause, self._texts), palette.BAD
        elif self._launcher.still_needed():
            self._news = explain(Refusal("still_hosting"), self._texts), palette.GOLD

    @property
    def _asking(self) -> Dialog | None:
        return self._dialog if self._dialog and not self._dialog.done else None

    @property
    def _name(self) -> str:
        return self._details.name or self._scenes.settings.chosen.name

    def _look(self) -> None:
        self._menu = Menu(self._items)
        self._finder = ServerFinder(lambda: self._scenes.on_change())
        self._stop_looking = self._launcher.keep(self._finder)
        self._searched_at = self._scenes.clock.now() + SEARCH

    def _items(self) -> list[Item]:
        _, launcher = self._texts, self._launcher
        tables = [item for server in self._finder.servers for item in self._tables(server)]
        tables = [item._replace(key=str(n) * (n < 10)) for n, item in enumerate(tables, 1)]
        searching = self._scenes.clock.now() < self._searched_at and discovery_is_on()
        return [
            *(tables or [Item(_("Looking…") if searching else _("None so far"))]),
            Item(""),
            Item(
                _("Host a table"),
                partial(self._sit, launcher.host),
                "h",
                about=_("Open a table on this machine. It shows on the others' home screens."),
            ),
            Item(
                _("Practise"),
                partial(self._sit, launcher.practise),
                "p",
                about=_("Play against bots, in private. It needs no network."),
            ),
            Item(
                _("Join by address"),
                self._ask_address,
                "j",
                about=_("The host's lobby shows the address."),
            ),
            Item(
                _("Learn to play"),
                self.learn,
                "l",
                about=_("A guided game of three minutes. Start here if you are new."),
            ),
            Item(
                _("History"),
                self._open_history,
                "g",
                about=_("Replay your past games, or save one as a file."),
            ),
            Item(
                _("Ladder"),
                self._open_ladder,
                "r",
                about=_("Ratings, wins and bluffs, in all games or in a league."),
            ),
            Item(
                _("Preferences"),
                self._ask_preferences,
                "o",
                about=_("Language, bell, colours."),
            ),
            Item(
                _("Change my name"),
                partial(self._ask_name, lambda: None),
                "n",
                self._name,
                about=_("What the others see at the table."),
            ),
            Item(_("Quit"), self._scenes.quit, "q"),
        ]

    def _tables(self, server: FoundServer) -> list[Item]:
        _, address = self._texts, server.address
        join = partial(self._launcher.join, address=address)
        if server.trouble:
            label = _("Table at {address}", address=address.shortest)
            about = explain(server.trouble, _)
            return [Item(label, partial(self._sit, join), value=_("out of reach"), about=about)]
        return [
            Item(
                people.table_title(listing, address, _),
                partial(self._sit, join, table=listing.table),
                value=people.table_state(listing, _),
                about=_("Join this table, at {address}.", address=address.shortest),
            )
            for listing in server.tables
        ]

    def _advice(self) -> str:
        if self._scenes.clock.now() < self._searched_at and discovery_is_on():
            return ""
        return explain(self._launcher.why_no_table(), self._texts)

    def _sit(self, opener: Opener, **wishes: Any) -> None:
        if not self._name:
            self._ask_name(partial(self._sit, opener, **wishes))
            return
        details = replace(self._details, name=self._name, **wishes)
        try:
            session = opener(details)
        except Refusal as why:
            self._news = explain(why, self._texts), palette.BAD
            return
        self._stop_looking()  # nothing may hold up a count

        def on_end(table: TableScreen) -> None:
            if table.in_stack and not table.quitting:
                self._look()
                self._return(session, partial(self._sit, opener, **wishes))
            self._scenes.close(self if table.quitting else table)

        self._scenes.open(table_screen(self._scenes, session, on_end))

    def _return(self, session: Session, again: Callable[..., None]) -> None:
        _, code = self._texts, session.cause and session.cause.code
        if code == "name_taken":
            self._ask_name(again, _("Somebody at that table has this name. Choose another."))
        elif entry := join_code_entry(_, session.cause, lambda typed: again(code=typed)):
            self._dialog = entry
        else:
            self.welcome_back(session)

    def _ask_name(self, then: Callable[[], None], about: str = "") -> None:
        def accept(name: str) -> None:
            self._details.name = name
            self._scenes.choose(name=name)
            then()

        usual = self._name or self._launcher.usual_name()
        self._dialog = name_entry(self._texts, accept, usual, about)

    def _ask_address(self) -> None:
        _ = self._texts

        def accept(text: str) -> None:
            address: Address = parse_address(text.strip().removeprefix("kinapa join "))
            self._scenes.choose(address=address.shortest)
            self._sit(partial(self._launcher.join, address=address))

        field = Field(300, self._scenes.settings.chosen.address)
        about = _("Type the address that the host's lobby shows, like 192.168.1.20.")
        self._dialog = TextDialog(_, _("Join by address"), about, field, accept)

    def _open_history(self) -> None:
        from kinapa.client.tui.screens.history import History

        self._browse(partial(History, self._scenes))

    def _open_ladder(self) -> None:
        from kinapa.client.tui.screens.ladder import LadderScreen

        self._browse(partial(LadderScreen, self._scenes, me=self._name))

    def _browse(self, scene: Callable[[Archive], Scene]) -> None:
        try:
            with ExitStack() as unless_shown:
                archive = unless_shown.enter_context(closing(self._launcher.archive()))
                self._scenes.open(scene(archive))
                unless_shown.pop_all()
        except Refusal as why:
            self._news = explain(why, self._texts), palette.BAD

    def _ask_preferences(self) -> None:
        self._dialog = preferences(self._scenes)
