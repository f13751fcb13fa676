"""Looking for a table whose server has fallen silent, among those who could have taken it over."""

import string
from collections.abc import Callable, Iterable
from functools import partial
from typing import Protocol

from kinapa.protocol import limits
from kinapa.protocol.address import DEFAULT_PORT, DEFAULT_WEB_PORT, Address
from kinapa.protocol.clock import Alarm, Clock
from kinapa.protocol.messages import Heir, Listing
from kinapa.storage.run_files import GatewayRole

ASK_EVERY = 1.0
FIRST_SPARE_PORT, SPARE_PORTS = 20_000, 12_000  # These lie below the ports that systems hand out.


class Machine(Protocol):
    """This is what following a table needs from the network and from the data folder."""

    def probe(
        self, heir: Heir, answer: Callable[[Address, Listing], None], reached: Callable[[], None]
    ) -> None:
        """Asks an heir's server for its default table. The answer may never come.

        `reached` is called if their machine responds at all, even to say that nothing listens.
        """

    def change_server(self) -> None:
        """Gives up any attempt to connect, and goes where the follower now says."""

    def invite(self, role: GatewayRole) -> None:
        """Opens a gateway for guests, beside this folder's server."""


def ports_for(fingerprint: str, last: int | None, loopback: bool) -> tuple[int, ...]:
    """Gives the ports on which an heir would listen. Folders on one machine have their own."""
    spare, other = _spare_port(fingerprint, 0), _spare_port(fingerprint, 1)
    ports = (spare, last or other) if loopback else (last or DEFAULT_PORT, spare)
    return tuple(dict.fromkeys(ports))


def page_ports_for(fingerprint: str, loopback: bool) -> tuple[int, ...]:
    """Gives the ports on which an heir would serve the page, and so where phones look for it."""
    spare = _spare_port(fingerprint, 2)
    return (spare,) if loopback else (DEFAULT_WEB_PORT, spare)


def _spare_port(fingerprint: str, which: int) -> int:
    """Derives one of a folder's ports from its fingerprint. That is a peer's text, hex or not."""
    part = fingerprint[8 * which : 8 * which + 8]
    is_hex = part and set(part) <= set(string.hexdigits)
    return FIRST_SPARE_PORT + (int(part, 16) if is_hex else 0) % SPARE_PORTS


class Search:
    def __init__(self, clock: Clock, on_listing: Callable[[str, Address, Listing], None]) -> None:
        """`on_listing` is given the fingerprint of the server that has answered."""
        self._clock, self._on_listing = clock, on_listing
        self._alarm = Alarm(clock)
        # The absent stay listed, since an heir drops out of the roster by taking the table over.
        self.servers: dict[str, Heir] = {}
        self.since: float | None = None
        self.reached_anybody = False

    def remember(self, heirs: Iterable[Heir]) -> None:
        for heir in heirs:
            self.servers.pop(heir.fingerprint, None)
            self.servers[heir.fingerprint] = heir
        while len(self.servers) > limits.PEOPLE_AT_A_TABLE:
            del self.servers[next(iter(self.servers))]

    def forget(self) -> None:
        self.servers.clear()

    def start(self, machine: Machine, own_fingerprint: str) -> None:
        if self.since is None:
            self.since, self.reached_anybody = self._clock.now(), False
            self._alarm.after(ASK_EVERY / 2, partial(self._ask, machine, own_fingerprint))

    def stop(self) -> None:
        self.since = None
        self._alarm.clear()

    def _ask(self, machine: Machine, own_fingerprint: str) -> None:
        self._alarm.after(ASK_EVERY, partial(self._ask, machine, own_fingerprint))
        for fingerprint, heir in list(self.servers.items()):
            reached = partial(self._note_reached, fingerprint != own_fingerprint)
            machine.probe(heir, partial(self._on_listing, fingerprint), reached)

    def _note_reached(self, is_another: bool) -> None:
        self.reached_anybody |= is_another
