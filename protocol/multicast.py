"""Multicast DNS, by which servers announce themselves and clients find them."""

from __future__ import annotations

import asyncio
import contextlib
import os
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from kinapa.protocol import limits
from kinapa.protocol.address import EVERYWHERE, is_everywhere, own_interfaces

if TYPE_CHECKING:
    from zeroconf.asyncio import AsyncZeroconf

SERVICE = "_kinapa._tcp.local."
RECHECK = 1.5
SLEPT = 5.0  # a check that is this late means that the machine was asleep

# What to do on a set of this machine's addresses, for as long as it has them.
Work = Callable[["AsyncZeroconf", list[str]], contextlib.AbstractAsyncContextManager[object]]


def discovery_is_on() -> bool:
    return os.environ.get("KINAPA_DISCOVERY", "").strip().lower() != "off"


async def on_each_network(work: Work, bind: str = EVERYWHERE) -> None:
    """Keep `work` going until cancelled, starting afresh after a sleep or a change of network."""

    checked = time.time()

    def hosts() -> list[str]:
        own = [str(interface.ip) for interface in own_interfaces()]
        return [host for host in own if is_everywhere(bind) or bind == host][: limits.NETWORKS]

    async def unchanged(current: list[str]) -> bool:
        # The date, since the loop's clock stops during sleep on some systems.
        nonlocal checked
        await asyncio.sleep(RECHECK)
        before, checked = checked, time.time()
        return checked - before < RECHECK + SLEPT and await asyncio.to_thread(hosts) == current

    while discovery_is_on():
        current, checked = await asyncio.to_thread(hosts), time.time()
        async with contextlib.AsyncExitStack() as stack:
            working = not current or await _begin(stack, work, current)
            while await unchanged(current) and working:
                pass


async def _begin(stack: contextlib.AsyncExitStack, work: Work, hosts: list[str]) -> bool:
    import zeroconf.asyncio  # slow to load, and no first screen needs it

    try:
        responder = await stack.enter_async_context(zeroconf.asyncio.AsyncZeroconf(hosts))
        await stack.enter_async_context(work(responder, hosts))
    except (OSError, RuntimeError, zeroconf.Error):  # no multicast here; addresses still work
        return False
    return True
