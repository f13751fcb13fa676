"""This module works out, a few games at a time, how a game that has just ended moves a ladder."""

from collections.abc import Iterable, Iterator

from kinapa.protocol.text import name_key
from kinapa.storage.archive import Archive, Summary
from kinapa.storage.ladder import Ladder, rate_games


class Rating:
    def __init__(self, game: Summary, earlier: dict[str, Ladder]) -> None:
        """The caller's `earlier` keeps each league's ladder, so that it is not rated again."""
        self._game, self._earlier = game, earlier
        self._steps: Iterator[Ladder] | None = None
        self._unwritten: list[Summary] = []

    def advance(
        self, archive: Archive, unkept: Iterable[Summary]
    ) -> dict[str, tuple[float, float]] | None:
        """This rates some more games, and gives None until it has reached the new one.

        It then gives each player's rating and its change. The games in `unkept` count too, though
        they are still to be written to the archive.
        """
        league, place = name_key(self._game.about.league), self._game.place
        earlier = self._earlier.get(league)
        steps = self._steps or rate_games(archive, league, None, place, earlier)
        self._steps = None  # If this step raises, the next call starts from the beginning.
        if further := next(steps, None):
            self._unwritten = [
                game
                for game in unkept
                if further.place < game.place < place
                and league in ("", name_key(game.about.league))
                and not archive.starting_with(game.id)
            ]
            self._steps, self._earlier[league] = steps, further
            return None
        ladder = self._earlier[league]
        for game in sorted(self._unwritten, key=lambda game: game.place):
            ladder.add(game)
        ladder.add(self._game)
        return ladder.changes_from(self._game)
