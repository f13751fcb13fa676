"""A table on its host's laptop, with people in front of it."""

from msgspec.structs import replace

from kinapa.client.session import JoinDetails
from kinapa.protocol import messages
from kinapa.protocol.address import Address
from kinapa.server.services import Services
from kinapa.server.tables import Tables
from tests.support.clock import MachineClock
from tests.support.world import Client, World


class Hosted(World):
    """Ana owns it. Once `opened` is set, an heir's server answers that it has the table."""

    opened = False

    def start_server(self):
        self.server_clock = MachineClock(self.clock, 0)
        services = Services(
            self.server_clock,
            self.chance,
            self.store,
            lambda: ["192.0.2.7"],
            self.archive,
            fingerprint="ana",
            owner_secret="secret",
            probe=self._probe,
        )
        self.server = Tables(services, self.defaults)

    def join(self, name, settle=0.1, **how):
        client = Client(self, JoinDetails(name, **how))
        client.owner_secret = "secret" if name == "Ana" else ""
        self.clients.append(client)
        client.connect()
        self.clock.advance(settle)
        return client

    def volunteer(self, person):
        person.session.send(messages.Volunteer(person.session.details.name, (7457,)))
        self.settle()

    def _probe(self, heir, answer):
        if self.opened:
            listing = self.table.listing()
            lineage = replace(listing.lineage, epoch=listing.lineage.epoch + 1)
            answer(Address("192.0.2.1", 7457), replace(listing, lineage=lineage, web=7459))
