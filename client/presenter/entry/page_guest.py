"""The flow that seats a guest in a browser. It is one form, which also shows any refusal."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kinapa.client.history.members import recent_members
from kinapa.client.presenter.core.description import Description, Field, JoinPage
from kinapa.client.presenter.core.draft import Act, Draft
from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.presenter.entry.guest import GuestFlow, GuestServices
from kinapa.client.session import JoinDetails, Session
from kinapa.client.texts.spelling import fold
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.text import clean_name, name_key, printable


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
        league: str = "",
    ) -> None:
        """With `locked`, the form asks for the join code from the start.

        `league` is the table's. Its members are listed once the guest is past the join code.
        """
        super().__init__(presenter, details, code, services, host, on_session, claimed_code)
        self._tried_code = ""  # the join code with which the last session was opened
        self._asks_code = locked and not details.code
        self._typed = printable(details.name)[: limits.NAME_CHARS]
        self._name_error = self._code_error = ""
        self._league, self._locked = league if name_key(league) else "", locked
        self._members: list[str] = []
        self._checking = False

    def begin(self) -> None:
        super().begin()
        if self._league and self.shows_bare_form and not self._asks_code:
            self._list_members()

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
        members = tuple(
            draft.offer("member", printable(name), partial(self._submit, name), subject=name)
            for name in self._members
        )
        about = _("What should the others call you?")
        if members:
            about = _("Tap your name, or type it if you are new.")
        elif self._league and self._asks_code:
            about += " " + _("To pick it from the league's, give only the code.")
        return Description(
            JoinPage(
                _("Join the table"),
                about,
                Field(submit, limits.NAME_CHARS, self._typed, self._name_error),
                _("Your name"),
                code if self._asks_code else None,
                _("Join code"),
                members,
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
        self._asks_code, self._code_error, self._members = True, self.about_code(cause), []
        self._locked = True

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
        if self._league and self._asks_code and self.details.code and not text.strip():
            self._list_members()
            return
        try:
            self.use_name(clean_name(text))
        except Refusal as why:
            self._name_error = self.explain(why)
        else:
            self.sit(self.open_session)

    def _list_members(self) -> None:
        if not self._locked:
            self._services.archive_queue.add(self._read_members)
        elif not self._checking:
            self._checking = True
            self.check_code(self._hear_of_code)

    def _hear_of_code(self, answer: Refusal) -> None:
        self._checking = False
        if answer.code == "entry_granted":
            self._asks_code = False
            self._services.archive_queue.add(self._read_members)
        elif self.shows_bare_form:
            self.ask_for_missing_code(answer)
        self.presenter.refresh()

    def _read_members(self) -> None:
        self._members = sorted(recent_members(self._services.archive, self._league), key=fold)
        self.presenter.refresh()
