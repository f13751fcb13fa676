"""The table before a game: who is here, how others can join, and the options."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from kinapa.client.presenter.core.description import LobbyPage, Offer, PersonInfo, Text, Tone
from kinapa.client.presenter.core.dialogs import Menu, Reading, TextQuestion
from kinapa.client.presenter.core.draft import Act, Draft
from kinapa.client.presenter.core.presenter import Flow
from kinapa.client.presenter.game.badges import badge_of
from kinapa.client.presenter.game.chat import ChatPresenter
from kinapa.client.presenter.table.controls import Controls
from kinapa.client.presenter.table.invitation import invitations, read_flag
from kinapa.client.presenter.table.options import TableOptions
from kinapa.client.session import News, Session
from kinapa.client.texts import prompts
from kinapa.client.texts.people import options_line
from kinapa.client.texts.spelling import fold
from kinapa.engine.refusal import Refusal
from kinapa.engine.setup import MAX_PLAYERS
from kinapa.protocol import messages
from kinapa.protocol.address import is_loopback, parse_address
from kinapa.protocol.text import name_key, printable

ALONE_TOO_LONG = 20.0


class LobbyPresenter:
    def __init__(
        self,
        flow: Flow,
        session: Session,
        controls: Controls,
        chat: ChatPresenter,
        leagues: Callable[[], list[str]],
    ) -> None:
        self._flow, self._session, self._texts, self._controls = flow, session, flow.texts, controls
        self._chat, self._read_leagues = chat, leagues
        self._leagues: list[str] | None = None  # read once, and only by who can choose one
        self.options = TableOptions(session, flow.texts)
        self._alone_since: float | None = session.clock.now()

    def hear(self, news: News) -> None:
        self.options.hear(news)
        if isinstance(news, messages.Roster) and (
            news.deals or sum(not p.bot for p in news.people) > 1
        ):
            self._alone_since = None
        session, controls = self._session, self._controls
        chooses = session.has_controls and session.welcome and session.welcome.addresses
        if chooses and self._leagues is None and not controls.roster.playing:
            self._leagues = self._read_leagues()
        if isinstance(news, messages.Refused):
            controls.removing = ""
        elif isinstance(news, messages.Notice) and news.code == "left" and controls.removing:
            name = str(news.facts.get("name", ""))
            if name_key(name) == name_key(controls.removing):
                controls.removing = ""
                self._suggest_new_code(name)

    def page(self, draft: Draft, more: list[Offer]) -> LobbyPage:
        _, session, roster = self._texts, self._session, self._controls.roster
        assert session.welcome
        seated = sum(person.seated for person in roster.people)
        go = self._controls.start if session.has_controls else self._controls.ready
        items = [go(draft, "s"), *self.options.settings(draft, self._why_not_configure())]
        if session.welcome.addresses:  # or else nobody can join
            items += self._shared_table_items(draft)
        people = tuple(self._person(draft, person) for person in roster.people)
        return LobbyPage(
            _("Players: {count} of {most}", count=seated, most=roster.options.capacity),
            people,
            self._in_words(people),
            tuple(invitations(session.welcome, roster, _)),
            _("The table"),
            (*items, *more),
            self._prompt(items[0]),
            self._advice(draft),
            "" if roster.options.party else self._rules_note(seated),
        )

    def bot_commands(self, draft: Draft, shown: bool) -> Iterator[Offer]:
        _, options, closed = self._texts, self.options, self._why_not_configure()
        full = (
            _("There is no seat for another bot.")
            if options.wanted.bots >= options.most_bots
            else ""
        )
        none = "" if options.wanted.bots else _("There is no bot to remove.")
        for name, label, by, key, limit in (
            ("add_bot", _("add a bot"), 1, "+", full),
            ("remove_bot", _("remove one"), -1, "-", none),
        ):
            add = partial(options.add_bots, by)
            yield draft.offer(name, label, add, key if shown else "", closed=closed or limit)

    def typed_commands(self, draft: Draft) -> Iterator[Offer]:
        _, roster = self._texts, self._controls.roster
        yield draft.text_offer(
            "configure", "", self.options.set_by_name, closed=self._why_not_configure()
        )
        if roster.playing:  # or else it is among the lobby's items
            yield self._code_option(draft, "")
        yield draft.offer("who", "", lambda: self._flow.ask(self._who()))
        yield draft.offer(
            "list_options",
            "",
            lambda: self._flow.ask(Reading("", [Text(options_line(roster.options, _))])),
        )

    def _why_not_configure(self) -> str:
        return self._controls.why_not(controls=True, playing=False)

    def _shared_table_items(self, draft: Draft) -> Iterator[Offer]:
        _, session = self._texts, self._session
        yield from self._league_items(draft)
        if session.has_controls:
            yield self._code_option(draft, "c")
        if session.invite_phones and not self._controls.roster.web:
            yield self._invite_phones(draft, session.invite_phones)
        if session.invite_guests and not self._controls.roster.ssh:
            about = _("Lets people play from any terminal, with nothing installed.")
            yield draft.offer(
                "invite_ssh", _("Invite guests by SSH"), session.invite_guests, "i", about
            )
        yield self._controls.remove(draft, "r")

    def _league_items(self, draft: Draft) -> Iterator[Offer]:
        _, closed = self._texts, self._why_not_configure()
        about = _(
            "Everybody who sits at a league's table gets all its games, and so the same ladder."
        )
        last = "" if self.options.wanted.league or closed else next(iter(self._leagues or ()), "")
        yield self._text_option(draft, "league", _("League"), "g", about, closed, printable(last))
        if last:
            label = _("Play for {league}", league=printable(last))
            about = _("The league that you last played in.") + " " + about
            take = partial(self.options.change, league=last)
            yield draft.offer("last_league", label, take, "a", about)

    def _as_established(self, league: str) -> str:
        known = self._leagues or ()
        same = (name for key in (name_key, fold) for name in known if key(name) == key(league))
        return next(same, league)

    def _code_option(self, draft: Draft, key: str) -> Offer:
        _, closed = self._texts, self._controls.why_not_change_code()
        about = _("Newcomers will need this code. Leave it empty to let everybody in.")
        offer = self._text_option(draft, "code", _("Join code"), key, about, closed)
        if closed and self._controls.roster.owned_code and not self._session.is_host:
            return replace(offer, value=_("set by the host"))
        return offer

    def _suggest_new_code(self, removed: str) -> None:
        _ = self._texts

        def items(draft: Draft) -> list[Offer]:
            return [self._code_option(draft, "c"), draft.offer("no", _("Not now"), lambda: None)]

        text = _(
            "{name} can come back under another name, unless you set a new join code. Those who "
            "are here keep their seats.",
            name=printable(removed),
        )
        if not self._controls.why_not_change_code():
            self._flow.ask(Menu(_("Change the join code?"), items, text))

    def _invite_phones(self, draft: Draft, invite: Act) -> Offer:
        _ = self._texts

        def items(draft: Draft) -> list[Offer]:
            return [
                draft.offer("invite", _("Show the QR code"), invite, "y"),
                draft.offer("no", _("Not now"), lambda: None),
            ]

        warning = _(
            "The page is plain HTTP. Somebody who spies on this Wi-Fi could read a phone's cards, "
            "its chat and the join code, and take its seat. Terminals stay encrypted."
        )
        about = _("Lets people play in a browser, by scanning a code.")
        ask = partial(self._flow.ask, Menu(_("Invite phones"), items, warning))
        return draft.offer("invite_web", _("Invite phones"), ask, "h", about)

    def _text_option(
        self,
        draft: Draft,
        name: str,
        label: str,
        key: str,
        about: str,
        closed: str,
        usual: str = "",
    ) -> Offer:
        _, now = self._texts, printable(getattr(self.options.wanted, name))

        def accept(text: str) -> None:
            text = read_flag(text, name)
            self.options.change(**{name: self._as_established(text) if name == "league" else text})

        def ask() -> None:
            self._flow.ask(TextQuestion(name, label, about, accept, now or usual))

        value = now or (
            _.pgettext("league", "none") if name == "league" else _.pgettext("code", "none")
        )
        return draft.offer(name, label, ask, key, about, value=value, closed=closed)

    def _person(self, draft: Draft, person: messages.Person) -> PersonInfo:
        _ = self._texts
        tags: list[tuple[bool, str, Tone]] = [
            (person.bot, _("bot"), "quiet"),
            (person.away, _("away"), "bad"),
            (person.poor_link, _("lag"), "warning"),
            (person.idle, _("idle"), "warning"),
            (person.sits_out, _("sitting out"), "quiet"),
            (not person.seated and not person.sits_out, _("watching"), "quiet"),
            (person.name == self._controls.roster.first, _("first player"), "warning"),
            (person.ready and not person.bot, _("ready"), "good"),
        ]
        welcome = self._session.welcome
        you = _("you") if welcome and person.name == welcome.name else ""
        return PersonInfo(
            printable(person.name),
            you,
            tuple(Text(text, tone) for holds, text, tone in tags if holds),
            badge_of(person.name, self._session),
            self._chat.bubble(draft, person.name),
        )

    def _rules_note(self, players: int) -> str:
        _ = self._texts
        people = self._controls.roster.people
        willing = sum(not (p.bot or p.away or p.sits_out) for p in people)
        if willing > MAX_PLAYERS and players >= self._controls.roster.options.capacity:
            return _("A table seats {most}. Choose Party, and all play at once.", most=MAX_PLAYERS)
        if players == 2:
            return _("The rules change at two players: each also has a face-down reserve.")
        return (
            _("The rules change at three players: a fourth seat is a dummy.")
            if players == 3
            else ""
        )

    def _in_words(self, people: Iterable[PersonInfo]) -> str:
        _ = self._texts
        names = (
            f"{p.name} ({', '.join(tag.text for tag in p.tags)})" if p.tags else p.name
            for p in people
        )
        return _("At the table: {names}.", names=_.join(names))

    def _who(self) -> Reading:
        assert self._session.welcome
        ways = invitations(self._session.welcome, self._controls.roster, self._texts)
        people = map(partial(self._person, Draft("")), self._controls.roster.people)
        lines = [self._in_words(people), *(f"{way.label} {way.command}".strip() for way in ways)]
        return Reading("", map(Text, lines))

    def _prompt(self, go: Offer) -> Text:
        _, roster = self._texts, self._controls.roster
        if hold_up := prompts.hold_up(self._session, _):
            return Text(hold_up, "warning")
        if roster.starts_at is not None:  # the bar tells of it
            return Text()
        if roster.options.players and not roster.deals:
            return Text(
                _("The game starts by itself at {count} players.", count=roster.options.players)
            )
        if self._session.has_controls:
            return Text(go.closed)
        return Text(
            _("Waiting for {name} to start the game.", name=printable(roster.first or _("nobody")))
        )

    def _advice(self, draft: Draft) -> str:
        """For a host who has waited alone for long enough to wonder why."""
        addresses = self._session.welcome.addresses if self._session.welcome else ()
        if (
            self._alone_since is None
            or not addresses
            or is_loopback(parse_address(addresses[0]).host)
        ):
            return ""
        wait = self._alone_since + ALONE_TOO_LONG - self._session.clock.now()
        draft.stale_in(wait)
        return "" if wait > 0 else self._flow.explain(Refusal("unvisited"))
