"""A browser guest's way to the table: one form, to which they come back whatever happens."""

from kinapa.client.presenter.core.description import Description, Field, JoinPage
from kinapa.client.presenter.core.draft import Act, Draft
from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.presenter.entry.guest import GuestFlow, GuestServices
from kinapa.client.session import JoinDetails, Session
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.text import clean_name, printable


class PageGuestFlow(GuestFlow):
    def __init__(
        self,
        presenter: Presenter,
        details: JoinDetails,
        code: str,
        services: GuestServices,
        host: str,
        locked: bool,
    ) -> None:
        super().__init__(presenter, details, code, services, host)
        if details.watch and not details.name:  # a television has no keyboard
            details.name = f"TV {code[:2]}"
        self._asks_code = locked and not details.code
        self._typed = printable(details.name)[: limits.NAME_CHARS]
        self._name_error = self._code_error = ""

    def describe(self, draft: Draft) -> Description:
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
        self.details.name = ""

    def ask_code(self, cause: Refusal, again: Act) -> None:
        self.details.name, self.details.code = "", ""
        self._asks_code, self._code_error = True, self.about_code(cause)

    def left_table(self, session: Session) -> None:
        cause = session.cause
        if cause and (cause.code == "replaced" or cause.facts.get("exactly") == "table_moved"):
            super().left_table(session)
        else:
            self.details.name = ""
            self._name_error = self.explain(session.cause) if session.cause else ""

    def give_up(self) -> None:
        self.details.name = ""

    def _submit(self, text: str) -> None:
        self._typed = printable(text)[: limits.NAME_CHARS]
        self._name_error = self._code_error = ""
        try:
            self.details.name = clean_name(text)
        except Refusal as why:
            self._name_error = self.explain(why)
        else:
            self.sit(self.open_session)
