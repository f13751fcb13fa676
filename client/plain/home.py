"""The plain front as a whole: a numbered menu, and the table that it leads to."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from kinapa.client.net.discovery import SEARCH, ServerFinder
from kinapa.client.plain import words
from kinapa.client.plain.narrator import Write
from kinapa.client.plain.table import PlainTable
from kinapa.client.plain.tutorial import PlainTutorial
from kinapa.client.presenter.launcher import Launcher, Opener
from kinapa.client.presenter.tutorial import FIRST_PRACTICE
from kinapa.client.session import Change, JoinDetails, News, Session
from kinapa.client.settings import Settings
from kinapa.client.texts import Texts, guide, people
from kinapa.client.texts.refusals import explain
from kinapa.engine.refusal import Refusal
from kinapa.protocol.address import parse_address
from kinapa.protocol.clock import Alarm, Clock
from kinapa.protocol.multicast import discovery_is_on
from kinapa.protocol.text import clean_name, printable


class MenuItem(NamedTuple):
    label: str
    act: Callable[[], object]


class PlainHome:
    """Begin with `show`, `learn` or `visit`. Lines may come while `listening`, until `ended`."""

    def __init__(
        self,
        clock: Clock,
        texts: Texts,
        settings: Settings,
        launcher: Launcher,
        details: JoinDetails,
        write: Write,
    ) -> None:
        self._clock, self._texts, self._settings, self._launcher = clock, texts, settings, launcher
        self._details, self._write = details, write
        self.on_change: Callable[[], object] = lambda: None
        self.ended = False
        self.failure: Refusal | None = None
        self.table: PlainTable | None = None
        self._entries: list[MenuItem] = []  # a number, once said, keeps its meaning
        self._listed: set[object] = set()
        self._question: Callable[[str], None] | None = None
        self._stop_looking: Callable[[], object] = lambda: None
        self._alarm = Alarm(clock)

    @property
    def listening(self) -> bool:
        return bool(self.table.session.roster if self.table else self._entries or self._question)

    def read(self, line: str) -> None:
        if self.table:
            self.table.read(line)
            return
        _, line = self._texts, printable(line).strip()
        numbered = {str(number): entry for number, entry in enumerate(self._entries, 1)}
        try:
            if words.meaning(line) in ("quit", "leave"):
                self.quit()
            elif self._question:
                self._question(line)
            elif line in numbered:
                numbered[line].act()
            elif words.meaning(line) == "rules":
                self._say(*(text for section in guide.rules(_, None) for text in section))
            else:
                self._say_menu()
        except Refusal as why:
            self._say(explain(why, _))

    def quit(self) -> None:
        self._stop()
        if self.table:
            self.table.quit()
        else:
            self.ended = True
            self.on_change()

    def show(self) -> None:
        self._stop()
        finder: ServerFinder = ServerFinder(lambda: self._add_latecomers(finder))
        self._stop_looking = self._launcher.keep(finder)
        if discovery_is_on():
            self._say(self._texts("Looking for tables on this network…"))
            self._alarm.after(SEARCH, partial(self._list, finder))
        else:
            self._list(finder)

    def visit(self, opener: Opener) -> None:
        """Sit down at once, asking nothing, and end with that table."""

        def after(session: Session) -> None:
            self.failure = session.cause
            self.quit()

        self._enter(
            PlainTable(opener(self._details), self._texts, self._settings, self._write), after
        )

    def learn(self) -> None:
        self._stop()
        name = self._name or self._launcher.usual_name()
        table = PlainTutorial(self._clock, name, self._texts, self._settings, self._write)

        def after(session: Session) -> None:
            if table.lessons.done:
                self._sit(self._launcher.practise, options=FIRST_PRACTICE)
            else:
                self.show()

        self._enter(table, after)

    def _ways(self) -> list[MenuItem]:
        """The menu, below the tables found."""
        _, launcher = self._texts, self._launcher
        return [
            MenuItem(_("Host a table"), partial(self._sit, launcher.host)),
            MenuItem(_("Practise"), partial(self._sit, launcher.practise)),
            MenuItem(_("Learn to play"), self.learn),
            MenuItem(_("Join by address"), self._ask_address),
            MenuItem(_("Change my name"), partial(self._ask_name, self._say_menu)),
            MenuItem(_("History"), self._tell_history),
            MenuItem(_("Ladder"), self._tell_ladder),
            MenuItem(_("Quit"), self.quit),
        ]

    @property
    def _name(self) -> str:
        return self._details.name or self._settings.chosen.name

    def _say(self, *lines: str) -> None:
        for line in lines:
            self._write(printable(line))

    def _stop(self) -> None:
        self._stop_looking()
        self._alarm.clear()
        self._entries, self._listed, self._question = [], set(), None

    def _list(self, finder: ServerFinder) -> None:
        tables = list(self._new_tables(finder))
        if not tables:
            self._say(explain(self._launcher.why_no_table(), self._texts))
        self._entries = [*tables, *self._ways()]
        self._say_menu()
        self.on_change()

    def _say_menu(self) -> None:
        self._say(*map(self._numbered, range(len(self._entries))))
        self._say(self._texts("Type the number of a choice, then Enter."))

    def _numbered(self, index: int) -> str:
        return self._texts("{key}: {label}", key=index + 1, label=self._entries[index].label)

    def _add_latecomers(self, finder: ServerFinder) -> None:
        for entry in self._new_tables(finder) if self._entries else ():
            self._entries.append(entry)
            self._say(
                self._texts("A table has been found."), self._numbered(len(self._entries) - 1)
            )

    def _new_tables(self, finder: ServerFinder) -> Iterator[MenuItem]:
        _ = self._texts
        for server in finder.servers:
            address, entries = server.address, {}
            sit = partial(self._sit, partial(self._launcher.join, address=address))
            if server.trouble:
                title = _("Table at {address}", address=address.shortest)
                entries[""] = MenuItem(f"{title} ({_('out of reach')})", sit)
            for listing in server.tables:
                title, state = (
                    people.table_title(listing, address, _),
                    people.table_state(listing, _),
                )
                entries[listing.table] = MenuItem(
                    f"{title} ({state})", partial(sit, table=listing.table)
                )
            for table, entry in entries.items():
                if (server.fingerprint, table) not in self._listed:
                    self._listed.add((server.fingerprint, table))
                    yield entry

    def _sit(self, opener: Opener, **wishes: Any) -> None:
        again = partial(self._sit, opener, **wishes)
        if not self._name:
            self._ask_name(again)
            return
        self._stop()  # nothing may hold up a count
        try:
            session = opener(replace(self._details, name=self._name, **wishes))
        except Refusal as why:
            self._say(explain(why, self._texts))
            self.show()
            return
        self._say(self._texts("Finding a seat…"))
        table = PlainTable(session, self._texts, self._settings, self._write)
        self._enter(table, partial(self._come_back, again))

    def _enter(self, table: PlainTable, after: Callable[[Session], None]) -> None:
        def hear(news: News) -> None:
            if news is Change.ENDED:
                self.table = None
                if table.quitting:
                    self.quit()
                else:
                    after(table.session)
            self.on_change()

        self.table = table
        table.session.listeners.append(hear)

    def _come_back(self, again: Callable[..., None], session: Session) -> None:
        _, code = self._texts, session.cause and session.cause.code
        if session.cause and code != "code_needed":
            self._say(explain(session.cause, _))
        if code == "name_taken":
            self._ask_name(again)
        elif code in ("code_needed", "code_wrong"):
            about = _("Type this table's join code, or only Enter to go back.")
            self._ask(about, clean_name, lambda code: again(code=code))
        else:
            if not code and self._launcher.still_needed():
                self._say(explain(Refusal("still_hosting"), _))
            self.show()

    def _ask(
        self,
        question: str,
        check: Callable[[str], Any],
        then: Callable[[Any], object],
        usual: str = "",
    ) -> None:
        """A refused answer leaves the question open. An empty one is `usual`, or goes back."""

        def accept(line: str) -> None:
            if not (line or usual):
                self.show()
                return
            value, self._question = check(line or usual), None
            then(value)

        self._question = accept
        self._say(question)

    def _ask_name(self, then: Callable[[], None]) -> None:
        _, usual = self._texts, self._name or self._launcher.usual_name()

        def accept(name: str) -> None:
            self._details.name = name
            self._remember(name=name)
            then()

        self._ask(
            _("Type your name, or only Enter for {name}.", name=usual), clean_name, accept, usual
        )

    def _ask_address(self) -> None:
        _ = self._texts
        self._ask(
            _("Type the address that the host's lobby shows, like 192.168.1.20."),
            lambda text: parse_address(text.removeprefix("kinapa join ")),
            lambda address: self._sit(partial(self._launcher.join, address=address)),
        )

    def _tell_history(self) -> None:
        from kinapa.client.history.export import find, save
        from kinapa.client.plain.listings import latest_games

        _ = self._texts

        def save_game(prefix: str) -> str:
            with closing(self._launcher.archive()) as archive:
                return _("Saved as {path}", path=save(find(archive, prefix)))

        with closing(self._launcher.archive()) as archive:
            self._say(*latest_games(archive, _))
            if archive.count():
                about = _("Type the start of an id to save that game, or only Enter to go back.")
                self._ask(about, save_game, self._say)

    def _tell_ladder(self) -> None:
        from kinapa.client.plain.listings import ladders

        with closing(self._launcher.archive()) as archive:
            self._say(*ladders(archive, self._texts))

    def _remember(self, **changes: object) -> None:
        try:
            self._settings.choose(**changes)
        except Refusal as why:
            self._say(explain(why, self._texts))
