"""The real server and real sessions, joined by an in-memory network on a fake clock."""

from functools import partial
from random import Random

from kinapa.client.net.identity import token_for
from kinapa.client.session import Change, JoinDetails, Session
from kinapa.engine import cards
from kinapa.engine.moves import Ask, Draw
from kinapa.protocol import limits, messages
from kinapa.protocol.codec import decode_report
from kinapa.protocol.framing import Frames
from kinapa.protocol.options import Options
from kinapa.server.services import Services
from kinapa.server.store import Store
from kinapa.server.tables import Tables
from kinapa.storage.archive import Archive
from kinapa.storage.folder import StorageFault
from tests.support.clock import FakeClock, MachineClock
from tests.support.games import NAMES


class Pipe:
    """One direction of a connection. Like TCP, it delays but never reorders."""

    def __init__(self, world, receiver_clock, delay, jitter):
        self.world, self.receiver_clock = world, receiver_clock
        self.delay, self.jitter = delay, jitter
        self.on_data = self.on_close = None
        self.stalled = self.closed = False
        self._last = 0.0

    def write(self, data):
        if not self.closed:
            self._carry(lambda: self.on_data(data))

    def close(self):
        if not self.closed:
            self.closed = True
            self._carry(lambda: self.on_close())

    def lag(self, seconds):
        """Nothing that is sent from now on arrives for so long, and then all of it does."""
        self._last = max(self._last, self.world.clock.now() + seconds)

    def _carry(self, arrive):
        now = self.world.clock.now()
        delay = self.delay + self.jitter * self.world.rng.random()
        self._last = max(self._last + 1e-9, now + delay)
        if not self.stalled:
            self.receiver_clock.deliver(self._last, arrive)


class Client:
    """A session with its machine. `reports` has all that it was sent, with the true times."""

    def __init__(self, world, details, delay=0.001, jitter=0.0, offset=0.0, secret=b"laptop"):
        self.world, self.delay, self.jitter, self.secret = world, delay, jitter, secret
        self.clock = MachineClock(world.clock, offset)
        self.session = Session(self.clock, details)
        self.session.listeners.append(self._hear)
        self.reports, self.news = [], []
        self.offline, self.owner_secret = False, ""
        self.up = self.down = None

    def connect(self):
        world = self.world
        if self.session.ended:
            return
        if self.offline or not world.server or world.server_clock.asleep:
            self.clock.call_later(0.5, self.connect)
            return
        self.up = up = Pipe(world, world.server_clock, self.delay, self.jitter)
        self.down = down = Pipe(world, self.clock, self.delay, self.jitter)
        peer = world.server.connect(down, "192.0.2.1")
        frames = Frames(limits.REPORT_BYTES)

        def receive(data):
            if up.closed:
                return
            if world.keeps_reports:
                now = world.clock.now()
                self.reports += [(now, decode_report(body)) for body in frames.feed(data)]
            self.session.receive(data)

        up.on_data, up.on_close = peer.receive, peer.close
        down.on_data, down.on_close = receive, lambda: up.closed or self.session.disconnect()
        self.session.connect(up, partial(token_for, self.secret, "server"), self.owner_secret)

    def stall(self):
        """The link goes silent without closing, and stays so until `offline` is cleared."""
        self.offline = self.up.stalled = self.down.stalled = True

    def cut(self):
        """Both ends see the connection close."""
        self.down.close()

    def kill(self):
        self.clock.dead = True
        self.up.close()

    def received(self, kind):
        return [report for _, report in self.reports if isinstance(report, kind)]

    @property
    def refusals(self):
        return [report.code for report in self.received((messages.Refused, messages.Goodbye))]

    def autoplay(self, rng, raises=0.7, blindly=False):
        """Play at random, at once, whenever awaited. Unless `blindly`, pairs find their objects."""

        def act(news):
            session = self.session
            if isinstance(news, messages.Position) and session.legal:
                moves = session.legal if blindly else self.world.sensible_moves(session)
                session.play(rng.choice(moves))
            elif news is Change.COUNT_OPENED and session.until(session.count.start) > -0.01:
                session.raise_seats(s for s in session.count.seats if rng.random() < raises)

        self.session.listeners.append(act)
        if self.session.legal:
            act(self.session.position)
        return self

    def _hear(self, news):
        self.news.append((self.world.clock.now(), news))
        if news is Change.LINK_LOST:
            self.clock.call_later(0.05, self.connect)


class Killed(BaseException):
    """The server's process ends here, in the middle of whatever it was doing."""


class FailingStore(Store):
    """Its disk can be `full`, and its server can die just "before" or "after" a move is saved."""

    def __init__(self):
        super().__init__(None)
        self.full, self.dies = False, None

    def save_table(self, table):
        self._need_room()
        super().save_table(table)

    def save_move(self, *move):
        self._need_room()
        dies, self.dies = self.dies, None
        if dies != "before":
            super().save_move(*move)
        if dies:
            raise Killed

    def _need_room(self):
        if self.full:
            raise StorageFault("disk_full", path="kinapa.db")


