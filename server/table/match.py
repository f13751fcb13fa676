"""The running score of a table's games, up to a champion, and who plays next."""

import operator
from collections.abc import Iterable, Sequence
from random import Random

from msgspec.structs import astuple

from kinapa.engine import recap
from kinapa.engine.refusal import Refusal
from kinapa.protocol.clock import Clock
from kinapa.protocol.messages import MatchState, Score, Totals
from kinapa.protocol.options import Options
from kinapa.protocol.text import name_key
from kinapa.server.schema import SavedMatch
from kinapa.server.table.game import Game
from kinapa.server.table.members import Member, Members

MORE_TIME = 300.0


class Match:
    """It only ever catches up with the games, so a crash at any point loses no win."""

    def __init__(self, clock: Clock, saved: SavedMatch, bots: Iterable[str]) -> None:
        self._clock, self._saved = clock, saved
        saved.bots = list(
            {*saved.bots, *map(name_key, bots)}
        )  # the first release did not note them
        self._began = None if saved.elapsed is None else clock.now() - saved.elapsed

    @property
    def champions(self) -> tuple[str, ...]:
        return self._saved.champions

    def review(self, games: Sequence[Game], options: Options) -> list[Game]:
        """Gives the games that have ended since the last review."""
        running = any(game.running for game in games)
        if running and (self._saved.champions or self._began is None):
            self._saved, self._began = SavedMatch(), self._clock.now()
        ended = [game for game in games if not game.running and not game.saved.scored]
        for game in ended:
            game.mark_scored()
            self._score(game)
        if not running and not self._saved.champions and self._began is not None:
            self._between_deals(ended, options)
        return ended

    def bots_wanted(self, members: Members, options: Options) -> int:
        return max(0, min(options.bots, options.capacity - len(members.willing)))

    def must_agree(self, members: Members, deals: int) -> list[Member]:
        """Those whose agreement another deal needs."""
        last_dealt = [member for member in members.people if deals and member.last_deal == deals]
        return [member for member in last_dealt if members.is_here(member) and member.wants_to_play]

    def agreed(self, awaited: list[Member]) -> bool:
        asked = [member for member in awaited if not member.idle]
        return bool(asked) and all(member.peer and member.ready for member in asked)

    def welcome(self, name: str) -> None:
        """A person does not inherit the score of a bot that had their name."""
        if name_key(name) in self._saved.bots:
            self._forget(name)

    def reschedule(self, final: bool, options: Options) -> None:
        if final or not options.minutes or self._began is None:
            raise Refusal("no_party" if final else "no_time_limit")
        self._began += MORE_TIME

    def seatings(self, members: Members, options: Options, chance: Random) -> list[list[Member]]:
        return [members.next_players(options)]

    def final_is_due(self, options: Options) -> bool:
        return False

    def overdue(self, members: Members) -> bool:
        """Whether the next deal comes unasked."""
        return False

    def standings(self, members: Members, options: Options) -> MatchState:
        saved = self._saved
        ends_at = None if saved.champions else self._ends_at(options)
        return MatchState(tuple(saved.scores), saved.champions, ends_at, totals=tuple(saved.totals))

    def save(self) -> SavedMatch:
        self._saved.elapsed = None if self._began is None else self._clock.now() - self._began
        return self._saved

    def _ends_at(self, options: Options) -> float | None:
        if not options.minutes or self._began is None:
            return None
        return self._began + 60 * options.minutes

    def _timed_out(self, options: Options) -> bool:
        ends_at = self._ends_at(options)
        return ends_at is not None and self._clock.now() >= ends_at

    def _score(self, game: Game) -> None:
        if game.saved.abandoned:
            return
        for member in game.players:
            if member.is_bot and name_key(member.name) not in self._saved.bots:
                self._forget(member.name)
                self._saved.bots.append(name_key(member.name))
        self._add_totals(game)
        scores = {name_key(score.name): score for score in self._saved.scores}
        for player, name in enumerate(game.saved.players):
            was = scores.get(name_key(name), Score(name))
            pairs = sum(len(seat.pairs) for seat in game.state.seats if seat.player == player)
            won = game.players[player] is game.winner
            scores[name_key(name)] = Score(name, was.wins + won, was.games + 1, was.pairs + pairs)
        self._saved.scores = sorted(scores.values(), key=lambda score: (-score.wins, -score.pairs))

    def _forget(self, name: str) -> None:
        saved, key = self._saved, name_key(name)
        saved.scores = [score for score in saved.scores if name_key(score.name) != key]
        saved.totals = [total for total in saved.totals if name_key(total.name) != key]
        saved.bots = [bot for bot in saved.bots if bot != key]

    def _add_totals(self, game: Game) -> None:
        counts, players = recap.past_counts(game.record, game.states), game.saved.players
        tallies, recalled = recap.tallies(counts, len(players)), recap.recalls(game.states)
        added = [
            Totals(name, tally.unseen, tally.bluffs - tally.unseen, recalled[player])
            for player, (name, tally) in enumerate(zip(players, tallies, strict=True))
        ]
        added += [Totals(name, guessed=right) for name, (right, _) in game.saved.guesses.items()]
        totals = {name_key(total.name): total for total in self._saved.totals}
        for more in added:
            so_far = totals.get(name_key(more.name), Totals(""))
            sums = map(operator.add, astuple(so_far)[1:], astuple(more)[1:])
            totals[name_key(more.name)] = Totals(more.name, *sums)
        self._saved.totals = list(totals.values())

    def _between_deals(self, ended: Sequence[Game], options: Options) -> None:
        most = max((score.wins for score in self._saved.scores), default=0)
        if most and (self._timed_out(options) or 0 < options.wins_needed <= most):
            self._saved.champions = tuple(s.name for s in self._saved.scores if s.wins == most)
