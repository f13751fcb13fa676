"""The words under the table: what happened, who is awaited, and the tutorial's lesson."""

from collections.abc import Sequence

from kinapa.client.presenter.core.description import GamePage, LogLine, Text
from kinapa.client.tui.toolkit import palette, text_width
from kinapa.client.tui.toolkit.canvas import Canvas, Rect, Span
from kinapa.client.tui.toolkit.widgets import prompt_span, span


def draw_caption(
    canvas: Canvas, area: Rect, page: GamePage, told: Sequence[Text], notice: LogLine | None
) -> None:
    """What is `told` comes above the prompt. A notice takes the place of the hint."""
    timer = span(page.timer)
    prompt_room = area.w - text_width.width(timer[0]) - 1
    happened = [row for line in told for row in _wrapped(span(line), area.w)]
    prompt = _wrapped(prompt_span(page.prompt), prompt_room)
    aside = _wrapped(span(notice or page.hint), area.w)
    # Short of rows, a mere hint goes first, and then the breaks and the end of what happened.
    if not notice and len(happened) + len(prompt) + len(aside) > area.h:
        aside = []
    room = max(0, area.h - len(prompt) - len(aside))
    if len(happened) > room and len(told) > 1:
        happened = _wrapped((" ".join(line.text for line in told), span(told[0])[1]), area.w)
    above = (happened or [("", "")])[:room]
    for y, (text, style) in enumerate([*above, *prompt, *aside][: area.h]):
        x, wide = area.centred(text_width.width(text), 1).x, text_width.width(text)
        if y == len(above):
            x = min(x, area.x + max(0, prompt_room - wide))
        canvas.put(x, area.y + y, text, style)
    canvas.put(area.right - text_width.width(timer[0]), area.y + len(above), *timer)


def _wrapped(line: Span, room: int) -> list[Span]:
    return [(text, line[1]) for text in text_width.wrap(line[0], room)]


def draw_lesson(canvas: Canvas, area: Rect, lesson: str) -> int:
    """Returns the row that follows."""
    text = Rect(area.x + 2, area.y, area.w - 2, area.h)
    end = canvas.paragraph(text, area.y, lesson, palette.LESSON)
    canvas.fill(Rect(area.x, area.y, 1, end - area.y), "█", palette.LESSON)
    return end
