"""Those who ask the first player to let them in.

A guest whose browser has lost its key cannot prove their seat, and a television cannot type a join
code. Each asks again every few seconds, so no connection is kept open for somebody who is not in.
"""

from dataclasses import dataclass

from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.clock import Clock
from kinapa.protocol.messages import EntryRequest
from kinapa.protocol.text import name_key
from kinapa.server.state.member import Member
from kinapa.server.table.people.members import Members

LASTS = 6.0  # Somebody who has not asked for so many seconds has given up.


@dataclass
class _Asking:
    request: EntryRequest
    token: str
    host: str
    asked_at: float

    @property
    def subject(self) -> tuple[str, str]:
        """A refusal holds for this. A television could ask again under any other name."""
        return self.host, "" if self.request.television else name_key(self.request.name)


class EntryRequests:
    def __init__(self, clock: Clock, members: Members) -> None:
        self._clock, self._members = clock, members
        self._asking: list[_Asking] = []
        self._refused_at: dict[tuple[str, str], float] = {}
        self._televisions_let_in: list[str] = []  # These are their tokens.

    @property
    def open(self) -> tuple[EntryRequest, ...]:
        return tuple(asking.request for asking in self._asking)

    def moments(self) -> list[float]:
        return [asking.asked_at + LASTS for asking in self._asking]

    def needs_no_code(self, name: str, token: str) -> bool:
        """Tells whether this television was let in, or had its place before the table moved."""
        return token in self._televisions_let_in or self._members.is_television(name)

    def ask(self, request: EntryRequest, token: str, host: str) -> Refusal:
        """Notes the request, and gives the goodbye that says how it stands."""
        self.review()
        asking = _Asking(request, token, host, self._clock.now())
        if answer := self._answer_to(asking):
            return answer
        key = name_key(request.name)
        earlier = next((a for a in self._asking if name_key(a.request.name) == key), None)
        if earlier and earlier.token == token:
            earlier.asked_at = asking.asked_at
        elif not earlier and len(self._asking) < limits.ENTRY_REQUESTS:
            self._asking.append(asking)
        first = self._members.first
        if first and first.peer:
            return Refusal("entry_asked", name=first.name)
        return Refusal("entry_asked", exactly="nobody_to_ask")

    def answer(self, name: str, agree: bool) -> Member | None:
        """Gives the member whose place has changed hands, if one has."""
        asking = next(asking for asking in self._asking if asking.request.name == name)
        self._asking.remove(asking)
        if not agree:
            self._refused_at[asking.subject] = self._clock.now()
        elif asking.request.television:
            self._televisions_let_in = [*self._televisions_let_in, asking.token][-limits.PAGES :]
        elif member := self._members.named(name):
            self._members.give_place(member, asking.token)
            return member
        return None

    def review(self) -> None:
        now = self._clock.now()
        since = now - limits.ENTRY_REFUSED_SECONDS
        self._refused_at = {what: at for what, at in self._refused_at.items() if at > since}
        self._asking = [
            asking
            for asking in self._asking
            if now - asking.asked_at < LASTS and not self._answer_to(asking)
        ]

    def _answer_to(self, asking: _Asking) -> Refusal | None:
        """Gives the answer, unless it is for the first player to give."""
        if asking.subject in self._refused_at:
            return Refusal("entry_refused")
        if asking.request.television:
            return Refusal("entry_granted") if asking.token in self._televisions_let_in else None
        member = self._members.named(asking.request.name)
        if not member or member.token == asking.token:
            return Refusal("entry_granted")
        if not member.absence or member.owns or member.television:
            return Refusal("seat_in_use", name=asking.request.name)
        return None
