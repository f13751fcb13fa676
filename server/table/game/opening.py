"""What each member is told of a game ahead of its first position."""

from kinapa.engine.teams import in_teams
from kinapa.protocol.messages import Chat, Deal, Report
from kinapa.protocol.options import knows_option
from kinapa.server.net.peer import Peer
from kinapa.server.state.table import SavedGame

# The server does not know its reader's language, so this is in both that the releases have.
_TEAMS_IN_WORDS = "Teams / Équipes : {} vs {}. A win is the team's / On gagne pour son équipe."


def opening_reports(game: SavedGame, player: int | None, peer: Peer) -> list[Report]:
    """A released client knows nothing of teams, so it is told them in a line of chat."""
    deal = Deal(game.id, game.players, player, game.options.teams)
    if not deal.teams or knows_option(peer.features, "teams"):
        return [deal]
    teams = (" + ".join(team) for team in in_teams(game.players))
    return [deal, Chat("Kinapa", _TEAMS_IN_WORDS.format(*teams))]
