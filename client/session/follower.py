"""Which server a session belongs at, as its table moves. A `Machine` does the I/O."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Literal, Protocol

from msgspec.structs import replace

from kinapa.client.session.news import Change, LocalError, News
from kinapa.client.session.search import Machine, Search
from kinapa.engine.refusal import Refusal
from kinapa.protocol import messages
from kinapa.protocol.address import Address, is_loopback, parse_address
from kinapa.protocol.clock import Alarm, Clock
from kinapa.protocol.messages import Heir, Inheritance, Lineage, Listing, Roster, Volunteer
from kinapa.storage.run_files import GatewayRole

OFFER_AFTER = 10.0  # The table is offered after so many seconds of silence.
OFFER_NOT_BEFORE = 3.0  # The silence may have been this laptop's own sleep, so it first tries.
# A copy that lacks games is followed only after this, so that somebody who has them can take over.
FOLLOW_ANY_COPY_AFTER = 30.0
MOST_REDIRECTS = 8


class FollowerState(Enum):
    SEATED = auto()  # The table's server has welcomed this client.
    SEARCHING = auto()  # The link is down. The server is tried, and the heirs are asked.
    OFFERED = auto()  # The player may take the table: the host has asked, or is silent.
    ACCEPTED = auto()  # The player has agreed, and waits for the host's server to stand still.
    OPENING = auto()  # This folder's server is opening the table.
    FOLLOWING = auto()  # The table is at another server, which has yet to send its roster.


Step = Literal[
    "welcome", "lose_link", "offer", "withdraw", "accept", "open", "fail", "follow", "arrive"
]
SEATED, SEARCHING, OFFERED, ACCEPTED, OPENING, FOLLOWING = FollowerState

# For each state, the state to which each step leads. A step that is not listed changes nothing.
TRANSITIONS: dict[FollowerState, dict[Step, FollowerState]] = {
    SEATED: {"lose_link": SEARCHING, "offer": OFFERED, "follow": FOLLOWING},
    SEARCHING: {"welcome": SEATED, "offer": OFFERED, "follow": FOLLOWING},
    # An offer that was made in silence ends with the silence. The host's ends with the link.
    OFFERED: {
        "welcome": SEATED,
        "withdraw": SEATED,
        "lose_link": SEARCHING,
        "accept": ACCEPTED,
        "open": OPENING,
        "follow": FOLLOWING,
    },
    # An agreement outlasts a lost link, since the handover may have become due meanwhile.
    ACCEPTED: {"withdraw": SEATED, "offer": OFFERED, "open": OPENING, "follow": FOLLOWING},
    OPENING: {"arrive": SEATED, "fail": SEARCHING, "follow": FOLLOWING},
    # The other server may fall silent too.
    FOLLOWING: {"arrive": SEATED, "offer": OFFERED, "follow": FOLLOWING},
}


class FollowedSession(Protocol):
    clock: Clock
    welcome: messages.Welcome | None
    roster: Roster | None
    lost_at: float | None
    heard_at: float
    ended: bool

    @property
    def is_host(self) -> bool: ...
    def supports(self, feature: str) -> bool: ...
    def server_now(self) -> float: ...
    def send(self, request: messages.Request) -> None: ...
    def disconnect(self) -> None: ...
    def end(self, cause: Refusal | None) -> None: ...


class Follower:
    """Without a machine, as for a guest or in practice, it never searches and never hosts."""

    def __init__(self, session: FollowedSession, tell: Callable[[News], None]) -> None:
        self._session, self._tell = session, tell
        self._machine: Machine | None = None
        self.state = SEARCHING
        self.hosting = False  # The table is, or is about to be, at this folder's server.
        # This is where the table is. While it is being opened here, it is where it was.
        self.server = Heir("", "", (), ())
        self.own_offer: Volunteer | None = None
        self.inheritance: Inheritance | None = None  # It is set only while opening.
        self.lineage: Lineage | None = None
        self._connected_to = self._seated_at = self.server
        self._snapshot: messages.Snapshot | None = None
        self._answered = False  # The host's offer has been answered, on the present link.
        self._redirects = 0
        self._server_time = 0.0  # This was the server's time as the link was lost.
        self._search = Search(session.clock, self.consider)
        self._offering = Alarm(session.clock)

    # What fronts read

    @property
    def moving(self) -> bool:
        return self.state in (OPENING, FOLLOWING)

    @property
    def offered(self) -> bool:
        return self.state is OFFERED

    @property
    def may_be_own_link(self) -> bool:
        """Tells whether no other player's machine has responded since the host fell silent."""
        return self._search.since is not None and not self._search.reached_anybody

    @property
    def on_loopback(self) -> bool:
        """Tells whether only its own machine could reach the server that last welcomed us."""
        return all(map(is_loopback, self._hosts_welcomed_at() or self.server.hosts))

    # What fronts do

    def take_over(self) -> None:
        if not self.offered:
            raise Refusal("not_offered")
        if self._session.lost_at is not None:
            self._open_table(agreed=False)
        else:
            self._answer(True)
            self._step("accept")

    def decline(self) -> None:
        if self._session.lost_at is not None:
            self._step("lose_link")
        elif self.state in (OFFERED, ACCEPTED):
            self._answer(False)
            self._step("withdraw")

    def invite(self, role: GatewayRole) -> None:
        assert self._machine and self.hosting
        self._machine.invite(role)

    # What the machine does

    def attach(self, machine: Machine, hosting: bool) -> None:
        self._machine, self.hosting = machine, hosting

    def note_connection(self, fingerprint: str, address: Address) -> None:
        self._connected_to = Heir("", fingerprint, (address.host,), (address.port,))
        if self.state is not OPENING:
            self.server = replace(self._connected_to, name=self.server.name)

    def volunteer(self, offer: Volunteer) -> None:
        self.own_offer, session = offer, self._session
        connected = session.lost_at is None and not session.ended
        if connected and session.supports(offer.feature) and not self.hosting:
            session.send(offer)

    def consider(self, fingerprint: str, address: Address, listing: Listing) -> None:
        """Follows a server that lists the table, but only while the table's own is silent."""
        heir, since = self._search.servers.get(fingerprint), self._search.since
        theirs, ours, roster = listing.lineage, self.lineage, self._session.roster
        if not (heir and theirs and ours) or since is None or self.state is OPENING:
            return
        if theirs.id != ours.id or fingerprint == self.server.fingerprint:
            return
        later = theirs.epoch and (theirs.epoch, fingerprint) > (ours.epoch, self.server.fingerprint)
        known = roster.scored if roster else None
        lacks_games = None not in (listing.scored, known) and (listing.scored or 0) < (known or 0)
        no_other = listing.people and self._session.clock.now() - since >= FOLLOW_ANY_COPY_AFTER
        if (later and not lacks_games) or no_other:
            self._follow(replace(heir, hosts=(address.host,), ports=(address.port,)), theirs)

    def fail_to_open(self, why: Refusal) -> None:
        """Goes back to where the table was, since this folder's server cannot take it."""
        self._step("fail")
        self.hosting = False
        self._tell(LocalError(why))
        self._change_server()

    # What the session reports

    def arrive(self) -> None:
        """Takes note that a roster has come, before fronts hear of it."""
        if self._step("arrive"):
            self._tell(Change.TABLE_MOVED)

    def hear(self, news: News) -> None:
        match news:
            case messages.Welcome():
                self._hear_welcome()
            case messages.LatestSnapshot(snapshot):
                self._snapshot = snapshot
            case Roster():
                self._remember_servers(news)
                self._review_handover(news.handover)
            case messages.Moved(heir, lineage):
                self._hear_moved(heir, lineage)
            case Change.ENDED:
                self._stop_searching()

    def lose_link(self) -> None:
        """Takes note that a link on which the client was welcomed has gone."""
        self._step("lose_link")
        self._server_time = self._session.server_now()
        self._start_searching(self._session.heard_at)

    def _hear_welcome(self) -> None:
        elsewhere = self._seated_at.fingerprint not in ("", self._connected_to.fingerprint)
        self.server = self._seated_at = self._connected_to
        self._snapshot, self._redirects, self._answered = None, 0, False
        self._stop_searching()
        self._step("follow" if elsewhere and self.state is not OPENING else "welcome")

    def _hear_moved(self, heir: Heir, lineage: Lineage) -> None:
        session = self._session
        handover = session.roster.handover if session.roster else None
        self._redirects += 1
        if session.is_host and handover and handover.leaving:
            self.server, self.hosting = heir, False
            session.end(None)
        elif not session.welcome and self._redirects > MOST_REDIRECTS:
            session.end(Refusal("table_moving"))
        else:
            self._follow(heir, lineage)

    def _remember_servers(self, roster: Roster) -> None:
        if not (roster.lineage and self.lineage and roster.lineage.id == self.lineage.id):
            self._search.forget()
        self.lineage = roster.lineage
        if not self.server.hosts:
            return
        # An heir has four addresses at most. The last is the one by which this client got there.
        hosts = tuple(dict.fromkeys((*self._hosts_welcomed_at(), *self.server.hosts)))
        hosts = (*hosts[:3], *hosts[3:][-1:])
        known = self._search.servers.get(self.server.fingerprint)
        name = roster.host or (known.name if known else self.server.hosts[0])
        self._search.remember([replace(self.server, name=name, hosts=hosts), *roster.heirs])

    def _review_handover(self, handover: messages.Handover | None) -> None:
        welcome = self._session.welcome
        can_answer = self._session.supports(messages.TakeOver.feature)
        if not (handover and welcome and handover.to == welcome.name and can_answer):
            self._answered = False
            if self._step("withdraw"):
                self._tell(Change.OFFER_WITHDRAWN)
        elif self.state is ACCEPTED and handover.due and self._machine and self.own_offer:
            self._open_table(agreed=True)
        elif self._answered:
            return
        elif self.state is ACCEPTED:  # The agreement may have been lost with the last link.
            self._answer(True)
        elif handover.accepted:  # It was agreed to before the table failed to open here.
            self._answer(False)
        else:
            self._offer()

    def _answer(self, accept: bool) -> None:
        self._session.send(messages.TakeOver(accept))
        self._answered = True

    def _hosts_welcomed_at(self) -> list[str]:
        welcome = self._session.welcome
        return [parse_address(text).host for text in welcome.addresses] if welcome else []

    # Changing state

    def _step(self, step: Step) -> bool:
        """Tells whether this step could be taken."""
        following = TRANSITIONS[self.state].get(step)
        self.state = following or self.state
        if self.state is not OPENING:
            self.inheritance = None
        return following is not None

    def _offer(self) -> None:
        if self._step("offer"):
            self._tell(Change.TABLE_OFFERED)

    def _offer_in_silence(self) -> None:
        """The table is offered only to somebody whom the others will look for."""
        offer = self.own_offer
        if offer and offer.fingerprint in self._search.servers and not self.hosting:
            self._offer()

    def _open_table(self, agreed: bool) -> None:
        session, roster, lineage = self._session, self._session.roster, self.lineage
        assert roster and lineage and self.own_offer
        host_follows = agreed and roster.handover and not roster.handover.leaving
        gone = None if host_follows or session.is_host else roster.host
        own = self.own_offer.fingerprint
        self._step("open")
        self.hosting = True
        self.inheritance = Inheritance(
            Lineage(lineage.id, lineage.epoch + 1),
            roster.options,
            roster.match,
            tuple(person for person in roster.people if person.name != gone),
            roster.deals,
            roster.playing,
            session.server_now() if agreed else self._server_time,
            tuple(heir for heir in self._search.servers.values() if heir.fingerprint != own),
            games=roster.games,
            # Release 1.1 does not count its games, and nearly all its deals are one.
            scored=roster.deals - roster.playing if roster.scored is None else roster.scored,
            snapshot=self._snapshot,
            agreed=agreed,
        )
        self._change_server()

    def _follow(self, heir: Heir, lineage: Lineage) -> None:
        self.server, self.lineage, self.hosting = heir, lineage, False
        self._search.remember([heir])  # It may fall silent before it has sent any roster.
        self._step("follow")
        self._change_server()

    def _change_server(self) -> None:
        session = self._session
        if self._machine:
            self._machine.change_server()
        session.disconnect()
        # Servers that send a client round in a circle must not put the offer off for ever.
        if not session.ended and self._redirects <= MOST_REDIRECTS:
            self._start_searching(session.clock.now())

    def _start_searching(self, silent_since: float) -> None:
        if not self._machine:
            return
        self._search.start(self._machine, self.own_offer.fingerprint if self.own_offer else "")
        wait = silent_since + OFFER_AFTER - self._session.clock.now()
        self._offering.after(max(wait, OFFER_NOT_BEFORE), self._offer_in_silence)

    def _stop_searching(self) -> None:
        self._search.stop()
        self._offering.clear()
