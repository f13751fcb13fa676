"""The large moments, drawn in the middle of the table: the count, the hands, a lie, a win."""

from collections.abc import Sequence

from kinapa.client.presenter.description import AnswerInfo, CountInfo, Moment, SeatInfo
from kinapa.client.tui.toolkit import art, palette
from kinapa.client.tui.toolkit.canvas import FRAME, Canvas, Rect
from kinapa.client.tui.toolkit.intents import Act

RISING = 0.25
_PANEL = 13


def draw_count(canvas: Canvas, area: Rect, count: CountInfo, pointed: int, now: float) -> None:
    block = area.centred(area.w - 2, 8)
    free = block.w - _PANEL * len(count.answers)
    _draw_question(canvas, block._replace(w=free), count.number, _share_gone(count, now))
    draw_bar(canvas, Rect(block.x + 1, block.y + 7, free - 3, 1), count, now)
    for place, answer in enumerate(count.answers):
        panel = Rect(block.x + free + _PANEL * place, block.y, _PANEL, 8)
        _draw_answer(canvas, panel, answer, len(count.answers) > 1 and place == pointed)
        if count.state == "open":
            canvas.on_click(panel, Act((answer.down if answer.raised else answer.up).id))


def draw_bar(canvas: Canvas, line: Rect, count: CountInfo, now: float) -> None:
    whole, eighths = divmod(round(8 * line.w * _share_gone(count, now)), 8)
    x = canvas.put(line.x, line.y, "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip(), palette.GOLD)
    canvas.put(x, line.y, "░" * (line.right - x), palette.FAINT)
    if count.state == "open":
        canvas.redraw_in(FRAME)


def draw_hands(canvas: Canvas, area: Rect, seats: Sequence[SeatInfo], age: float) -> None:
    answered = [seat for seat in seats if seat.raised is not None]
    each = min(18, area.w // max(1, len(answered)))
    block = area.centred(each * len(answered), 7)
    for place, seat in enumerate(answered):
        column = Rect(block.x + each * place, block.y, each, 7)
        height = round(min(1.0, 0.1 + max(0.0, age) / RISING), 1) if seat.raised else 0
        arrow, style = ("▲", palette.GOOD) if seat.raised else ("▼", palette.FAINT)
        canvas.picture(column.centred(9, 5).x, column.y, art.hand(height), style)
        canvas.centre(column.inset(1, 0), column.y + 5, seat.title, palette.BOLD)
        canvas.centre(column, column.y + 6, f"{arrow} {seat.answer}", style)
    if age < RISING:
        canvas.redraw_in(FRAME)


def draw_headline(
    canvas: Canvas, area: Rect, moment: Moment, emblem: art.Picture, style: str
) -> None:
    """One word in large letters, between two emblems if they fit."""
    letters = art.large(moment.headline, 2)
    if len(letters[0]) > area.w - 2:
        letters = art.large(moment.headline)
    block = area.centred(len(letters[0]), 7)
    canvas.picture(block.x, block.y, letters, style)
    margin = len(emblem[0]) + 3
    if block.x - margin >= area.x:
        canvas.picture(block.x - margin, block.y + 5 - len(emblem), emblem, style)
        canvas.picture(block.right + 3, block.y + 5 - len(emblem), emblem, style)
    canvas.centre(area, block.y + 6, moment.detail, palette.BOLD)


def _share_gone(count: CountInfo, now: float) -> float:
    return min(1.0, max(0.0, (now - count.start) / (count.end - count.start)))


def _draw_question(canvas: Canvas, area: Rect, number: int, gone: float) -> None:
    titles = [_title(number, *stretches) for stretches in ((2, 2), (1, 2), (1, 1))]
    title = next((title for title in titles if len(title[0]) + 25 <= area.w), titles[-1])
    stretch = 2 if len(title[0]) + 25 <= area.w else 1
    gap = (area.w - len(title[0]) - 12 * stretch) // 3
    canvas.picture(area.x + gap, area.y + 1, title, palette.TITLE)
    current = min(2, int(3 * gone))
    for digit in range(3):
        x = area.x + 2 * gap + len(title[0]) + stretch * (1 + 4 * digit)
        ink = "█" if digit == current else "▒" if digit < current else "░"
        picture = (row.replace("█", ink) for row in art.large(str(digit + 1), stretch))
        canvas.picture(x, area.y + 1, picture, palette.GOLD if digit == current else palette.FAINT)


def _title(number: int, word_stretch: int, number_stretch: int) -> art.Picture:
    parts = art.large("KINAPA", word_stretch), art.large(str(number), number_stretch)
    return [(" " * (2 * word_stretch + 1)).join(row) for row in zip(*parts, strict=True)]


def _draw_answer(canvas: Canvas, panel: Rect, answer: AnswerInfo, pointed: bool) -> None:
    label = (f"►{answer.label}◄", palette.KEY) if pointed else (answer.label, palette.PLAIN)
    canvas.centre(panel, panel.y, *label)
    style = palette.GOOD if answer.raised else palette.PLAIN
    canvas.picture(panel.x + 2, panel.y + 1, art.hand(int(answer.raised)), style)
    chip = Rect(panel.x, panel.y + 7, panel.w - 1, 1)
    arrow, style = ("▲", palette.RAISED) if answer.raised else ("▼", palette.LOWERED)
    canvas.fill(chip, " ", style)
    canvas.centre(chip, chip.y, f"{arrow} {answer.word}", style)
