"""Asking the first player to let a guest in, again and again until there is an answer."""

from collections.abc import Callable

from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.session import Change, News, Session
from kinapa.engine.refusal import Refusal
from kinapa.protocol.clock import Alarm

ASK_EVERY = 2.0
_ANSWERS = ("entry_granted", "entry_refused", "seat_in_use", "code_needed", "code_wrong", "said")


class EntryAsker:
    def __init__(
        self, presenter: Presenter, ask: Callable[[], Session], on_answer: Callable[[Refusal], None]
    ) -> None:
        """`ask` opens a session whose hello asks for entry, and which the server therefore ends."""
        self._presenter, self._ask, self._on_answer = presenter, ask, on_answer
        self._again = Alarm(presenter.clock)
        self._session: Session | None = None
        self.waits_because: Refusal | None = None  # This is the last reply that was no answer.
        self._ask_now()

    def stop(self) -> None:
        session, self._session = self._session, None
        self._again.clear()
        if session:
            session.end(None)

    def _ask_now(self) -> None:
        if self._presenter.paused:  # The first player must not be asked about somebody who is gone.
            self._again.after(ASK_EVERY, self._ask_now)
            return
        self._session = self._ask()
        self._session.listeners.append(self._hear)

    def _hear(self, news: News) -> None:
        if news is not Change.ENDED or not self._session:
            return
        reply, self._session = self._session.cause, None
        if reply and reply.code in _ANSWERS:
            self._on_answer(reply)
        else:
            self.waits_because = reply
            self._again.after(ASK_EVERY, self._ask_now)
        self._presenter.refresh()
