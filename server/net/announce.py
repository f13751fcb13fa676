"""Telling the network that this server is here. Whoever hears asks it for its tables."""

from __future__ import annotations

import contextlib
import hashlib
from collections.abc import AsyncIterator
from typing import TYPE_CHECKING

from kinapa.protocol.multicast import SERVICE, on_each_network

if TYPE_CHECKING:
    from zeroconf.asyncio import AsyncZeroconf


def announced_name(fingerprint: str, hosts: list[str], port: int) -> str:
    """The place is part of it, since a copied data folder gives two servers one fingerprint."""
    place = hashlib.sha256(f"{sorted(hosts)}{port}".encode()).hexdigest()
    return f"kinapa-{fingerprint[:16]}-{place[:8]}"


async def announce(bind: str, port: int, fingerprint: str) -> None:
    """Runs until cancelled. A server bound to loopback is on no network, so says nothing."""

    @contextlib.asynccontextmanager
    async def registered(responder: AsyncZeroconf, hosts: list[str]) -> AsyncIterator[None]:
        from zeroconf import ServiceInfo

        name = announced_name(fingerprint, hosts, port)
        info = ServiceInfo(
            SERVICE,
            f"{name}.{SERVICE}",
            port,
            properties={"fingerprint": fingerprint},
            server=f"{name}.local.",
            parsed_addresses=hosts,
        )
        # No other server has this name, which spares the second and a half of probing for one.
        await responder.async_register_service(info, cooperating_responders=True)
        yield

    await on_each_network(registered, bind)
