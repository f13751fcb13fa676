"""Standard input, line by line, for the fronts that have no screen."""

import asyncio
import os
import signal
import unicodedata
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Protocol

from kinapa.client.session import Change, News, Session
from kinapa.client.threads import in_thread
from kinapa.protocol import limits, messages

LINE_BYTES = limits.REQUEST_BYTES
_STAND_INS = str.maketrans(dict.fromkeys("“”«»", '"') | {"’": "'", "œ": "oe"})


def in_ascii(line: str) -> str:
    letters = unicodedata.normalize("NFKD", line.translate(_STAND_INS))
    bare = "".join(char for char in letters if not unicodedata.combining(char))
    return bare.encode("ascii", errors="replace").decode()


class Dialogue(Protocol):
    """A front that outlives its sessions."""

    on_change: Callable[[], object]

    @property
    def ended(self) -> bool: ...
    @property
    def listening(self) -> bool: ...
    def read(self, line: str) -> None: ...
    def interrupt(self) -> None: ...
    def quit(self) -> None: ...


async def run_dialogue(front: Dialogue) -> None:
    """Feed a front until it ends. A line, or the end of the input, waits until it listens."""
    listening, ended = asyncio.Event(), asyncio.Event()
    encoding = os.device_encoding(0) or "utf-8"

    def look() -> None:
        (listening.set if front.listening else listening.clear)()
        if front.ended:
            ended.set()

    async def feed() -> None:
        async for line in input_lines():
            await listening.wait()
            front.read(line.decode(encoding, errors="replace"))
            look()
        await listening.wait()
        front.quit()

    front.on_change = look
    look()
    with _interrupting(front):
        await _feed_until(ended, feed(), front.quit)


@contextmanager
def _interrupting(front: Dialogue) -> Iterator[None]:
    """Ctrl-C goes to the front, which may ask something. If it ends, the usual handler follows."""
    loop, usual = asyncio.get_running_loop(), signal.getsignal(signal.SIGINT)
    if not callable(usual):  # A shell's background job ignores the signal.
        yield
        return

    def interrupt() -> None:
        front.interrupt()
        if front.ended:
            usual(signal.SIGINT, None)

    # The loop's own signal handlers do not exist on Windows.
    signal.signal(signal.SIGINT, lambda number, frame: loop.call_soon_threadsafe(interrupt))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


async def run_lines(session: Session, obey: Callable[[bytes], None]) -> None:
    """Feed a front once it is seated, until the input closes or the session ends."""
    seated, ended = asyncio.Event(), asyncio.Event()

    def hear(news: News) -> None:
        if isinstance(news, messages.Roster):
            seated.set()
        elif news is Change.ENDED:
            ended.set()

    async def feed() -> None:
        await seated.wait()
        async for line in input_lines():
            obey(line)
        session.leave(keep_seat=True)

    session.listeners.append(hear)
    await _feed_until(ended, feed(), lambda: session.leave(keep_seat=True))
    if session.cause:
        raise session.cause


async def _feed_until(
    ended: asyncio.Event, feed: Coroutine[None, None, None], leave: Callable[[], None]
) -> None:
    feeding = asyncio.create_task(feed)
    feeding.add_done_callback(lambda task: task.cancelled() or task.result())
    try:
        await ended.wait()
    finally:
        feeding.cancel()
        leave()


async def input_lines() -> AsyncIterator[bytes]:
    """An overlong line comes once, cut just past the limit, as soon as that is passed."""
    pending, skipping = b"", False
    while chunk := await _read():
        *lines, pending = (pending + chunk).split(b"\n")
        for line in lines:
            if not skipping:
                yield line
            skipping = False
        if len(pending) > LINE_BYTES and not skipping:
            yield pending
            skipping = True
        if skipping:
            pending = b""
    if pending:
        yield pending


async def _read() -> bytes:
    """A thread can wait on a pipe, a file or a console on every system, and the loop cannot."""
    try:
        return await in_thread(lambda: os.read(0, LINE_BYTES))
    except OSError:
        return b""
