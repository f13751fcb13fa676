"""The browsers' gateway on the fake clock, with a script in place of each page."""

import asyncio

import msgspec

from kinapa.client.presenter.entry.guest import GuestServices
from kinapa.client.presenter.entry.guest_list import GuestList
from kinapa.client.web import messages
from kinapa.client.web.page_link import PageLink, PageSocket
from kinapa.storage.run_files import GatewayInfo
from tests.support.clock import MachineClock
from tests.support.world import Client, World


class GuestClient(Client):
    """Reconnects as a gateway's process does: only for a guest who answers, and never polling."""

    has_connected = waiting = False

    def connect(self):
        self.waiting = self.has_connected and not self.session.player_answers()
        self.has_connected = True
        if not self.waiting:
            super().connect()


class Returns(asyncio.Event):
    def __init__(self, clients):
        super().__init__()
        self.clients = clients

    def set(self):
        for client in self.clients:
            if client.waiting:
                client.waiting = False
                client.clock.call_later(0.05, client.connect)


class WebWorld(World):
    def __init__(self, *seed, **options):
        super().__init__(*seed, **options)
        self.server.services.gateways["web"] = GatewayInfo(7459, "", "password", 1)
        self.gateway_clock, self.guest_clients = MachineClock(self.clock), []
        returns = Returns(self.guest_clients)
        self.services = GuestServices(
            self.gateway_clock, b"secret", self._join_guest, returns, lambda: self.archive
        )
        self.guests = GuestList(self.gateway_clock)

    def guest_timers(self):
        """The timers that the gateway and its sessions have set, and that have yet to fire."""
        clocks = [self.gateway_clock, *(client.clock for client in self.guest_clients)]
        return [timer for clock in clocks for timer in clock.timers if not timer.cancelled()]

    def _join_guest(self, details, secret, host):
        details.via = "password", host
        self.guest_clients.append(client := GuestClient(self, details, secret=secret))
        self.clock.call_later(0, client.connect)
        return client.session


class Page:
    """One socket. A page that comes back is another `Page` with the same key."""

    def __init__(self, world, name="", delay=0.01, key="a", kept=None, settle=1, age=0, **hello):
        self.world, self.delay, self.awake, self.open = world, delay, True, True
        self.shown, self.shows, self.bye, self.kept, self.labels = {}, [], None, None, None
        chosen = kept or messages.Preferences()
        hello = messages.PageHello(key * 32, name, settings=chosen, **hello)
        socket = PageSocket("192.0.2.7", world.clock.now() - age, self._carry, self.close)
        # A gateway asks its server about the table only for a page that has no name yet.
        listing = world.table.listing() if world.server and not name else None
        league = listing.league if listing and not listing.league_by_guest else ""
        locked = bool(league and world.options.code)
        self.link = PageLink(world.services, world.guests, hello, socket, locked, league)
        self.link.begin()
        self.wait(settle)

    @property
    def page(self):
        return self.shown["page"]

    @property
    def chat(self):
        return [line["text"] for line in self.shown["chat"]]

    def wait(self, seconds):
        self.world.clock.advance(seconds)

    def until(self, condition):
        for _ in range(12_000):
            if condition():
                return
            self.wait(0.01)
        raise AssertionError(self.shown)

    def send(self, message):
        self.world.clock.call_later(self.delay, lambda: self.open and self.link.receive(message))

    def act(self, offer, text="", code="", settle=1):
        self.send(messages.Act(offer["id"], text, code))
        self.wait(settle)

    def do(self, name):
        offers = [*self.shown["commands"], *self.page.get("items", ())]
        offers = (self.shown["dialog"] or {}).get("items", offers)
        self.act(next(offer for offer in offers if offer["name"] == name))

    def say(self, text):
        self.act(self.shown["say"]["submit"], text)

    def close(self):
        self.open = False
        self.world.clock.call_later(0, self.link.close)

    def drop(self, seconds):
        """The socket closes, and so much time passes."""
        self.close()
        self.wait(seconds)

    def _carry(self, message):
        self.world.clock.call_later(self.delay, lambda: self.awake and self._hear(message))

    def _hear(self, message):
        match message:
            case messages.PagePing(at):
                self.send(messages.PagePong(at))
            case messages.Show(changed):
                self.shows.append(msgspec.to_builtins(changed))
                self.shown |= self.shows[-1]
            case messages.Labels():
                self.labels = message
            case messages.Keep():
                self.kept = message
            case messages.Bye():
                self.bye = message
