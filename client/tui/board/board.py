"""The table during a game: what is drawn where."""

from kinapa.client.presenter.description import GamePage, Message
from kinapa.client.tui.board import centre
from kinapa.client.tui.board.animation import draw_transfers
from kinapa.client.tui.board.caption import draw_caption, draw_lesson
from kinapa.client.tui.board.compact import draw_compact
from kinapa.client.tui.board.layout import LEAST_HEIGHT, LEAST_WIDTH, Layout, lay_out
from kinapa.client.tui.board.log import Log, draw_log
from kinapa.client.tui.board.pieces import draw_hand, draw_object
from kinapa.client.tui.board.results import draw_result
from kinapa.client.tui.board.scores import draw_scores
from kinapa.client.tui.board.seats import draw_seat
from kinapa.client.tui.toolkit import art, palette
from kinapa.client.tui.toolkit.canvas import Canvas, Rect
from kinapa.client.tui.toolkit.intents import Act

LESSON_ROWS = 3


def draw_game(
    canvas: Canvas, page: GamePage, log: Log, notice: Message | None, answer: int, now: float
) -> None:
    """All but the top and bottom lines. `answer` is the one that the keys set in a count."""
    if canvas.area.w < LEAST_WIDTH or canvas.area.h < LEAST_HEIGHT:
        draw_compact(canvas, canvas.area.inset(0, 1), page, notice, now)
        return
    note_rows = LESSON_ROWS if page.lesson else 0
    layout = lay_out(canvas.area.w, canvas.area.h, len(page.seats), note_rows)
    for number, (area, seat) in enumerate(zip(layout.seats, page.seats, strict=True), 1):
        draw_seat(canvas, area, seat, number)
    _draw_middle(canvas, layout, page, answer, now)
    draw_caption(canvas, layout.prompt, page, notice)
    draw_lesson(canvas, layout.note, page.lesson)
    _draw_bottom(canvas, layout, page, log)
    draw_transfers(canvas, layout, page, now)


def _draw_middle(canvas: Canvas, layout: Layout, page: GamePage, answer: int, now: float) -> None:
    area, moment = layout.middle, page.moment
    if page.count and page.count.state != "coming":
        centre.draw_count(canvas, area, page.count, answer, now)
    elif moment and moment.kind != "flip":
        if moment.kind == "hands":
            centre.draw_hands(canvas, area, page.seats, now - moment.start)
        elif moment.kind == "liar":
            centre.draw_headline(canvas, area, moment, art.FOX, palette.BAD)
        else:
            centre.draw_headline(canvas, area, moment, art.CROWN, palette.GOLD)
        if moment.skip:
            canvas.on_click(area, Act(moment.skip.id))
    elif page.result and not moment:
        draw_result(canvas, area, page.result)
    else:
        for place, thing in zip(layout.objects, page.objects, strict=True):
            draw_object(canvas, place, thing)


def _draw_bottom(canvas: Canvas, layout: Layout, page: GamePage, log: Log) -> None:
    area, (first, *_, last) = layout.log, layout.cards
    if page.scores and area.h > 2 * first.h:  # a log at the side shares its column
        scores = area._replace(h=min(len(page.scores.rows) + 1, area.h * 2 // 3))
        draw_scores(canvas, scores, page.scores)
        area = Rect(area.x, scores.bottom + 1, area.w, area.h - scores.h - 1)
    elif page.scores and page.watching:
        left = layout.prompt.x
        draw_scores(canvas, Rect(left, area.y, area.x - 2 - left, area.h), page.scores)
    if not page.scores:
        hand = Rect(first.x + 1, first.y, last.right - first.x - 2, first.h)
        canvas.paragraph(hand, hand.y + 1, page.watching, palette.FAINT)
    draw_hand(canvas, layout.cards, page.hand)
    draw_log(canvas, area, log)
