"""Changing one's name at a table, by choice or because it is nearly a league member's."""

import difflib
from functools import partial

from kinapa.client.presenter.core.description import Offer
from kinapa.client.presenter.core.dialogs import Menu, TextQuestion
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.core.presenter import Flow
from kinapa.client.presenter.table.invitation import read_flag
from kinapa.client.presenter.table.league_standings import row_of
from kinapa.client.session import News, Session
from kinapa.client.texts.spelling import fold
from kinapa.engine.refusal import Refusal
from kinapa.protocol import messages
from kinapa.protocol.text import clean_name, printable

NEAR = 0.75  # This allows one wrong letter in four.


class Renaming:
    def __init__(self, flow: Flow, session: Session) -> None:
        self._flow, self._session = flow, session
        self._asked = False

    def hear(self, news: News) -> None:
        if isinstance(news, messages.Renamed):
            _ = self._flow.texts
            self._flow.presenter.notify(_("You are now {name}.", name=printable(news.name)), "good")
            self._flow.presenter.remember(name=news.name)
        elif isinstance(news, messages.Roster | messages.LeagueStandings) and not self._asked:
            member = self._likely_member()
            if member and not self._objection(member):
                self._ask_if(member)

    def offers(self, draft: Draft, key: str) -> list[Offer]:
        _, welcome = self._flow.texts, self._session.welcome
        if not welcome or not welcome.addresses:  # In practice, the home page has this offer.
            return []
        why = self._objection(welcome.name)
        closed = self._flow.explain(why) if why and why.code != "name_taken" else ""
        about = _("What the others see at the table.")
        return [
            draft.offer("rename", _("Change my name"), self._ask_name, key, about, closed=closed)
        ]

    def _objection(self, name: str) -> Refusal | None:
        return self._session.objection(messages.Rename(name, token=""))

    def _likely_member(self) -> str:
        """Gives an absent member of the league whose name is nearly the reader's."""
        session, table = self._session, self._session.standings
        name, roster = session.details.name, session.roster
        if not table or not roster or session.details.watch or row_of(name, table):
            return ""
        present = [row_of(person.name, table) for person in roster.people]
        absent = {fold(row.name): row.name for row in table.rows if row not in present}
        near = difflib.get_close_matches(fold(name), absent, 1, NEAR)
        return absent[near[0]] if near else ""

    def _ask_if(self, member: str) -> None:
        _, self._asked = self._flow.texts, True
        names = {"member": printable(member), "name": printable(self._session.details.name)}

        def items(draft: Draft) -> list[Offer]:
            rename = partial(self._rename, member)
            return [
                draft.offer("it_is_me", _("Yes, call me {member}", **names), rename, "y"),
                draft.offer("no", _("No, I am {name}", **names), lambda: None, "n"),
            ]

        text = _("{member} plays in this league. As {name}, you start a new rating.", **names)
        self._flow.ask(Menu(_("Are you {member}?", **names), items, text))

    def _ask_name(self) -> None:
        _, name = self._flow.texts, self._session.details.name
        about = _("What should the others call you?")
        self._flow.ask(TextQuestion("name", _("Your name"), about, self._rename, name))

    def _rename(self, typed: str) -> None:
        name = clean_name(read_flag(typed, "name"))
        if why := self._objection(name):
            raise why
        if name != self._session.details.name:
            self._session.rename(name)
            self._asked = True
