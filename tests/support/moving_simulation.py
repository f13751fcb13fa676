"""Matches and parties among laptops of every release, with mishaps at every step of their moves.

python -m tests.support.moving_simulation --runs 200 --seed 0

Mishaps first come one at a time, and the room must keep every game that most of it has seen scored.
They then overlap, when a room can rightly lose its score to a copy that has more people. All along,
each score must be a sum of whole deals, each counted once, and a kill or a move must keep all of a
table's state that is declared to outlast it.
"""

import argparse
import logging
import time
from collections import Counter, defaultdict, namedtuple
from functools import partial
from random import Random

from kinapa.engine.view import public_view, view_for
from tests.support import whole_state
from tests.support.laptop import Room
from tests.support.ledger import Ledger
from tests.support.released import TODAY

BRIEF_MISHAPS = ("kill_server", "cut")
MISHAPS = (*BRIEF_MISHAPS, "split", "lid", "client_restart", "laptop_restart")
LONGEST_OUTAGE = 40
EPISODES = ("handover", "stray", "split", "kill_server", "any")
STORM, TIME_TO_SETTLE = 80, 150
PATIENCE = 20  # After so many seconds without a table, somebody asks the others where they are.

Kind = namedtuple("Kind", ["party", "mixed", "teams"])


def kind_of(seed):
    """A mixed room has a laptop of release 1.0 and one of 1.1."""
    return Kind(party=seed % 4 in (1, 3), mixed=seed % 4 in (2, 3), teams=seed % 8 == 4)


