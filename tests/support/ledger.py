"""Which games a score is made of, worked out from the games themselves and not from any server."""

from collections import defaultdict

import msgspec

from kinapa.engine.record import Record, replay


def people_in(scores, names):
    """A score as one value that can be compared. Bots come and go, so they are left out."""
    return frozenset((s.name, s.wins, s.games, s.pairs) for s in scores if s.name in names)


class Ledger:
    def __init__(self, names):
        self._names = set(names)
        self.games = {}  # By id: a game as its server holds it, which it goes on changing.
        self._unfinished = []  # Each deal has the score before it, and its games.
        self._made_of = defaultdict(set, {frozenset(): {frozenset()}})
        self._states = {}

    def note_deal(self, scores, games):
        self.games |= {game.id: game for game in games}
        before = people_in(scores, self._names)
        assert self._explain(before), (
            f"a game was dealt on a score that no games add up to: {scores}"
        )
        self._unfinished.append((before, [game.id for game in games]))

    def follow(self, game):
        self.games[game.id] = game

    def games_in(self, scores):
        """Each set of whole deals, each counted once, that adds up to this score."""
        return self._explain(people_in(scores, self._names))

    def states_of(self, game_id):
        game = self.games[game_id]
        if len(self._states.get(game_id, ())) != len(game.moves) + 1:
            fields = {"players": game.players, "setup": game.setup, "moves": game.moves}
            record = msgspec.convert(msgspec.to_builtins(Record(**fields)), Record)
            self._states[game_id] = list(replay(record))
        return self._states[game_id]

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
                rows[name] = wins + (end.winner == player), played + 1, pairs + laid
        after = frozenset((name, *figures) for name, figures in rows.items() if name in self._names)
        counted = {game.id for game in won}
        self._made_of[after] |= {earlier | counted for earlier in self._made_of[before]}
        self._unfinished.remove(deal)
