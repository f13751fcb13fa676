"""The log and the chat, newest at the bottom."""

from collections.abc import Sequence
from typing import NamedTuple

from kinapa.client.presenter.description import Message
from kinapa.client.tui.toolkit import palette, text_width
from kinapa.client.tui.toolkit.canvas import Canvas, Rect, Span


class Log(NamedTuple):
    messages: Sequence[Message]
    anchor: int | None  # the serial of the last message on show, while scrolled back

    def scrolled(self, by: int) -> int | None:
        """The new anchor."""
        serials = [message.serial for message in self.messages if message.text]
        place = serials.index(self.anchor) if self.anchor in serials else len(serials) - 1
        place = max(0, place + by)
        return serials[place] if place < len(serials) - 1 else None


def draw_log(canvas: Canvas, area: Rect, log: Log) -> None:
    serials = [message.serial for message in log.messages]
    end = serials.index(log.anchor) + 1 if log.anchor in serials else len(serials)
    rows: list[Span] = []
    for message in reversed(log.messages[:end]):
        if len(rows) >= area.h:
            break
        lines, style = text_width.wrap(message.text, area.w - 1), palette.TONES[message.tone]
        rows[:0] = [(f" {line}" if n else line, style) for n, line in enumerate(lines)]
    for y, row in enumerate(rows[-area.h :], max(area.y, area.bottom - len(rows))):
        canvas.put(area.x - 2, y, "│", palette.FAINT)
        canvas.put(area.x, y, *row)
    if end < len(serials):
        canvas.put(area.x - 2, area.bottom - 1, "▼", palette.KEY)