class World:
    keeps_reports = True

    def __init__(self, seed=0, store=None, chance=None, archive=None, **options):
        self.clock = FakeClock()
        self.rng = Random(f"network {seed}")
        self.chance = chance or Random(seed)
        self.store = store or Store(None)
        self.archive = archive or Archive(None)
        self.defaults = Options(**options)
        self.clients, self.addresses = [], ["192.0.2.7"]
        self.start_server()

    @property
    def table(self):
        return self.server.by_name["main"]

    @property
    def games(self):
        return self.table.deals.games

    @property
    def deals(self):
        return self.table.state.deals

    @property
    def game(self):
        return self.table.deals.games[0]

    @property
    def state(self):
        """With the cards that only the server knows."""
        return self.game.state

    @property
    def moves(self):
        return self.game.saved.moves

    @property
    def played(self):
        """The game's record so far."""
        return self.game.record

    @property
    def playing(self):
        return self.table.state.playing

    @property
    def options(self):
        return self.table.state.options

    def start_server(self):
        self.server_clock = MachineClock(self.clock, self.rng.uniform(-500, 500))
        services = Services(
            self.server_clock, self.chance, self.store, self.addresses.copy, self.archive
        )
        self.server = Tables(services, self.defaults)

    def kill_server(self):
        self.server_clock.dead, self.server = True, None
        for client in self.clients:
            if client.down:
                client.down.close()

    def join(self, name, table="main", code="", watch=False, options=None, settle=0.1, **link):
        client = Client(self, JoinDetails(name, table, code, watch, options), **link)
        self.clients.append(client)
        client.connect()
        self.clock.advance(settle)
        return client

    def seat(self, count):
        """So many people, in player order, on links too quick to need a burst of pings."""
        return [self.join(name, delay=0.0005, settle=0.01) for name in NAMES[:count]]

    def _all_games(self):
        tables = self.server.by_name.values() if self.server else ()
        return [game for table in tables for game in table.deals.games]

    def sensible_moves(self, session):
        """A holder of a pair flips its object, or else a game takes hundreds of moves."""
        view = session.position.view
        game = next(
            (game for game in self._all_games() if game.saved.id == session.deal.game), None
        )
        if view.phase != "flip" or not game:
            return session.legal
        wanted = map(cards.object_for, cards.pairs_in(view.seats[view.emperor].cards))
        wanted, objects = set(wanted), game.saved.setup.objects
        return [move for move in session.legal if objects[move.index] in wanted] or session.legal

    def settle(self):
        """Let what was just sent arrive, and the replies to it."""
        self.clock.advance(0.02)


class Rigged(Random):
    """Chance that deals a record's cards, and draws the ones that it draws."""

    def __init__(self, record):
        super().__init__(0)
        deck = [card for layer in zip(*record.setup.deal, strict=True) for card in layer]
        self._orders = [deck, record.setup.objects]
        self._draws = [move.card for move in record.moves if isinstance(move, Draw)]

    def shuffle(self, things):
        things[:] = self._orders.pop(0)

    def choice(self, held):
        return self._draws.pop(0) if self._draws else held[0]


class RecordedTable(World):
    """A table at which people act out a record, one move at a time."""

    def __init__(self, record, **options):
        setup = record.setup
        options = {"players": setup.players, "dummy": setup.dummy, **options}
        super().__init__(chance=Rigged(record), **options)
        self.record = record
        self.players = self.seat(setup.players - self.defaults.bots)

    @property
    def step(self):
        return len(self.game.saved.moves)

    @property
    def emperor(self):
        return self.players[self.game.state.mover]

    def open_count(self, ask=None):
        session = self.emperor.session
        session.play(ask or session.legal[0])
        self.clock.run_until(lambda: all(client.session.counting for client in self.players))

    def await_move(self):
        step = self.step
        self.clock.run_until(lambda: self.step > step)
        self.clock.advance(0.002)

    def act(self, during_count=lambda: None):
        """Make the record's next move, or wait for the server to if it is forced."""
        move, session = self.record.moves[self.step], self.emperor.session
        if isinstance(move, Ask):
            seats = self.game.state.seats
            signal = [seat for seat in move.raised if seats[seat].player in (None, session.you)]
            self.open_count(Ask(move.number, tuple(signal)))
            during_count()
            for client in self.players:
                client.session.raise_seats(set(move.raised) & set(client.session.count.seats))
        elif session.legal:
            session.play(Draw(move.seat) if isinstance(move, Draw) else move)
        self.await_move()

    def act_until(self, phase):
        """Stop where the Emperor has a choice of this kind."""
        while self.game.state.phase != phase or not self.emperor.session.legal:
            self.act()


class Socket:
    """A connection with no session on it, to send what no honest client would."""

    def __init__(self, world):
        self.reports, self.closed = [], False
        self._frames = Frames(limits.REPORT_BYTES)
        self.send = world.server.connect(self, "192.0.2.9").receive

    def write(self, data):
        self.reports += map(decode_report, self._frames.feed(data))

    def close(self):
        self.closed = True
