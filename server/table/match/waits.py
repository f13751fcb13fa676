"""Who has gone without a turn in a match, and so begins its next game."""

from collections.abc import Mapping, Sequence
from random import Random

from kinapa.engine.moves import Ask
from kinapa.protocol.text import name_key
from kinapa.server.table.game.game import Game


def waits_with(before: Mapping[str, int], game: Game) -> dict[str, int]:
    """Gives the waits after this game. A 0 marks somebody who had a turn in it."""
    steps = zip(game.states, game.saved.moves, strict=False)
    had_turns = {state.mover for state, move in steps if isinstance(move, Ask)}
    waits = {key: games for key, games in before.items() if games}
    for player, key in enumerate(map(name_key, game.saved.players)):
        waits[key] = 0 if player in had_turns else waits.get(key, 0) + 1
    return waits


def longest_waiting(waits: Mapping[str, int], names: Sequence[str], chance: Random) -> int | None:
    """Gives the player who is owed the first turn, if any is. Lots are drawn for a tie.

    Somebody who was not in the last game had no turn in it either, but has waited least.
    """
    waited = {
        player: waits.get(key, 0)
        for player, key in enumerate(map(name_key, names))
        if waits and waits.get(key) != 0
    }
    tied = [player for player, games in waited.items() if games == max(waited.values())]
    return tied[chance.randrange(len(tied))] if tied else None
