"""The history and the ladder. The archive is read as the player acts, never to describe."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from kinapa.client.history.export import find, save
from kinapa.client.presenter.description import Description, Grid, ListPage, Offer, Row, Text
from kinapa.client.presenter.draft import Draft
from kinapa.client.presenter.presenter import Flow, Presenter
from kinapa.client.presenter.replay import ReplayFlow
from kinapa.client.texts import listings
from kinapa.engine.refusal import Refusal
from kinapa.protocol.clock import Alarm
from kinapa.protocol.text import name_key, printable
from kinapa.storage.archive import Archive, Summary
from kinapa.storage.ladder import Ladder, rate_games

GAMES_A_PAGE = 100
SHORT_ID = 8
STEPS_AT_ONCE = 3  # so that keys are heard while a long history is first rated


class _ArchiveFlow(Flow):
    def __init__(self, presenter: Presenter, archive: Archive) -> None:
        """It closes the archive."""
        super().__init__(presenter)
        self.archive = archive

    def closed(self) -> None:
        self.archive.close()

    def back(self, draft: Draft) -> Offer:
        _ = self.texts
        return draft.offer("back", _("back"), partial(self.presenter.close, self), "escape")


class HistoryFlow(_ArchiveFlow):
    def __init__(self, presenter: Presenter, archive: Archive) -> None:
        super().__init__(presenter, archive)
        self._read(0)

    def describe(self, draft: Draft) -> Description:
        _, first, last = self.texts, self._first, self._first + len(self._games)
        rows = tuple(self._row(draft, game) for game in self._games)
        grid = Grid(tuple(listings.game_headings(_)), rows, words=5) if rows else None
        page = ListPage(f"history/{first}", "", grid, None if rows else Text(listings.no_games(_)))
        commands = []
        for name, label, key, to in (
            ("newer", _("newer"), "left", first - GAMES_A_PAGE),
            ("older", _("older"), "right", last),
        ):
            if 0 <= to < self._count:
                commands.append(draft.offer(name, label, partial(self._read, to), key))
        place = f" · {first + 1}-{last}/{self._count}" if rows else ""
        return Description(page, _("History") + place, (*commands, self.back(draft)))

    def _read(self, first: int) -> None:
        self._count, self._games = self.archive.count(), self.archive.latest(GAMES_A_PAGE, first)
        self._first = first

    def _row(self, draft: Draft, game: Summary) -> Row:
        _ = self.texts
        whole, date, players, winner, league = map(printable, listings.game_row(game, _))
        offers = (
            draft.offer(
                "replay", _("replay"), partial(self._replay, whole), "enter", subject=whole
            ),
            draft.offer(
                "save", _("save as a file"), partial(self._save, whole), "s", subject=whole
            ),
        )
        about = " · ".join(filter(None, (players, league, whole)))  # eight names fit in no row
        return Row((whole[:SHORT_ID], date, players, winner, league), about=about, offers=offers)

    def _replay(self, game: str) -> None:
        found = find(self.archive, game)
        self.presenter.open(ReplayFlow(self.presenter, found.record, found.about.bots))

    def _save(self, game: str) -> None:
        _, path = self.texts, save(find(self.archive, game))
        self.presenter.notify(_("Saved as {path}", path=path), "good", lasting=True)


class LadderFlow(_ArchiveFlow):
    def __init__(self, presenter: Presenter, archive: Archive) -> None:
        super().__init__(presenter, archive)
        self._leagues = ["", *archive.leagues()]
        self._alarm = Alarm(presenter.clock)
        self._show(0)

    def closed(self) -> None:
        self._alarm.clear()
        super().closed()

    def describe(self, draft: Draft) -> Description:
        _, league, commands = self.texts, self._leagues[self._shown], []
        if len(self._leagues) > 1:
            commands = [
                draft.offer("newer", _("previous league"), partial(self._step, -1), "left"),
                draft.offer("older", _("next league"), partial(self._step, 1), "right"),
            ]
        page = ListPage(
            f"ladder/{league}", listings.ladder_title(league, _), self._grid, self._note
        )
        return Description(page, _("Ladder"), (*commands, self.back(draft)))

    def _step(self, by: int) -> None:
        self._show((self._shown + by) % len(self._leagues))

    def _show(self, index: int) -> None:
        _, self._shown = self.texts, index
        self._grid: Grid | None = None
        self._note: Text | None = Text(_("One moment…"), "quiet")
        self._rate(rate_games(self.archive, self._leagues[index]), None)

    def _rate(self, steps: Iterator[Ladder], so_far: Ladder | None) -> None:
        self._alarm.clear()
        try:
            ladders = [so_far, *islice(steps, STEPS_AT_ONCE)]
            if len(ladders) > STEPS_AT_ONCE:
                self._alarm.after(0.001, partial(self._rate, steps, ladders[-1]))
                return
            assert ladders[-1]
            self._finish(ladders[-1])
        except Refusal as why:
            self._note = Text(self.explain(why), "bad")
        self.presenter.refresh()

    def _finish(self, ladder: Ladder) -> None:
        _, me = self.texts, name_key(self.presenter.settings.chosen.name)
        headings, *cells = listings.ladder_cells(ladder.ranking, _)
        rows = tuple(Row(row, mine=name_key(row[1]) == me) for row in cells)
        self._grid = Grid(headings, rows, words=2) if rows else None
        self._note = None if rows else Text(listings.why_no_ladder(self.archive, "", _))
