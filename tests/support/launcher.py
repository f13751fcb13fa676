"""A launcher whose tables are in the in-memory world."""

from random import Random
from unittest.mock import Mock

from kinapa.client.net.discovery import FoundServer
from kinapa.engine.refusal import Refusal
from kinapa.launch.practice import private_session
from kinapa.protocol.address import Address
from kinapa.protocol.options import Options
from kinapa.storage.archive import Archive


class FakeLauncher:
    def __init__(self, world, folder=None):
        self.world, self.folder = world, folder
        self.finders, self.addresses = [], []
        self.machine = Mock()
        self.practice = Options(bots=3, turn_time=0.1, window=0.1, pause=0)

    def join(self, details, address):
        self.addresses.append(address)
        how = {"code": details.code, "secret": b"this laptop", "settle": 0}
        return self.world.join(details.name, details.table, **how).session

    def host(self, details):
        session = self.join(details, None)
        session.follower.attach(self.machine, hosting=True)
        return session

    def practise(self, details):
        return private_session(self.world.clock, details, self.practice, Random(0))

    def keep(self, finder):
        self.finders.append(finder)
        return lambda: finder in self.finders and self.finders.remove(finder)

    def announce(self, name="server", listings=None):
        listings = listings or self.world.server.listings()
        self.finders[0].note(name, FoundServer(name, Address("192.0.2.7"), listings))

    def archive(self):
        return Archive(self.folder)

    def why_no_table(self):
        return Refusal("none_found")

    def usual_name(self):
        return "Login"

    def is_own(self, fingerprint):
        return fingerprint == "own"

    def still_needed(self):
        return False