class MovingSimulation(Room):
    def __init__(self, seed):
        dice, (party, mixed, teams) = Random(f"room {seed}"), kind_of(seed)
        releases = [TODAY] * (dice.randint(9, 10) if party else dice.randint(3 + mixed, 5))
        if mixed:
            releases[dice.choice((0, 1))], releases[-1] = "1.1", "1.0"
        super().__init__(releases, seed, party=party, **{"teams": True} if teams else {})
        self.tally, self.step_mishaps = Counter(), ()
        self.ledger = Ledger((laptop.name for laptop in self.laptops), teams)
        self.seen_scored = defaultdict(set)  # For each game, who has seen it in the score.
        self.views, self.lineage = [], None
        self._could_have_moved, self._before_kill, self._opened = [], {}, set()
        self._lost_since = {}

    def run(self):
        self.clock.run_until(self.is_whole, within=10)
        self.lineage = self.laptops[0].session.roster.lineage.id
        self._look_after_the_lost()
        for episode in self.dice.sample(EPISODES, len(EPISODES)):
            self._episode(episode)
            self._check_the_room_kept_its_games()
        self._storm()
        self._check_play_goes_on()
        self._check_views()
        for laptop in self.laptops:
            if laptop.store:
                laptop.store.close()
        return self.tally + Counter(runs=1)

    # Mishaps

    def _episode(self, kind):
        self.clock.advance(self.dice.uniform(1, 15))
        if kind == "stray":  # One player's own link drops, for long enough to take the table over.
            self.split(
                self.dice.choice([it for it in self.laptops if it.can_host and not it.hosting])
            )
            self.clock.advance(LONGEST_OUTAGE)
            self.heal()
        elif kind == "handover":
            self.step_mishaps = BRIEF_MISHAPS
            self._hand_over()
            self.clock.advance(10)
        else:
            self.clock.advance(self._mishap(MISHAPS if kind == "any" else [kind]) + 0.1)
        self.step_mishaps = ()
        self._settle()
        self._come_back_to_an_old_host()

    def _storm(self):
        self.step_mishaps, end = MISHAPS, self.clock.now() + STORM
        while self.clock.now() < end:
            if self.dice.random() < 0.5 or not self._hand_over():
                self._mishap(MISHAPS)
            self.clock.advance(self.dice.expovariate(1 / 10))
        self.step_mishaps = ()
        self.clock.advance(LONGEST_OUTAGE)
        self._settle()

    def _settle(self):
        """A handover that was under way may yet move a table that is whole."""
        end = self.clock.now() + TIME_TO_SETTLE
        while self.clock.now() < end:
            self.clock.advance(1)
            if self.is_whole():
                self.clock.advance(8)
                if self.is_whole() and not self.serving[0].session.roster.handover:
                    return
        where = {it.name: it.is_seated and it.link.to.name for it in self.laptops}
        raise AssertionError(f"the room has not come together: {where}")

    def _hand_over(self):
        hosts = [it for it in self.laptops if it.hosting and it.is_seated and not it.clock.asleep]
        host = self.dice.choice(hosts) if hosts else None
        if not host or not host.session.roster.heirs:
            return False
        self.tally["handover"] += 1
        host.hand_over(self.dice.choice(host.session.roster.heirs).name, self.dice.random() < 0.7)
        return True

    def _mishap(self, mishaps):
        """Gives the seconds for which it lasts."""
        dice, later = self.dice, self.clock.call_later
        hosts = [laptop for laptop in self.laptops if laptop.hosting]
        laptop = dice.choice(hosts if hosts and dice.random() < 0.6 else self.laptops)
        mishap, seconds = dice.choice(mishaps), dice.uniform(0, LONGEST_OUTAGE)
        self.tally[mishap] += 1
        match mishap:
            case "split":
                self.split(laptop, *(other for other in self.laptops if dice.random() < 0.3))
                later(seconds, self.heal)
            case "lid":
                laptop.shut_lid(seconds)
            case "client_restart" | "laptop_restart" if laptop.is_running and laptop.link:
                at = laptop if laptop.hosting else laptop.link.to
                laptop.kill_client()
                if mishap == "laptop_restart":
                    laptop.kill_server()
                later(seconds, partial(laptop.start_client, at))
            case "kill_server":
                laptop.kill_server()
            case "cut" if laptop.link:
                laptop.link.down.close()
        return 0 if mishap in BRIEF_MISHAPS else seconds

    def _look_after_the_lost(self):
        """Whoever cannot follow, or has typed an address at which the table is not, joins again."""
        self.clock.call_later(1, self._look_after_the_lost)
        for laptop in self.laptops:
            session = laptop.session
            astray = laptop.is_seated and self._is_astray(laptop.link.to)
            follows = laptop.can_host and session.roster and not astray and not session.ended
            if (
                laptop.clock.dead
                or laptop.clock.asleep
                or follows
                or (laptop.is_seated and not astray)
            ):
                self._lost_since.pop(laptop, None)
                continue
            if session.ended:
                assert session.cause.facts.get("exactly") == "table_moved", session.cause.code
            waited = self.clock.now() - self._lost_since.setdefault(laptop, self.clock.now())
            tables = [it for it in self.serving if not self._is_astray(it) and laptop.reaches(it)]
            if tables and (session.ended or waited > PATIENCE):
                self.tally["joined again by hand"] += 1
                if astray:
                    session.send(laptop.code.messages.Leave())
                laptop.kill_client()
                laptop.start_client(max(tables, key=lambda it: it.present))
                del self._lost_since[laptop]

    def _is_astray(self, host):
        """Release 1.1 knows only the heirs that it has seen, and so may never find the room."""
        if not self._has_our_table(host):
            return True
        if host.is_current or len(self.serving) < 2:
            return False
        known = {heir.fingerprint for heir in host.table.succession.rivals.values()}
        return not any(other.fingerprint in known for other in self.serving)

    def _has_our_table(self, laptop):
        return bool(laptop.server) and laptop.table.listing().lineage.id == self.lineage

    def _come_back_to_an_old_host(self):
        """A new process that is given an old address, and no join code, must be sent on."""
        old = [
            it for it in self.laptops if it.is_current and it.server and it.table.state.forwarding
        ]
        old = [it for it in old if not it.present]
        guests = [it for it in self.laptops if it.is_current and not it.hosting and it not in old]
        if old and guests:
            guest, at = self.dice.choice(guests), self.dice.choice(old)
            guest.kill_client()
            guest.start_client(at)
            self.clock.run_until(lambda: guest.is_seated, within=2)
            assert guest.link.to is not at
            self.tally["sent on from an old host"] += 1
            self._settle()

    # Watching

    def on_news(self, laptop, news):
        kind = getattr(news, "name", None) if isinstance(news, laptop.code.Change) else None
        if kind == "TABLE_OFFERED" and self.dice.random() < 0.8:
            laptop.clock.call_later(self.dice.uniform(0, 3), laptop.take_over)
        elif kind == "TABLE_OFFERED":  # In the end somebody must, or there is no table.
            laptop.clock.call_later(self.dice.uniform(10, 25), laptop.take_over)
        if kind in ("TABLE_OFFERED", "TABLE_MOVED") or news == "change of server":
            self._note_step(kind or news)
        elif isinstance(news, laptop.code.messages.Roster):
            self._check_score(laptop, news)
        elif isinstance(news, laptop.code.messages.Notice):
            assert news.code != "server_error", "a table's timer failed, or a check inside it"
        elif isinstance(news, laptop.code.messages.Position) and laptop.is_current:
            self.views.append((laptop.name, laptop.session.deal.game, news.step, news.view))

    def _note_step(self, step):
        """A move is at its weakest just after each of its steps."""
        self.tally[f"step: {step.lower().replace('_', ' ')}"] += 1
        if self.step_mishaps and self.dice.random() < 0.4 / len(self.laptops):
            self.clock.call_later(self.dice.random() ** 3, partial(self._mishap, self.step_mishaps))

    def on_save(self, laptop, table):
        if table.games and table.games[0].id not in self.ledger.games:
            self.ledger.note_deal(table.match.scores, table.games)
        for game in table.games:  # A restart makes new objects of the same games.
            self.ledger.follow(game)
        if not laptop.is_current:
            return
        moving = whole_state.as_it_moves(table)
        if table.opened_from and table.opened_from not in self._opened:
            self._opened.add(table.opened_from)
            self._check_move(laptop, moving)
        if moving not in self._could_have_moved[-3:]:
            self._could_have_moved.append(moving)

    def on_server_kill(self, laptop):
        if laptop.is_current and laptop.table.state.members:
            whole_state.assert_all_is_saved(laptop.table.state, laptop.store)
            self._before_kill[laptop] = whole_state.as_it_reopens(laptop.table.state)

    def on_server_start(self, laptop):
        if before := self._before_kill.pop(laptop, None):
            assert whole_state.as_it_reopens(laptop.table.state) == before
            self.tally["whole states compared across a kill"] += 1

    # Checks

    def _check_move(self, heir, arrived):
        inheritance = heir.follower.inheritance
        if inheritance and inheritance.snapshot:
            assert any(whole_state.came_from(arrived, it) for it in self._could_have_moved)
            self.tally["whole states compared across a move"] += 1

    def _check_score(self, laptop, roster):
        if roster.options.party and roster.playing and not laptop.link.to.is_current:
            return  # Release 1.1 shows a round's games as each ends.
        explanations = self.ledger.games_in(roster.match.scores)
        assert explanations, f"no whole deals, each counted once, add up to {roster.match.scores}"
        if "teams" in self.options and roster.match.teams:
            self._check_teams(roster.match, explanations)
        self.tally["scores checked"] += 1
        for game in frozenset.intersection(*explanations):
            self.seen_scored[game].add(laptop.name)

    def _check_teams(self, match, explanations):
        """A team's wins are the games won from its seats, and nobody has ever changed teams."""
        wins = {score.name: score.wins for score in match.scores}
        shown = [{wins[name] for name in team} for team in match.teams]
        assert any(shown == self.ledger.team_wins(games, match.teams) for games in explanations)
        self.tally["teams checked"] += 1

    def _check_the_room_kept_its_games(self):
        most = len(self.laptops) / 2
        rooms = {game for game, names in self.seen_scored.items() if len(names) > most}
        (host,) = self.serving
        self.clock.run_until(lambda: host.is_current or not host.session.roster.playing)
        kept = self.ledger.games_in(host.session.roster.match.scores)
        assert any(rooms <= games for games in kept), "the room has lost a game from its score"
        self.tally["games that the room had to keep"] += len(rooms)

    def _check_play_goes_on(self):
        (host,) = self.serving
        wins = host.wins
        self.clock.run_until(lambda: host.wins > wins, within=900)
        self.tally["epochs"] += host.session.roster.lineage.epoch

    def _check_views(self):
        for name, game, step, view in self.views:
            players, state = self.ledger.games[game].players, self.ledger.states_of(game)[step]
            player = players.index(name) if name in players else None
            assert view == view_for(state, player, public_view(state))
        self.tally.update({"views checked": len(self.views), "games dealt": len(self.ledger.games)})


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
    logging.basicConfig(level=logging.ERROR)
    tally = simulate(range(arguments.seed, arguments.seed + arguments.runs))
    for what, count in sorted(tally.items()):
        print(f"{count:>9} {what}")
    print(f"{time.process_time():>9.1f} s of CPU")


if __name__ == "__main__":
    main()
