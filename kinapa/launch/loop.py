"""The event loop of a front, which every way of stopping unwinds."""

import asyncio
import os
import signal
import sys
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")


def run_loop(main: Coroutine[Any, Any, T]) -> T:
    """`asyncio.run`, on the same kind of loop on every system.

    Windows' default loop reports a reset connection as an error in a callback, and stops
    listening when one is reset as it is accepted. This one watches at most 512 sockets there.
    """
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        return runner.run(main)


def run_until_stopped(main: Coroutine[Any, Any, None]) -> None:
    """Run a front. A signal or an error in any callback unwinds it, so that it can tidy up."""
    errors: list[BaseException] = []

    async def guarded() -> None:
        loop, task = asyncio.get_running_loop(), asyncio.ensure_future(main)
        had_terminal = os.isatty(0)

        def on_error(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
            if "exception" in context and not task.done():
                errors.append(context["exception"])
                task.cancel()

        def on_hangup() -> None:
            _ignore_hangups(loop)
            task.cancel()

        loop.set_exception_handler(on_error)
        if sys.platform != "win32":
            loop.add_signal_handler(signal.SIGTERM, task.cancel)
            loop.add_signal_handler(signal.SIGQUIT, task.cancel)
            loop.add_signal_handler(signal.SIGHUP, on_hangup)
        try:
            await task
        except asyncio.CancelledError:
            if (current := asyncio.current_task()) and current.cancelling():
                raise  # Ctrl-C
        finally:
            if had_terminal and not os.isatty(0):
                _ignore_hangups(loop)

    run_loop(guarded())
    if errors:
        raise errors[0]


def _ignore_hangups(loop: asyncio.AbstractEventLoop) -> None:
    """A window that closes sends one by the shell and one by the system, perhaps as we exit."""
    if sys.platform != "win32":
        loop.remove_signal_handler(signal.SIGHUP)
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
