"""Who is in which team for the next game.

Before a match the teams are drawn by lot, among the splits that the league's ratings make fair.
Once it has begun, or once the first player has swapped two people, everybody keeps their team:
a newcomer joins the smaller one, and bots take the seats that are left.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations
from random import Random

from kinapa.engine.setup import MAX_PLAYERS
from kinapa.engine.teams import TEAMS, Team
from kinapa.protocol.options import FEWEST_FOR_TEAMS
from kinapa.protocol.text import name_key
from kinapa.server.state.member import Member
from kinapa.server.state.table import TableState
from kinapa.server.table.people.members import Members
from kinapa.storage.ladder import FIRST_RATING

# A split counts as fair if the gap between its teams' ratings is within this of the smallest gap.
# Without such a margin, the same people would be partners in every match.
FAIR_MARGIN = 50.0


class Lineup:
    def __init__(self, chance: Random, state: TableState, members: Members) -> None:
        self._chance, self._state, self._members = chance, state, members
        self._ratings: Mapping[str, float] = {}

    def note_ratings(self, ratings: Mapping[str, float]) -> None:
        """Takes the league's ratings, by the key of each name."""
        self._ratings = ratings

    def swap(self, member: Member, other: Member) -> None:
        team = member.team
        self._members.set_team(member, other.team)
        self._members.set_team(other, team)
        self._state.teams_chosen = True

    def draw_again(self) -> None:
        """Draws teams that differ from those on show, if any others are fair."""
        self._state.teams_chosen = False
        self._draw(unlike=self._split)

    def review(self) -> None:
        """Gives a team to everybody who will play, and has as many bots as the teams need."""
        if self._are_fixed:
            self._place_newcomers()
            self._move_overflow()
        elif not self._are_fair:
            self._draw()
        self._fit_bots(self._people)

    def before_deal(self) -> None:
        """Gives bots the seats of those who were waited for, and have not come back."""
        self._fit_bots(self._members.willing)

    @property
    def _people(self) -> list[Member]:
        return [member for member in self._members if member.is_coming_to_play]

    def _in(self, team: Team) -> list[Member]:
        return [member for member in self._people if member.team == team]

    @property
    def _split(self) -> frozenset[Member]:
        return frozenset(self._in(0))

    @property
    def _under_way(self) -> bool:
        return bool(self._state.deals) and not self._state.match.champions

    @property
    def _are_fixed(self) -> bool:
        return self._under_way or self._state.teams_chosen

    @property
    def _are_fair(self) -> bool:
        people = self._people
        if any(member.team is None for member in people):
            return False
        if len(people) > MAX_PLAYERS:
            return abs(len(self._in(0)) - len(self._in(1))) <= 1
        return self._split in self._fair_splits(people)

    def _draw(self, unlike: frozenset[Member] | None = None) -> None:
        people = self._people
        if len(people) > MAX_PLAYERS:  # They take turns to play, so no split stays balanced.
            split = frozenset(self._chance.sample(people, len(people) // 2))
        else:
            fair = self._fair_splits(people)
            others = [it for it in fair if unlike not in (it, frozenset(people) - it)] or fair
            split = others[self._chance.randrange(len(others))]
        for member in people:
            self._members.set_team(member, 0 if member in split else 1)

    def _fair_splits(self, people: Sequence[Member]) -> list[frozenset[Member]]:
        """Gives the people of the first team in each. A bot counts as somebody with no rating."""
        ratings = self._ratings if self._state.options.league else {}
        lead = {it: ratings.get(name_key(it.name), FIRST_RATING) - FIRST_RATING for it in people}
        sizes = sorted({len(people) // 2, (len(people) + 1) // 2})
        gaps = {
            frozenset(split): abs(2 * sum(lead[member] for member in split) - sum(lead.values()))
            for size in sizes
            for split in combinations(people, size)
        }
        smallest = min(gaps.values())
        return [split for split, gap in gaps.items() if gap <= smallest + FAIR_MARGIN]

    def _place_newcomers(self) -> None:
        """Between teams of one size, a newcomer joins the one that is behind."""
        wins = self._state.match.team_wins
        for member in self._people:
            if member.team is None:
                team = min(TEAMS, key=lambda team: (len(self._in(team)), wins[team]))
                self._members.set_team(member, team)

    def _move_overflow(self) -> None:
        """The latest comer changes teams rather than watch a bot play in the other."""
        seats = self._state.options.capacity // 2
        for team, other in (TEAMS, TEAMS[::-1]):
            while len(self._in(team)) > seats > len(self._in(other)):
                self._members.set_team(self._in(team)[-1], other)

    def _fit_bots(self, playing: Sequence[Member]) -> None:
        members, options = self._members, self._state.options
        people = [sum(member.team == team for member in playing) for team in TEAMS]
        players = sum(people) + options.bots
        size = min(max(*people, (players + 1) // 2, 2), options.capacity // 2)
        free = [max(0, size - taken) for taken in people]
        enough = len(self._people) + options.bots >= FEWEST_FOR_TEAMS or self._under_way
        members.fit_bots(sum(free) if enough else options.bots)
        # Bots that have a team choose first, so that they keep it.
        for bot in sorted(members.bots, key=lambda bot: bot.team is None):
            team = bot.team
            if team is None or not free[team]:
                team = max(TEAMS, key=free.__getitem__)
            members.set_team(bot, team)
            free[team] -= 1
