"""Sending people on to where a table has gone, for as long as it is there."""

from functools import partial

from msgspec.structs import replace

from kinapa.engine.refusal import Refusal
from kinapa.protocol.address import Address
from kinapa.protocol.clock import Alarm
from kinapa.protocol.messages import Heir, Hello, Listing, Moved
from kinapa.server.net.peer import Peer
from kinapa.server.services import Services
from kinapa.server.state.table import Forwarding
from kinapa.server.table.moving.copies import moved_to

ASK_EVERY = 3.0
SURE_FOR = 10.0  # Newcomers are sent on only if the table has answered so lately.
GIVE_UP_AFTER = 600.0


class Forwarder:
    """It asks the table's heirs where it is now, since it may move again or come to an end."""

    def __init__(self, services: Services, saved: Forwarding, just_moved: bool) -> None:
        self._services, self._clock, self.saved = services, services.clock, saved
        self._found_at = self._clock.now() - (0 if just_moved else SURE_FOR)
        self._alarm = Alarm(self._clock)
        self._alarm.after(0, self._ask)

    @property
    def is_sure(self) -> bool:
        return self._clock.now() - self._found_at < SURE_FOR

    def applies_to(self, hello: Hello, owns: bool, table_is_empty: bool) -> bool:
        """A host who knows that the table has gone, and hosts again, wants a new one."""
        if hello.was_at == self.saved.moved.lineage.id:
            return True
        return self.is_sure and table_is_empty and not (owns and self.saved.host_told)

    def send_on(self, peer: Peer, hello: Hello, token: str, owns: bool) -> None:
        code = self.saved.code if token in self.saved.tokens else ""
        self.saved.host_told |= owns
        # Release 1.1 follows only a table at which it has been seated.
        follows = bool(hello.was_at) or "moving" in peer.features
        redirect(peer, replace(self.saved.moved, code=code), follows)

    def close(self) -> None:
        self._alarm.clear()

    def _ask(self) -> None:
        if self._clock.now() - self._found_at > GIVE_UP_AFTER:
            self.saved.heirs = []
        if self.saved.heirs:
            self._alarm.after(ASK_EVERY, self._ask)
        for heir in self.saved.heirs:
            self._services.probe(heir, partial(self._hear, heir))

    def _hear(self, heir: Heir, address: Address, listing: Listing) -> None:
        known, found = self.saved.moved, listing.lineage
        if not found or found.id != known.lineage.id:
            return
        same = heir.fingerprint == known.heir.fingerprint
        # The copy that was known can have given way to one with a lower epoch.
        known_is_silent = self._clock.now() - self._found_at > ASK_EVERY * 1.5
        if same or found.epoch > known.lineage.epoch or known_is_silent:
            self.saved.moved, self._found_at = moved_to(heir, address, listing), self._clock.now()


def redirect(peer: Peer, moved: Moved, follows: bool = True) -> None:
    """Hangs up. A client that cannot follow by itself is told in words where to go."""
    if follows and peer.understands(moved) and not peer.is_guest:
        peer.send(moved)
        peer.close()
        return
    name, host = moved.heir.name, moved.heir.hosts[0]
    way = f"kinapa join {Address(host, moved.heir.ports[0]).shortest}"
    if peer.is_guest and moved.web:
        way = f"http://{Address(host, moved.web)}/"
    text = f"The table has moved to {name}'s laptop. Join it under the same name: {way}"
    peer.dismiss(Refusal("said", text=text, exactly="table_moved", name=name, way=way))
