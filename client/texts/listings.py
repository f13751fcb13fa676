"""The history, the ladder and a league's marks, as rows of words and figures."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from kinapa.client.texts import Texts
from kinapa.client.texts.columns import columns
from kinapa.engine.teams import in_teams
from kinapa.protocol.messages import Mark
from kinapa.protocol.text import printable
from kinapa.storage.archive import Archive, Summary
from kinapa.storage.ladder import PROVISIONAL_UNDER, Ladder
from kinapa.storage.marks_in_force import ALL_SEASONS, FIRST_SEASON, MarksInForce
from kinapa.storage.seasons import Title

SHORT_ID = 8
PROVISIONAL = "?"  # after a rating


def game_headings(_: Texts) -> list[str]:
    return [_("id"), _("date"), _("players"), _("winner"), _("league")]


def listed_names(names: Iterable[str], between: str = ", ") -> str:
    """A name that could be read as two is quoted, as in CSV."""
    return between.join(
        '"' + name.replace('"', '""') + '"' if between.strip() in name or name[0] == '"' else name
        for name in names
    )


def game_row(game: Summary, _: Texts, struck: Mark | None = None) -> list[str]:
    players = [
        _("{name} (bot)", name=name) if player in game.about.bots else name
        for player, name in enumerate(game.players)
    ]
    stayed = [player for player in game.winners if player not in game.about.left]
    winner = " + ".join(game.players[it] for it in stayed or game.winners) or _("abandoned")
    if struck:
        winner = f"{winner} ({struck_by(struck, _)})"
    listed = listed_names(players)
    if game.teams:
        hearts, spades = (listed_names(team, " + ") for team in in_teams(players))
        listed = _("{team} against {other}", team=hearts, other=spades)
    return [game.id, local_time(game.about.date), listed, winner, game.about.league]


def struck_by(strike: Mark, _: Texts) -> str:
    return _("struck by {name}", name=printable(strike.author))


def game_lines(games: Sequence[Summary], _: Texts, struck: Mapping[str, Mark]) -> list[str]:
    rows = (game_row(game, _, struck.get(game.id)) for game in games)
    return columns(game_headings(_), rows, left=5)


def no_games(_: Texts) -> str:
    return _("No game has been kept yet. Every game that you finish will be listed here.")


def ladder_cells(ladder: Ladder, _: Texts) -> Iterator[tuple[str, ...]]:
    """The headings, and then a row for each of `ladder.ranks`."""
    yield (
        "#",
        _("name"),
        _("rating"),
        _("margin"),
        _("games"),
        _("wins"),
        _("bluffs"),
        _("got away"),
    )
    for rank, row in ladder.ranks:
        rating = f"{round(row.rating)}{PROVISIONAL * row.provisional}"
        figures = f"±{row.margin:.0f}", row.games, row.wins, row.bluffs, row.unseen
        yield str(rank), printable(row.name), rating, *map(str, figures)


def provisional_note(_: Texts) -> str:
    return _("{sign} provisional: under {games} games", sign=PROVISIONAL, games=PROVISIONAL_UNDER)


def ladder_title(league: str, _: Texts) -> str:
    return _("League {league}", league=league) if league else _("All games")


def season_title(season: str, _: Texts, called: Callable[[str], str] = printable) -> str:
    if season == ALL_SEASONS:
        return _("All seasons")
    if season == FIRST_SEASON:
        return _("First season")
    return _("Season {season}", season=called(season))


def game_count(games: int, _: Texts) -> str:
    return _.ngettext("{n} game", "{n} games", games) if games else _("0 games")


def ladder_basis(ladder: Ladder, league: str, met: float | None, _: Texts) -> str:
    """What a ladder rests on, so that a stale one shows. `met` is from `archive.marks.met`."""
    games = game_count(ladder.games, _)
    if not league:
        return games
    meeting = (
        _("no other laptop's games added yet")
        if met is None
        else _("other laptops' games added on {date}", date=local_time(met))
    )
    planned = ladder.in_force.planned_end if ladder.season == ladder.in_force.seasons[-1] else None
    ends = [last_day(planned.last_day, _)] if planned else []
    return " · ".join((season_title(ladder.season.name, _), *ends, games, meeting))


def last_day(day: str, _: Texts) -> str:
    return _("until {date}", date=printable(day))


def title_cells(titles: Sequence[Title], _: Texts) -> Iterator[tuple[str, ...]]:
    """The headings, and then a row for each title."""
    yield _("date"), _("title"), _("champions")
    for kind, season, date, champions in titles:
        won = season_title(season, _) if season else _("Match") if kind == "match" else _("Party")
        yield local_time(date)[:10], won, printable(listed_names(champions))


def mark_sentence(mark: Mark, _: Texts) -> str:
    author, subject, names = mark.author, mark.subject, mark.names
    match mark.kind, names:
        case "merge", (name, into):
            said = _("{author} merged {name} into {into}.", author=author, name=name, into=into)
        case "season", _names:
            said = _("{author} began the season {season}.", author=author, season=subject)
        case "until", (day, _time):
            said = _("{author} set the season's last day to {date}.", author=author, date=day)
        case "strike", _names:
            said = _("{author} struck the game {id}.", author=author, id=subject[:SHORT_ID])
        case "undo", _names:
            said = _("{author} undid the mark {id}.", author=author, id=subject[:SHORT_ID])
        case "match", _names:
            said = _("A match went to {names}.", names=listed_names(names))
        case "party", _names:
            said = _("A party went to {names}.", names=listed_names(names))
        case _later:
            said = _("{author} made a mark that only a later Kinapa reads.", author=author)
    return printable(said)


def mark_cells(in_force: MarksInForce, _: Texts) -> Iterator[tuple[str, ...]]:
    """The headings, and then a row for each of `in_force.marks`, oldest first."""
    yield _("id"), _("date"), _("mark")
    for key, mark in in_force.marks.items():
        said = mark_sentence(mark, _)
        if undoing := in_force.undone.get(key):
            said += " " + _("Undone by {name}.", name=printable(undoing.author))
        yield key, local_time(mark.date), said


def no_marks(_: Texts) -> str:
    return _("This league has no marks yet.")


def nobody_on_ladder(_: Texts) -> str:
    return _("Nobody is on this ladder yet. Only won games with two or more people count.")


def why_no_ladder(archive: Archive, league: str, _: Texts) -> str:
    if not league or archive.count(league):
        return nobody_on_ladder(_)
    unknown = _("No game here was played for the league {league}.", league=printable(league))
    if leagues := archive.leagues():
        return unknown + " " + _("Leagues here: {names}.", names=printable(_.join(leagues)))
    return unknown


def local_time(date: float) -> str:
    try:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(date))
    except (OSError, OverflowError):  # Windows knows fewer years than a record may claim
        return "?"
