"""One connection: bytes in, checked requests to a table, reports out."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING

from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.clock import Alarm
from kinapa.protocol.codec import decode_request, encode
from kinapa.protocol.framing import Frames, Wire
from kinapa.protocol.messages import Browse, Goodbye, Hello, Pong, Refused, Report, Request, Tables
from kinapa.protocol.rate_limit import Allowance
from kinapa.server.net.heartbeat import Heartbeat
from kinapa.server.table import requests

if TYPE_CHECKING:
    from kinapa.server.table.member import Member
    from kinapa.server.table.table import Table
    from kinapa.server.tables import Hall

log = logging.getLogger(__name__)


class Peer:
    def __init__(self, hall: Hall, wire: Wire, host: str) -> None:
        self.host = host
        self._hall, self._wire = hall, wire
        self._open = True
        self._place: tuple[Table, Member] | None = None
        self._frames = Frames(limits.REQUEST_BYTES)
        clock = hall.services.clock
        self._allowance = Allowance(clock, limits.REQUEST_BURST, limits.REQUESTS_A_SECOND)
        self.heartbeat = Heartbeat(clock, self.send, self.close, self._quality_changed)
        self._hello_due = Alarm(clock)
        self._hello_due.after(limits.HELLO_SECONDS, lambda: self.dismiss(Refusal("no_hello")))

    def receive(self, data: bytes) -> None:
        try:
            for body in self._frames.feed(data) if self._open else ():
                if self._place:
                    self._serve(body, *self._place)
                else:
                    self._greet(decode_request(body))
                if not self._open:
                    break
        except Refusal as why:
            self.dismiss(why)

    def send(self, report: Report) -> None:
        self.write(encode(report))

    def write(self, frame: bytes) -> None:
        if self._open:
            self._wire.write(frame)

    def seat(self, table: Table, member: Member) -> None:
        """Called as the table admits this connection, before it sends anything."""
        self._place = table, member
        self._hello_due.clear()
        self.heartbeat.last_pong = self._hall.services.clock.now()
        self.heartbeat.beat()

    def dismiss(self, why: Refusal) -> None:
        log.info("hung up on %s: %s", self.host, why.code)
        self.send(Goodbye(why.code, why.facts))
        self.close()

    def close(self) -> None:
        """End this connection, or take note that it has ended."""
        if not self._open:
            return
        self._open = False
        self._hello_due.clear()
        self.heartbeat.stop()
        self._wire.close()
        self._hall.forget(self)
        place, self._place = self._place, None
        if place and place[1].peer is self:
            place[0].lose(place[1])

    def _greet(self, request: Request) -> None:
        if isinstance(request, Hello):
            self._hall.admit(self, request)
        elif isinstance(request, Browse):
            self.send(Tables(self._hall.listings()))
            self.close()
        else:
            raise Refusal("no_hello")

    def _serve(self, body: bytes, table: Table, member: Member) -> None:
        charged = False
        try:
            request = decode_request(body)
            if isinstance(request, Pong):
                if not self.heartbeat.hear(request):
                    raise Refusal("unexpected_message")
                return
            if not requests.awaited(table, member, request):
                charged = True
                if not self._allowance.spend():
                    raise Refusal("too_fast", rate=int(limits.REQUESTS_A_SECOND))
            requests.handle(table, member, request)
        except Refusal as why:
            if not charged:
                self._allowance.spend()
            if self._allowance.refused > limits.REFUSALS_BEFORE_CLOSING:
                raise Refusal("too_fast", rate=int(limits.REQUESTS_A_SECOND)) from None
            self.send(Refused(why.code, why.facts))

    def _quality_changed(self) -> None:
        if self._place:
            self._place[0].send_roster()
