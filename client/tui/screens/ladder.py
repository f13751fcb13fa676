"""The ladder, of all games or of one league."""

from collections.abc import Iterator

from kinapa.client.history.ratings import Ladder, LadderRow, rate_games
from kinapa.client.texts import listings
from kinapa.client.texts.refusals import explain
from kinapa.client.tui.toolkit import palette
from kinapa.client.tui.toolkit.canvas import Canvas, Rect, Span
from kinapa.client.tui.toolkit.keys import as_command
from kinapa.client.tui.toolkit.scenes import Scene, Scenes
from kinapa.client.tui.toolkit.widgets import Hint, draw_banner, draw_hints
from kinapa.engine.refusal import Refusal
from kinapa.protocol.text import name_key
from kinapa.storage.archive import Archive

STRETCHES_A_FRAME = 3  # so that keys are heard while a long history is first rated
_STEPS = {"up": -1, "down": 1, "pageup": -8, "pagedown": 8}


class LadderScreen(Scene):
    def __init__(self, scenes: Scenes, archive: Archive, me: str = "") -> None:
        """It closes the archive."""
        self._scenes, self._texts, self._archive, self._me = scenes, scenes.texts, archive, me
        self._leagues = ["", *archive.leagues()]
        self._top = self._hidden = 0
        self._show(0)

    def close(self) -> None:
        self._archive.close()

    def draw(self, canvas: Canvas) -> None:
        _ = self._texts
        self._rate()
        draw_banner(canvas, _("Ladder"))
        area = canvas.area.inset(1, 1).centred(78, canvas.area.h)
        title = listings.ladder_title(self._leagues[self._shown], _)
        canvas.centre(area, area.y + 1, title, palette.TITLE)
        body = Rect(area.x, area.y + 3, area.w, area.h - 3)
        hints = [Hint(_("Esc"), _("back"), "escape")]
        if len(self._leagues) > 1:
            hints.insert(0, Hint("←→", _("league"), "right"))
        if self._rate_games:
            canvas.centre(body, body.y, _("One moment…"), palette.FAINT)
            canvas.redraw_in(0.001)
        elif not self._rows:
            canvas.paragraph(body, body.y, *self._why)
        elif self._draw_rows(canvas, body):
            hints[:0] = [Hint("↑", _("back up"), "pageup"), Hint("↓", _("more"), "pagedown")]
        draw_hints(canvas, 1, canvas.area.h - 1, hints)

    def press(self, key: str) -> None:
        key = as_command(key)
        if key in _STEPS:
            self._top = max(0, min(self._top + _STEPS[key], self._hidden))
        elif key in ("left", "right", "tab"):
            self._show(self._shown + (-1 if key == "left" else 1))
        elif key in ("escape", "q"):
            self._scenes.close(self)

    def _show(self, index: int) -> None:
        self._shown = index % len(self._leagues)
        self._rate_games: Iterator[Ladder] | None = rate_games(
            self._archive, self._leagues[self._shown]
        )
        self._ladder = Ladder({})
        self._rows: list[LadderRow] = []
        self._lines: list[str] = []
        self._why: Span = "", ""
        self._top = self._hidden = 0

    def _rate(self) -> None:
        _ = self._texts
        if not self._rate_games:
            return
        try:
            for _stretch in range(STRETCHES_A_FRAME):
                self._ladder = next(self._rate_games)
            return
        except StopIteration:
            self._rows = self._ladder.ranking
            self._lines = listings.ladder_lines(self._rows, _)
            self._why = listings.why_no_ladder(self._archive, "", _), palette.PLAIN
        except Refusal as why:
            self._why = explain(why, _), palette.BAD
        self._rate_games = None

    def _draw_rows(self, canvas: Canvas, area: Rect) -> bool:
        """Whether there are more than fit."""
        rows = max(1, area.h - 1)
        self._hidden = max(0, len(self._rows) - rows)
        self._top = min(self._top, self._hidden)
        canvas.centre(area, area.y, self._lines[0], palette.FAINT)
        for y, index in enumerate(range(len(self._rows))[self._top :][:rows], area.y + 1):
            mine = name_key(self._rows[index].name) == name_key(self._me)
            canvas.centre(area, y, self._lines[index + 1], palette.KEY if mine else palette.PLAIN)
        return bool(self._hidden)
