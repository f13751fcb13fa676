"""Which games a score is made of, worked out from the games themselves and not from any server."""

from collections import defaultdict

import msgspec

from kinapa.engine.record import Record, replay


class Ledger:
    def __init__(self, names, teams=False):
        """In teams, somebody gains wins even while away, so those are left to `team_wins`."""
        self._names, self._teams = set(names), teams
        self.games = {}  # By id: a game as its server holds it, which it goes on changing.
        self._unfinished = []  # Each deal has the score before it, and its games.
        self._made_of = defaultdict(set, {frozenset(): {frozenset()}})
        self._states = {}

    def note_deal(self, scores, games):
        self.games |= {game.id: game for game in games}
        before = self._people_in(scores)
        assert self._explain(before), (
            f"a game was dealt on a score that no games add up to: {scores}"
        )
        self._unfinished.append((before, [game.id for game in games]))

    def follow(self, game):
        self.games[game.id] = game

    def games_in(self, scores):
        """Each set of whole deals, each counted once, that adds up to this score."""
        return self._explain(self._people_in(scores))

    def states_of(self, game_id):
        game = self.games[game_id]
        if len(self._states.get(game_id, ())) != len(game.moves) + 1:
            fields = {"players": game.players, "setup": game.setup, "moves": game.moves}
            record = msgspec.convert(msgspec.to_builtins(Record(**fields)), Record)
            self._states[game_id] = list(replay(record))
        return self._states[game_id]

    def team_wins(self, games, teams):
        won = [0, 0]
        for game in games:
            won[self.states_of(game)[-1].winner % 2] += 1
            for player, name in enumerate(self.games[game].players):
                assert name not in self._names or name not in teams[1 - player % 2]
        return [{wins} for wins in won]

    def _people_in(self, scores):
        """A score as one value that can be compared. Bots come and go, so they are left out."""
        rows = (it for it in scores if it.name in self._names)
        return frozenset((it.name, it.wins * (not self._teams), it.games, it.pairs) for it in rows)

    def _explain(self, score):
        if score not in self._made_of:
            for deal in list(self._unfinished):
                self._add_if_finished(deal)
        return self._made_of.get(score, set())

    def _add_if_finished(self, deal):
        before, ids = deal
        won = [self.games[game] for game in ids if not self.games[game].abandoned]
        if any(self.states_of(game.id)[-1].winner is None for game in won):
            return
        rows = {name: figures for name, *figures in before}
        for game in won:
            end = self.states_of(game.id)[-1]
            for player, name in enumerate(game.players):
                wins, played, pairs = rows.get(name, (0, 0, 0))
                laid = sum(len(seat.pairs) for seat in end.seats if seat.player == player)
                rows[name] = (
                    wins + (end.winner == player and not self._teams),
                    played + 1,
                    pairs + laid,
                )
        after = frozenset((name, *figures) for name, figures in rows.items() if name in self._names)
        counted = {game.id for game in won}
        self._made_of[after] |= {earlier | counted for earlier in self._made_of[before]}
        self._unfinished.remove(deal)
