"""Finished games, as an archive keeps them."""

from functools import cache

from msgspec.structs import replace

from kinapa.client.history.sync import ArchiveSync
from kinapa.protocol.messages import About, FinishedGame
from kinapa.storage.archive import Archive
from tests.support.games import Kind, bot_game, last_state

won_game = cache(bot_game)


def entry(date, winner="Ana", losers=("Bo", "Cy", "Di"), **about):
    """A real game, with the names placed so that `winner` wins it."""
    players = 1 + len(losers)
    record = won_game(Kind(players, players == 3), int(date) % 5)
    names = list(losers)
    names.insert(last_state(record).winner, winner)
    for field in ("bots", "left"):
        about[field] = tuple(sorted(names.index(name) for name in about.get(field, ())))
    return FinishedGame(replace(record, players=tuple(names)), About(float(date), **about))


class Folder(Archive):
    def __init__(self, *entries):
        super().__init__(None)
        for each in entries:
            self.add(each)

    def close(self):
        """It is looked at after its sessions have ended."""


def sit(world, name, folder, **how):
    client = world.join(name, settle=0, **how)
    client.session.listeners.append(ArchiveSync(client.session, lambda: folder).hear)
    world.clock.advance(0.01)
    return client


def games(dates, league="Midi"):
    return [entry(date, league=league) for date in dates]
