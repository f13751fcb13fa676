"""The flow that seats a guest in a browser. It is one form, which also shows any refusal."""

from collections.abc import Callable
from dataclasses import replace

from kinapa.client.presenter.core.description import Description, Field, JoinPage
from kinapa.client.presenter.core.draft import Act, Draft
from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.presenter.entry.guest import GuestFlow, GuestServices
from kinapa.client.session import JoinDetails, Session
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.text import clean_name, printable


def leads_elsewhere(cause: Refusal | None) -> bool:
    """Tells whether the table has moved, or the guest has gone on in another window."""
    return cause is not None and (
        cause.code == "replaced" or cause.facts.get("exactly") == "table_moved"
    )


class PageGuestFlow(GuestFlow):
    def __init__(
        self,
        presenter: Presenter,
        details: JoinDetails,
        code: str,
        services: GuestServices,
        host: str,
        locked: bool,
        on_session: Callable[[Session], object] = lambda _: None,
        claimed_code: str = "",
    ) -> None:
        """With `locked`, the form asks for the join code from the start."""
        super().__init__(presenter, details, code, services, host, on_session, claimed_code)
        self._tried_code = ""  # the join code with which the last session was opened
        self._asks_code = locked and not details.code
        self._typed = printable(details.name)[: limits.NAME_CHARS]
        self._name_error = self._code_error = ""

    @property
    def shows_bare_form(self) -> bool:
        """Tells whether the guest is neither at a table nor being asked about a seat."""
        return not self.details.name

    def use_join_code(self, code: str) -> None:
        if code:
            self.details = replace(self.details, code=code)

    def open_session(self, details: JoinDetails) -> Session:
        self._tried_code = details.code
        return super().open_session(details)

    def describe(self, draft: Draft) -> Description:
        if self.asks_entry:
            return super().describe(draft)
        _ = self.texts
        submit = draft.text_offer("join", _("Sit down"), self._submit)
        code = Field(submit, limits.PASTE_CHARS, error=self._code_error)
        return Description(
            JoinPage(
                _("Join the table"),
                _("What should the others call you?"),
                Field(submit, limits.NAME_CHARS, self._typed, self._name_error),
                _("Your name"),
                code if self._asks_code else None,
                _("Join code"),
            )
        )

    def ask_name(self, then: Act, about: str = "") -> None:
        self.use_name("")

    def ask_code(self, cause: Refusal, again: Act) -> None:
        if self.details.code != self._tried_code:  # A returning page has brought a newer code.
            self.presenter.uncover(self)
            again()
        else:
            self.ask_for_missing_code(cause)

    def ask_for_missing_code(self, cause: Refusal) -> None:
        self.details = replace(self.details, name="", code="")
        self._asks_code, self._code_error = True, self.about_code(cause)

    def left_table(self, session: Session) -> None:
        if leads_elsewhere(session.cause):
            super().left_table(session)
        else:
            self.use_name("")
            self._name_error = self.explain(session.cause) if session.cause else ""

    def give_up(self) -> None:
        self.use_name("")

    def _submit(self, text: str) -> None:
        self._typed = printable(text)[: limits.NAME_CHARS]
        self._name_error = self._code_error = ""
        try:
            self.use_name(clean_name(text))
        except Refusal as why:
            self._name_error = self.explain(why)
        else:
            self.sit(self.open_session)
