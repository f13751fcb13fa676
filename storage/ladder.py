"""The ladder: a pure function of a league's games and marks."""

import math
from collections.abc import Iterator, Mapping
from itertools import groupby

import msgspec

from kinapa.engine.teams import in_teams, team_of
from kinapa.protocol.messages import Ranked
from kinapa.storage.archive import LAST, Archive, Place, Summary
from kinapa.storage.marks_in_force import ALL_SEASONS, MarksInForce, Season
from kinapa.storage.skill import Skill, after_team_game, rate
from kinapa.storage.steps import Steps, finish

GAMES_A_STEP = 200
SCALE = 40  # which makes the first estimate of 25 a rating of 1000
FIRST_RATING = round(SCALE * Skill().mean, 1)
PROVISIONAL_UNDER = 5  # games
# A rating's margin is this many of the model's standard deviations. `scripts/margins.py` sets it.
MARGIN_DEVIATIONS = 1.1
WON, STAYED, LEFT = range(3)


class Played(msgspec.Struct, frozen=True, gc=False):
    game: Summary
    player: int
    outcome: int  # WON, STAYED or LEFT
    mean: float  # afterwards

    @property
    def rating(self) -> float:
        return round(SCALE * self.mean, 1)


class LadderRow(msgspec.Struct):
    name: str  # as first spelled
    skill: Skill = msgspec.field(default_factory=Skill)
    played: list[Played] = []
    wins: int = 0
    bluffs: int = 0
    unseen: int = 0  # the bluffs got away with

    @property
    def games(self) -> int:
        return len(self.played)

    @property
    def rating(self) -> float:
        return round(SCALE * self.skill.mean, 1)

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_UNDER

    @property
    def margin(self) -> float:
        return round(SCALE * MARGIN_DEVIATIONS * math.sqrt(self.skill.variance), 1)

    def change_since(self, date: float) -> float:
        earlier = (past.rating for past in reversed(self.played) if past.game.about.date < date)
        return round(self.rating - next(earlier, FIRST_RATING), 1)


