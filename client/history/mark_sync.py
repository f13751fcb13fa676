"""A client exchanges a league's marks with the server, one request at a time."""

from collections.abc import Callable

from kinapa.client.session import Session
from kinapa.protocol import limits, messages
from kinapa.protocol.options import OPTION_FEATURES
from kinapa.protocol.text import name_key
from kinapa.storage.archive import Archive
from kinapa.storage.exchange import differing, digests, take_in_marks
from kinapa.storage.marks import mark_id

MOST_IDS = 2 * (limits.LEAGUE_MARKS + limits.LEAGUE_GAMES)  # No honest server lists more.


class MarkSync:
    """This class fetches the buckets of marks that differ, then gives what the server lacks."""

    def __init__(self, session: Session, archive: Callable[[], Archive]) -> None:
        self._session, self._archive = session, archive
        self._league = self._buckets = ""
        self._server_ids: set[str] = set()
        self._next_offer: messages.LeagueDigests | None = None  # one that came mid-exchange
        self._date_sent = self._awaiting_reply = False

    def compare(self, offer: messages.LeagueDigests) -> None:
        """An exchange starts from the server's digests, or waits until the current one ends."""
        if self._awaiting_reply:
            self._next_offer = offer
        elif self._session.supports("marks"):
            self._league, self._next_offer = offer.name, None
            ours = self._our_ids()
            self._buckets = differing(digests(ours), offer.marks)
            self._server_ids = {key for key in ours if key[0] not in self._buckets}
            # One request is sent even if nothing differs, so that the server can check our clock.
            if self._buckets or not self._date_sent:
                self._send_request("")

    def take(self, reply: messages.Marks) -> None:
        """The marks in a reply are kept, and the next request is sent if one is needed."""
        if not self._awaiting_reply:
            return
        ours = [mark for mark in reply.marks if name_key(mark.league) == name_key(self._league)]
        self._server_ids.update(ids := list(map(mark_id, reply.marks)))
        trouble = take_in_marks(self._archive(), ours, self._session.clock.date())
        if len(ids) == limits.MARKS_BATCH and len(self._server_ids) <= MOST_IDS:
            self._send_request(ids[-1])
        else:
            self._buckets, self._awaiting_reply = self._buckets[1:], False
            if self._buckets or self._missing_on_server():
                self._send_request("")
            elif self._next_offer:
                self.compare(self._next_offer)
        if trouble:
            self._session.report_error(trouble)

    def interrupt(self) -> None:
        """The exchange stops waiting for a reply that will not come."""
        self._awaiting_reply = False

    def _our_ids(self) -> list[str]:
        knows_teams = self._session.supports(OPTION_FEATURES["teams"])
        return self._archive().marks.ids_to_exchange(self._league, knows_teams)

    def _missing_on_server(self) -> list[str]:
        return [key for key in self._our_ids() if key not in self._server_ids]

    def _send_request(self, after: str) -> None:
        """A request asks for the next bucket or, once all are known, gives missing marks."""
        ids = [] if self._buckets else self._missing_on_server()[: limits.MARKS_BATCH]
        self._server_ids.update(ids)
        date, give = self._session.clock.date(), self._archive().marks.with_ids(ids)
        self._session.send(messages.SwapMarks(self._league, date, self._buckets[:1], after, give))
        self._date_sent = self._awaiting_reply = True
