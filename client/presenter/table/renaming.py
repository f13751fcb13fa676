"""Changing one's name at a table, by choice or because it is nearly a league member's."""

import difflib
from functools import partial

from kinapa.client.presenter.core.description import Offer
from kinapa.client.presenter.core.dialogs import Menu, TextQuestion
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.game.session_flow import SessionFlow
from kinapa.client.presenter.table.controls import Controls
from kinapa.client.presenter.table.invitation import read_flag
from kinapa.client.presenter.table.league_standings import row_of
from kinapa.client.session import News
from kinapa.client.texts.spelling import fold
from kinapa.engine.refusal import Refusal
from kinapa.protocol import messages
from kinapa.protocol.text import clean_name, name_key, printable

NEAR = 0.75  # one wrong letter in four


class Renaming:
    def __init__(self, flow: SessionFlow, controls: Controls) -> None:
        self._flow, self._session, self._controls = flow, flow.session, controls
        self._asked = False

    def hear(self, news: News) -> None:
        if isinstance(news, messages.Welcome) and self._session.renaming:
            _ = self._flow.texts
            self._flow.presenter.notify(_("You are now {name}.", name=printable(news.name)), "good")
            self._flow.presenter.remember(name=self._session.details.name)
        elif isinstance(news, messages.Roster | messages.LeagueStandings) and not self._asked:
            member = self._likely_member()
            if member:
                self._ask_if(member)

    def offers(self, draft: Draft, key: str) -> list[Offer]:
        _, welcome = self._flow.texts, self._session.welcome
        if not welcome or not welcome.addresses:  # a private table: the home page has it
            return []
        about = _("What the others see at the table.")
        label, closed = _("Change my name"), self._why_not()
        return [draft.offer("rename", label, self._ask_name, key, about, closed=closed)]

    def _why_not(self) -> str:
        _ = self._flow.texts
        return _("You are in a game.") if self._controls.in_game else ""

    def _likely_member(self) -> str:
        session, table = self._session, self._session.standings
        name, roster = session.details.name, session.roster
        if not table or not roster or session.details.watch or self._why_not():
            return ""
        if row_of(name, table):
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
        _, session, name = self._flow.texts, self._session, clean_name(read_flag(typed, "name"))
        others = (p.name for p in self._controls.roster.people if p != session.me)
        if name_key(name) in map(name_key, others):
            raise Refusal("said", text=_("Somebody at this table has that name. Choose another."))
        if why := self._why_not():
            raise Refusal("said", text=why)
        if name != session.details.name:
            session.rename(name)
            self._asked = True
