"""A match between two teams. A win is the team's, so it outlasts any change of its members."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from kinapa.engine.teams import TEAMS, Team, team_of
from kinapa.protocol.messages import MatchState
from kinapa.protocol.text import name_key
from kinapa.server.state.member import Member
from kinapa.server.table.game.game import Game
from kinapa.server.table.match import scores
from kinapa.server.table.match.match import Match


class TeamMatch(Match):
    def describe(self, games: Sequence[Game]) -> MatchState:
        teams = (self._names_in(0), self._names_in(1)) if self._saved.scores else None
        return replace(super().describe(games), teams=teams)

    def seatings(self, chance: Random) -> list[list[Member]]:
        players = self._members.next_players(self._state.options)
        teams = ([member for member in players if member.team == team] for team in TEAMS)
        return [[member for pair in zip(*teams, strict=True) for member in pair]]

    def _score(self, game: Game) -> None:
        super()._score(game)
        if game.state.winner is None:
            return
        saved, wins = self._saved, list(self._saved.team_wins)
        wins[team_of(game.state.winner)] += 1
        saved.team_wins, saved.played_for = (wins[0], wins[1]), self._teams_after(game)
        saved.scores = scores.with_team_wins(saved)

    def _teams_after(self, game: Game) -> dict[str, Team]:
        """Somebody who sat this game out stays in their team. Somebody who has gone does not."""
        with_place = {name_key(member.name) for member in self._members.people}
        teams = {key: team for key, team in self._saved.played_for.items() if key in with_place}
        for player, name in enumerate(game.saved.players):
            if player not in game.saved.about.left:
                teams[name_key(name)] = team_of(player)
        return teams

    def _leaders(self) -> list[str]:
        wins = self._saved.team_wins
        leading = (team for team in TEAMS if wins[team] == max(wins))
        return [name for team in leading for name in self._names_in(team)]

    def _name_champions(self, names: Sequence[str]) -> None:
        """The next match has new teams, unless the first player chose these."""
        super()._name_champions(names)
        if not self._state.teams_chosen:
            for member in self._members:
                self._members.set_team(member, None)

    def _names_in(self, team: Team) -> tuple[str, ...]:
        played_for, names = self._saved.played_for, (score.name for score in self._saved.scores)
        return tuple(name for name in names if played_for.get(name_key(name)) == team)
