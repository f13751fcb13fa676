"""The log and the chat, newest at the bottom."""

from collections.abc import Sequence
from typing import NamedTuple

from kinapa.client.presenter.core.description import LogLine
from kinapa.client.tui.toolkit import palette, text_width
from kinapa.client.tui.toolkit.canvas import Canvas, Rect, Span
from kinapa.client.tui.toolkit.theme import badge


class Log(NamedTuple):
    messages: Sequence[LogLine]
    anchor: int | None  # the serial of the last message on show, while scrolled back

    @property
    def shown(self) -> Sequence[LogLine]:
        """The messages up to the anchor."""
        serials = [message.serial for message in self.messages]
        return self.messages[: serials.index(self.anchor) + 1 if self.anchor in serials else None]

    def scrolled(self, by: int) -> int | None:
        """The new anchor."""
        serials = [message.serial for message in self.messages if message.text]
        place = serials.index(self.anchor) if self.anchor in serials else len(serials) - 1
        place = max(0, place + by)
        return serials[place] if place < len(serials) - 1 else None


def draw_log(canvas: Canvas, area: Rect, log: Log) -> None:
    shown = log.shown
    rows: list[Span] = []
    for message in reversed(shown):
        if len(rows) >= area.h:
            break
        lines, style = text_width.wrap(message.text, area.w - 1), palette.TONES[message.tone]
        rows[:0] = [(f" {line}" if n else line, style) for n, line in enumerate(lines)]
    rows = rows[max(0, len(rows) - area.h) :]
    for y, row in enumerate(rows, area.bottom - len(rows)):
        canvas.put(area.x - 2, y, " " if canvas.painted else "│", palette.FAINT)
        canvas.put(area.x, y, *row)
    if len(shown) < len(log.messages):
        canvas.put(area.x - 2, area.bottom - 1, "▼", palette.KEY)


def draw_chat(canvas: Canvas, area: Rect, chat: Sequence[LogLine]) -> int:
    """At the bottom of the area. Returns the first row that it takes."""
    y = area.bottom
    for message in (message for message in reversed(chat) if message.text):
        emblem, colour = ("", "") if message.badge is None else badge(message.badge, canvas)
        author = text_width.fit(f"{emblem} {message.author}".strip(), area.w // 2) + ":"
        lines = text_width.wrap(f"{author} {message.text}", area.w)
        if y - len(lines) < area.y:
            if y < area.bottom:
                break
            lines = lines[: area.h]  # the start of the newest says most
        y -= len(lines)
        canvas.picture(area.x, y, lines, palette.CHAT)
        if lines:
            canvas.put(area.x, y, author, f"bold fg:{colour}" if colour else palette.BOLD)
    return y
