"""Which of a table's games each member is shown."""

from collections.abc import Sequence

from kinapa.server.table.game import Game
from kinapa.server.table.members import Members


def show_games(games: Sequence[Game], members: Members) -> None:
    running = [game for game in games if game.running]
    for member in members:
        own = [game for game in games if member in game.players]
        for game in (own or running or games)[:1]:
            game.show(member)


def move_watchers(games: Sequence[Game], now: float) -> None:
    """At a party, those whose game is over watch one that is not."""
    running = [game for game in games if game.running]
    for game in games if running else ():
        if not game.running and now >= game.seen_at:
            for member in game.audience:
                running[0].show(member)