class Ladder:
    def __init__(self, in_force: MarksInForce, season: Season) -> None:
        self.in_force, self.season = in_force, season
        self.rows: dict[str, LadderRow] = {}  # The key is `MarksInForce.person`.
        self.games = 0  # that count
        self.place: Place = season.start, ""  # of the last game that it was shown
        self.passed = 0  # games of the archive up to there, whether they count or not
        self.without_teams: set[str] = set()  # the ids of those that were not in teams

    @property
    def ranking(self) -> list[LadderRow]:
        rows = sorted(self.rows.items(), key=lambda r: (r[1].provisional, -r[1].rating, r[0]))
        return [row for _, row in rows]

    @property
    def ranks(self) -> list[tuple[int, LadderRow]]:
        """Ratings that show as equal share a rank."""
        ranks: list[tuple[int, LadderRow]] = []
        for _, tied in groupby(self.ranking, lambda row: (row.provisional, round(row.rating))):
            ranks += [(len(ranks) + 1, row) for row in tied]
        return ranks

    def standings(self, since: float = LAST[0], most: int | None = None) -> tuple[Ranked, ...]:
        """Gives the best rows as the wire has them, with each rating's change since a date."""
        in_force = self.in_force
        return tuple(
            Ranked(
                rank,
                row.name,
                row.rating,
                row.change_since(since),
                row.games,
                row.wins,
                row.provisional,
                in_force.merged_into(in_force.person(row.name))[:20],
                row.margin,
            )
            for rank, row in self.ranks[:most]
        )

    @staticmethod
    def rates(game: Summary) -> bool:
        """Only a game that was won, and had two people or more, counts for anything."""
        return game.winner is not None and len(game.players) - len(set(game.about.bots)) >= 2

    def add(self, game: Summary) -> list[LadderRow]:
        """Count the next game. Gives the rows that it counts for."""
        self.place, self.passed = game.place, self.passed + 1
        if not game.teams:
            self.without_teams.add(game.id)
        if not (people := people_counted(game, self.in_force)):
            return []
        for person, (_, player) in people.items():
            if person not in self.rows:
                self.rows[person] = LadderRow(self.in_force.usual_name(game.players[player]))
        if game.teams:
            self._rate_teams(people, len(game.players))
        else:
            self._rate_players(people)
        for person, (outcome, player) in people.items():
            row, tally = self.rows[person], game.tallies[player]
            row.played.append(Played(game, player, outcome, row.skill.mean))
            row.wins += outcome == WON
            row.bluffs += tally.bluffs
            row.unseen += tally.unseen
        self.games += 1
        return [self.rows[person] for person in people]

    def changes_from(self, game: Summary) -> dict[str, tuple[float, float]]:
        """Gives each rated player's rating after this game, and how far the game moved it."""
        changes = {}
        for person in people_counted(game, self.in_force):
            played = self.rows[person].played if person in self.rows else []
            latest_first = range(len(played) - 1, -1, -1)
            index = next((i for i in latest_first if played[i].game.id == game.id), None)
            if index is not None:
                after = played[index].rating
                before = played[index - 1].rating if index else FIRST_RATING
                changes[game.players[played[index].player]] = after, round(after - before, 1)
        return changes

    def _rate_players(self, people: Mapping[str, tuple[int, int]]) -> None:
        places: list[list[Skill]] = [[], [], []]
        for person, (outcome, _) in people.items():
            places[outcome].append(self.rows[person].skill)
        # A bot's win says nothing of those who stayed, against each other.
        if len(places := [place for place in places if place]) > 1:
            rate(places)

    def _rate_teams(self, people: Mapping[str, tuple[int, int]], players: int) -> None:
        """A seat that is not rated counts as a newcomer's, so that both teams are of one size."""
        if len({team_of(player) for _, player in people.values()}) < 2:
            return  # A game against bots alone says nothing of the people, against each other.
        rated = {player: self.rows[person].skill for person, (_, player) in people.items()}
        teams = in_teams([rated.get(player) or Skill() for player in range(players)])
        after: dict[tuple[int, bool], list[Skill]] = {}
        for person, (outcome, player) in people.items():
            team, won = team_of(player), outcome == WON
            if (team, won) not in after:
                after[team, won] = after_team_game(teams[team], teams[1 - team], won)
            self.rows[person].skill = after[team, won][player // 2]


def people_counted(game: Summary, in_force: MarksInForce) -> dict[str, tuple[int, int]]:
    """Gives each person's outcome and player, or nothing for a game that does not count.

    Of two merged names in one game, the better counts.
    """
    people: dict[str, tuple[int, int]] = {}
    winners = game.winners
    if not winners or game.id in in_force.struck:
        return people
    for player, name in enumerate(game.players):
        if player not in game.about.bots:
            outcome = LEFT if player in game.about.left else WON if player in winners else STAYED
            person = in_force.person(name)
            if person not in people or outcome < people[person][0]:
                people[person] = outcome, player
    return people if len(people) >= 2 else {}


def stretches(
    archive: Archive, league: str, after: Place, before: Place
) -> Iterator[list[Summary]]:
    """Gives a league's games between two places, oldest first, a step's worth at a time."""
    while len(games := archive.between(league, after, before, GAMES_A_STEP)) == GAMES_A_STEP:
        yield games
        after = games[-1].place
    yield games


def rate_games(
    archive: Archive,
    league: str = "",
    season: str | None = None,
    before: Place = LAST,
    earlier: Ladder | None = None,
) -> Iterator[Ladder]:
    """The ladder after each stretch of games, by default of a league's current season.

    An `earlier` ladder of the same league is carried on, if nothing has come that changes it.
    """
    in_force = archive.in_force(league)
    ladder = Ladder(in_force, in_force.season(season if league else ALL_SEASONS))
    if (
        earlier
        and (earlier.season, earlier.in_force.marks.keys())
        == (ladder.season, in_force.marks.keys())
        and earlier.place < before
        and earlier.passed == archive.count(league, earlier.place)
        and earlier.without_teams.isdisjoint(game for _, game in archive.marks.team_games())
    ):
        ladder = earlier
    else:
        ladder.passed = archive.count(league, ladder.place)
    yield from carry_on(ladder, archive, league, before)


def carry_on(
    ladder: Ladder, archive: Archive, league: str, before: Place = LAST
) -> Iterator[Ladder]:
    """Adds the rest of its season's games to a ladder, and gives it after each stretch."""
    for games in stretches(archive, league, ladder.place, min(before, (ladder.season.end, ""))):
        for game in games:
            ladder.add(game)
        yield ladder


def last_of(ladders: Iterator[Ladder]) -> Steps[Ladder]:
    ladder = next(ladders)
    for ladder in ladders:  # noqa: B007 - only the last is wanted
        yield
    return ladder


def read_ladder(archive: Archive, league: str = "", season: str | None = None) -> Ladder:
    return finish(last_of(rate_games(archive, league, season)))


def too_close(row: Ranked, other: Ranked) -> bool:
    """Tells whether two ratings, give or take their margins, overlap."""
    if row.margin is None or other.margin is None:
        return False
    return abs(row.rating - other.rating) <= row.margin + other.margin
