"""Keeping this machine from idle sleep while people on other machines are at its tables."""

import contextlib
import logging
import threading
from collections.abc import Callable

from kinapa.protocol.clock import Clock

CHECK_EVERY = 5.0


def stay_awake(
    clock: Clock, needed: Callable[[], bool], held: threading.Event | None = None
) -> None:
    """Check from now on. Setting `held` lets the machine sleep again."""
    if needed():
        if not held:
            held = threading.Event()
            threading.Thread(target=_hold_until, args=[held], daemon=True).start()
    elif held:
        held.set()
        held = None
    clock.call_later(CHECK_EVERY, lambda: stay_awake(clock, needed, held))


def _hold_until(released: threading.Event) -> None:
    """In a thread, since the system may be slow to answer. A hold also ends with the process."""
    logging.getLogger("wakepy").setLevel(logging.CRITICAL)
    with contextlib.suppress(Exception):  # a machine that cannot be kept awake can still serve
        from wakepy import keep

        with keep.running(on_fail="pass"):
            released.wait()
