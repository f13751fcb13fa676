"""Listening for pages, and the messages on one page's socket."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from typing import Any

import msgspec
from websockets.asyncio.server import Server, ServerConnection, broadcast, serve
from websockets.frames import CloseCode

from kinapa.client.texts import Texts
from kinapa.client.texts.refusals import explain
from kinapa.client.web import messages
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits


async def listen_for_pages(
    handler: Callable[[ServerConnection], Awaitable[None]], bind: str, port: int, **options: Any
) -> Server:
    return await serve(
        handler,
        bind,
        port,
        compression=None,  # Some versions of Safari fail on compressed frames.
        server_header=None,
        open_timeout=limits.HELLO_SECONDS,
        close_timeout=1,
        max_size=limits.PAGE_MESSAGE_BYTES,
        **options,
    )


async def receive_hello(connection: ServerConnection) -> messages.PageHello:
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(limits.HELLO_SECONDS):
            if isinstance(hello := messages.decode(await connection.recv()), messages.PageHello):
                return hello
    raise Refusal("no_hello")


def send_to_page(connection: ServerConnection, message: messages.GatewayMessage) -> None:
    if connection.transport.get_write_buffer_size() > limits.UNREAD_BYTES:
        connection.transport.abort()
    elif not connection.transport.is_closing():
        # `broadcast` is the library's only way to write without waiting for a slow reader.
        broadcast([connection], msgspec.json.encode(message), text=True)


async def refuse_page(connection: ServerConnection, why: Refusal, texts: Texts) -> None:
    send_to_page(connection, messages.Bye(explain(why, texts), again=False))
    await connection.close(CloseCode.POLICY_VIOLATION)
