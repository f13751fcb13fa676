"""A private table inside this process: the real server, with no socket and no file."""

from collections.abc import Callable
from random import Random

from kinapa.client.session import Change, JoinDetails, News, Session
from kinapa.protocol.clock import Clock
from kinapa.protocol.options import Options
from kinapa.server.services import Services
from kinapa.server.store import Store
from kinapa.server.tables import Tables

_TOKEN = "nobody else can connect"


class _Pipe:
    """One direction of a connection. Like a socket, it delivers later and in order."""

    on_data: Callable[[bytes], None]
    on_close: Callable[[], None]

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._pending = b""
        self.closed = False

    def write(self, data: bytes) -> None:
        self._pending += data
        self._clock.call_later(0, self._deliver)

    def close(self) -> None:
        self.closed = True
        self._clock.call_later(0, self._deliver)

    def _deliver(self) -> None:
        data, self._pending = self._pending, b""
        if data:
            self.on_data(data)
        if self.closed:
            self.on_close()


def private_session(
    clock: Clock, details: JoinDetails, options: Options, chance: Random
) -> Session:
    tables = Tables(Services(clock, chance, Store(None)), options)
    session = Session(clock, details)

    def connect() -> None:
        if session.ended:
            return
        up, down = _Pipe(clock), _Pipe(clock)
        peer = tables.connect(down, "practice")
        up.on_data, up.on_close = peer.receive, peer.close
        down.on_data = lambda data: None if up.closed else session.receive(data)
        down.on_close = lambda: None if up.closed else session.disconnect()
        session.connect(up, lambda name: _TOKEN)

    def hear(news: News) -> None:
        if news is Change.LINK_LOST:  # the laptop slept
            clock.call_later(0, connect)

    session.listeners.append(hear)
    connect()
    return session
