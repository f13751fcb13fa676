"""All of a server's tables and connections, and who is admitted where."""

import dataclasses
import hmac
import logging
from collections.abc import Collection

from msgspec.structs import replace

from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.address import is_loopback
from kinapa.protocol.framing import Wire
from kinapa.protocol.messages import (
    Browse,
    EntryRequest,
    Hello,
    Inheritance,
    Listing,
    Request,
    TableList,
    shared_features,
)
from kinapa.protocol.options import DEFAULT_TABLE, Options, checked, with_unknown_kept
from kinapa.protocol.rate_limit import CodeAttempts
from kinapa.protocol.text import clean_name, name_key, printable
from kinapa.server.clocks import SuspendAwareClock
from kinapa.server.league.leagues import Leagues
from kinapa.server.net.peer import Peer
from kinapa.server.requests import RequestHandler
from kinapa.server.services import Services
from kinapa.server.state.member import Member
from kinapa.server.state.table import Forwarding, SavedMatch, TableState
from kinapa.server.table.game.game import Game
from kinapa.server.table.moving.forwarding import Forwarder
from kinapa.server.table.moving.inheritance import digest_of, inherited_state
from kinapa.server.table.people.members import digest, is_from_television
from kinapa.server.table.table import Table

TIME_TO_ASK_FIRST = 1.0  # Release 1.1 waits a second and a half for a list of tables.

log = logging.getLogger(__name__)


