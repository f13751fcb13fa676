"""A league's standings and a season's end, in words."""

from collections.abc import Callable, Iterator, Sequence

from kinapa.client.texts import Texts, listings
from kinapa.client.texts.names import some_names
from kinapa.protocol.messages import Feat, LeagueStandings, Ranked, SeasonResult
from kinapa.protocol.text import printable
from kinapa.storage.ladder import PROVISIONAL_UNDER, too_close
from kinapa.storage.marks_in_force import FIRST_SEASON

PODIUM = 3


def day(date: float) -> str:
    return listings.local_time(date)[:10]


def change(points: float) -> str:
    return f"{round(points):+}" if round(points) else "0"


def standings_title(table: LeagueStandings, _: Texts) -> str:
    league = listings.ladder_title(printable(table.league), _)
    if table.season in ("", FIRST_SEASON):
        return league
    return f"{league} · {listings.season_title(table.season, _)}"


def standings_basis(table: LeagueStandings, _: Texts) -> str:
    if not table.rows:
        return listings.nobody_on_ladder(_)
    games = listings.game_count(table.games, _)
    if table.last_day:
        games = f"{listings.last_day(table.last_day, _)} · {games}"
    if table.met is None:
        return games + " · " + _("only those on the host's laptop")
    return games + " · " + _("other laptops' games added on {date}", date=day(table.met))


def provisional_legend(rows: Sequence[Ranked], _: Texts) -> list[tuple[str, str]]:
    """Gives the sign of a provisional rating and its meaning, if any of these rows has it."""
    meaning = _("provisional: fewer than {count} games", count=PROVISIONAL_UNDER)
    return [(listings.PROVISIONAL, meaning)] if any(row.provisional for row in rows) else []


def margin_meaning(_: Texts) -> str:
    return _("how far a rating may be off. Where two overlap, it is too close to call")


def lead(rows: Sequence[Ranked], _: Texts, called: Callable[[str], str] = printable) -> str:
    """Says whether the top of a ladder means anything yet."""
    if len(rows) < 2 or rows[0].margin is None:
        return ""
    close = [row.name for row in rows if too_close(rows[0], row)]
    if len(close) == len(rows):
        return _("Too close to call so far: every rating is within reach of the first.")
    if len(close) > 1:
        return _("Too close to call at the top: {names}.", names=some_names(close, _, 4, called))
    return _("Clear of all the others: {name}.", name=called(rows[0].name))


def rivals(row: Ranked, rows: Sequence[Ranked], _: Texts) -> str:
    close = [other.name for other in rows if other is not row and too_close(row, other)]
    if not close:
        return ""
    facts = {"name": printable(row.name), "names": some_names(close, _, most=5)}
    return _("{name} is too close to call with {names}.", **facts)


def season_won(result: SeasonResult, _: Texts) -> str:
    names, season = some_names(result.champions, _), listings.season_title(result.season, _)
    return _.ngettext(
        "{season}: {names} is the champion!",
        "{season}: {names} are the champions!",
        len(result.champions),
        season=season,
        names=names,
    )


def award_words(feat: Feat, _: Texts) -> tuple[str, str] | None:
    """Gives an award's title and its figure in words, unless only a later release knows it."""
    n = feat.figure
    return {
        "liar": (_("Best liar"), _.ngettext("{n} bluff unseen", "{n} bluffs unseen", n)),
        "caught": (_("Most caught"), _.ngettext("caught {n} time", "caught {n} times", n)),
        "memory": (_("Best memory"), _.ngettext("{n} object recalled", "{n} objects recalled", n)),
        "guesser": (_("Best guesser"), _.ngettext("{n} right guess", "{n} right guesses", n)),
        "streak": (_("Longest streak"), _.ngettext("{n} win in a row", "{n} wins in a row", n)),
        "games": (_("Always there"), listings.game_count(n, _)),
    }.get(feat.kind)


def season_lines(result: SeasonResult, _: Texts) -> Iterator[str]:
    """Tells a season's end in plain lines: its champion, its podium and its awards."""
    yield season_won(result, _)
    for row in result.rows:
        if row.rank <= PODIUM:
            yield f"{row.rank}. {printable(row.name)} {rating_with_margin(row)}"
    yield from filter(None, [lead(result.rows, _)])
    for feat in result.awards:
        if words := award_words(feat, _):
            yield _(
                "{name}: {text}", name=words[0], text=f"{some_names(feat.names, _)} ({words[1]})"
            )


def rating_with_margin(row: Ranked) -> str:
    return f"{row.rating:.0f}{listings.PROVISIONAL * row.provisional} ±{row.margin or 0:.0f}"


def standings_headings(_: Texts) -> tuple[str, ...]:
    return "#", _("name"), _("rating"), "", _("today"), _("games"), _("wins")


def standings_cells(row: Ranked) -> tuple[str, ...]:
    rating = f"{row.rating:.0f}{listings.PROVISIONAL * row.provisional}"
    today = change(row.today) if round(row.today) else ""
    margin = "" if row.margin is None else f"±{row.margin:.0f}"
    return str(row.rank), printable(row.name), rating, margin, today, str(row.games), str(row.wins)
