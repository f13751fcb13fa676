"""Keeping people from a table: its join code, and removing somebody."""

from functools import partial

from msgspec.structs import replace

from kinapa.client.presenter.core.description import Offer
from kinapa.client.presenter.core.dialogs import Menu, TextQuestion
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.core.presenter import Flow
from kinapa.client.presenter.table.controls import Controls
from kinapa.client.presenter.table.invitation import read_flag
from kinapa.client.presenter.table.options import TableOptions
from kinapa.client.session import News, Session
from kinapa.engine.refusal import Refusal
from kinapa.protocol import messages
from kinapa.protocol.text import name_key, printable


class Admission:
    def __init__(
        self, flow: Flow, session: Session, controls: Controls, options: TableOptions
    ) -> None:
        self._flow, self._session, self._texts = flow, session, flow.texts
        self._controls, self._options = controls, options
        self._removing = ""  # The server has yet to answer for this name.
        self._code_asked: str | None = None  # It has yet to answer for this join code.

    def hear(self, news: News) -> None:
        _ = self._texts
        if isinstance(news, messages.Refused):
            self._removing, self._code_asked = "", None
        elif isinstance(news, messages.Roster) and news.options.code == self._code_asked:
            self._code_asked, code = None, printable(news.options.code)
            text = _("The join code is now {code}.", code=code) if code else _("No code is needed.")
            self._flow.presenter.notify(text, "good")
        elif isinstance(news, messages.Notice) and news.code == "left" and self._removing:
            name = str(news.facts.get("name", ""))
            if name_key(name) == name_key(self._removing):
                self._removing = ""
                self._suggest_new_code(name)

    def code(self, draft: Draft, key: str = "") -> Offer:
        _, closed, now = self._texts, self._why_not_change_code(), self._options.wanted.code
        label = _("Join code")
        about = _("Newcomers will need this code. Leave it empty to let everybody in.")
        value = printable(now) or _.pgettext("code", "none")
        if self._controls.roster.owned_code and not self._session.is_host:
            value = _("set by the host")

        def accept(text: str) -> None:
            self._options.change(code=read_flag(text, "code"))
            self._code_asked = (
                self._options.wanted.code if self._options.wanted.code != now else None
            )

        def ask() -> None:
            self._flow.ask(TextQuestion("code", label, about, accept, printable(now)))

        return draft.offer("code", label, ask, key, about, value=value, closed=closed)

    def remove(self, draft: Draft, key: str = "") -> Offer:
        _ = self._texts

        def items(draft: Draft) -> list[Offer]:
            people = [
                draft.offer("remove", printable(name), partial(self._remove, name), subject=name)
                for name in self._removable()
            ]
            return [draft.offer("nobody", _("Nobody"), lambda: None), *people]

        closed = self._why_not_remove()
        if not closed and not self._removable():
            closed = _("Nobody here can be removed.")
        about = _("They cannot come back under that name. Only a new join code stops another name.")
        ask = partial(self._flow.ask, Menu(_("Remove somebody"), items))
        return draft.offer("choose_to_remove", _("Remove somebody"), ask, key, about, closed=closed)

    def remove_by_name(self, draft: Draft) -> Offer:
        return draft.text_offer("remove", "", self._remove, closed=self._why_not_remove())

    def _why_not_remove(self) -> str:
        """Gives the reason that would hold whoever was named."""
        why = self._session.objection(messages.Remove(""))
        return self._flow.explain(why) if why and why.code != "nobody_to_remove" else ""

    def _removable(self) -> list[str]:
        if not self._session.has_controls:
            return []
        names = (person.name for person in self._controls.roster.people)
        return [name for name in names if not self._session.objection(messages.Remove(name))]

    def _remove(self, name: str) -> None:
        self._session.send(messages.Remove(name))
        self._removing = name

    def _why_not_change_code(self) -> str:
        roster = self._controls.roster
        if roster.playing and not self._session.supports("hosting"):  # Release 1.0 refuses it.
            return self._flow.explain(Refusal("game_under_way"))
        another_code = replace(roster.options, code=roster.options.code + "?")
        return self._controls.why_not(messages.Configure(another_code))

    def _suggest_new_code(self, removed: str) -> None:
        _ = self._texts

        def items(draft: Draft) -> list[Offer]:
            return [self.code(draft, "c"), draft.offer("no", _("Not now"), lambda: None)]

        text = _(
            "{name} can come back under another name, unless you set a new join code. Those who "
            "are here keep their seats, and a television will not show it. You can also do this "
            "later, from the menu.",
            name=printable(removed),
        )
        if not self._why_not_change_code():
            self._flow.ask(Menu(_("Change the join code?"), items, text))
