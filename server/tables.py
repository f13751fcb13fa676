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
    Hello,
    Inheritance,
    Listing,
    Request,
    TableList,
    shared_features,
)
from kinapa.protocol.options import DEFAULT_TABLE, Options, checked
from kinapa.protocol.rate_limit import CodeAttempts
from kinapa.protocol.text import clean_name, name_key, printable
from kinapa.server.net.peer import Peer
from kinapa.server.schema import SavedTable
from kinapa.server.services import Services
from kinapa.server.suspend import SuspendAwareClock
from kinapa.server.table.absence import EXPIRES_AFTER
from kinapa.server.table.inheritance import inherited_table
from kinapa.server.table.members import digest
from kinapa.server.table.requests import RequestHandler
from kinapa.server.table.succession import redirect
from kinapa.server.table.table import Table

log = logging.getLogger(__name__)


class Tables:
    def __init__(self, services: Services, defaults: Options, flags: Collection[str] = ()) -> None:
        """`flags` names those of the defaults that the owner asked for."""
        self.services = dataclasses.replace(
            services, clock=SuspendAwareClock(services.clock, self._wake)
        )
        self.by_name: dict[str, Table] = {}
        self.peers: set[Peer] = set()
        self._defaults = defaults
        self._code_attempts = CodeAttempts(self.services.clock)
        self._open(SavedTable(DEFAULT_TABLE, defaults))
        for saved in services.store.load():
            self._restore(saved)
        if flags:
            self.by_name[DEFAULT_TABLE].obey(defaults, flags)
            self.by_name[DEFAULT_TABLE].update()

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
        return tuple(table.listing() for table in self.by_name.values())

    def _greet(self, peer: Peer, request: Request) -> None:
        if isinstance(request, Hello):
            self._admit(peer, request)
        elif isinstance(request, Browse):
            peer.send(TableList(self.listings()))
            peer.close()
        else:
            raise Refusal("no_hello")

    def _admit(self, peer: Peer, hello: Hello) -> None:
        name, table_name = clean_name(hello.name), clean_name(hello.table)
        token = digest(hello.token)
        if hello.via and any(
            hmac.compare_digest(digest(hello.via[0]), digest(gateway.password))
            for gateway in self.services.gateways.values()
        ):
            peer.host = printable(hello.via[1][:50])  # so that limits fall on that guest alone
            peer.is_guest = True
        peer.features = shared_features(hello.features)
        options = checked(hello.options) if hello.options else None
        secret = self.services.owner_secret
        owns = bool(secret) and hmac.compare_digest(digest(hello.owner), digest(secret))
        if owns and hello.inherits:
            self._inherit(hello.inherits)
        table = self.by_name.get(name_key(table_name))
        if table and table.moved and table.moved.lineage.id == hello.was_at and not hello.inherits:
            redirect(peer, table.moved)
            return
        if table and owns and options and hello.flags:  # first, since it may clear the table
            table.obey(options, hello.flags)
        member = table.members.returning(name, token) if table else None
        if not table or not member:
            code = self._code_for(table)
            self._check_code(peer.host, hello.code, "" if owns else code)
            if not table and len(self.by_name) >= limits.TABLES:
                raise Refusal("too_many_tables", most=limits.TABLES)
            table = table or self._open(SavedTable(table_name, replace(self._defaults, code=code)))
            member = table.members.add(name, token)
            if options and table.members.people == [member]:
                table.members.set_organiser(member)
        peer.handler = RequestHandler(table, member, peer, self.services.clock)
        table.enter(member, peer, hello, options, owns)

    def _inherit(self, given: Inheritance) -> None:
        table = self.by_name[DEFAULT_TABLE]
        ours = table.succession.lineage
        if ours.id == given.lineage.id and ours.epoch >= given.lineage.epoch:
            return  # the hello was repeated
        if ours.id != given.lineage.id and not all(m.owns for m in table.members.present):
            raise Refusal("table_in_use")
        saved = inherited_table(given)
        table.close()
        for member in table.members.present:
            assert member.peer
            member.peer.close()  # they come back, to the table that takes its place
        table = self._open(saved)
        table.members.expect(given.people, given.playing)
        table.members.restart_absence(table.members.people)

    def _restore(self, saved: SavedTable) -> None:
        table, date = self._open(saved), self.services.clock.date()
        if date - (saved.visited or date) > EXPIRES_AFTER:
            table.put_away()
        elif saved.fingerprint not in ("", self.services.fingerprint):
            table.abandon_games()  # no token proves anybody now, and a name must not win a hand
            table.members.forget_tokens()
        table.resume()

    def _code_for(self, table: Table | None) -> str:
        """Whoever opens a table can name a league and get its games, so needs the host's code."""
        if table:
            return table.options.code
        return self.by_name[DEFAULT_TABLE].options.code

    def _is_crowded(self, host: str) -> bool:
        if len(self.peers) <= limits.CONNECTIONS_AN_ADDRESS or is_loopback(host):
            return False
        return sum(peer.host == host for peer in self.peers) > limits.CONNECTIONS_AN_ADDRESS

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

    def _open(self, saved: SavedTable) -> Table:
        self.by_name[name_key(saved.name)] = table = Table(self.services, saved, self._close)
        return table

    def _close(self, table: Table) -> None:
        if self.by_name.get(name_key(table.name)) is not table:
            return
        del self.by_name[name_key(table.name)]
        try:
            if table.name == DEFAULT_TABLE:
                owned, moved = table.ownership.owned, table.moved
                saved = SavedTable(DEFAULT_TABLE, owned or self._defaults, owned=owned, moved=moved)
                self._open(saved)
                if owned or moved:
                    self.services.store.save_table(saved)
                    return
            self.services.store.drop_table(table.name)
        except Refusal as why:  # the table will be found empty at the next start, and go then
            log.error("cannot clear %s: %s %s", table.name, why.code, why.facts)

    def _wake(self) -> None:
        log.info("woke from a suspension")
        for table in list(self.by_name.values()):
            if table.members.people:
                table.resume()
