"""A match's rows: each person's score, and their totals for the awards."""

import operator
from collections.abc import Iterable

from msgspec.structs import astuple, replace

from kinapa.engine import recap
from kinapa.protocol.messages import Score, Totals
from kinapa.protocol.text import name_key
from kinapa.server.state.table import SavedMatch
from kinapa.server.table.game.game import Game
from kinapa.server.table.match.waits import waits_with


def add_game(match: SavedMatch, game: Game) -> None:
    for member in game.players:
        if member.is_bot and name_key(member.name) not in match.bots:
            _forget(match, member.name)  # A bot does not inherit the score of a person who left.
            match.bots.append(name_key(member.name))
    match.scores = scores_with(match.scores, game)
    match.totals = _totals_with(match.totals, game)
    match.waits = waits_with(match.waits, game)


def scores_with(before: Iterable[Score], game: Game) -> list[Score]:
    """Gives the scores with this game added, best first."""
    scores = {name_key(score.name): score for score in before}
    for player, name in enumerate(game.saved.players):
        was = scores.get(name_key(name), Score(name))
        pairs = sum(len(seat.pairs) for seat in game.state.seats if seat.player == player)
        won = game.players[player] in game.winners
        scores[name_key(name)] = Score(name, was.wins + won, was.games + 1, was.pairs + pairs)
    return _best_first(scores.values())


def with_team_wins(match: SavedMatch) -> list[Score]:
    """Gives the scores with each member of a team at that team's wins."""
    wins = {key: match.team_wins[team] for key, team in match.played_for.items()}
    return _best_first(
        replace(score, wins=wins.get(name_key(score.name), score.wins)) for score in match.scores
    )


def _best_first(scores: Iterable[Score]) -> list[Score]:
    return sorted(scores, key=lambda score: (-score.wins, -score.pairs))


def forget_bot(match: SavedMatch, name: str) -> None:
    """A person does not inherit the score of a bot that had their name."""
    if name_key(name) in match.bots:
        _forget(match, name)


def rename(match: SavedMatch, old: str, new: str) -> None:
    def renamed(name: str) -> str:
        return new if name_key(name) == name_key(old) else name

    had_score = any(name_key(score.name) == name_key(old) for score in match.scores)
    if had_score and name_key(new) != name_key(old):
        _forget(match, new)  # Otherwise there could be two rows of that name.
    forget_bot(match, new)
    match.scores = [replace(score, name=renamed(score.name)) for score in match.scores]
    match.totals = _summed(replace(total, name=renamed(total.name)) for total in match.totals)
    match.waits = {name_key(renamed(key)): games for key, games in match.waits.items()}
    match.played_for = {name_key(renamed(key)): team for key, team in match.played_for.items()}
    match.champions = tuple(map(renamed, match.champions))
    match.last_winners = tuple(map(renamed, match.last_winners))
    match.tables = [tuple(map(renamed, table)) for table in match.tables]


def _forget(match: SavedMatch, name: str) -> None:
    key = name_key(name)
    match.scores = [score for score in match.scores if name_key(score.name) != key]
    match.totals = [total for total in match.totals if name_key(total.name) != key]
    match.waits = {other: games for other, games in match.waits.items() if other != key}
    match.played_for = {other: team for other, team in match.played_for.items() if other != key}
    match.bots = [bot for bot in match.bots if bot != key]


def _totals_with(before: Iterable[Totals], game: Game) -> list[Totals]:
    counts, players = recap.past_counts(game.record, game.states), game.saved.players
    tallies, recalled = recap.tallies(counts, len(players)), recap.recalls(game.states)
    played = [
        Totals(name, tally.unseen, tally.bluffs - tally.unseen, recalled[player])
        for player, (name, tally) in enumerate(zip(players, tallies, strict=True))
    ]
    guesses = game.saved.tallies.guesses
    guessed = [Totals(name, guessed=right) for name, (right, _) in guesses.items()]
    return _summed([*before, *played, *guessed])


def _summed(rows: Iterable[Totals]) -> list[Totals]:
    totals: dict[str, Totals] = {}
    for row in rows:
        so_far = totals.get(name_key(row.name), Totals(""))
        sums = map(operator.add, astuple(so_far)[1:], astuple(row)[1:])
        totals[name_key(row.name)] = Totals(row.name, *sums)
    return list(totals.values())
