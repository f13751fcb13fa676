"""A new game, as it is saved before anybody sees it."""

from kinapa.engine.setup import has_dummy, shuffle
from kinapa.protocol.messages import About
from kinapa.protocol.options import Options
from kinapa.server.schema import SavedGame
from kinapa.server.services import Services
from kinapa.server.table.members import Member


def deal(players: list[Member], options: Options, services: Services, final: bool) -> SavedGame:
    chance, names = services.chance, tuple(member.name for member in players)
    game_id = f"{chance.getrandbits(64):016x}"
    setup = shuffle(len(players), has_dummy(len(players), options.dummy), chance)
    bots = tuple(player for player, member in enumerate(players) if member.is_bot or member.program)
    about = About(round(services.clock.date(), 3), bots, league=options.league)
    return SavedGame(game_id, names, setup, options, about=about, final=final)
