"""A season's end: its champion, its podium and its awards."""

import zlib
from collections.abc import Iterator
from itertools import groupby

from kinapa.client.presenter.core.description import (
    Description,
    Grid,
    PodiumPlace,
    Row,
    ScoresPage,
    Text,
)
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.core.presenter import Flow, Presenter
from kinapa.client.presenter.game.badges import badges_at
from kinapa.client.presenter.game.scores import MOST_NAMED, award_for
from kinapa.client.texts import league as standings
from kinapa.client.texts import listings
from kinapa.client.texts.short_names import short_names
from kinapa.protocol.messages import Ranked, SeasonResult
from kinapa.protocol.text import name_key, printable

ROWS = 8
SEASONS_REMEMBERED = 8


def season_id(league: str, result: SeasonResult) -> str:
    """It is short, since a browser brings the ids that it has kept in every hello."""
    ending = f"{name_key(league)}/{result.ended}"
    return f"{zlib.crc32(ending.encode()):08x}"


class SeasonEndFlow(Flow):
    def __init__(
        self,
        presenter: Presenter,
        league: str,
        result: SeasonResult,
        reader: str,
        can_close: bool = True,
    ) -> None:
        """Without `can_close`, as on a television, whoever opens it closes it."""
        super().__init__(presenter)
        self._league, self._result, self._reader = league, result, reader
        own = [row for row in result.rows[ROWS:] if self._is_reader(row)]
        self._can_close, self._rows = can_close, (*result.rows[: ROWS - len(own)], *own)
        self._badges = badges_at(tuple(row.name for row in self._rows))

    def remember_as_seen(self) -> None:
        seen = self.presenter.settings.chosen.seasons_seen
        season = season_id(self._league, self._result)
        if season not in seen:
            self.presenter.remember(seasons_seen=(*seen, season)[-SEASONS_REMEMBERED:])

    def describe(self, draft: Draft) -> Description:
        _, result = self.texts, self._result
        page = ScoresPage(
            standings.season_won(result, _),
            self._grid(),
            tuple(self._podium()),
            tuple(filter(None, (award_for(feat, _) for feat in result.awards))),
            standings.lead(result.rows, _),
            Text(_("The season is over, and every rating starts afresh."), "strong"),
        )
        commands = (
            draft.offer("go_on", _("go on"), self._go_on, "enter"),
            draft.offer("back", _("back"), self._go_on, "escape"),
        )
        title = listings.ladder_title(printable(self._league), _)
        names = short_names(tuple(sorted(printable(row.name) for row in self._rows)))
        return Description(page, title, commands if self._can_close else (), short_names=names)

    def _go_on(self) -> None:
        self.remember_as_seen()
        self.presenter.close(self)

    def _is_reader(self, row: Ranked) -> bool:
        return name_key(self._reader) in (name_key(row.name), *row.merged)

    def _grid(self) -> Grid:
        _, rows = self.texts, []
        for row in self._rows:
            name, mine = printable(row.name), self._is_reader(row)
            cells = (
                f"{row.rank:>2} {name}",
                standings.rating_with_margin(row),
                str(row.games),
                str(row.wins),
            )
            rows.append(Row(cells, mine, badge=self._badges[row.name], person=name))
        return Grid(("", _("rating"), _("games"), _("wins")), tuple(rows))

    def _podium(self) -> Iterator[PodiumPlace]:
        _ = self.texts
        on_podium = (row for row in self._result.rows if row.rank <= standings.PODIUM)
        for place, (first, *others) in groupby(on_podium, lambda row: row.rank):
            who = _.join(printable(row.name) for row in (first, *others))
            if len(others) >= MOST_NAMED:
                who = _("{count} tied", count=1 + len(others))
            badge = self._badges.get(first.name, 0)
            yield PodiumPlace(place, who, badge, f"{first.rating:.0f}", shared=bool(others))
