"""The flow that seats a television, which has no keyboard and so is never asked anything."""

from dataclasses import replace

from kinapa.client.presenter.core.description import Description, WaitingPage
from kinapa.client.presenter.core.draft import Act, Draft
from kinapa.client.presenter.entry.guest import seat_code
from kinapa.client.presenter.entry.page_guest import PageGuestFlow, leads_elsewhere
from kinapa.client.session import Session
from kinapa.engine.refusal import Refusal
from kinapa.protocol.clock import Alarm

TRY_AGAIN_AFTER = 10.0


class TelevisionFlow(PageGuestFlow):
    _obstacle: Refusal | None = None

    def begin(self) -> None:
        self._next_try = Alarm(self.presenter.clock)
        self.details = replace(self.details, television=True)
        self.use_name(self.details.name or f"TV {self.seat_code[:4]}")
        super().begin()

    def describe(self, draft: Draft) -> Description:
        _, text = self.texts, self.explain(self._obstacle) if self._obstacle else ""
        if self.asks_entry:
            name = self.name.replace(" ", "\N{NO-BREAK SPACE}")
            text = _("This table has a join code, and this screen is {name}.", name=name)
            text += " " + self.why_asking()
        return Description(WaitingPage(text))

    def ask_name(self, then: Act, about: str = "") -> None:
        self.use_name(f"TV {seat_code(b'', None)[:4]}")
        self._next_try.after(0, self._sit)

    def name_taken(self, again: Act) -> None:
        self.ask_name(again)

    def ask_for_missing_code(self, cause: Refusal) -> None:
        self.details = replace(self.details, code="")
        self.ask_entry(self._sit, self._wait)

    def left_table(self, session: Session) -> None:
        if leads_elsewhere(session.cause):
            super().left_table(session)
        else:
            self._wait(session.cause)

    def closed(self) -> None:
        self._next_try.clear()
        super().closed()

    def _wait(self, obstacle: Refusal | None) -> None:
        self._obstacle = obstacle
        self._next_try.after(TRY_AGAIN_AFTER, self._sit)

    def _sit(self) -> None:
        if self.presenter.paused:
            self._wait(self._obstacle)
        else:
            self._obstacle = None
            self.sit(self.open_session)
