"""All of a server's tables and connections, and the door between them."""

import dataclasses
import hmac
import logging

from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.address import is_loopback
from kinapa.protocol.framing import Wire
from kinapa.protocol.messages import Hello, Listing
from kinapa.protocol.options import DEFAULT_TABLE, Options, checked
from kinapa.protocol.rate_limit import Guesses
from kinapa.protocol.text import clean_name, name_key, printable
from kinapa.server.net.peer import Peer
from kinapa.server.schema import SavedTable
from kinapa.server.services import Services
from kinapa.server.suspend import WakingClock
from kinapa.server.table.members import digest
from kinapa.server.table.table import Table

log = logging.getLogger(__name__)


class Hall:
    def __init__(self, services: Services, defaults: Options) -> None:
        self.services = dataclasses.replace(services, clock=WakingClock(services.clock, self._wake))
        self.tables: dict[str, Table] = {}
        self.peers: set[Peer] = set()
        self._defaults = defaults
        self._guesses = Guesses(self.services.clock)
        self._open(SavedTable(DEFAULT_TABLE, defaults))
        for saved in services.store.load():
            self._open(saved).wake()

    @property
    def occupied(self) -> bool:
        return any(table.company.present for table in self.tables.values())

    def connect(self, wire: Wire, host: str) -> Peer:
        peer = Peer(self, wire, host)
        self.peers.add(peer)
        if len(self.peers) > limits.CONNECTIONS:
            peer.dismiss(Refusal("server_full", most=limits.CONNECTIONS))
        elif self._crowds(host):
            peer.dismiss(Refusal("address_full", most=limits.CONNECTIONS_AN_ADDRESS))
        return peer

    def forget(self, peer: Peer) -> None:
        self.peers.discard(peer)

    def listings(self) -> tuple[Listing, ...]:
        return tuple(table.listing() for table in self.tables.values())

    def admit(self, peer: Peer, hello: Hello) -> None:
        name, table_name, token = (
            clean_name(hello.name),
            clean_name(hello.table),
            digest(hello.token),
        )
        gate = self.services.gate()
        if gate and hello.via and hmac.compare_digest(digest(hello.via[0]), digest(gate.password)):
            peer.host = printable(hello.via[1][:50])  # so that limits fall on that guest alone
        options = checked(hello.options) if hello.options else None
        table = self.tables.get(name_key(table_name))
        member = table.company.returning(name, token) if table else None
        if not table or not member:
            # Whoever opens a table can name a league and get its games, so needs the host's code.
            main = self.tables[DEFAULT_TABLE].options
            door = table.options if table else main if main.code else self._defaults
            self._check_code(peer.host, hello.code, door)
            if not table and len(self.tables) >= limits.TABLES:
                raise Refusal("too_many_tables", most=limits.TABLES)
            table = table or self._open(SavedTable(table_name, self._defaults))
            member = table.company.add(name, token, hello.watch)
            member.organises = bool(options) and table.company.people == [member]
        if not member.playing:
            member.watches, member.program = hello.watch, hello.bot
        if options and table.company.people == [member] and not table.playing:
            table.options = options
        table.enter(member, peer)

    def _crowds(self, host: str) -> bool:
        if len(self.peers) <= limits.CONNECTIONS_AN_ADDRESS or is_loopback(host):
            return False
        return sum(peer.host == host for peer in self.peers) > limits.CONNECTIONS_AN_ADDRESS

    def _check_code(self, host: str, guess: str, options: Options) -> None:
        if not options.code:
            return
        if not guess:
            raise Refusal("code_needed")
        guesses = self._guesses.of(host)
        if guesses.left < 1:
            raise Refusal("too_many_guesses")
        typed = name_key(guess[: 4 * limits.NAME_CHARS])
        if not hmac.compare_digest(typed.encode(), name_key(options.code).encode()):
            guesses.spend()
            raise Refusal("code_wrong")

    def _open(self, saved: SavedTable) -> Table:
        self.tables[name_key(saved.name)] = table = Table(self.services, saved, self._close)
        return table

    def _close(self, table: Table) -> None:
        if self.tables.get(name_key(table.name)) is not table:
            return
        del self.tables[name_key(table.name)]
        try:
            self.services.store.drop_table(table.name)
        except Refusal as why:  # the table will be found empty at the next start, and go then
            log.error("cannot drop %s: %s %s", table.name, why.code, why.facts)
        if table.name == DEFAULT_TABLE:
            self._open(SavedTable(DEFAULT_TABLE, self._defaults))

    def _wake(self) -> None:
        log.info("woke from a suspension")
        for table in list(self.tables.values()):
            if table.company.people:
                table.wake()
