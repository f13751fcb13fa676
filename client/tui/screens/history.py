"""The games kept in this data folder, newest first."""

from collections.abc import Callable, Sequence
from functools import partial

from kinapa.client.history.export import find, save
from kinapa.client.texts import listings
from kinapa.client.texts.refusals import explain
from kinapa.client.tui.screens.replay import ReplayScreen
from kinapa.client.tui.toolkit import palette
from kinapa.client.tui.toolkit.canvas import Canvas, Rect, Span
from kinapa.client.tui.toolkit.keys import as_command
from kinapa.client.tui.toolkit.scenes import Scene, Scenes
from kinapa.client.tui.toolkit.widgets import Hint, draw_banner, draw_hints
from kinapa.engine.refusal import Refusal
from kinapa.protocol.messages import FinishedGame
from kinapa.storage.archive import Archive, Summary

SHORT_ID = 8
NOTE_ROWS = 3


class History(Scene):
    def __init__(self, scenes: Scenes, archive: Archive) -> None:
        """It closes the archive."""
        self._scenes, self._texts, self._archive = scenes, scenes.texts, archive
        self._count = archive.count()
        self._cursor = self._top = 0
        self._rows = 1
        self._page: dict[int, Summary] = {}  # only the games on screen are read
        self._news: Span | None = None

    def close(self) -> None:
        self._archive.close()

    def draw(self, canvas: Canvas) -> None:
        _, area = self._texts, canvas.area.inset(1, 1)
        self._rows = max(1, area.h - NOTE_ROWS - 2)
        self._turn_page()
        place = f" · {self._cursor + 1}/{self._count}" * bool(self._count)
        draw_banner(canvas, _("History") + place)
        note = Rect(area.x, area.y + self._rows + 2, area.w, NOTE_ROWS)
        hints = [Hint(_("Esc"), _("back"), "escape")]
        if self._page:
            self._draw_games(canvas, area)
            hints[:0] = [
                Hint("↑↓", _("choose"), "down"),
                Hint(_("Enter"), _("replay"), "enter"),
                Hint("s", _("save as a file"), "s"),
            ]
        elif not self._count:
            canvas.paragraph(area, area.y + 1, listings.no_games(_))
        if self._news:
            canvas.paragraph(note, note.y, *self._news)
        elif game := self._page.get(self._cursor):  # a row has no room for eight names
            whole, _date, players, _winner, league = listings.game_row(game, _)
            text = " · ".join(filter(None, (players, league, whole)))
            canvas.paragraph(note, note.y, text, palette.FAINT)
        draw_hints(canvas, 1, canvas.area.h - 1, hints)

    def press(self, key: str) -> None:
        key, self._news = as_command(key), None
        steps = {"up": -1, "down": 1, "pageup": -self._rows, "pagedown": self._rows}
        if key in steps:
            self._cursor = max(0, min(self._cursor + steps[key], self._count - 1))
        elif key == "enter":
            self._use(self._cursor, self._replay)
        elif key == "s":
            self._use(self._cursor, self._save)
        elif key in ("escape", "q"):
            self._scenes.close(self)

    def _turn_page(self) -> None:
        top = min(self._top, self._cursor, self._count - self._rows)
        self._top = max(0, self._cursor - self._rows + 1, top)
        wanted = range(self._top, min(self._top + self._rows, self._count))
        if list(wanted) != list(self._page):
            try:
                self._count = self._archive.count()
                self._page = dict(enumerate(self._archive.latest(self._rows, self._top), self._top))
            except Refusal as why:
                self._page, self._news = {}, (explain(why, self._texts), palette.BAD)

    def _draw_games(self, canvas: Canvas, area: Rect) -> None:
        _, line = self._texts, area._replace(h=1)
        _draw_row(canvas, line, listings.game_headings(_), palette.FAINT)
        for index, game in self._page.items():
            line = line._replace(y=line.y + 1)
            style = palette.CHOSEN if index == self._cursor else palette.PLAIN
            _draw_row(canvas, line, [game.id[:SHORT_ID], *listings.game_row(game, _)[1:]], style)
            canvas.put(line.x, line.y, "►" * (index == self._cursor), style)
            canvas.on_click(line, partial(self._use, index, self._replay))

    def _use(self, index: int, act: Callable[[FinishedGame], None]) -> None:
        self._cursor, self._news = index, None
        self._turn_page()
        try:
            if game := self._page.get(index):
                act(find(self._archive, game.id))
        except Refusal as why:
            self._news = explain(why, self._texts), palette.BAD

    def _replay(self, entry: FinishedGame) -> None:
        self._scenes.open(ReplayScreen(self._scenes, entry.record, entry.about.bots))

    def _save(self, entry: FinishedGame) -> None:
        self._news = self._texts("Saved as {path}", path=save(entry)), palette.GOOD


def _draw_row(canvas: Canvas, line: Rect, row: Sequence[str], style: str) -> None:
    name = min(20, line.w // 7)
    widths = SHORT_ID, 16, max(7, line.w - SHORT_ID - 22 - 2 * name), name, name
    canvas.fill(line, style=style)
    x = line.x + 2
    for text, width in zip(row, widths, strict=True):
        canvas.put(x, line.y, text, style, width)
        x += width + 1
