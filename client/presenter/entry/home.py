"""The home page: what the game is, the tables on this network, and the other ways to play."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from enum import IntEnum, auto
from functools import partial
from typing import NamedTuple

from kinapa.client.net.discovery import SEARCH, TIMEOUT, FoundServer, ServerFinder
from kinapa.client.presenter.archive.access import Access
from kinapa.client.presenter.archive.history import HistoryFlow
from kinapa.client.presenter.archive.ladder import LadderFlow
from kinapa.client.presenter.core.description import Description, HomePage, Offer, Text
from kinapa.client.presenter.core.dialogs import Reading, TextQuestion
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.core.help import preferences, rules_page
from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.presenter.entry.joining import JoiningFlow
from kinapa.client.presenter.entry.launcher import Launcher, Opener
from kinapa.client.presenter.table.flow import TableFlow
from kinapa.client.presenter.table.invitation import read_invitation
from kinapa.client.presenter.table.league_pages import MakeFlow
from kinapa.client.presenter.tutorial.flow import FIRST_PRACTICE, TutorialFlow
from kinapa.client.session import JoinDetails, News, Session
from kinapa.client.texts import people
from kinapa.engine.refusal import Refusal
from kinapa.protocol.clock import Alarm
from kinapa.protocol.messages import Welcome
from kinapa.protocol.multicast import discovery_is_on
from kinapa.protocol.options import DEFAULT_TABLE
from kinapa.protocol.text import printable

# A table that answers within this time was there already, and so may take the cursor.
FIRST_ANSWERS = SEARCH + TIMEOUT


class _Company(IntEnum):
    """Tables are listed in this order, since somebody may pick the first unread."""

    PEOPLE = auto()
    UNKNOWN = auto()
    NOBODY = auto()


class _FoundTable(NamedTuple):
    id: str
    title: str
    state: str
    about: str
    sit: Callable[[], None]
    company: _Company


class HomeFlow(JoiningFlow):
    def __init__(
        self,
        presenter: Presenter,
        launcher: Launcher,
        details: JoinDetails,
        choose_browser: Callable[[], None] | None = None,
    ) -> None:
        """`choose_browser` has Kinapa open in a browser once this front has ended."""
        super().__init__(presenter, details)
        self._launcher, self._choose_browser = launcher, choose_browser
        self._finder = ServerFinder()
        self._stop_finder: Callable[[], object] = lambda: None
        self._why_no_table: Refusal | None = None  # once the search has had its time
        self._search_ends = Alarm(presenter.clock)
        self._has_tried_joining = False
        self._is_first_time = False
        self._hosted: Session | None = None  # This is the last that was hosted from this page.
        self._last_league = ""
        self._suggested_table = ""
        self._own_servers: set[str] = set()
        self._shown_at = presenter.clock.now()

    def note_try_at_joining(self) -> None:
        """From now on, an empty list of tables comes with advice on the network."""
        self._has_tried_joining = True

    def sit_at_once(self, opener: Opener, then_quit: bool) -> None:
        """Open with a table in place of the home page. Only a missing code is asked for."""
        presenter, details = self.presenter, self.details
        mendable = {"code_needed"}

        def again(code: str) -> None:
            presenter.note_failure(None)
            mendable.add("code_wrong")
            self.follow_name(session := opener(replace(details, code=code)))
            presenter.open(self.table_flow(session, on_end))

        def on_end(table: TableFlow) -> None:
            presenter.note_failure(cause := table.session.cause)
            if cause and cause.code in mendable:
                self.ask_code(cause, again)
                presenter.close(table)
            elif then_quit or cause:
                presenter.quit()
            else:
                self.left_table(table.session)
                presenter.close(table)

        self.follow_name(session := opener(details))
        presenter.open(self, self.table_flow(session, on_end))
        self.details = JoinDetails(details.name)

    def give_up(self) -> None:
        if self.presenter.failure:  # the command's own table still wants its code
            self.presenter.quit()

    def tutorial(self) -> TutorialFlow:
        def practise() -> None:
            self._note_played()
            self.sit(self._launcher.practise, options=FIRST_PRACTICE)

        return TutorialFlow(self.presenter, self.usual_name(), practise)

    def uncovered(self) -> None:
        self._is_first_time = not self._has_been_here()
        self._last_league = next(iter(self._leagues()), "")
        self._suggested_table, self._shown_at = "", self.now()
        self._finder, self._why_no_table = ServerFinder(self._hear_of_tables), None
        self._stop_finder = self._launcher.keep(self._finder)
        if discovery_is_on():
            self._search_ends.after(SEARCH, self._end_search)
        else:
            self._why_no_table = self._launcher.why_no_table()

    def covered(self) -> None:
        """Nothing may hold up a count."""
        self._stop_finder()
        self._search_ends.clear()

    closed = covered

    def usual_name(self) -> str:
        return self.name or self._launcher.usual_name()

    def table_flow(self, session: Session, on_end: Callable[[TableFlow], None]) -> TableFlow:
        def hear(news: News) -> None:
            if isinstance(news, Welcome):
                self._note_played()

        session.listeners.append(hear)
        hosts = session is self._hosted
        return TableFlow(self.presenter, session, on_end, "", self._leagues, self._open_page, hosts)

    def _has_been_here(self) -> bool:
        """Releases before 1.2 did not note it, so a saved name or a game counts too."""
        chosen = self.presenter.settings.chosen
        if chosen.has_played or chosen.name:
            return True
        with suppress(Refusal), closing(self._launcher.archive()) as archive:
            return archive.count() > 0
        return True  # An archive that cannot be read was written by somebody.

    def _note_played(self) -> None:
        settings = self.presenter.settings
        if not settings.chosen.has_played:
            with suppress(Refusal):  # The person asked for nothing, so a failure is not told.
                settings.choose(has_played=True)

    def _leagues(self) -> list[str]:
        with suppress(Refusal), closing(self._launcher.archive()) as archive:
            return archive.leagues()
        return []  # an archive that cannot be read is no reason not to play

    def left_table(self, session: Session) -> None:
        if session.cause and not session.welcome:
            self.note_try_at_joining()
        if session.cause:
            self.presenter.notify(self.explain(session.cause), "bad", lasting=True)
        elif self._launcher.still_needed():
            self.presenter.notify(self.explain(Refusal("still_hosting")), "warning", lasting=True)

    def describe(self, draft: Draft) -> Description:
        _, why, items = self.texts, self._why_no_table, self._items(draft)
        tables = self._tables(draft)
        usual = "learn" if self._is_first_time else "host"
        suggested = tables.get(self._suggested_table) or next(i for i in items if i.name == usual)
        finding = _("What to try if the table that you want does not show.")
        page = HomePage(
            about=_("A card game of bluff and memory for 2 to 8 players. Anybody may lie."),
            heading=_("Tables on this network"),
            tables=tuple(tables.values()),
            not_listed=draft.offer(
                "not_listed", _("Table not listed?"), self._advise, "t", finding
            ),
            items_heading=_("Menu"),
            items=items,
            suggested=suggested.id,
            searching=not why,
            placeholder=_("None so far") if why else _("Looking…"),
            advice=self._advice(),
        )
        commands = (
            draft.offer("quit", _("quit"), self.presenter.quit, "q"),
            draft.text_offer("join_pasted", _("Join by address"), self._join_pasted),
        )
        return Description(page, self.name, commands)

    def _end_search(self) -> None:
        self._why_no_table = self._launcher.why_no_table()
        self.presenter.refresh()

    def _hear_of_tables(self) -> None:
        """A table that comes later leaves the cursor on the choice that is being read."""
        found = (server.fingerprint for server in self._finder.servers)
        # Somebody who gave another name is a second player at this laptop, and not its host.
        if self.name == self.presenter.settings.chosen.name:
            self._own_servers = set(filter(self._launcher.is_own, found))
        if self.now() <= self._shown_at + FIRST_ANSWERS:
            wanted = (
                {_Company.PEOPLE} if self._is_first_time else {_Company.PEOPLE, _Company.NOBODY}
            )
            self._suggested_table = next((t.id for t in self._found() if t.company in wanted), "")
        self.presenter.refresh()

    def _advice(self) -> str:
        if trouble := next((s.trouble for s in self._finder.servers if s.trouble), None):
            return self.explain(trouble)
        if self._has_tried_joining and self._why_no_table and not self._found():
            return self.explain(self._why_no_table)
        return ""

    def _advise(self) -> None:
        _ = self.texts
        if self._found():
            advice = _(
                "Join by the address that the host's lobby shows. If that fails too, this Wi-Fi "
                "may keep laptops apart: all join a phone's hotspot."
            )
        else:
            advice = self.explain(self._launcher.why_no_table())
        self.ask(Reading(_("Table not listed?"), [Text(advice)]))

    def _tables(self, draft: Draft) -> dict[str, Offer]:
        """Gives the offer to join each table, by the table's id."""
        return {
            table.id: draft.offer(
                "join",
                table.title,
                table.sit,
                str(number) if number < 10 else "",
                table.about,
                subject=table.id,
                value=table.state,
            )
            for number, table in enumerate(self._found(), 1)
        }

    def _found(self) -> list[_FoundTable]:
        found = (table for server in self._finder.servers for table in self._found_at(server))
        return sorted(found, key=lambda table: table.company)

    def _found_at(self, server: FoundServer) -> Iterator[_FoundTable]:
        _, address = self.texts, server.address
        sit = partial(self.sit, partial(self._launcher.join, address=address))
        place = f"{server.fingerprint}/{address}"
        about = _("Join this table, at {address}.", address=address.shortest)
        if server.trouble:
            title = _("Table at {address}", address=address.shortest)
            yield _FoundTable(place, title, _("out of reach"), about, sit, _Company.UNKNOWN)
        for listing in server.tables:
            own = listing.table == DEFAULT_TABLE and server.fingerprint in self._own_servers
            yield _FoundTable(
                f"{place}/{listing.table}",
                _("Your table") if own else people.table_title(listing, address, _),
                people.table_state(listing, _),
                _("This table is on your laptop. Come back as its host.") if own else about,
                partial(self.sit, self._host) if own else partial(sit, table=listing.table),
                _Company.PEOPLE if listing.people else _Company.NOBODY,
            )

    def _items(self, draft: Draft) -> tuple[Offer, ...]:
        _, launcher, presenter, offer = self.texts, self._launcher, self.presenter, draft.offer
        hosting = _("Open a table on this machine. It shows on the others' home screens.")
        practice = _("Play against bots, in private. It needs no network.")
        address = _("The host's lobby shows the address.")
        learning = _("A guided game of three minutes. Start here if you are new.")
        history = _("Replay your past games, or save one as a file.")
        ladder = _("Ratings, wins and bluffs, in all games or in a league.")
        naming = _("What the others see at the table.")
        if league := printable(self._last_league):
            hosting = _("Open a table on this machine, for the league {league}.", league=league)
        rename = partial(self.ask_name, presenter.refresh)
        return (
            offer(
                "host", _("Host a table"), partial(self.sit, self._host), "h", hosting, value=league
            ),
            *self._phones_offer(draft),
            offer("practise", _("Practise"), partial(self.sit, launcher.practise), "p", practice),
            offer("address", _("Join by address"), self._ask_address, "j", address),
            offer(
                "learn", _("Learn to play"), lambda: presenter.open(self.tutorial()), "l", learning
            ),
            offer("rules", _("Rules"), lambda: self.ask(rules_page(_, None)), "?"),
            offer("history", _("History"), partial(self._browse, HistoryFlow), "g", history),
            offer("ladder", _("Ladder"), partial(self._browse, LadderFlow), "r", ladder),
            offer("preferences", _("Preferences"), lambda: self.ask(preferences(presenter)), "o"),
            offer("rename", _("Change my name"), rename, "n", naming, value=self.name),
            *self._browser_offer(draft),
            offer("quit", _("Quit"), presenter.quit, "q"),
        )

    def _phones_offer(self, draft: Draft) -> Iterator[Offer]:
        _, host = self.texts, partial(self.sit, self._host_for_phones)
        if self.presenter.traits.draws_qr_codes:
            about = _("The same, with a QR code for guests. Their link is not encrypted.")
            yield draft.offer("host_phones", _("Host for phones"), host, "i", about)

    def _browser_offer(self, draft: Draft) -> Iterator[Offer]:
        if not (choose := self._choose_browser):
            return

        def move() -> None:
            choose()
            self.presenter.quit()

        _ = self.texts
        about = _("The same Kinapa, in a page of your browser.")
        yield draft.offer("browser", _("Open in a browser"), move, "b", about)

    def _ask_address(self) -> None:
        self.note_try_at_joining()
        _, last = self.texts, self.presenter.settings.chosen.address
        about = _("Type the address that the host's lobby shows, like 192.168.1.20.")
        self.ask(TextQuestion("address", _("Join by address"), about, self._join_pasted, last))

    def _join_pasted(self, text: str) -> None:
        address, table, code = read_invitation(text)
        self.presenter.remember(address=address.shortest)
        join = partial(self._launcher.join, address=address)
        self.sit(join, table=table, code=code or self.details.code)

    def _host(self, details: JoinDetails) -> Session:
        self._hosted = self._launcher.host(details)
        return self._hosted

    def _host_for_phones(self, details: JoinDetails) -> Session:
        _, session = self.texts, self._host(details)

        def invite(news: News) -> None:
            if isinstance(news, Welcome):
                session.listeners.remove(invite)  # A later welcome may be to another's laptop.
                session.follower.invite("web")
                warning = _("Somebody who spies on this Wi-Fi could read a phone's cards.")
                self.presenter.notify(warning, "warning", lasting=True)

        session.listeners.append(invite)
        return session

    def _browse(self, make: MakeFlow) -> None:
        self._open_page(self.usual_name(), "", make)

    def _open_page(self, name: str, league: str, make: MakeFlow) -> None:
        with ExitStack() as unless_shown:
            archive = unless_shown.enter_context(closing(self._launcher.archive()))
            flow = make(self.presenter, Access(archive, name, league))
            flow.on_close = unless_shown.pop_all().close
        self.presenter.open(flow)
