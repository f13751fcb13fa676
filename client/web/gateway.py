"""The web server: it limits connections and messages, and gives each socket a `PageLink`."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from websockets.asyncio.server import Server, ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from kinapa.client.presenter.entry.guest import GuestServices
from kinapa.client.presenter.entry.guest_list import GuestList
from kinapa.client.texts import Texts
from kinapa.client.texts.refusals import explain
from kinapa.client.web import messages
from kinapa.client.web.files import PageFiles, refuse_other_sites, table_sought
from kinapa.client.web.guest import BrowserGuest
from kinapa.client.web.page_link import PageLink, PageSocket
from kinapa.client.web.sockets import listen_for_pages, receive_hello, refuse_page, send_to_page
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.address import is_loopback
from kinapa.protocol.messages import Listing
from kinapa.protocol.rate_limit import RateLimit

LISTING_LASTS = 0.5

log = logging.getLogger(__name__)


class WebGateway:
    def __init__(
        self, services: GuestServices, ask_server: Callable[[], Coroutine[Any, Any, Listing | None]]
    ) -> None:
        """`ask_server` gives the default table's listing, or None if there is none."""
        self._services, self._ask_server = services, ask_server
        self._listing: asyncio.Task[Listing | None] | None = None
        self._listed_at = 0.0
        self._files = PageFiles()
        self._guests = GuestList[BrowserGuest](services.clock)
        self.sockets: set[ServerConnection] = set()

    async def listen(self, bind: str, port: int) -> Server:
        return await listen_for_pages(
            self._serve,
            bind,
            port,
            process_request=self._answer,
            create_connection=partial(_CountedConnection, Counter()),
        )

    async def _answer(self, connection: ServerConnection, request: Request) -> Response | None:
        if refusal := refuse_other_sites(request, connection.local_address[0]):
            return refusal
        if sought := table_sought(request):
            listing = await self._recent_listing()
            here = listing and listing.people and listing.lineage and listing.lineage.id == sought
            return self._files.tell_if_here(bool(here))
        return self._files.answer(request)

    async def _recent_listing(self) -> Listing | None:
        """A room full of pages that all ask at once costs the server one request."""
        now = self._services.clock.now()
        if not self._listing or (self._listing.done() and now - self._listed_at > LISTING_LASTS):
            self._listing, self._listed_at = asyncio.create_task(self._ask_server()), now
        return await asyncio.shield(self._listing)

    async def _serve(self, connection: ServerConnection) -> None:
        texts = Texts()
        self.sockets.add(connection)
        try:
            await self._converse(connection, texts)
        except ConnectionClosed:
            pass
        except Refusal as why:
            await refuse_page(connection, why, texts)
        except Exception as error:
            log.exception("serving a page failed")
            crash = Refusal("crashed", kind=type(error).__name__, path="web.log")
            send_to_page(connection, messages.Bye(explain(crash, texts), again=False))
        finally:
            self.sockets.discard(connection)

    async def _converse(self, connection: ServerConnection, texts: Texts) -> None:
        clock, send = self._services.clock, partial(send_to_page, connection)
        host = connection.remote_address[0]
        socket = PageSocket(host, clock.now(), send, connection.transport.close)
        hello = await receive_hello(connection)
        texts.choose(hello.chosen_language)
        if len(self.sockets) > limits.PAGES:
            raise Refusal("too_many_pages", most=limits.PAGES)
        listing = None if hello.name else await self._recent_listing()
        locked = bool(listing and listing.locked)
        league = listing.league if listing and not listing.league_by_guest else ""
        rate = RateLimit(clock, limits.PAGE_BURST, limits.REQUESTS_A_SECOND)
        link = PageLink(self._services, self._guests, hello, socket, locked, league)
        try:
            link.begin()
            async for data in connection:
                message = messages.decode(data)
                if not link.awaits(message) and not rate.spend():
                    raise Refusal("too_fast", rate=int(limits.REQUESTS_A_SECOND))
                link.receive(message)
        except (ConnectionClosed, Refusal):
            raise
        except Exception:
            link.drop_guest()
            raise
        finally:
            link.close()


class _CountedConnection(ServerConnection):
    """Counts a connection as soon as it opens, so that half-sent requests are limited too."""

    def __init__(self, open_from: Counter[str], *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self._open_from, self._host = open_from, ""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._host = (transport.get_extra_info("peername") or [""])[0]
        self._open_from[self._host] += 1
        crowded = self._open_from[self._host] > limits.PAGE_SOCKETS_AN_ADDRESS
        if self._open_from.total() > limits.PAGE_SOCKETS or (
            crowded and not is_loopback(self._host)
        ):
            self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._open_from -= Counter([self._host])
