"""A match among several laptops on the fake clock, with mishaps at every step of its moves.

python -m tests.support.moving_simulation --runs 200 --seed 0
"""

import argparse
import logging
import time
from collections import Counter
from random import Random

from kinapa.client.net.identity import token_for
from kinapa.client.session import Change, JoinDetails, Session
from kinapa.client.session.follower import Follower
from kinapa.engine.bots import Normal
from kinapa.engine.legal import Question
from kinapa.engine.record import Record, replay
from kinapa.engine.view import public_view, view_for
from kinapa.protocol import messages
from kinapa.protocol.address import Address
from kinapa.protocol.options import Options
from kinapa.server.services import Services
from kinapa.server.store import Store
from kinapa.server.tables import Tables
from tests.support.clock import FakeClock, MachineClock
from tests.support.games import NAMES
from tests.support.world import Pipe

OPTIONS = Options(window=1, pause=1, turn_time=5, wins=99, code="sesame")
MISHAPS = ("split", "lid", "kill_server", "cut")
LONGEST_OUTAGE = 40
STORM, TIME_TO_SETTLE = 120, 80


class WatchedStore(Store):
    """Keeps every game that was ever saved, for the checks."""

    def __init__(self):
        super().__init__(None)
        self.games = {}

    def save_table(self, table):
        super().save_table(table)
        self.games |= {game.id: game for game in table.games}


class Laptop:
    """A player's client, the server in its folder, and what `launch.link` does between them."""

    def __init__(self, world, name, number):
        self.world, self.name, self.dice = world, name, world.dice
        self.address = Address(f"192.0.2.{number + 1}")
        self.fingerprint = f"{self.dice.getrandbits(64):016x}"
        self.offset, self.side = self.dice.uniform(-9000, 9000), 0
        self.clock, self.store = MachineClock(world.clock, self.offset), WatchedStore()
        self.server = self.server_clock = self.links = self._attempt = None
        self.session = Session(self.clock, JoinDetails(name, code=OPTIONS.code))
        self.follower = Follower(self.session, self, hosting=number == 0)
        self.session.listeners.append(self._hear)
        self.bot, self.seen = Normal(0, self.dice), []
        self._connect_after(number)

    @property
    def table(self):
        return self.server and self.server.by_name["main"]

    def reaches(self, other):
        awake = not (self.clock.asleep or other.clock.asleep)
        return awake and (other is self or self.side == other.side)

    def probe(self, heir, answer, clock=None):
        other = self.world.by_fingerprint[heir.fingerprint]
        if other.server and self.reaches(other) and other.address.host in heir.hosts:
            listing = other.table.listing()
            (clock or self.clock).call_later(0.03, lambda: answer(other.address, listing))

    def change_server(self):
        self.world.note_step("change of server")
        self._connect_after(0.05)

    def start_server(self):
        clock = self.server_clock = MachineClock(self.world.clock, self.offset)
        services = Services(
            clock,
            Random(self.dice.random()),
            self.store,
            lambda: [self.address.host],
            fingerprint=self.fingerprint,
            owner_secret=self.name,
            probe=lambda heir, answer: self.probe(heir, answer, clock),
        )
        self.server = Tables(services, OPTIONS)

    def kill_server(self):
        if self.server:
            self.server_clock.dead, self.server = True, None
            for laptop in self.world.laptops:
                if laptop.links and laptop.links[0] is self:
                    laptop.links[2].close()

    def _connect_after(self, seconds):
        if self._attempt:
            self._attempt.cancel()
        self._attempt = self.clock.call_later(seconds, self._connect)

    def _connect(self):
        world, session, hosting = self.world, self.session, self.follower.hosting
        first = world.laptops[0].fingerprint
        other = self if hosting else world.by_fingerprint[self.follower.server.fingerprint or first]
        if hosting and not self.server:
            self.start_server()
        elif other.server and self.reaches(other):
            up = Pipe(world, other.server_clock, 0.002, 0.004)
            down = Pipe(world, self.clock, 0.002, 0.004)
            self.links, peer = (other, up, down), other.server.connect(down, self.address.host)
            up.on_data, up.on_close = peer.receive, peer.close
            down.on_data = lambda data: up.closed or session.receive(data)
            down.on_close = lambda: up.closed or session.disconnect()
            session.owner_secret = self.name if hosting else ""
            self.follower.note_connection(other.fingerprint, other.address)
            session.connect(up, token_for(b"laptop", other.fingerprint, self.name))
            return
        self._connect_after(0.5)

    def _hear(self, news):
        session, dice, later = self.session, self.dice, self.clock.call_later
        match news:
            case Change.LINK_LOST:
                self._connect_after(0.05)
            case messages.Welcome():
                self.follower.volunteer(messages.Volunteer(self.fingerprint, (self.address.port,)))
            case Change.TABLE_OFFERED:
                self.world.note_step("offer")
                if dice.random() < 0.7:
                    later(dice.uniform(0, 3), lambda: session.table_offered and session.take_over())
            case Change.TABLE_MOVED:
                self.world.note_step("seating")
            case messages.Roster(playing=False, deals=deals) if not session.lost_at:
                if not deals and session.has_controls and len(news.heirs) > 1:
                    session.send(messages.Start())
                elif deals and not session.me.ready:
                    session.send(messages.Ready(True))
            case messages.Deal():
                self.bot = Normal(0, dice)
            case messages.Past(game, views):
                self.seen += [(game, None, view) for view in views]
            case messages.Position(step, view):
                self.seen.append((session.deal.game, step, view))
                self.bot.player = session.you
                self.bot.see(view)
                if session.legal:
                    session.play(self.bot.move(view, session.legal))
            case Change.COUNT_OPENED if (count := session.count).seats:
                if session.until(count.start + count.length) > 0:
                    question = Question(count.number, count.raised, count.seats)
                    session.raise_seats(self.bot.answer(session.position.view, question))


