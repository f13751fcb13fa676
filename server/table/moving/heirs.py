"""Who could serve a table next, and the snapshots from which they would open it."""

from msgspec.structs import replace

from kinapa.protocol import limits
from kinapa.protocol.address import is_loopback, parse_address
from kinapa.protocol.messages import Heir, LatestSnapshot, Volunteer
from kinapa.server.net.peer import Peer
from kinapa.server.services import Services
from kinapa.server.state.member import Member
from kinapa.server.state.table import TableState
from kinapa.server.table.moving.snapshot import take_snapshot
from kinapa.server.table.people.members import Members


class Heirs:
    """The state lists every heir that is known, since one who is absent may have the table."""

    def __init__(self, services: Services, state: TableState, members: Members) -> None:
        self._services, self._state, self._members = services, state, members
        self._volunteered_on: dict[Member, Peer] = {}
        self._sent: dict[Peer, bytes] = {}

    @property
    def present(self) -> tuple[Heir, ...]:
        known = {heir.name: heir for heir in self._state.heirs}
        here = (m for m in self._members.present if self._volunteered_on.get(m) is m.peer)
        return tuple(known[member.name] for member in here if member.name in known)

    @property
    def absent(self) -> list[Heir]:
        present = self.present
        return [heir for heir in self._state.heirs if heir not in present]

    def volunteer(self, member: Member, peer: Peer, offer: Volunteer) -> None:
        if offer.fingerprint == self._services.fingerprint or peer.is_guest:
            return
        hosts = [peer.host]
        if is_loopback(peer.host):  # The others know this machine by the server's addresses.
            hosts = [parse_address(own).host for own in self._services.addresses()[:4]] or hosts
        self.forget(member.name)
        if len(self._state.heirs) >= limits.PEOPLE_AT_A_TABLE:
            self.forget(self.absent[0].name)
        self._state.heirs.append(Heir(member.name, offer.fingerprint, tuple(hosts), offer.ports))
        self._volunteered_on = {m: p for m, p in self._volunteered_on.items() if m.peer is p}
        self._volunteered_on[member] = peer

    def rename(self, old: str, new: str) -> None:
        if old != new:
            self.forget(new)
        heirs = self._state.heirs
        self._state.heirs = [replace(h, name=new) if h.name == old else h for h in heirs]

    def forget(self, name: str) -> None:
        self._state.heirs = [heir for heir in self._state.heirs if heir.name != name]

    def forget_absent(self) -> None:
        self._state.heirs = list(self.present)

    def send_snapshot(self) -> None:
        """Sends the state to each heir who lacks it, including one who has only just come back."""
        names = {heir.name for heir in self._state.heirs}
        peers = [m.peer for m in self._members if m.peer and m.name in names]
        peers = [peer for peer in peers if LatestSnapshot.feature in peer.features]
        before, self._sent = self._sent, {}
        if not peers:
            return
        snapshot = take_snapshot(self._state, self._services.clock.now())
        for peer in peers:
            self._sent[peer] = snapshot.packed
            if before.get(peer) != snapshot.packed:
                peer.send(LatestSnapshot(snapshot))
