"""What the server takes from the world, so that tests can pass in another."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random

from kinapa.protocol.clock import Clock
from kinapa.server.store import Store
from kinapa.storage.archive import Archive
from kinapa.storage.run_files import GatewayInfo, GatewayRole


@dataclass(frozen=True)
class Services:
    clock: Clock
    chance: Random
    store: Store
    addresses: Callable[[], Sequence[str]] = tuple
    archive: Archive = field(default_factory=lambda: Archive(None))
    gateways: dict[GatewayRole, GatewayInfo] = field(default_factory=dict)  # those that run
