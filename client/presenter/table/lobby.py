"""The table before a game: who is here, how others can join, and the options."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from kinapa.client.presenter.core.description import LobbyPage, Offer, PersonInfo, Text, Tone
from kinapa.client.presenter.core.dialogs import Menu, Reading, TextQuestion
from kinapa.client.presenter.core.draft import Act, Draft
from kinapa.client.presenter.core.offer_names import OfferName
from kinapa.client.presenter.core.presenter import Flow
from kinapa.client.presenter.game.badges import badge_of
from kinapa.client.presenter.game.chat import ChatPresenter
from kinapa.client.presenter.table.admission import Admission
from kinapa.client.presenter.table.controls import Controls
from kinapa.client.presenter.table.invitation import invitations_for, read_flag, television_link
from kinapa.client.presenter.table.options import TableOptions
from kinapa.client.presenter.table.teams import TeamChanges
from kinapa.client.session import News, Session
from kinapa.client.texts import prompts
from kinapa.client.texts.people import options_line
from kinapa.client.texts.recap import standing_line
from kinapa.client.texts.spelling import fold
from kinapa.client.texts.teams import line_up, next_teams, team_name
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
        options: TableOptions,
        admission: Admission,
        chat: ChatPresenter,
        leagues: Callable[[], list[str]],
        keeps_league: bool,
    ) -> None:
        self._flow, self._session, self._texts = flow, session, flow.texts
        self._controls, self._options, self._admission = controls, options, admission
        self._chat, self._read_leagues, self._keeps_league = chat, leagues, keeps_league
        self._team_changes = TeamChanges(flow, session, controls)
        self._leagues: list[str] | None = None  # They are read once, by somebody who can choose.
        self._alone_since: float | None = session.clock.now()

    def hear(self, news: News) -> None:
        self._team_changes.hear(news)
        if not isinstance(news, messages.Roster):
            return
        if news.deals or sum(not person.bot for person in news.people) > 1:
            self._alone_since = None
        chooses = self._session.has_controls and self._controls.others_can_join
        if chooses and self._leagues is None and not news.playing:
            self._leagues = self._read_leagues()
            if self._keeps_league and self._leagues:
                self._keep_league(news, self._leagues[0])

    def _keep_league(self, roster: messages.Roster, league: str) -> None:
        """A table that others have already set up, or begun a match at, is left as it is."""
        alone = sum(not person.bot for person in roster.people) == 1
        if alone and not (roster.options.league or roster.match_under_way):
            self._options.change(league=league)

    def page(self, draft: Draft, personal: list[Offer]) -> LobbyPage:
        """`personal` has what the reader can do for themselves, such as taking the tutorial."""
        _, session, roster = self._texts, self._session, self._controls.roster
        seated = sum(person.seated for person in roster.people)
        go, others = self._go(draft), tuple(self._other_options(draft))
        options = [*self._usual_options(draft), self._more_options(draft, others)]
        # Somebody who cannot change the options has more use for the rest.
        items = [*options, *personal] if session.has_controls else [*personal, *options]
        own = session.me.team if session.me else None  # A phone has room for only a few.
        by_team = sorted(roster.people, key=lambda it: (it.team is None, it.team != own, it.team))
        people = tuple(self._person(draft, person) for person in by_team)
        return LobbyPage(
            _("Players: {count} of {most}", count=seated, most=roster.options.capacity),
            people,
            self._in_words(people),
            tuple(invitations_for(session, _)),
            _("The table"),
            (go, *items),
            self._prompt(go),
            self._advice(draft),
            "" if roster.options.party else self._rules_note(seated),
            standing_line(session, _),
            others,
            line_up(next_teams(roster), _),
        )

    def bot_commands(self, draft: Draft, keyed: bool) -> Iterator[Offer]:
        _, options, closed = self._texts, self._options, self._why_not_configure()
        full = _("There is no seat for another bot.") if options.more_bots is None else ""
        none = "" if options.fewer_bots is not None else _("There is no bot to remove.")
        ways: list[tuple[OfferName, str, int, str, str]] = [
            ("add_bot", _("add a bot"), 1, "+", full),
            ("remove_bot", _("remove one"), -1, "-", none),
        ]
        for name, label, by, key, limit in ways:
            add = partial(options.add_bots, by)
            yield draft.offer(name, label, add, key if keyed else "", closed=closed or limit)

    def typed_commands(self, draft: Draft) -> Iterator[Offer]:
        _, roster = self._texts, self._controls.roster
        yield draft.text_offer(
            "configure", "", self._options.set_by_name, closed=self._why_not_configure()
        )
        yield from (self._team_changes.offer(draft), self._team_changes.list_offer(draft))
        yield draft.offer("who", "", lambda: self._flow.ask(self._who()))
        yield draft.offer(
            "list_options",
            "",
            lambda: self._flow.ask(Reading("", [Text(options_line(roster.options, _))])),
        )

    def _why_not_configure(self) -> str:
        options = self._controls.roster.options
        return self._controls.why_not(messages.Configure(replace(options, dummy=not options.dummy)))

    def _go(self, draft: Draft) -> Offer:
        """Gives the reader's way towards a game."""
        if self._session.has_controls:
            return self._controls.start(draft, "s")
        if self._controls.sits_out:
            return self._controls.sit_out(draft, "s")
        return self._controls.ready(draft, "s")

    def _usual_options(self, draft: Draft) -> Iterator[Offer]:
        follower = self._session.follower
        if follower.hosting and not self._controls.roster.web:
            yield self._invite_phones(draft, partial(follower.invite, "web"))
        elif follower.hosting:
            yield from self._television(draft)
        for setting in self._options.usual_settings(draft, self._why_not_configure()):
            yield setting
            if setting.name == "teams" and self._options.wanted.teams and not setting.closed:
                yield self._team_changes.offer(draft, "x")
        if self._controls.others_can_join:
            yield from self._league_items(draft)

    def _other_options(self, draft: Draft) -> Iterator[Offer]:
        _, session = self._texts, self._session
        yield from self._options.other_settings(draft, self._why_not_configure())
        if not self._controls.others_can_join:
            return
        if session.has_controls:
            yield self._admission.code(draft, "c")
        if session.follower.hosting and not self._controls.roster.ssh:
            about = _("Lets people play from any terminal, with nothing installed.")
            invite = partial(session.follower.invite, "ssh")
            yield draft.offer("invite_ssh", _("Invite guests by SSH"), invite, "i", about)
        yield self._admission.remove(draft, "r")

    def _more_options(self, draft: Draft, others: Iterable[Offer]) -> Offer:
        """Offers the other options or, to somebody who can only read them, all in one list.

        A cursor skips what is closed, so a short screen could not scroll to each in the lobby.
        """
        _, reads_only = self._texts, not self._session.has_controls

        def items(draft: Draft) -> list[Offer]:
            usual = self._usual_options(draft) if reads_only else ()
            done = draft.offer("done", _("Done"), lambda: None, about=self._why_not_configure())
            return [*usual, *self._other_options(draft), done]

        label = _("All options") if reads_only else _("More options")
        shown = (it.label for it in others if it.value or not it.closed)
        about = "" if reads_only else ", ".join(shown) + "."
        ask = partial(self._flow.ask, Menu(label, items))
        return draft.offer("more_options", label, ask, "o", about)

    def _league_items(self, draft: Draft) -> Iterator[Offer]:
        _, closed, now = self._texts, self._why_not_configure(), self._options.wanted.league
        about = _(
            "Everybody who sits at a league's table gets all its games, and so the same ladder."
        )
        last = "" if now or closed else next(iter(self._leagues or ()), "")

        def accept(text: str) -> None:
            self._options.change(league=self._as_established(read_flag(text, "league")))

        def ask() -> None:
            self._flow.ask(
                TextQuestion("league", _("League"), about, accept, printable(now or last))
            )

        value = printable(now) or _.pgettext("league", "none")
        yield draft.offer("league", _("League"), ask, "g", about, value=value, closed=closed)
        if now and not closed and not self._session.details.via:  # A guest could not undo a slip.
            about_none = _("The next games then count for no league's ladder.")
            turn_off = partial(self._options.change, league="")
            yield draft.offer("no_league", _("Play for no league"), turn_off, "a", about_none)
        if last:
            label = _("Play for {league}", league=printable(last))
            about_last = _("The league that you last played in.") + " " + about
            take = partial(self._options.change, league=last)
            yield draft.offer("last_league", label, take, "a", about_last)

    def _as_established(self, league: str) -> str:
        """Gives the spelling of a known league whose name differs only in case or accents."""
        known = self._leagues or ()
        same = (name for key in (name_key, fold) for name in known if key(name) == key(league))
        return next(same, league)

    def _invite_phones(self, draft: Draft, invite: Act) -> Offer:
        _ = self._texts

        def items(draft: Draft) -> list[Offer]:
            return [
                draft.offer("invite", _("Show the QR code"), invite, "y"),
                draft.offer("no", _("Not now"), lambda: None),
            ]

        warning = _(
            "A phone's link is not encrypted. Somebody who spies on this Wi-Fi could read its "
            "cards, its chat and the join code, and take its seat. Laptops that run Kinapa stay "
            "encrypted."
        )
        about = _("People scan a code and play in a browser. A television can watch.")
        ask = partial(self._flow.ask, Menu(_("Invite phones"), items, warning))
        return draft.offer("invite_web", _("Invite phones"), ask, "h", about)

    def _television(self, draft: Draft) -> Iterator[Offer]:
        _, presenter, welcome = self._texts, self._flow.presenter, self._session.welcome
        link = television_link(welcome, self._controls.roster) if welcome else ""
        if not (link and presenter.browsers):
            return

        def show() -> None:
            for browser in presenter.browsers:
                browser(link)
            presenter.notify(_("If no page shows, open {link}", link=link), lasting=True)

        about = _("Opens the view for a big screen in your browser. It shows nobody's cards.")
        yield draft.offer("television", _("Show on a television"), show, "v", about)

    def _person(self, draft: Draft, person: messages.Person) -> PersonInfo:
        _ = self._texts
        tags: list[tuple[bool, str, Tone]] = [
            (person.bot, _("bot"), "quiet"),
            (person.away, _("away"), "bad"),
            (person.poor_link, _("lag"), "warning"),
            (person.idle, _("idle"), "warning"),
            (person.learning, _("learning"), "wanted"),
            (person.sits_out, _("sitting out"), "quiet"),
            (not (person.seated or person.sits_out or person.away), _("watching"), "quiet"),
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
            "" if person.team is None else team_name(person.team, _),
        )

    def _rules_note(self, players: int) -> str:
        _ = self._texts
        people = self._controls.roster.people
        willing = sum(not (p.bot or p.away or p.sits_out) for p in people)
        if willing > MAX_PLAYERS and players >= self._controls.roster.options.capacity:
            return _("A table seats {most}. Choose Party, and all play at once.", most=MAX_PLAYERS)
        if (options := self._controls.roster.options).teams:
            extra = sum(person.bot for person in people) > options.bots
            return _("Bots take the seats that make the teams even.") if extra else ""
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
        ways = invitations_for(self._session, self._texts)
        people = map(partial(self._person, Draft("")), self._controls.roster.people)
        lines = [self._in_words(people), line_up(next_teams(self._controls.roster), self._texts)]
        lines += [f"{way.label} {way.command}".strip() for way in ways]
        return Reading("", map(Text, filter(None, lines)))

    def _prompt(self, go: Offer) -> Text:
        _, roster = self._texts, self._controls.roster
        if not roster.people and self._session.lost_at is None:  # Only a television is here.
            return Text(_("Scan the code to join."), "wanted")
        if hold_up := prompts.hold_up(self._session, _):
            return Text(hold_up, "warning")
        if roster.playing and not self._session.position:  # The deal is on its way.
            return Text(_("One moment…"), "quiet")
        if roster.starts_at is not None:  # The bar tells of it.
            return Text()
        if roster.options.players and not roster.deals:
            return Text(
                _("The game starts by itself at {count} players.", count=roster.options.players)
            )
        if self._session.has_controls:
            if roster.options.party and not any(p.seated and not p.bot for p in roster.people):
                # The server's own reason speaks of bots, which a party's lobby does not offer.
                return Text(self._flow.explain(Refusal("party_too_small")))
            return Text(go.closed)
        if self._controls.sits_out:
            return Text(_("You are sitting out."))
        return Text(
            _("Waiting for {name} to start the game.", name=printable(roster.first or _("nobody")))
        )

    def _advice(self, draft: Draft) -> str:
        """Gives advice to a host who has waited alone for long enough to wonder why."""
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
