"""Whole games on the fake clock, with every kind of mishap at random moments.

python -m tests.support.simulation --games 2000 --seed 0
"""

import argparse
import logging
import time
from collections import Counter
from random import Random

from kinapa.client.session import Change
from kinapa.engine.bots import Normal
from kinapa.engine.legal import Question, legal_moves, question_for
from kinapa.engine.moves import Ask, Give
from kinapa.engine.record import Record, replay
from kinapa.engine.view import public_view, view_for
from kinapa.protocol import messages
from tests.support.games import KINDS, NAMES
from tests.support.whole_state import assert_all_is_saved
from tests.support.world import FailingStore, Killed, World

LONGEST_OUTAGE = 14  # enough for a bot to stand in, and too little to be forgotten after the game
CLIENT_MISHAPS = ("cut", "stall", "lag", "client_restart", "client_sleep")
SERVER_MISHAPS = ("kill", "kill_before_save", "kill_after_save", "suspension", "full_disk")


class Simulation(World):
    keeps_reports = False

    def __init__(self, seed):
        self.dice = dice = Random(f"mishaps {seed}")
        self.kind = kind = KINDS[seed % len(KINDS)]
        people = dice.randint(1, kind.players)
        super().__init__(
            seed,
            FailingStore(),
            players=kind.players,
            dummy=kind.dummy,
            bots=kind.players - people,
            window=dice.choice((0.3, 0.3, 1, 3)),
            pause=dice.choice((0, 0, 0.1, 0.5)),
            turn_time=dice.choice((0, 2, 30)),
        )
        self.mean_gap = dice.choice((3, 6, 12))  # seconds between mishaps
        self.tally, self.calm = Counter(), False
        self.current = {}  # for each name, the client that was started last
        for name in NAMES[:people] + ("Zoe",) * (dice.random() < 0.3):
            self._start_client(name)

    def run(self):
        self._plan_mishap()
        self._run_until(lambda: self.server and self.games and not self.game.running)
        self.calm = True
        self._run_until(lambda: all(c.session.over for c in self.current.values()), within=90)
        self.check()
        self.store.close()
        return self.tally

    def check(self):
        """All that anybody was told is judged by the game as the database has it."""
        ((saved,),) = [table.games for table in self.store.load()]
        record = Record(saved.players, saved.setup, tuple(saved.moves))
        states = list(replay(record))  # which refuses an illegal move
        assert states[-1].winner is not None, "the game ended without a win"
        publics = list(map(public_view, states))
        steps = {}
        for client in self.clients:
            name = client.session.details.name
            assert not client.session.ended, f"{name} was sent away: {client.session.cause.code}"
            player = record.players.index(name) if name in record.players else None
            for _, news in client.news:
                step = steps.get(name, 0)
                match news:
                    case messages.Deal():
                        assert news == messages.Deal(saved.id, record.players, player)
                    case messages.Position(view=view, legal=legal):
                        assert step <= news.step < len(states), f"{name} saw a move undone"
                        steps[name], state = news.step, states[news.step]
                        assert view == view_for(state, player, publics[news.step])
                        assert player == state.mover or not (legal or news.closed)
                        assert not legal or set(legal) == set(legal_moves(state))
                        assert news.aid is None
                        self.tally["positions checked"] += 1
                    case messages.Count(number=number, raised=signal):
                        move = record.moves[step]
                        assert number == move.number and set(signal) <= set(move.raised)
                        question = question_for(states[step], Ask(number, signal), player)
                        assert set(news.answer) <= set(news.seats) == set(question.seats)
                    case messages.Past(game, views):
                        assert game == saved.id
                        for view in views:
                            assert any(view.seats == public.seats for public in publics)
                            assert all(it.object is None or it.pair for it in view.objects)
                    case messages.Pointing(at, move):
                        assert move in legal_moves(states[at]) and not isinstance(move, Ask | Give)
                    case messages.Reaction(who):
                        assert who in record.players and who not in self.current
                    case messages.Over():
                        assert (step, news.record) == (len(record.moves), record)
                    case messages.Missed(game):
                        assert game.record == record and player is not None
                    case messages.Refused(code):
                        assert code in ("answer_late", "move_stale", "move_made", "game_over"), code
                    case messages.Notice(code, facts):
                        assert (code, list(facts)) == ("time_ran_out", ["name"])
                    case messages.Welcome() | messages.Roster() | messages.Deadline() | Change():
                        pass
                    case _:
                        raise AssertionError(f"{name} was sent {news}")
        self.tally.update(games=1, moves=len(record.moves))

    def _run_until(self, done, within=7200):
        while True:
            try:
                return self.clock.run_until(done, within)
            except Killed:
                self.tally["deaths in mid-move"] += 1
                self._kill()

    def _start_client(self, name):
        dice = self.dice
        client = self.current[name] = self.join(
            name,
            watch=name == "Zoe",
            settle=0,
            delay=dice.choice((0.0005, dice.uniform(0, 0.12))),
            jitter=dice.choice((0, 0.02)),
            offset=dice.uniform(-40_000, 40_000),
        )
        session, bot = client.session, Normal(0, dice)

        def move(position):
            if session.position is position and session.legal:
                session.play(bot.move(position.view, session.legal))

        def answer(count):
            if session.count is count and session.until(count.start + count.length) > 0:
                question = Question(count.number, count.raised, count.seats)
                session.raise_seats(bot.answer(session.position.view, question))

        def hear(news):
            if isinstance(news, messages.Position):
                bot.player = session.you
                bot.see(news.view)
                if news.legal:
                    thought = 2.5 if dice.random() < 0.03 else dice.uniform(0, 0.1)
                    client.clock.call_later(thought, lambda: move(news))
            elif news is Change.COUNT_OPENED and (count := session.count).seats:
                client.clock.call_later(dice.uniform(0, count.length), lambda: answer(count))

        session.listeners.append(hear)

    def _plan_mishap(self):
        self.clock.call_later(self.dice.expovariate(1 / self.mean_gap), self._mishap)

    def _mishap(self):
        if self.calm:
            return
        self._plan_mishap()
        dice, later = self.dice, self.clock.call_later
        mishap = dice.choice(CLIENT_MISHAPS + SERVER_MISHAPS)
        name, client = dice.choice(list(self.current.items()))
        seconds = LONGEST_OUTAGE * dice.random() ** 2
        if mishap in CLIENT_MISHAPS and (client.clock.dead or client.offline or not client.up):
            return
        if mishap in SERVER_MISHAPS and not self.server:
            return
        self.tally[mishap] += 1
        match mishap:
            case "cut":
                client.cut()
            case "stall":
                client.stall()
                later(seconds, lambda: setattr(client, "offline", False))
            case "lag":
                dice.choice((client.up, client.down)).lag(seconds / 2)
            case "client_restart":
                client.kill()
                later(seconds, lambda: self._start_client(name))
            case "client_sleep":
                client.clock.sleep(seconds, timers_stop=dice.random() < 0.5)
            case "kill":
                assert_all_is_saved(self.table.state, self.store)
                self._kill()
            case "kill_before_save" | "kill_after_save":
                self.store.dies = mishap.split("_")[1]
            case "suspension":
                self.server_clock.sleep(3 * seconds, timers_stop=dice.random() < 0.5)
            case "full_disk":
                self.store.full = True
                later(seconds, lambda: setattr(self.store, "full", False))

    def _kill(self):
        if self.dice.random() < 0.3:  # the power goes, so no connection is seen to close
            for client in self.current.values():
                if client.down:
                    client.down.stalled = True
        self.kill_server()
        self.clock.call_later(self.dice.uniform(0, 5), self.start_server)


def simulate(seeds):
    """One game for each seed. Gives a tally of all that happened."""
    tally = Counter()
    for seed in seeds:
        try:
            tally += Simulation(seed).run()
        except Exception as error:
            error.add_note(
                f"Repeat with: python -m tests.support.simulation --games 1 --seed {seed}"
            )
            raise
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0, help="that of the first game")
    arguments = parser.parse_args()
    logging.disable(logging.ERROR)  # every full disk is logged
    tally = simulate(range(arguments.seed, arguments.seed + arguments.games))
    for what, count in sorted(tally.items()):
        print(f"{count:>9} {what}")
    print(f"{time.process_time():>9.1f} s of CPU")


if __name__ == "__main__":
    main()
