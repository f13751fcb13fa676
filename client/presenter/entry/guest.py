"""The flow that seats a guest, who has no home screen."""

import asyncio
import hmac
import logging
import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from weakref import WeakSet

from kinapa.client.presenter.archive.access import Access
from kinapa.client.presenter.core.description import Description, Offer, WaitingPage
from kinapa.client.presenter.core.dialogs import Menu, TextQuestion
from kinapa.client.presenter.core.draft import Act, Draft
from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.presenter.entry.entry_request import EntryAsker
from kinapa.client.presenter.entry.joining import JoiningFlow
from kinapa.client.presenter.table.flow import TableFlow
from kinapa.client.presenter.table.league_pages import MakeFlow
from kinapa.client.session import Change, JoinDetails, News, Session
from kinapa.engine.refusal import Refusal
from kinapa.protocol.clock import Clock
from kinapa.protocol.messages import Roster
from kinapa.protocol.rate_limit import CodeAttempts
from kinapa.protocol.text import clean_name
from kinapa.storage.archive import Archive
from kinapa.storage.work_queue import READERS_GAP, WorkQueue

CODE_LENGTH = 6
_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"  # none that is easily taken for another


def _log_fault(why: Refusal) -> None:
    logging.getLogger(__name__).error("cannot read the archive: %s %s", why.code, why.facts)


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
        open_archive: Callable[[], Archive] = lambda: Archive(None),
    ) -> None:
        """`join` is given whom to seat, the secret behind their token, and their address.

        The sessions that it opens wait on `returns` while their `player_answers` is false.
        """
        self.clock, self.secret = clock, secret
        self._join, self._open_archive = join, open_archive
        self._sessions = WeakSet[Session]()
        # Counts pass through this process, so no guest's reading is done during one.
        self.archive_queue = WorkQueue(clock, self._is_counting, _log_fault, READERS_GAP)
        self.code_attempts = CodeAttempts(clock)
        self._returns = returns or asyncio.Event()

    @cached_property
    def archive(self) -> Archive:
        """This is the host's. Guests read it only through an `Access` to the table's league."""
        return self._open_archive()

    def join(self, details: JoinDetails, secret: bytes, host: str) -> Session:
        self._sessions.add(session := self._join(details, secret, host))
        return session

    def _is_counting(self) -> bool:
        return any(session.count for session in self._sessions)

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
        self._typed_code = False  # The seat code that is being tried has just been typed.
        self._asker: EntryAsker | None = None

    def open_session(self, details: JoinDetails) -> Session:
        secret = seat_secret(self._services.secret, self.seat_code)
        self._on_session(session := self._services.join(details, secret, self._host))
        session.listeners.append(self._hear)
        return session

    def _hear(self, news: News) -> None:
        """A guest needs the latest code to claim their place at a table that has moved."""
        if isinstance(news, Roster):
            self._typed_code = False
            # Whoever was removed may have opened a television, and could read what it stores.
            withheld = self.details.television and news.has_barred
            self.details = replace(self.details, code="" if withheld else news.options.code)

    def begin(self) -> None:
        try:
            self.use_name(clean_name(self.details.name))
        except Refusal:
            self.use_name("")
        self.presenter.open(self)
        self.sit(self.open_session)
        self.presenter.refresh()

    def describe(self, draft: Draft) -> Description:
        if not self._asker:
            return Description(WaitingPage())
        _ = self.texts
        stop = draft.offer("give_up", _("give up"), self._stop_asking_and_give_up, "escape")
        return Description(WaitingPage(self.why_asking()), self.name, (stop,))

    def why_asking(self) -> str:
        _, why = self.texts, self._asker.waits_because if self._asker else None
        return self.explain(why) if why else _("Asking to be let in…")

    @property
    def asks_entry(self) -> bool:
        return self._asker is not None

    def ask_entry(self, again: Act, otherwise: Callable[[Refusal], object]) -> None:
        """Asks the first player, and then calls `again` if the guest may come in."""
        details = replace(self.details, asks_entry=True)
        secret = seat_secret(self._services.secret, self.seat_code)

        def hear_answer(answer: Refusal) -> None:
            self._asker = None
            if answer.code in ("entry_refused", "seat_in_use"):
                otherwise(answer)
            else:  # Any other obstacle is met again on joining, and dealt with there.
                again()

        ask = partial(self._services.join, details, secret, self._host)
        self._asker = EntryAsker(self.presenter, ask, hear_answer)

    def check_code(self, then: Callable[[Refusal], object]) -> None:
        """Has the server judge the join code, by asking for a seat that nobody has."""
        details = replace(self.details, name=seat_code(b"", None), asks_entry=True)
        session = self._services.join(details, secrets.token_bytes(32), self._host)

        def hear(news: News) -> None:
            if news is Change.ENDED and session.cause:
                then(session.cause)

        session.listeners.append(hear)

    def closed(self) -> None:
        self._stop_asking()

    def _stop_asking(self) -> None:
        if self._asker:
            self._asker.stop()
            self._asker = None

    def _stop_asking_and_give_up(self) -> None:
        self._stop_asking()
        self.give_up()

    def table_flow(self, session: Session, on_end: Callable[[TableFlow], None]) -> TableFlow:
        return TableFlow(self.presenter, session, on_end, self.seat_code, open_page=self._open_page)

    def _open_page(self, name: str, league: str, make: MakeFlow) -> None:
        _ = self.texts
        try:
            access = Access(self._services.archive, name, league, self._services.archive_queue)
        except Refusal as why:  # Its cause may name a path on the host's machine.
            _log_fault(why)
            raise Refusal("said", text=_("The host's games cannot be read now.")) from None
        self.presenter.open(make(self.presenter, access))

    def name_taken(self, again: Act) -> None:
        self.seat_code, typed_code, self._typed_code = self._own_code, self._typed_code, False
        if typed_code:
            self._ask_seat_code(again, self.explain(Refusal("seat_code_wrong", name=self.name)))
        else:
            self._ask_whose_seat(again)

    def _ask_whose_seat(self, again: Act, refusal: Refusal | None = None) -> None:
        _ = self.texts

        def items(draft: Draft) -> list[Offer]:
            ask = partial(self.ask_entry, again, partial(self._ask_whose_seat, again))
            type_code = partial(self._ask_seat_code, again)
            return [
                draft.offer("rename", _("Choose another name"), lambda: self.ask_name(again), "n"),
                draft.offer("ask_entry", _("It is my seat: ask to be let back in"), ask, "a"),
                draft.offer("claim", _("It is my seat: I have its code"), type_code, "c"),
            ]

        title = _("{name} is already at the table", name=self.name)
        self.ask(Menu(title, items, self.explain(refusal) if refusal else "", self.give_up))

    def left_table(self, session: Session) -> None:
        self.presenter.note_failure(session.cause)
        self.presenter.quit()

    def give_up(self) -> None:
        self.presenter.quit()

    def _ask_seat_code(self, again: Act, error: str = "") -> None:
        _ = self.texts

        def accept(typed: str) -> None:
            words = typed.upper().replace("-", " ").split()
            codes = [word for word in ("".join(words), *words) if _is_seat_code(word)]
            if not codes:
                raise Refusal("seat_code_malformed")
            if not self._services.code_attempts.of(self._host).spend():
                raise Refusal("too_many_guesses")
            self.seat_code, self._typed_code = codes[0], True
            again()

        about = _("Type the six characters that the top line of your screen showed.")
        back = partial(self._ask_whose_seat, again)
        self.ask(TextQuestion("seat_code", _("Seat code"), about, accept, "", back, error))


def _is_seat_code(word: str) -> bool:
    return len(word) == CODE_LENGTH and set(word) <= set(_LETTERS)
