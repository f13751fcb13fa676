"""What the server takes from the world, so that tests can pass in another."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random

from kinapa.protocol.address import Address
from kinapa.protocol.clock import Clock
from kinapa.protocol.messages import Heir, Listing
from kinapa.server.store import Store
from kinapa.storage.archive import Archive
from kinapa.storage.run_files import GatewayInfo, GatewayRole

# Asks an heir's server for its default table. It calls back only if that server answers.
Probe = Callable[[Heir, Callable[[Address, Listing], None]], None]


@dataclass(frozen=True)
class Services:
    clock: Clock
    chance: Random
    store: Store
    addresses: Callable[[], Sequence[str]] = tuple
    archive: Archive = field(default_factory=lambda: Archive(None))
    gateways: dict[GatewayRole, GatewayInfo] = field(default_factory=dict)  # those that run
    fingerprint: str = ""
    owner_secret: str = ""
    probe: Probe = lambda heir, answer: None
