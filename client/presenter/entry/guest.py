"""The flow that seats a guest, who has no home screen."""

import asyncio
import hmac
import secrets
from collections.abc import Callable
from dataclasses import replace

from kinapa.client.presenter.core.description import Description, Offer, WaitingPage
from kinapa.client.presenter.core.dialogs import Menu, TextQuestion
from kinapa.client.presenter.core.draft import Act, Draft
from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.presenter.entry.joining import JoiningFlow
from kinapa.client.presenter.table.flow import TableFlow
from kinapa.client.session import JoinDetails, News, Session
from kinapa.engine.refusal import Refusal
from kinapa.protocol.clock import Clock
from kinapa.protocol.messages import Roster
from kinapa.protocol.rate_limit import CodeAttempts
from kinapa.protocol.text import clean_name

CODE_LENGTH = 6
_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"  # none that is easily taken for another


def seat_code(secret: bytes, key: bytes | None) -> str:
    """Gives the code that proves a guest's seat: the same for one key, and random without one."""
    lots = hmac.digest(secret, b"key/" + key, "sha256") if key else secrets.token_bytes(32)
    return "".join(_LETTERS[lot % len(_LETTERS)] for lot in lots[:CODE_LENGTH])


def seat_secret(secret: bytes, code: str) -> bytes:
    """Derives what a guest has in place of a `client.key`.

    Seats outlast an upgrade, so the derivation must never change.
    """
    return hmac.digest(secret, f"seat/{code}".encode(), "sha256")


class GuestServices:
    """What the guests of one gateway share."""

    def __init__(
        self,
        clock: Clock,
        secret: bytes,
        join: Callable[[JoinDetails, bytes, str], Session],
        returns: asyncio.Event | None = None,
    ) -> None:
        """`join` is given whom to seat, the secret behind their token, and their address.

        The sessions that it opens wait on `returns` while their `player_answers` is false.
        """
        self.clock, self.secret, self.join = clock, secret, join
        self.code_attempts = CodeAttempts(clock)
        self._returns = returns or asyncio.Event()

    def announce_return(self) -> None:
        """Wakes the sessions that wait for a guest. Each reconnects if its own guest is back."""
        self._returns.set()
        self._returns.clear()


class GuestFlow(JoiningFlow):
    def __init__(
        self,
        presenter: Presenter,
        details: JoinDetails,
        code: str,
        services: GuestServices,
        host: str,
        on_session: Callable[[Session], object] = lambda _: None,
        claimed_code: str = "",
    ) -> None:
        """`code` is the guest's own seat code, and `claimed_code` one that they typed earlier.

        `on_session` is given each session that is opened, before it connects.
        """
        super().__init__(presenter, details)
        self._own_code, self.seat_code = code, claimed_code or code
        self._services, self._host, self._on_session = services, host, on_session

    def open_session(self, details: JoinDetails) -> Session:
        secret = seat_secret(self._services.secret, self.seat_code)
        self._on_session(session := self._services.join(details, secret, self._host))
        session.listeners.append(self._keep_join_code)
        return session

    def _keep_join_code(self, news: News) -> None:
        """A guest needs the latest code to claim their place at a table that has moved."""
        if isinstance(news, Roster):
            self.details = replace(self.details, code=news.options.code)

    def begin(self) -> None:
        try:
            self.use_name(clean_name(self.details.name))
        except Refusal:
            self.use_name("")
        self.presenter.open(self)
        self.sit(self.open_session)
        self.presenter.refresh()

    def describe(self, draft: Draft) -> Description:
        return Description(WaitingPage())

    def table_flow(self, session: Session, on_end: Callable[[TableFlow], None]) -> TableFlow:
        return TableFlow(self.presenter, session, on_end, self.seat_code)

    def name_taken(self, again: Act) -> None:
        _, self.seat_code = self.texts, self._own_code

        def items(draft: Draft) -> list[Offer]:
            mine = _("It is my seat: I have its code")
            return [
                draft.offer("claim", mine, lambda: self._ask_seat_code(again), "c"),
                draft.offer("rename", _("Choose another name"), lambda: self.ask_name(again), "n"),
            ]

        title = _("{name} is already at the table", name=self.name)
        self.ask(Menu(title, items, on_cancel=self.give_up))

    def left_table(self, session: Session) -> None:
        self.presenter.note_failure(session.cause)
        self.presenter.quit()

    def give_up(self) -> None:
        self.presenter.quit()

    def _ask_seat_code(self, again: Act) -> None:
        _ = self.texts

        def accept(typed: str) -> None:
            words = typed.upper().replace("-", " ").split()
            codes = [word for word in ("".join(words), *words) if _is_seat_code(word)]
            if not codes:
                raise Refusal("seat_code_malformed")
            if not self._services.code_attempts.of(self._host).spend():
                raise Refusal("too_many_guesses")
            self.seat_code = codes[0]
            again()

        about = _("Type the six characters that the top line of your screen showed.")
        self.ask(TextQuestion("seat_code", _("Seat code"), about, accept, on_cancel=self.give_up))


def _is_seat_code(word: str) -> bool:
    return len(word) == CODE_LENGTH and set(word) <= set(_LETTERS)
