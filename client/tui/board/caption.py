"""The words under the table: what happened, who is awaited, and the tutorial's lesson."""

from kinapa.client.presenter.description import GamePage, Message, Text
from kinapa.client.tui.toolkit import palette, text_width
from kinapa.client.tui.toolkit.canvas import Canvas, Rect, Span
from kinapa.client.tui.toolkit.widgets import span


def draw_caption(canvas: Canvas, area: Rect, page: GamePage, notice: Message | None) -> None:
    """A notice takes the place of the hint."""
    timer = span(page.timer)
    happened, prompt, aside = (
        [(line, style) for line in text_width.wrap(text, room)]
        for (text, style), room in (
            (span(page.happened), area.w),
            (prompt_span(page.prompt), area.w - text_width.width(timer[0]) - 1),
            (span(notice or page.hint), area.w),
        )
    )
    # Short of rows, a mere hint goes first, and then the end of what happened.
    if not notice and len(happened) + len(prompt) + len(aside) > area.h:
        aside = []
    above = (happened or [("", "")])[: max(0, area.h - len(prompt) - len(aside))]
    for y, line in enumerate([*above, *prompt, *aside][: area.h], area.y):
        canvas.put(area.x, y, *line)
    canvas.put(area.right - text_width.width(timer[0]), area.y + len(above), *timer)


def prompt_span(prompt: Text | None) -> Span:
    if prompt and prompt.tone == "warning":
        return f" {prompt.text} ", palette.ALERT
    return span(prompt, "► " if prompt and prompt.tone in ("wanted", "good") else "")


def draw_lesson(canvas: Canvas, area: Rect, lesson: str) -> int:
    """Returns the row that follows."""
    text = Rect(area.x + 2, area.y, area.w - 2, area.h)
    end = canvas.paragraph(text, area.y, lesson, palette.LESSON)
    canvas.fill(Rect(area.x, area.y, 1, end - area.y), "█", palette.LESSON)
    return end