class Tables:
    def __init__(
        self,
        services: Services,
        defaults: Options,
        flags: Collection[str] = (),
        lists_empty: bool = True,
    ) -> None:
        """`flags` names those of the defaults that the host asked for.

        Without `lists_empty`, the default table is listed only while somebody has a place at it.
        """
        clock = SuspendAwareClock(services.clock, self._wake)
        self.services = dataclasses.replace(services, clock=clock)
        self.by_name: dict[str, Table] = {}
        self.peers: set[Peer] = set()
        self._defaults, self._lists_empty = defaults, lists_empty
        self._leagues = Leagues(clock, services.archive)
        self._forwarder: Forwarder | None = None
        self._code_attempts = CodeAttempts(clock)
        self._browsing: set[Peer] = set()  # These wait for their list of tables.
        self._open(_new_state(DEFAULT_TABLE, defaults))
        for state in services.store.load():
            if state.forwarding:
                self._forward(state.forwarding, just_moved=False)
            self._open(state).reopen_after_restart()
        if flags:
            self._default.obey(defaults, flags)
            self._default.update()

    @property
    def occupied(self) -> bool:
        return any(table.members.present for table in self.by_name.values())

    def connect(self, wire: Wire, host: str) -> Peer:
        peer = Peer(self.services.clock, wire, host, self._greet, self.peers.discard)
        self.peers.add(peer)
        if len(self.peers) > limits.CONNECTIONS:
            peer.dismiss(Refusal("server_full", most=limits.CONNECTIONS))
        elif self._is_crowded(host):
            peer.dismiss(Refusal("address_full", most=limits.CONNECTIONS_AN_ADDRESS))
        return peer

    def listings(self) -> tuple[Listing, ...]:
        """A table that has moved, or that its host and everybody else have left, is not listed."""
        moved = self._forwarder is not None and self._forwarder.is_sure
        lists_empty = self._lists_empty and not moved
        return tuple(t.listing() for t in self.by_name.values() if lists_empty or t.members.people)

    # What tables report

    def game_finished(self, table: Table, game: Game) -> None:
        self._leagues.keep_game(table, game.saved.id, table.state.deals, game.finished, game.states)

    def table_saved(self, table: Table) -> None:
        self._leagues.keep_title(table, table.state.title)
        self._leagues.at(table).follow(table.state.options.league)

    def table_closed(self, table: Table, forwarding: Forwarding | None) -> None:
        state = table.state
        self._leagues.keep_title(table, state.title)
        self._leagues.forget(table)
        del self.by_name[name_key(state.name)]
        try:
            if state.name == DEFAULT_TABLE and self._open_default_again(state, forwarding):
                self.services.store.save_table(self._default.state)
            else:
                self.services.store.drop_table(state.name)
        except Refusal as why:  # The table will be found empty at the next start, and go then.
            log.error("cannot clear %s: %s %s", state.name, why.code, why.facts)

    def _open_default_again(self, closed: TableState, forwarding: Forwarding | None) -> bool:
        """Tells whether the empty table has anything that is worth saving."""
        if forwarding:
            self._forward(forwarding, just_moved=True)
        owned, forwarding = closed.owned, forwarding or closed.forwarding
        state = _new_state(DEFAULT_TABLE, owned or self._defaults)
        self._open(replace(state, owned=owned, forwarding=forwarding))
        return bool(owned or forwarding)

    # A connection's first request

    def _greet(self, peer: Peer, request: Request) -> None:
        if peer in self._browsing or not isinstance(request, Hello | Browse):
            raise Refusal("no_hello")
        if isinstance(request, Hello):
            self._admit(peer, request)
        elif "moving" in request.features or not self._default.copies.could_mislead(peer.host):
            peer.send(TableList(self.listings()))
            peer.close()
        else:
            # This may be release 1.1 with the room, which would give way on seeing our epoch.
            self._browsing.add(peer)
            self._default.copies.ask_at(peer.host)
            self.services.clock.call_later(TIME_TO_ASK_FIRST, lambda: self._list_with_care(peer))

    def _list_with_care(self, peer: Peer) -> None:
        self._browsing.discard(peer)
        listings = self.listings()
        if self._default.copies.hides_epoch_from(peer.host):
            listings = tuple(replace(listing, lineage=None) for listing in listings)
        peer.send(TableList(listings))
        peer.close()

    def _admit(self, peer: Peer, hello: Hello) -> None:
        name, table_name = clean_name(hello.name), clean_name(hello.table)
        token = digest(hello.token)
        peer.introduce(shared_features(hello.features), self._guest_address(hello))
        secret = self.services.owner_secret
        owns = bool(secret) and hmac.compare_digest(digest(hello.owner), digest(secret))
        options = checked(hello.options) if hello.options else None
        if owns and hello.inherits:
            self._inherit(hello.inherits)
        elif name_key(table_name) == DEFAULT_TABLE and self._sends_on(peer, hello, token, owns):
            return
        table = self.by_name.get(name_key(table_name))
        television = is_from_television(hello, peer)
        if hello.asks_entry:
            raise self._ask_entry(table, peer, hello, EntryRequest(name, television))
        if table and options:
            options = with_unknown_kept(options, table.state.options, peer.features)
            if owns and hello.flags:  # This comes first, since it may clear the table.
                table.obey(options, hello.flags)
        member = table.members.proven_by(name, token, bool(hello.was_at)) if table else None
        if not table or not member:
            if not (owns or (television and table and table.entry.needs_no_code(name, token))):
                self._check_code(peer.host, hello.code, self._code_for(table))
            table = table or self._open_named(table_name)
            member = self._add_member(table, name, token, owns, brings_options=bool(options))
        clock = self.services.clock
        peer.serve_by(RequestHandler(table, self._leagues.at(table), member, peer, clock))
        table.enter(member, peer, hello, options, owns)

    def _ask_entry(
        self, table: Table | None, peer: Peer, hello: Hello, request: EntryRequest
    ) -> Refusal:
        """Gives the goodbye that says how the request stands."""
        if not table or (request.television and not self._code_for(table)):
            return Refusal("entry_granted")
        if not request.television:
            self._check_code(peer.host, hello.code, self._code_for(table))
        answer = table.entry.ask(request, digest(hello.token), peer.host)
        if table.members.people:
            table.update()
        return answer

    @staticmethod
    def _add_member(
        table: Table, name: str, token: str, owns: bool, brings_options: bool
    ) -> Member:
        member = table.add_member(name, token, owns)
        if brings_options and table.members.is_alone(member):
            table.members.set_organiser(member)
        return member

    def _guest_address(self, hello: Hello) -> str | None:
        """Gives the address of a gateway's guest, if the hello has a gateway's password."""
        if not hello.via:
            return None
        password, address = digest(hello.via[0]), printable(hello.via[1][:50])
        known = (digest(gateway.password) for gateway in self.services.gateways.values())
        return address if any(hmac.compare_digest(password, each) for each in known) else None

    def _is_crowded(self, host: str) -> bool:
        if len(self.peers) <= limits.CONNECTIONS_AN_ADDRESS or is_loopback(host):
            return False
        return sum(peer.host == host for peer in self.peers) > limits.CONNECTIONS_AN_ADDRESS

    def _code_for(self, table: Table | None) -> str:
        """Whoever opens a table can name a league and get its games, so needs the host's code."""
        return (table or self._default).state.options.code

    def _check_code(self, host: str, given: str, code: str) -> None:
        if not code:
            return
        if not given:
            raise Refusal("code_needed")
        attempts = self._code_attempts.of(host)
        if attempts.left < 1:
            raise Refusal("too_many_guesses")
        typed = name_key(given[: 4 * limits.NAME_CHARS])
        if not hmac.compare_digest(typed.encode(), name_key(code).encode()):
            attempts.spend()
            raise Refusal("code_wrong")

    # Tables that come and go

    @property
    def _default(self) -> Table:
        return self.by_name[DEFAULT_TABLE]

    def _open(self, state: TableState) -> Table:
        self.by_name[name_key(state.name)] = table = Table(self.services, state, self)
        return table

    def _open_named(self, name: str) -> Table:
        if len(self.by_name) >= limits.TABLES:
            raise Refusal("too_many_tables", most=limits.TABLES)
        return self._open(_new_state(name, replace(self._defaults, code=self._code_for(None))))

    def _inherit(self, given: Inheritance) -> None:
        """Opens an heir's table in place of the default one, unless that is the better copy."""
        table, state = self._default, self._default.state
        others_here = not all(member.owns for member in table.members.present)
        if table.copies.lineage.id == given.lineage.id:
            ahead = state.scored > given.scored and not given.agreed
            if state.opened_from == digest_of(given) or others_here or ahead:
                table.copies.take_epoch(given.lineage.epoch)
                return
        elif others_here:
            raise Refusal("table_in_use")
        inherited = inherited_state(given, self.services, self._default.state)
        table.close()
        self._leagues.forget(table)
        for member in table.connected:
            assert member.peer
            member.peer.close()  # They come back, to the table that takes its place.
        self._forward(None)
        self._open(inherited).open_after_move(given.agreed)

    def _forward(self, forwarding: Forwarding | None, just_moved: bool = False) -> None:
        if self._forwarder:
            self._forwarder.close()
        self._forwarder = Forwarder(self.services, forwarding, just_moved) if forwarding else None

    def _sends_on(self, peer: Peer, hello: Hello, token: str, owns: bool) -> bool:
        """Tells whether this hello was for a table that has moved, and has had its answer."""
        forwarder, table = self._forwarder, self._default
        if not forwarder or not forwarder.applies_to(hello, owns, not table.members.people):
            return False
        forwarder.send_on(peer, hello, token, owns)
        if owns:
            table.update()  # This saves that the host has been told.
        return True

    def _wake(self) -> None:
        log.info("woke from a suspension")
        for table in list(self.by_name.values()):
            if table.members.people:
                table.resume()


def _new_state(name: str, options: Options) -> TableState:
    return TableState(name, options, match=SavedMatch(party=options.party))
