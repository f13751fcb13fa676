"""The log and the chat, newest at the bottom."""

from kinapa.client.tui.board.timeline import Timeline
from kinapa.client.tui.toolkit import palette, text_width
from kinapa.client.tui.toolkit.canvas import Canvas, Rect, Span


class Log:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._back = 0  # how many entries the player has scrolled back

    def __len__(self) -> int:
        return len(self._timeline.log)

    def scroll(self, key: str) -> None:
        step = 2 if key == "pageup" else -2
        self._back = max(0, min(self._back + step, len(self._timeline.log) - 1))

    def draw(self, canvas: Canvas, area: Rect, discreet: bool = False) -> None:
        entries = self._timeline.log
        rows: list[Span] = []
        for line in reversed(entries[: len(entries) - self._back]):
            if len(rows) >= area.h:
                break
            first, *rest = text_width.wrap(line.shown(discreet), area.w - 1) or [""]
            style = palette.TONES[line.tone]
            rows[:0] = [(first, style), *((f" {more}", style) for more in rest)]
        for y, row in enumerate(rows[-area.h :], max(area.y, area.bottom - len(rows))):
            canvas.put(area.x - 2, y, "│", palette.FAINT)
            canvas.put(area.x, y, *row)
        if self._back:
            canvas.put(area.x - 2, area.bottom - 1, "▼", palette.KEY)
