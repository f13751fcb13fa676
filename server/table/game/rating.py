"""Whom a game rates. It depends only on what is saved, so a restart changes no result."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from kinapa.protocol import limits
from kinapa.protocol.messages import About
from kinapa.server.state.member import Member
from kinapa.server.state.presence import Left, Removed
from kinapa.server.state.table import SavedGame, Tallies


def with_choices(tallies: Tallies, made_by_person: Mapping[int, bool]) -> Tallies:
    """Gives the tallies with one more choice for each of these players."""
    choices = dict(tallies.choices)
    for player, own in made_by_person.items():
        choices[player] = choices.get(player, 0) + (1 if own else -1)
    return Tallies(choices, tallies.guesses)


def closing_about(game: SavedGame, players: Sequence[Member]) -> About:
    """Gives what is kept beside the record of a game that has just ended."""
    left = tuple(player for player, member in enumerate(players) if member.has_left)
    league = game.about.league if len(game.moves) <= limits.LEAGUE_MOVES else ""
    # No release rates a bot, so whoever is not to be rated is listed among the bots.
    bots = tuple(p for p, member in enumerate(players) if not _is_rated(game, p, member))
    return replace(
        game.about, left=left, league=league, bots=game.about.bots if game.abandoned else bots
    )


def _is_rated(game: SavedGame, player: int, member: Member) -> bool:
    if player in game.about.bots or isinstance(member.presence, Removed):
        return False
    if isinstance(member.presence, Left):
        return True  # A player who left is rated as having lost, even if the bot in their seat won.
    excused = member.absence is not None and member.absence.excused
    return not excused and game.tallies.choices.get(player, 0) >= 0
