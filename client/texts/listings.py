"""The history and the ladder, as rows of words and figures."""

import time
from collections.abc import Iterable, Iterator, Sequence

from kinapa.client.texts import Texts
from kinapa.client.texts.columns import columns
from kinapa.protocol.text import printable
from kinapa.storage.archive import Archive, Summary
from kinapa.storage.ladder import LadderRow


def game_headings(_: Texts) -> list[str]:
    return [_("id"), _("date"), _("players"), _("winner"), _("league")]


def game_row(game: Summary, _: Texts) -> list[str]:
    players = [
        _("{name} (bot)", name=name) if player in game.about.bots else name
        for player, name in enumerate(game.players)
    ]
    winner = _("abandoned") if game.winner is None else game.players[game.winner]
    return [game.id, _local(game.about.date), ", ".join(players), winner, game.about.league]


def game_lines(games: Sequence[Summary], _: Texts) -> list[str]:
    if not games:
        return [no_games(_)]
    return columns(game_headings(_), (game_row(game, _) for game in games), left=5)


def no_games(_: Texts) -> str:
    return _("No game has been kept yet. Every game that you finish will be listed here.")


def ladder_cells(rows: Iterable[LadderRow], _: Texts) -> Iterator[tuple[str, ...]]:
    """The headings, and then a row for each person."""
    yield "#", _("name"), _("rating"), _("games"), _("wins"), _("bluffs"), _("got away")
    for rank, row in enumerate(rows, 1):
        figures = round(row.rating), row.games, row.wins, row.bluffs, row.unseen
        yield str(rank), printable(row.name), *map(str, figures)


def ladder_lines(rows: Iterable[LadderRow], _: Texts) -> list[str]:
    headings, *cells = ladder_cells(rows, _)
    return columns(headings, cells, left=2)


def ladder_title(league: str, _: Texts) -> str:
    return _("League {league}", league=league) if league else _("All games")


def why_no_ladder(archive: Archive, league: str, _: Texts) -> str:
    if not league or archive.count(league):
        return _("Nobody is on this ladder yet. Only won games with two or more people count.")
    unknown = _("No game here was played for the league {league}.", league=printable(league))
    if leagues := archive.leagues():
        return unknown + " " + _("Leagues here: {names}.", names=printable(_.join(leagues)))
    return unknown


def _local(date: float) -> str:
    try:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(date))
    except (OSError, OverflowError):  # Windows knows fewer years than a record may claim
        return "?"
