"""The exchange of a league's marks with the server, one request at a time."""

from collections.abc import Callable

from kinapa.client.session import Session
from kinapa.protocol import limits, messages
from kinapa.protocol.text import name_key
from kinapa.storage.archive import Archive
from kinapa.storage.exchange import differing, digests, take_in_marks
from kinapa.storage.marks import mark_id


class MarkSync:
    def __init__(self, session: Session, archive: Callable[[], Archive]) -> None:
        self._session, self._archive = session, archive
        self._league = self._buckets = ""
        self._theirs: set[str] = set()
        self._coming: messages.LeagueDigests | None = None  # offered during an exchange
        self._dated = self._awaiting = False

    def compare(self, offer: messages.LeagueDigests) -> None:
        if self._awaiting:
            self._coming = offer
        elif self._session.supports("marks"):
            self._league, self._coming = offer.name, None
            ours = self._archive().marks.of(offer.name)
            self._buckets = differing(digests(ours), offer.marks)
            self._theirs = {key for key in ours if key[0] not in self._buckets}
            if self._buckets or not self._dated:
                self._ask("")

    def take(self, reply: messages.Marks) -> None:
        if not self._awaiting:
            return
        ours = [mark for mark in reply.marks if name_key(mark.league) == name_key(self._league)]
        self._theirs.update(ids := list(map(mark_id, reply.marks)))
        trouble = take_in_marks(self._archive(), ours, self._session.clock.date())
        if len(ids) == limits.MARKS_BATCH and len(self._theirs) <= 2 * limits.LEAGUE_MARKS:
            self._ask(ids[-1])
        else:
            self._buckets, self._awaiting = self._buckets[1:], False
            if self._buckets or self._lacking():
                self._ask("")
            elif self._coming:
                self.compare(self._coming)
        if trouble:
            self._session.report_error(trouble)

    def interrupt(self) -> None:
        self._awaiting = False

    def _lacking(self) -> dict[str, messages.Mark]:
        marks = self._archive().marks.of(self._league)
        return {key: mark for key, mark in marks.items() if key not in self._theirs}

    def _ask(self, after: str) -> None:
        """Marks are given once all of the server's are known."""
        give = {} if self._buckets else dict(list(self._lacking().items())[: limits.MARKS_BATCH])
        self._theirs.update(give)
        date, bucket = self._session.clock.date(), self._buckets[:1]
        self._session.send(messages.SwapMarks(self._league, date, bucket, after, (*give.values(),)))
        self._dated = self._awaiting = True
