"""Laptops on one fake network. Each has a client, a folder's server, and somebody who plays."""

from functools import partial
from random import Random
from types import SimpleNamespace

from kinapa.client.net.identity import token_for
from kinapa.protocol import limits
from tests.support.clock import FakeClock, MachineClock
from tests.support.games import NAMES
from tests.support.released import TODAY, code_of
from tests.support.world import Pipe

MORE_NAMES = (*NAMES, "Ida", "Jo")
QUICK = {"window": 0.3, "pause": 0.1, "turn_time": 5, "wins": 99, "rounds": 99, "code": "sesame"}
BROWSE_TIMEOUT = 1.5


class Room:
    """The first laptop hosts. A subclass can watch what happens through the `on_` methods."""

    def __init__(self, releases, seed=0, **options):
        self.clock, self.rng, self.dice = FakeClock(), Random(seed), Random(f"mishaps {seed}")
        self.options = QUICK | options
        self.laptops = []
        for number, release in enumerate(releases):
            self.laptops.append(Laptop(self, MORE_NAMES[number], number, code_of(release)))
        self.by_fingerprint = {laptop.fingerprint: laptop for laptop in self.laptops}
        for number, laptop in enumerate(self.laptops):
            self.clock.call_later(number / 10, partial(laptop.start_client, self.laptops[0]))

    def split(self, *apart):
        """Links between these laptops and the others fall silent, and no new one can be made."""
        for laptop in self.laptops:
            laptop.side = laptop in apart
        for laptop in self.laptops:
            if laptop.link and laptop.side != laptop.link.to.side:
                laptop.link.up.stalled = laptop.link.down.stalled = True

    def heal(self):
        self.split()

    @property
    def serving(self):
        return [laptop for laptop in self.laptops if laptop.present]

    def is_whole(self):
        """Tells whether everybody is seated at one table."""
        if len(serving := self.serving) != 1 or serving[0].present != len(self.laptops):
            return False
        return all(laptop.is_seated and laptop.link.to is serving[0] for laptop in self.laptops)

    def on_news(self, laptop, news):
        pass

    def on_save(self, laptop, table):
        pass

    def on_server_start(self, laptop):
        pass

    def on_server_kill(self, laptop):
        pass


