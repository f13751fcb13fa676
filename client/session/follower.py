"""Which server a session belongs at, as its table moves. No I/O: a `Machine` does that."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from msgspec.structs import replace

from kinapa.client.session.news import Change, News
from kinapa.client.session.session import Session
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits, messages
from kinapa.protocol.address import DEFAULT_PORT, Address, is_loopback, parse_address
from kinapa.protocol.clock import Alarm
from kinapa.protocol.messages import Heir, Lineage, Listing, Volunteer

OFFER_AFTER = 10.0  # of silence
OFFER_NOT_BEFORE = 3.0  # of trying, since the silence may have been this laptop's own sleep
ASK_EVERY = 1.0
FIRST_SPARE_PORT, SPARE_PORTS = 20_000, 12_000  # below those that systems hand out


class Machine(Protocol):
    def probe(self, heir: Heir, answer: Callable[[Address, Listing], None]) -> None:
        """Ask an heir's server for its default table. The answer may never come."""

    def change_server(self) -> None:
        """Give up any attempt to connect, and go where the follower now says."""


def ports_for(fingerprint: str, last: int | None, loopback: bool) -> tuple[int, ...]:
    """Where an heir's server would listen. Folders on one machine each have their own spares."""
    spare, other = (
        FIRST_SPARE_PORT + int(part, 16) % SPARE_PORTS
        for part in (fingerprint[:8], fingerprint[8:16])
    )
    ports = (spare, last or other) if loopback else (last or DEFAULT_PORT, spare)
    return tuple(dict.fromkeys(ports))


