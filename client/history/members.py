"""Who plays in a league, for a guest to pick their own name from."""

from kinapa.storage.archive import Archive

GAMES_READ, MOST_MEMBERS = 300, 40


def recent_members(archive: Archive, league: str) -> list[str]:
    """Gives those who have played most lately."""
    in_force, names = archive.in_force(league), dict[str, str]()
    for game in archive.latest(GAMES_READ, league=league):
        for player, name in enumerate(game.players):
            if player not in game.about.bots and game.id not in in_force.struck:
                names.setdefault(in_force.person(name), in_force.usual_name(name))
    return list(names.values())[:MOST_MEMBERS]
