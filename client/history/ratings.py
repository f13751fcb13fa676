"""The ladder: ratings and figures that follow from an archive's games, in order of date."""

import contextlib
from collections import deque
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

import msgspec

from kinapa.engine.refusal import Refusal
from kinapa.protocol.messages import FinishedGame
from kinapa.protocol.text import name_key
from kinapa.storage.archive import LAST, Archive, Checkpoint, Place, Summary, summarise

CHECKPOINT_EVERY = 100
SCALE = 40  # which makes openskill's first estimate of 25 a rating of 1000


class LadderRow(msgspec.Struct):
    name: str  # as last spelled
    mu: float = 25.0
    sigma: float = 25 / 3
    games: int = 0
    wins: int = 0
    bluffs: int = 0
    unseen: int = 0  # the bluffs got away with

    @property
    def rating(self) -> float:
        return round(SCALE * self.mu, 1)


class Ladder:
    def __init__(self, rows: dict[str, LadderRow]) -> None:
        self.rows = rows

    @property
    def ranking(self) -> list[LadderRow]:
        return sorted(self.rows.values(), key=lambda row: (-row.mu, name_key(row.name)))

    @staticmethod
    def rates(game: Summary) -> bool:
        """Only a game that was won, and had two people or more, counts for anything."""
        return game.winner is not None and len(game.players) - len(set(game.about.bots)) >= 2

    def add(self, game: Summary) -> dict[str, tuple[float, float]]:
        """Count one more game. Gives each person's new rating, and by how much it moved."""
        if not self.rates(game):
            return {}
        people = [p for p in range(len(game.players)) if p not in game.about.bots]
        rows = [self.rows.setdefault(name_key(game.players[p]), LadderRow("")) for p in people]
        before = [row.rating for row in rows]
        won = [p == game.winner and p not in game.about.left for p in people]
        for player, row, has_won in zip(people, rows, won, strict=True):
            tally = game.tallies[player]
            row.name, row.games, row.wins = (
                game.players[player],
                row.games + 1,
                row.wins + has_won,
            )
            row.bluffs, row.unseen = row.bluffs + tally.bluffs, row.unseen + tally.unseen
        if any(won):  # a bot's win says nothing of the people against each other
            teams = [[self._model.rating(row.mu, row.sigma)] for row in rows]
            rated = self._model.rate(teams, ranks=[int(not has_won) for has_won in won])
            for row, (rating,) in zip(rows, rated, strict=True):
                row.mu, row.sigma = rating.mu, rating.sigma
        return {r.name: (r.rating, r.rating - was) for r, was in zip(rows, before, strict=True)}

    @cached_property
    def _model(self) -> Any:
        from openskill.models import PlackettLuce  # no first screen needs it

        return PlackettLuce()


def rate_games(archive: Archive, league: str = "", before: Place = LAST) -> Iterator[Ladder]:
    """The ladder after each stretch of games. It starts from a checkpoint, and leaves new ones."""
    checkpoint = archive.checkpoint(league, before)
    try:
        ladder = Ladder(msgspec.json.decode(checkpoint.rows, type=dict[str, LadderRow]))
    except (msgspec.MsgspecError, TypeError):
        checkpoint, ladder = Checkpoint(), Ladder({})
    while True:
        games = archive.between(league, checkpoint.place, before, CHECKPOINT_EVERY)
        for game in games:
            ladder.add(game)
        if len(games) < CHECKPOINT_EVERY:
            yield ladder
            return
        rows = msgspec.json.encode(ladder.rows).decode()
        checkpoint = Checkpoint(checkpoint.games + CHECKPOINT_EVERY, games[-1].place, rows)
        with contextlib.suppress(Refusal):  # a full disk makes it slower, and no less right
            archive.save_checkpoint(league, checkpoint)
        yield ladder


class Rating:
    """How one game moves the ladder, worked out a stretch at a time."""

    def __init__(self, game: Summary) -> None:
        self._game = game
        self._steps: Iterator[Ladder] | None = None
        self._ladder = Ladder({})
        self._unwritten: list[Summary] = []

    def advance(
        self, archive: Archive, unkept: Iterable[FinishedGame]
    ) -> dict[str, tuple[float, float]] | None:
        """None until it is done. Earlier games count even if they are still to be written."""
        league, place = self._game.about.league, self._game.place
        steps, self._steps = self._steps or rate_games(archive, league, place), None
        if further := next(steps, None):  # after a fault, it starts again
            self._unwritten = [
                game
                for game in map(summarise, unkept)
                if game.place < place
                and name_key(league) in ("", name_key(game.about.league))
                and not archive.starting_with(game.id)
            ]
            self._steps, self._ladder = steps, further
            return None
        for game in sorted(self._unwritten, key=lambda game: game.place):
            self._ladder.add(game)
        return self._ladder.add(self._game)


def ranking(archive: Archive, league: str = "") -> list[LadderRow]:
    return deque(rate_games(archive, league), maxlen=1)[0].ranking
