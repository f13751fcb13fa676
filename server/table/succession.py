"""Who could serve a table next, and finding out that one of them does.

An heir opens the table at the next epoch, by agreement or because this server fell silent. This
one asks the heirs whom it cannot hear, and gives way to a higher epoch, or in a tie to a higher
fingerprint. That one rule ends a handover, a split network and a former host's return.
"""

import hashlib
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.address import Address, is_loopback, parse_address
from kinapa.protocol.clock import Timer
from kinapa.protocol.messages import Handover, Heir, Lineage, Listing, Moved, OfferTable, Volunteer
from kinapa.protocol.text import clean_name
from kinapa.server.net.peer import Peer
from kinapa.server.schema import SavedTable
from kinapa.server.services import Services
from kinapa.server.table.members import Member, Members

ASK_EVERY, ASK_EVERY_WHEN_DUE = 2.0, 0.2
TIME_TO_OPEN = 30.0  # after which a handover has failed, and play goes on here


class Succession:
    def __init__(
        self,
        services: Services,
        members: Members,
        saved: SavedTable,
        on_moved: Callable[[Moved], None],
    ) -> None:
        self._services, self._members, self._on_moved = services, members, on_moved
        self.lineage = saved.lineage or self._new_lineage()
        self.rivals = {heir.name: heir for heir in saved.rivals}
        self.handover: Handover | None = None
        self.fails_at: float | None = None
        self._volunteers: dict[str, Peer] = {}
        self._asking: Timer | None = None
        self._closed = False

    @property
    def heirs(self) -> tuple[Heir, ...]:
        present = self._members.present
        return tuple(self.rivals[m.name] for m in present if self._volunteers.get(m.name) is m.peer)

    @property
    def due(self) -> bool:
        return bool(self.handover and self.handover.due)

    def volunteer(self, member: Member, peer: Peer, offer: Volunteer) -> None:
        if offer.fingerprint == self._services.fingerprint or peer.is_guest:
            return
        hosts = [peer.host]
        if is_loopback(peer.host):  # the others know this machine by the server's addresses
            hosts = [parse_address(own).host for own in self._services.addresses()[:4]] or hosts
        if member.name not in self.rivals and len(self.rivals) >= limits.PEOPLE_AT_A_TABLE:
            if not (absent := self._absent()):
                return
            self.forget(absent[0].name)
        self.rivals[member.name] = Heir(member.name, offer.fingerprint, tuple(hosts), offer.ports)
        self._volunteers[member.name] = peer

    def forget(self, name: str) -> None:
        """They left or were removed, so the table cannot be with them."""
        self.rivals.pop(name, None)
        self._volunteers.pop(name, None)

    def offer(self, request: OfferTable) -> None:
        if self.due:
            raise Refusal("table_moving")
        if not request.name:
            self.handover = None
            return
        member = self._members.named(clean_name(request.name))
        if not member or member.name not in (heir.name for heir in self.heirs):
            raise Refusal("no_heir", name=clean_name(request.name))
        accepted = bool(
            self.handover and self.handover.to == member.name and self.handover.accepted
        )
        self.handover = Handover(member.name, request.now, request.leaving, accepted)

    def answer(self, member: Member, accept: bool) -> None:
        if not self.handover or self.handover.to != member.name:
            raise Refusal("not_offered")
        self.handover = replace(self.handover, accepted=True) if accept else None

    def review(self, playing: bool) -> bool:
        """Gives whether a handover has just failed."""
        before, now = self.handover, self._services.clock.now()
        heir = self._members.named(before.to) if before else None
        if not before or not heir or heir.left or now >= (self.fails_at or float("inf")):
            self.handover = self.fails_at = None
        elif not before.due and not heir.peer:
            self.handover = None
        elif not before.due and before.accepted and (before.now or not playing):
            self.handover, self.fails_at = replace(before, due=True), now + TIME_TO_OPEN
            self._ask_soon()
        if not self._asking and self._absent():
            self._ask_soon()
        return bool(before and not self.handover)

    def start_afresh(self) -> None:
        """It is another table now, whatever became of the last."""
        self.lineage, self.handover = self._new_lineage(), None
        self.rivals = {heir.name: heir for heir in self.heirs}

    def _new_lineage(self) -> Lineage:
        origin = f"{self._services.fingerprint} {self._services.clock.date()}"
        return Lineage(hashlib.sha256(origin.encode()).hexdigest()[:16])

    def close(self) -> None:
        self._closed = True
        if self._asking:
            self._asking.cancel()

    def _absent(self) -> list[Heir]:
        here = {heir.name for heir in self.heirs}
        here -= {self.handover.to} if self.handover and self.due else set()
        return [heir for heir in self.rivals.values() if heir.name not in here]

    def _ask_soon(self) -> None:
        if self._asking:
            self._asking.cancel()
        self._asking = self._services.clock.call_later(ASK_EVERY_WHEN_DUE, self._ask)

    def _ask(self) -> None:
        absent, wait = self._absent(), ASK_EVERY_WHEN_DUE if self.due else ASK_EVERY
        self._asking = self._services.clock.call_later(wait, self._ask) if absent else None
        for heir in absent:
            self._services.probe(heir, partial(self._compare, heir))

    def _compare(self, heir: Heir, address: Address, listing: Listing) -> None:
        theirs, ours = listing.lineage, self.lineage
        if self._closed or not theirs or theirs.id != ours.id:
            return
        if (theirs.epoch, heir.fingerprint) > (ours.epoch, self._services.fingerprint):
            hosts = tuple(dict.fromkeys((address.host, *heir.hosts)))[:4]
            self._on_moved(
                Moved(replace(heir, hosts=hosts, ports=(address.port,)), theirs, listing.web)
            )


def redirect(peer: Peer, moved: Moved) -> None:
    """Those who cannot follow by themselves are told where to go."""
    if peer.understands(moved) and not peer.is_guest:
        peer.send(moved)
        peer.close()
        return
    name, host = moved.heir.name, moved.heir.hosts[0]
    way = f"kinapa join {Address(host, moved.heir.ports[0]).shortest}"
    if peer.is_guest and moved.web:
        way = f"http://{Address(host, moved.web)}/"
    text = f"The table has moved to {name}'s laptop. Join it under the same name: {way}"
    peer.dismiss(Refusal("said", text=text, exactly="table_moved", name=name, way=way))
