"""A league's standings, as they are shown at its table."""

from kinapa.client.texts import Texts, listings
from kinapa.protocol.messages import LeagueStandings, Ranked
from kinapa.protocol.text import printable
from kinapa.storage.marks_in_force import FIRST_SEASON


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
        return _("Nobody is on this ladder yet. Only won games with two or more people count.")
    games = listings.game_count(table.games, _)
    if table.met is None:
        return games + " · " + _("only those on the host's laptop")
    return games + " · " + _("other laptops' games added on {date}", date=day(table.met))


def standings_headings(_: Texts) -> tuple[str, ...]:
    return "#", _("name"), _("rating"), _("today"), _("games"), _("wins")


def standings_cells(row: Ranked) -> tuple[str, ...]:
    rating = f"{row.rating:.0f}{listings.PROVISIONAL if row.provisional else ''}"
    today = change(row.today) if round(row.today) else ""
    return str(row.rank), printable(row.name), rating, today, str(row.games), str(row.wins)