class MovingSimulation:
    def __init__(self, seed):
        self.clock, self.rng, self.dice = FakeClock(), Random(seed), Random(f"mishaps {seed}")
        self.tally, self.calm = Counter(), True
        names = NAMES[: self.dice.randint(3, 5)]
        self.laptops = [Laptop(self, name, number) for number, name in enumerate(names)]
        self.by_fingerprint = {laptop.fingerprint: laptop for laptop in self.laptops}

    def run(self):
        self.clock.advance(10)
        self.calm = False
        self._stir()
        self.clock.advance(STORM)
        self.calm = True
        self.clock.advance(TIME_TO_SETTLE)
        self._check_one_table()
        ended = self.laptops[0].session.roster.deals
        self.clock.run_until(lambda: self.laptops[0].session.roster.deals > ended, within=900)
        self._check_games()
        for laptop in self.laptops:
            laptop.store.close()
        return self.tally + Counter(runs=1)

    def note_step(self, step):
        """A move is at its weakest just after each of its steps."""
        self.tally[f"step: {step}"] += 1
        if self.dice.random() < 0.12:
            self.clock.call_later(self.dice.random() ** 3, self._mishap)

    def _stir(self):
        if self.calm:
            return
        dice = self.dice
        self.clock.call_later(dice.expovariate(1 / 10), self._stir)
        session = dice.choice(
            [it for it in self.laptops if it.follower.hosting] or self.laptops
        ).session
        if (
            dice.random() < 0.5
            or session.lost_at
            or not session.is_host
            or not session.roster.heirs
        ):
            self._mishap()
        elif not session.clock.asleep:
            session.hand_over(dice.choice(session.roster.heirs).name, now=dice.random() < 0.7)

    def _mishap(self):
        if self.calm:
            return
        dice = self.dice
        hosts = [laptop for laptop in self.laptops if laptop.follower.hosting]
        laptop = dice.choice(hosts if hosts and dice.random() < 0.6 else self.laptops)
        mishap, seconds = dice.choice(MISHAPS), dice.uniform(0, LONGEST_OUTAGE)
        self.tally[mishap] += 1
        match mishap:
            case "split":
                for other in self.laptops:
                    other.side = other is laptop or dice.random() < 0.3
                self.clock.call_later(seconds, self._heal)
            case "lid":
                for clock in filter(None, (laptop.clock, laptop.server_clock)):
                    clock.sleep(seconds, timers_stop=True)
            case "kill_server":
                laptop.kill_server()
            case "cut" if laptop.links:
                laptop.links[2].close()
        for each in self.laptops:
            if each.links and each.side != each.links[0].side:
                each.links[1].stalled = each.links[2].stalled = True

    def _heal(self):
        for laptop in self.laptops:
            laptop.side = 0

    def _check_one_table(self):
        for laptop in self.laptops:
            assert not laptop.session.ended, f"{laptop.name}: {laptop.session.cause.code}"
            assert not laptop.session.lost_at, f"{laptop.name} is still looking"
        serving = [
            laptop for laptop in self.laptops if laptop.table and laptop.table.members.present
        ]
        assert len(serving) == 1, f"tables at {[laptop.name for laptop in serving]}"
        assert len(serving[0].table.members.present) == len(self.laptops)
        self.tally["epochs"] += serving[0].table.succession.lineage.epoch

    def _check_games(self):
        games, won, played = {}, Counter(), Counter()
        for laptop in self.laptops:
            for saved in laptop.store.games.values():
                assert saved.id not in games, "a game was on two servers"
                states = list(replay(Record(saved.players, saved.setup, tuple(saved.moves))))
                games[saved.id] = saved.players, states, list(map(public_view, states))
                if states[-1].winner is not None:
                    won[saved.players[states[-1].winner]] += 1
                    played.update(saved.players)
        self.tally.update({"games dealt": len(games), "games won": won.total()})
        for score in self.laptops[0].session.roster.match.scores:
            assert score.wins <= won[score.name] and score.games <= played[score.name]
            self.tally["games in the final score"] += score.wins
        for laptop in self.laptops:
            for game, step, view in laptop.seen:
                players, states, publics = games[game]
                player = players.index(laptop.name) if laptop.name in players else None
                if step is None:
                    assert any(view.seats == public.seats for public in publics)
                else:
                    assert view == view_for(states[step], player, publics[step])
            self.tally["views checked"] += len(laptop.seen)


def simulate(seeds):
    tally = Counter()
    for seed in seeds:
        try:
            tally += MovingSimulation(seed).run()
        except Exception as error:
            error.add_note(f"Repeat with: python -m {__spec__.name} --runs 1 --seed {seed}")
            raise
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0, help="that of the first run")
    arguments = parser.parse_args()
    logging.disable(logging.WARNING)
    tally = simulate(range(arguments.seed, arguments.seed + arguments.runs))
    for what, count in sorted(tally.items()):
        print(f"{count:>9} {what}")
    print(f"{time.process_time():>9.1f} s of CPU")


if __name__ == "__main__":
    main()
