"""One connection: bytes in, checked requests to a handler, reports out."""

import logging
from collections.abc import Callable
from typing import Protocol

from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.clock import Alarm, Clock
from kinapa.protocol.codec import decode_request, encode
from kinapa.protocol.framing import Frames, Wire
from kinapa.protocol.messages import Goodbye, Pong, Refused, Report, Request
from kinapa.protocol.rate_limit import RateLimit
from kinapa.server.net.heartbeat import Heartbeat

log = logging.getLogger(__name__)


class Handler(Protocol):
    def awaits(self, request: Request) -> bool:
        """Tells whether the server is waiting for this, in which case no rate limit applies."""

    def handle(self, request: Request) -> None: ...
    def link_changed(self) -> None: ...
    def link_lost(self) -> None: ...


class Peer:
    def __init__(
        self,
        clock: Clock,
        wire: Wire,
        host: str,
        greet: Callable[["Peer", Request], None],
        on_close: Callable[["Peer"], None],
    ) -> None:
        """`greet` takes the first request. It must call `serve_by`, or end the connection."""
        self.host = host
        self.is_guest = False  # it comes through a gateway
        self.handler: Handler | None = None
        self.features: frozenset[str] = frozenset()  # that both ends have named
        self._wire, self._greet, self._on_close = wire, greet, on_close
        self._open = True
        self._frames = Frames(limits.REQUEST_BYTES)
        self._rate_limit = RateLimit(clock, limits.REQUEST_BURST, limits.REQUESTS_A_SECOND)
        self.heartbeat = Heartbeat(clock, self.send, self.close, self._link_changed)
        self._hello_due = Alarm(clock)
        self._hello_due.after(limits.HELLO_SECONDS, lambda: self.dismiss(Refusal("no_hello")))

    def receive(self, data: bytes) -> None:
        if not self._open:
            return
        try:
            for body in self._frames.feed(data):
                if self.handler:
                    self._serve(body, self.handler)
                else:
                    self._greet(self, decode_request(body))
                if not self._open:
                    break
        except Refusal as why:
            self.dismiss(why)

    def introduce(self, features: frozenset[str], guest_address: str | None) -> None:
        """A gateway's guest is known by their own address, so that limits fall on them alone."""
        self.features = features
        if guest_address is not None:
            self.host, self.is_guest = guest_address, True

    def serve_by(self, handler: Handler) -> None:
        self.handler = handler

    def understands(self, message: Report | Request) -> bool:
        return not message.feature or message.feature in self.features

    def send(self, report: Report) -> None:
        if self.understands(report):
            self.write(encode(report))

    def write(self, frame: bytes) -> None:
        if self._open:
            self._wire.write(frame)

    def start_heartbeat(self) -> None:
        """A table calls this as it admits the connection, before it sends anything."""
        self._hello_due.clear()
        self.heartbeat.start()

    def dismiss(self, why: Refusal) -> None:
        log.info("hung up on %s: %s", self.host, why.code)
        self.send(Goodbye(why.code, why.facts))
        self.close()

    def close(self) -> None:
        """Ends this connection, or takes note that it has ended."""
        if not self._open:
            return
        self._open = False
        self._hello_due.clear()
        self.heartbeat.stop()
        self._wire.close()
        self._on_close(self)
        handler, self.handler = self.handler, None
        if handler:
            handler.link_lost()

    def _serve(self, body: bytes, handler: Handler) -> None:
        charged = False
        try:
            request = decode_request(body)
            if isinstance(request, Pong):
                if not self.heartbeat.hear(request):
                    raise Refusal("unexpected_message")
                return
            if not self.understands(request):
                raise Refusal("unexpected_message")
            if not handler.awaits(request):
                charged = True
                if not self._rate_limit.spend():
                    raise Refusal("too_fast", rate=int(limits.REQUESTS_A_SECOND))
            handler.handle(request)
        except Refusal as why:
            if not charged:
                self._rate_limit.spend()
            if self._rate_limit.refused > limits.REFUSALS_BEFORE_CLOSING:
                raise Refusal("too_fast", rate=int(limits.REQUESTS_A_SECOND)) from None
            self.send(Refused(why.code, why.facts))

    def _link_changed(self) -> None:
        if self.handler:
            self.handler.link_changed()