class Laptop:
    """It does what `launch.link` does between a session and the network, for any release."""

    def __init__(self, room, name, number, code):
        self.room, self.name, self.code, self.dice = room, name, code, room.dice
        self.host, self.fingerprint = f"192.0.2.{number + 1}", f"{self.dice.getrandbits(64):016x}"
        self.offset, self.side = self.dice.uniform(-9000, 9000), False
        self.clock = MachineClock(room.clock, self.offset)  # This one is the client's.
        self.store = self._watched_store() if self.can_host else None
        self.server = self.server_clock = self.session = self.link = self._attempt = None
        self.plays = self.wants_more = True

    @property
    def is_current(self):
        return self.code.release == TODAY

    @property
    def can_host(self):
        return self.code.release != "1.0"

    @property
    def table(self):
        return self.server and self.server.by_name["main"]

    @property
    def present(self):
        return len(self.table.members.present) if self.server else 0

    @property
    def is_running(self):
        return bool(self.session) and not self.clock.dead and not self.session.ended

    @property
    def is_seated(self):
        session = self.session
        if not self.is_running or not session.roster or session.lost_at is not None:
            return False
        return not (self.follower if self.is_current else session).moving if self.can_host else True

    @property
    def hosting(self):
        return self.can_host and self.is_running and self.follower.hosting

    @property
    def offered(self):
        return self.follower.offered if self.is_current else self.session.table_offered

    @property
    def wins(self):
        return sum(score.wins for score in self.session.roster.match.scores)

    def reaches(self, other):
        awake = not (self.clock.asleep or (other.server_clock or other.clock).asleep)
        return awake and (other is self or self.side == other.side)

    # What its owner does

    def start_client(self, at, code=None):
        """As `kinapa host` if `at` is this laptop, and otherwise as `kinapa join`."""
        asleep_until, self.clock.dead = self.clock.asleep_until, True
        self.clock = MachineClock(self.room.clock, self.offset)
        self.clock.asleep_until = asleep_until
        code = self.room.options["code"] if code is None else code
        self.session = self.code.Session(self.clock, self.code.JoinDetails(self.name, code=code))
        self._first_address, self._attempt, self.link = at, None, None
        if self.is_current:
            self.follower = self.session.follower
            self.follower.attach(self, hosting=at is self)
        elif self.can_host:
            self.follower = self.code.Follower(self.session, self, hosting=at is self)
        self.session.listeners.append(self._hear)
        self._connect_after(0)

    def kill_client(self):
        self.clock.dead = True
        if self.link:
            self.link.up.close()

    def take_over(self):
        if self.is_running and self.offered:
            (self.follower if self.is_current else self.session).take_over()

    def hand_over(self, heir, now=True, leaving=False):
        messages = self.code.messages
        request = messages.OfferTable if self.is_current else messages.HandOver
        self.session.send(request(heir, now, leaving))

    def shut_lid(self, seconds):
        for clock in filter(None, (self.clock, self.server_clock)):
            clock.sleep(seconds, timers_stop=True)

    # Its server

    def start_server(self):
        clock = self.server_clock = MachineClock(self.room.clock, self.offset)
        services = self.code.Services(
            clock,
            Random(self.dice.random()),
            self.store,
            lambda: [self.host],
            fingerprint=self.fingerprint,
            owner_secret=self.name,
            probe=partial(self.probe, clock=clock),
        )
        as_host_does = {"lists_empty": False} if self.is_current else {}
        options = self.code.Options(**self.room.options)
        self.server = self.code.Tables(services, options, **as_host_does)
        self.room.on_server_start(self)

    def kill_server(self):
        if self.server:
            self.room.on_server_kill(self)
            self.server_clock.dead, self.server = True, None
            for laptop in self.room.laptops:
                if laptop.link and laptop.link.to is self:
                    laptop.link.down.close()

    def _watched_store(self):
        store = self.code.Store(None)
        save = store.save_table

        def save_and_tell(table):
            save(table)
            self.room.on_save(self, table)

        store.save_table = save_and_tell
        return store

    # The network

    def probe(self, heir, answer, reached=lambda: None, clock=None):
        """It asks by the real bytes, which are all that two releases have in common."""
        code, other, clock = (
            self.code,
            self.room.by_fingerprint[heir.fingerprint],
            clock or self.clock,
        )
        if not self.reaches(other) or other.host not in heir.hosts:
            return
        reached()
        if not other.server:
            return
        link, frames = self._open_link(other, clock), code.Frames(limits.REPORT_BYTES)
        give_up_at = self.room.clock.now() + BROWSE_TIMEOUT

        def hear(data):
            for report in map(code.decode_report, frames.feed(data)):
                if self.reaches(other) and self.room.clock.now() < give_up_at:
                    for listing in getattr(report, "tables", ()):
                        answer(code.Address(other.host), listing)

        link.down.on_data, link.down.on_close = hear, lambda: None
        features = [code.messages.FEATURES] if self.is_current else []
        link.up.write(code.encode(code.messages.Browse(1, *features)))

    def change_server(self):
        self.room.on_news(self, "change of server")
        self._connect_after(0.05)

    def _open_link(self, other, clock):
        up = Pipe(self.room, other.server_clock, 0.002, 0.004)
        down = Pipe(self.room, clock, 0.002, 0.004)
        peer = other.server.connect(down, self.host)
        up.on_data, up.on_close = peer.receive, peer.close
        return SimpleNamespace(to=other, up=up, down=down)

    def _connect_after(self, seconds):
        if self._attempt:
            self._attempt.cancel()
        self._attempt = self.clock.call_later(seconds, self._connect)

    def _connect(self):
        session, hosting = self.session, self.hosting
        if session.ended:
            return
        followed = self.can_host and self.follower.server.fingerprint
        other = self if hosting else self.room.by_fingerprint.get(followed, self._first_address)
        if hosting and not self.server:
            self.start_server()
        if not (other.server and self.reaches(other)):
            self._connect_after(0.5)
            return
        link = self.link = self._open_link(other, self.clock)
        link.down.on_data = lambda data: link.up.closed or session.receive(data)
        link.down.on_close = lambda: link.up.closed or session.disconnect()
        tokens, secret = partial(token_for, b"laptop", other.fingerprint), self.name * hosting
        if self.can_host:
            self.follower.note_connection(other.fingerprint, self.code.Address(other.host))
        if self.is_current:
            session.connect(link.up, tokens, secret)
        else:
            session.owner_secret = secret
            session.connect(link.up, tokens(self.name))

    # Playing

    def _hear(self, news):
        session, code = self.session, self.code
        if news is code.Change.LINK_LOST:
            self._connect_after(0.05)
        elif isinstance(news, code.messages.Welcome) and self.can_host:
            self.follower.volunteer(code.messages.Volunteer(self.fingerprint, (7457,)))
        self.room.on_news(self, news)
        if not session.ended and session.lost_at is None:
            self._play(news)

    def _play(self, news):
        session, code, messages = self.session, self.code, self.code.messages
        if (
            isinstance(news, messages.Roster)
            and not news.playing
            and self.plays
            and self.wants_more
        ):
            self._ask_for_a_game(news)
        elif isinstance(news, messages.Deal):
            self._bot = code.Normal(0, self.dice)
        elif isinstance(news, messages.Position):
            self._bot.player = session.you
            self._bot.see(news.view)
            if session.legal and self.plays:
                session.play(self._bot.move(news.view, session.legal))
        elif news is code.Change.COUNT_OPENED and self.plays:
            count = session.count
            if count.seats and session.until(count.start + count.length) > 0:
                question = code.Question(count.number, count.raised, count.seats)
                session.raise_seats(self._bot.answer(session.position.view, question))

    def _ask_for_a_game(self, roster):
        session, messages = self.session, self.code.messages
        deals = roster.deals if self.can_host else roster.round
        all_have_come = sum(not it.bot for it in roster.people) == len(self.room.laptops)
        if not deals and roster.first == self.name and all_have_come:
            session.send(messages.Start())
        elif deals and not session.me.ready and not roster.options.party:
            session.send(messages.Ready(True))