class Follower:
    def __init__(self, session: Session, machine: Machine, hosting: bool) -> None:
        self._session, self._machine = session, machine
        self.hosting = hosting  # whether the table is, or is about to be, at the folder's server
        self.server = Heir("", "", (), ())  # where it is; if it is being opened here, where it was
        self._reached = self.server
        self.offer: Volunteer | None = None
        self._lineage: Lineage | None = None
        # Absent ones too: an heir drops out of the roster in the very act of taking the table.
        self._named: dict[str, Heir] = {}
        self._server_time = 0.0  # when the server was last heard
        self._searching = False
        self._asking, self._offering = Alarm(session.clock), Alarm(session.clock)
        session.open_table = self._open_table
        session.listeners.append(self._hear)

    @property
    def on_loopback(self) -> bool:
        """Whether only its own machine could reach the server that last welcomed us."""
        return all(map(is_loopback, self._hosts_welcomed_at() or self.server.hosts))

    def note_connection(self, fingerprint: str, address: Address) -> None:
        if not self._session.inherits:
            self.server = Heir(self.server.name, fingerprint, (address.host,), (address.port,))
        self._reached = Heir("", fingerprint, (address.host,), (address.port,))

    def volunteer(self, offer: Volunteer) -> None:
        self.offer, session = offer, self._session
        if session.supports(offer.feature) and not (
            session.lost_at or session.ended or self.hosting
        ):
            session.send(offer)

    def consider(self, fingerprint: str, address: Address, listing: Listing) -> None:
        """A server has answered. Whoever hears the table's own follows only on its word."""
        heir, theirs, ours = self._named.get(fingerprint), listing.lineage, self._lineage
        if not (self._searching and heir and theirs and ours) or self._session.inherits:
            return
        later = (theirs.epoch, fingerprint) > (ours.epoch, self.server.fingerprint)
        later &= theirs.epoch > 0  # only tables that have moved can tie
        if theirs.id == ours.id and later and fingerprint != self.server.fingerprint:
            self._follow(replace(heir, hosts=(address.host,), ports=(address.port,)), theirs)

    def fail_to_open(self, why: Refusal) -> None:
        """The folder's server cannot take the table, so go back to where it was."""
        session = self._session
        session.inherits, session.moving, session.table_accepted = None, False, False
        self.hosting = False
        session.report_error(why)
        self._change_server()

    def _hear(self, news: News) -> None:
        session = self._session
        match news:
            case messages.Welcome():
                self.server = self._reached
                self._stop_searching()
            case messages.Roster():
                self._hear_roster(news)
            case messages.Moved(heir, lineage):
                handover = session.roster.handover if session.roster else None
                if session.is_host and handover and handover.leaving:
                    self.server, self.hosting = heir, False
                    session.end(None)
                else:
                    self._follow(heir, lineage)
            case messages.Goodbye(code, facts):
                self.fail_to_open(Refusal(code, **facts))
            case Change.LINK_LOST if not self._searching:
                self._search(session.heard_at)
            case Change.ENDED:
                self._stop_searching()

    def _hear_roster(self, roster: messages.Roster) -> None:
        session, handover = self._session, roster.handover
        if not (roster.lineage and self._lineage and roster.lineage.id == self._lineage.id):
            self._named.clear()
        self._lineage = roster.lineage
        hosts = tuple(dict.fromkeys((*self._hosts_welcomed_at(), *self.server.hosts)))
        hosts = (*hosts[:3], *hosts[3:][-1:])
        known = self._named.get(self.server.fingerprint)
        name = roster.host or (known.name if known else self.server.hosts[0])
        for heir in (replace(self.server, name=name, hosts=hosts), *roster.heirs):
            self._named.pop(heir.fingerprint, None)
            self._named[heir.fingerprint] = heir
        while len(self._named) > limits.PEOPLE_AT_A_TABLE:
            del self._named[next(iter(self._named))]
        if handover and handover.accepted and session.welcome:
            if handover.to != session.welcome.name:
                return
            if not (session.table_accepted and self.offer):  # agreed to before a failure
                session.send(messages.TakeOver(False))
            elif handover.due:
                self._open_table(host_follows=not handover.leaving)

    def _hosts_welcomed_at(self) -> list[str]:
        welcome = self._session.welcome
        try:
            return [parse_address(text).host for text in welcome.addresses] if welcome else []
        except Refusal:
            return []

    def _open_table(self, host_follows: bool = False) -> None:
        session, roster, lineage = self._session, self._session.roster, self._lineage
        assert roster and lineage and self.offer and session.welcome
        gone = None if host_follows or session.is_host else roster.host
        session.inherits = messages.Inheritance(
            Lineage(lineage.id, lineage.epoch + 1),
            roster.options,
            roster.match,
            tuple(person for person in roster.people if person.name != gone),
            roster.deals,
            roster.playing,
            self._server_time if session.lost_at else session.server_now(),
            tuple(h for h in self._named.values() if h.fingerprint != self.offer.fingerprint),
        )
        self.hosting = session.moving = True
        self._change_server()

    def _follow(self, heir: Heir, lineage: Lineage) -> None:
        self.server, self._lineage = heir, lineage
        self.hosting, self._session.moving = False, True
        self._change_server()

    def _change_server(self) -> None:
        session = self._session
        session.table_offered = False
        self._machine.change_server()
        session.disconnect()
        if not session.ended:
            self._search(session.clock.now())

    def _search(self, silent_since: float) -> None:
        session = self._session
        if not self._searching:
            self._server_time = session.server_now()
        self._searching = True
        self._asking.after(ASK_EVERY / 2, self._ask)
        wait = silent_since + OFFER_AFTER - session.clock.now()
        self._offering.after(max(wait, OFFER_NOT_BEFORE), self._offer_table)

    def _stop_searching(self) -> None:
        self._searching = False
        self._asking.clear()
        self._offering.clear()

    def _ask(self) -> None:
        self._asking.after(ASK_EVERY, self._ask)
        for heir in list(self._named.values()):
            if heir.fingerprint != self.server.fingerprint:
                self._machine.probe(heir, partial(self.consider, heir.fingerprint))

    def _offer_table(self) -> None:
        """Only to somebody whom the others will look for."""
        if self.offer and self.offer.fingerprint in self._named and not self.hosting:
            self._session.offer_table()
