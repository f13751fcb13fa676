"""Getting seated: asking for whatever is missing or was refused, and trying again."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from kinapa.client.presenter.core.dialogs import TextQuestion
from kinapa.client.presenter.core.draft import Act
from kinapa.client.presenter.core.presenter import Flow, Presenter
from kinapa.client.presenter.entry.launcher import Opener
from kinapa.client.presenter.table.flow import TableFlow
from kinapa.client.presenter.table.invitation import read_flag
from kinapa.client.session import JoinDetails, News, Session
from kinapa.engine.refusal import Refusal
from kinapa.protocol.messages import Renamed, Welcome
from kinapa.protocol.text import clean_name


class JoiningFlow(Flow):
    """A flow from which tables are joined, and to which the player comes back."""

    def __init__(self, presenter: Presenter, details: JoinDetails) -> None:
        """`details` has what is already known of the player, if anything."""
        super().__init__(presenter)
        self.details = details

    @property
    def name(self) -> str:
        return self.details.name or self.presenter.settings.chosen.name

    def use_name(self, name: str) -> None:
        self.details = replace(self.details, name=name)

    def sit(self, opener: Opener, **wishes: Any) -> None:
        again = partial(self.sit, opener, **wishes)
        if not self.name:
            self.ask_name(again)
            return
        session = opener(replace(self.details, name=self.name, **wishes))
        self.follow_name(session)
        self.presenter.open(self.table_flow(session, partial(self._come_back, again)))

    def follow_name(self, session: Session) -> None:
        """Keeps a name that is changed at the table, for the next table too."""

        def hear(news: News) -> None:
            if isinstance(news, Welcome | Renamed) and self.name:
                self.use_name(session.details.name)

        session.listeners.append(hear)

    def ask_name(self, then: Act, about: str = "") -> None:
        _ = self.texts

        def accept(text: str) -> None:
            self.use_name(clean_name(read_flag(text, "name")))
            self.presenter.remember(name=self.details.name)
            then()

        about, usual = about or _("What should the others call you?"), self.usual_name()
        self.ask(TextQuestion("name", _("Your name"), about, accept, usual, self.give_up))

    def ask_code(self, cause: Refusal, again: Callable[..., object]) -> None:
        _ = self.texts

        def accept(text: str) -> None:
            again(code=clean_name(read_flag(text, "code")))

        about = self.about_code(cause)
        self.ask(TextQuestion("code", _("Join code"), about, accept, on_cancel=self.give_up))

    def about_code(self, cause: Refusal) -> str:
        _ = self.texts
        if cause.code in ("code_wrong", "too_many_guesses"):
            return self.explain(cause)
        return _("Ask a player at this table for its join code.")

    # What the home screen and a guest's login do differently

    def usual_name(self) -> str:
        return self.name

    def table_flow(self, session: Session, on_end: Callable[[TableFlow], None]) -> TableFlow:
        return TableFlow(self.presenter, session, on_end)

    def name_taken(self, again: Act) -> None:
        _ = self.texts
        self.ask_name(again, _("Somebody at that table has this name. Choose another."))

    def left_table(self, session: Session) -> None:
        """Is called when the player leaves, or is turned away for a cause that they cannot mend."""

    def give_up(self) -> None:
        """Is called when the player cancels a question."""

    def _come_back(self, again: Callable[..., None], table: TableFlow) -> None:
        cause = table.session.cause
        if cause and cause.code == "name_taken":
            self.name_taken(again)
        elif cause and cause.code in ("code_needed", "code_wrong"):
            self.ask_code(cause, again)
        else:
            self.left_table(table.session)
        self.presenter.close(table)
