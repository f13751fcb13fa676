"""Joins the server's tables to its archive. A table knows only its league's name and ratings."""

from collections.abc import Sequence

from kinapa.engine.state import State
from kinapa.protocol.clock import Clock
from kinapa.protocol.messages import FinishedGame, Mark, Notice
from kinapa.server.league.exchange import Company, LeagueExchange
from kinapa.server.league.results import Results
from kinapa.server.state.member import broadcast
from kinapa.storage.archive import Archive, summarise


class Leagues:
    def __init__(self, clock: Clock, archive: Archive) -> None:
        self._clock, self._archive = clock, archive
        archive.today = clock.date
        self._results = Results(clock, archive, self._offer_anew)
        self._exchanges: dict[Company, LeagueExchange] = {}
        self._titles_kept: dict[Company, Mark] = {}

    def at(self, table: Company) -> LeagueExchange:
        if table not in self._exchanges:
            self._exchanges[table] = LeagueExchange(self._clock, self._archive, table)
        return self._exchanges[table]

    def keep_game(
        self, table: Company, game_id: str, deal: int, game: FinishedGame, states: Sequence[State]
    ) -> None:
        """Every game is kept, whether or not it was played for a league."""

        def warn() -> None:
            broadcast(table.connected, Notice("game_unkept", {}))

        summary = summarise(game, states)
        self.at(table).note_game(game_id, summary, deal)
        self._results.keep_game(game, summary, warn)

    def keep_title(self, table: Company, title: Mark | None) -> None:
        if title and self._titles_kept.get(table) != title:
            self._titles_kept[table] = title
            self._results.keep_title(title)

    def forget(self, table: Company) -> None:
        """Whatever it still had to be written is tried again, even so."""
        self.at(table).close()
        del self._exchanges[table]
        self._titles_kept.pop(table, None)

    def _offer_anew(self) -> None:
        for exchange in self._exchanges.values():
            exchange.plan_offer()
