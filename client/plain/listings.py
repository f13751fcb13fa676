"""The history and the ladder, as the plain home tells them."""

from collections.abc import Iterator

from kinapa.client.history.ratings import ranking
from kinapa.client.texts import Texts, listings
from kinapa.storage.archive import Archive

LATEST = 10


def latest_games(archive: Archive, _: Texts) -> Iterator[str]:
    games = archive.latest(LATEST)
    yield from listings.game_lines(games, _)
    if games:
        yield _("“kinapa history --plain” lists every game. “kinapa replay ID --plain” tells one.")


def ladders(archive: Archive, _: Texts) -> Iterator[str]:
    for league in ("", *archive.leagues()):
        yield listings.ladder_title(league, _)
        rows = ranking(archive, league)
        yield from (
            listings.ladder_lines(rows, _) if rows else [listings.why_no_ladder(archive, league, _)]
        )
