"""The ladder: ratings and figures that follow from an archive's games, in order of date."""

import contextlib
from collections import deque
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import msgspec

from kinapa.engine.refusal import Refusal
from kinapa.protocol.text import name_key
from kinapa.storage.archive import LAST, Archive, Checkpoint, Place, Summary

STRETCH = 100
SCALE = 40  # which makes openskill's first estimate of 25 a rating of 1000


class Rung(msgspec.Struct):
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
    def __init__(self, rungs: dict[str, Rung]) -> None:
        self.rungs = rungs

    @property
    def ranking(self) -> list[Rung]:
        return sorted(self.rungs.values(), key=lambda rung: (-rung.mu, name_key(rung.name)))

    @staticmethod
    def rates(game: Summary) -> bool:
        """Only a game that was won, and had two people or more, counts for anything."""
        return game.winner is not None and len(game.players) - len(set(game.about.bots)) >= 2

    def add(self, game: Summary) -> dict[str, tuple[float, float]]:
        """Count one more game. Gives each person's new rating, and by how much it moved."""
        if not self.rates(game):
            return {}
        people = [p for p in range(len(game.players)) if p not in game.about.bots]
        rungs = [self.rungs.setdefault(name_key(game.players[p]), Rung("")) for p in people]
        before = [rung.rating for rung in rungs]
        won = [p == game.winner and p not in game.about.left for p in people]
        for player, rung, has_won in zip(people, rungs, won, strict=True):
            tally = game.tallies[player]
            rung.name, rung.games, rung.wins = (
                game.players[player],
                rung.games + 1,
                rung.wins + has_won,
            )
            rung.bluffs, rung.unseen = rung.bluffs + tally.bluffs, rung.unseen + tally.unseen
        if any(won):  # a bot's win says nothing of the people against each other
            teams = [[self._model.rating(rung.mu, rung.sigma)] for rung in rungs]
            rated = self._model.rate(teams, ranks=[int(not has_won) for has_won in won])
            for rung, (rating,) in zip(rungs, rated, strict=True):
                rung.mu, rung.sigma = rating.mu, rating.sigma
        return {r.name: (r.rating, r.rating - was) for r, was in zip(rungs, before, strict=True)}

    @cached_property
    def _model(self) -> Any:
        from openskill.models import PlackettLuce  # no first screen needs it

        return PlackettLuce()


def climb(archive: Archive, league: str = "", before: Place = LAST) -> Iterator[Ladder]:
    """The ladder after each stretch of games. It starts from a checkpoint, and leaves new ones."""
    checkpoint = archive.checkpoint(league, before)
    try:
        ladder = Ladder(msgspec.json.decode(checkpoint.rungs, type=dict[str, Rung]))
    except (msgspec.MsgspecError, TypeError):
        checkpoint, ladder = Checkpoint(), Ladder({})
    while True:
        games = archive.between(league, checkpoint.place, before, STRETCH)
        for game in games:
            ladder.add(game)
        if len(games) < STRETCH:
            yield ladder
            return
        rungs = msgspec.json.encode(ladder.rungs).decode()
        checkpoint = Checkpoint(checkpoint.games + STRETCH, games[-1].place, rungs)
        with contextlib.suppress(Refusal):  # a full disk makes it slower, and no less right
            archive.save_checkpoint(league, checkpoint)
        yield ladder


def ranking(archive: Archive, league: str = "") -> list[Rung]:
    return deque(climb(archive, league), maxlen=1)[0].ranking
