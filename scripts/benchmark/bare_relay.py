"""The least that Twisted can do for a move: read one TLS message, and write eight."""

import asyncio
import sys
from pathlib import Path
from typing import Any, cast

import msgpack

from kinapa.client.net.connection import connect
from kinapa.protocol.address import Address
from kinapa.protocol.framing import frame

SEATS = 8


def relay(pem: Path) -> None:
    from twisted.internet import protocol, ssl
    from twisted.internet import reactor as untyped_reactor
    from twisted.protocols.basic import Int32StringReceiver

    reactor: Any = untyped_reactor
    everybody: list[Any] = []

    class Player(Int32StringReceiver):
        def connectionMade(self) -> None:
            cast(Any, self.transport).setTcpNoDelay(True)
            self.table = len(everybody) // SEATS * SEATS
            everybody.append(self)

        def stringReceived(self, string: bytes) -> None:
            move = msgpack.unpackb(string)
            for seat, player in enumerate(everybody[self.table : self.table + SEATS]):
                player.sendString(msgpack.packb({"move": move, "you": seat, "view": [0] * 90}))

    factory = protocol.Factory.forProtocol(Player)
    tls = ssl.DefaultOpenSSLContextFactory(str(pem), str(pem))
    port = reactor.listenSSL(0, factory, tls, interface="127.0.0.1").getHost().port
    print(f"127.0.0.1:{port}", flush=True)
    reactor.run()


class Table:
    async def seated(self, address: Address) -> "Table":
        self._lines = [await connect(address) for _ in range(SEATS)]
        self._heard: asyncio.Queue[bytes] = asyncio.Queue()
        for line in self._lines:
            line.read_into(self._heard.put_nowait)
        return self

    async def play(self, moves: int) -> None:
        for move in range(moves):
            self._lines[move % SEATS].write(frame(msgpack.packb(["flip", move])))
            for _ in range(SEATS):
                await self._heard.get()


if __name__ == "__main__":
    relay(Path(sys.argv[1]))
