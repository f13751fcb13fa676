"""Serves the page to its owner's browser, on loopback alone."""

from functools import partial

from websockets.asyncio.server import Server, ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.web import messages
from kinapa.client.web.files import PageFiles, refuse_other_sites
from kinapa.client.web.page_link import PageSocket
from kinapa.client.web.sockets import listen_for_pages, receive_hello, refuse_page, send_to_page
from kinapa.client.web.window import BrowserWindow
from kinapa.engine.refusal import Refusal
from kinapa.protocol.address import LOOPBACK


class WindowServer:
    def __init__(self, presenter: Presenter, window: BrowserWindow) -> None:
        self._presenter, self._window = presenter, window
        self._files = PageFiles()

    async def listen(self) -> Server:
        return await listen_for_pages(self._serve, LOOPBACK, 0, process_request=self._answer)

    def _answer(self, connection: ServerConnection, request: Request) -> Response | None:
        return refuse_other_sites(request, LOOPBACK) or self._files.answer(request)

    async def _serve(self, connection: ServerConnection) -> None:
        send, now = partial(send_to_page, connection), self._presenter.clock.now()
        socket = PageSocket(LOOPBACK, now, send, connection.transport.close)
        try:
            self._window.attach(await receive_hello(connection), socket)
            async for data in connection:
                # The library would only log an error in a handler. The loop ends Kinapa for one,
                # with a report, as it does in a terminal.
                connection.loop.call_soon(self._window.receive, socket, messages.decode(data))
        except ConnectionClosed:
            pass
        except Refusal as why:
            await refuse_page(connection, why, self._presenter.texts)
        finally:
            connection.loop.call_soon(self._window.detach, socket)
