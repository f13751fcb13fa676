"""Twisted's sockets, each joined to a peer."""

import errno
import logging
import socket
from collections.abc import Callable
from typing import Any

from twisted.internet import tcp
from twisted.internet.error import CannotListenError
from twisted.internet.interfaces import IPullProducer
from twisted.internet.protocol import Factory, Protocol
from zope.interface import implementer

from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.address import Address, is_everywhere, unmapped
from kinapa.protocol.clock import Alarm, Clock
from kinapa.protocol.framing import Wire
from kinapa.server.net.peer import Peer
from kinapa.server.net.tls import Certificate, TlsStream

CLOSE_TIMEOUT = 1.0  # how long a closed connection gets to take what was written to it
BACKLOG = 512

# Given the way to write to a new connection, and the address that it comes from.
Accept = Callable[[Wire, str], Peer]

log = logging.getLogger(__name__)


@implementer(IPullProducer)
class AcceptedConnection(Protocol):
    transport: Any

    def __init__(
        self, clock: Clock, accept: Accept, certificate: Certificate, on_lost: Callable[[], None]
    ) -> None:
        self._on_lost = on_lost
        self._accept, self._tls = accept, TlsStream(certificate)
        self._hang_up = Alarm(clock)
        self._closing = self._lost = False
        self._unread = 0  # bytes left with Twisted since it last had none

    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)
        self.transport.registerProducer(self, False)
        self._peer = self._accept(self, unmapped(self.transport.getPeer().host))

    def dataReceived(self, data: bytes) -> None:
        said, finished = self._tls.decrypt(data)
        self._flush()
        self._peer.receive(said)
        if finished:
            self._peer.close()
        if finished or (self._closing and self._tls.ready):
            self._finish()

    def connectionLost(self, reason: object = None) -> None:
        self._lost = True
        self._on_lost()
        self._hang_up.clear()
        self._peer.close()
        del self._peer  # it refers back to this object, and would wait for the collector

    def write(self, data: bytes) -> None:
        self._tls.encrypt(data)
        self._flush()

    def close(self) -> None:
        if not self._lost:
            self._closing = True
            # A polite close waits for ever on a peer that does not read.
            self._hang_up.after(CLOSE_TIMEOUT, self.transport.abortConnection)
            if self._tls.ready:  # or else what was written waits for the handshake
                self._finish()

    def resumeProducing(self) -> None:
        self._unread = 0

    def stopProducing(self) -> None:
        """`connectionLost` follows."""

    def _finish(self) -> None:
        self._tls.finish()
        self._flush()
        self.transport.unregisterProducer()
        self.transport.loseConnection()

    def _flush(self) -> None:
        """Straight to the socket if it has room, which spares each message a turn of the loop."""
        data = self._tls.output()
        if not data or self._lost or self._unread > limits.UNREAD_BYTES:
            return
        sent = 0 if self._unread else self.transport.writeSomeData(data)
        if sent != len(data):
            rest = data[sent:] if isinstance(sent, int) else data  # Twisted will meet that error
            self.transport.write(rest)
            self._unread += len(rest)
            if self._unread > limits.UNREAD_BYTES:
                log.info("hung up on %s, which does not read", self._peer.host)
                self.transport.abortConnection()


class _Sockets(Factory):
    """Counts each socket from its acceptance until it is closed, which outlasts its peer."""

    noisy = False

    def __init__(self, clock: Clock, accept: Accept, certificate: Certificate) -> None:
        self._parts = clock, accept, certificate
        self._open = 0

    def buildProtocol(self, addr: object) -> AcceptedConnection | None:
        if self._open >= limits.CONNECTIONS + limits.CLOSING_CONNECTIONS:
            return None
        self._open += 1
        return AcceptedConnection(*self._parts, self._note_closed)

    def _note_closed(self) -> None:
        self._open -= 1


class _Port(tcp.Port):
    def createInternetSocket(self) -> socket.socket:
        sock: socket.socket = super().createInternetSocket()  # type: ignore[no-untyped-call]
        if sock.family == socket.AF_INET6 and is_everywhere(self.interface):
            # Systems differ in whether `::` takes IPv4 too.
            sock.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        return sock


def listen(
    reactor: Any, clock: Clock, accept: Accept, certificate: Certificate, bind: str, port: int
) -> int:
    """Start listening, and return the port."""
    factory: Any = _Sockets(clock, accept, certificate)
    listener: Any = _Port(port, factory, BACKLOG, bind, reactor)
    try:
        listener.startListening()
        return int(listener.getHost().port)
    except CannotListenError as error:
        cause = error.socketError
        if getattr(cause, "errno", None) == errno.EADDRINUSE:
            raise Refusal("port_busy", port=port) from None
        reason = getattr(cause, "strerror", None) or str(cause)
        raise Refusal("cannot_listen", address=str(Address(bind, port)), reason=reason) from None
