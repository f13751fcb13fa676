"""The table during a game: what is drawn where."""

from kinapa.client.presenter.core.description import Description, GamePage, LogLine, Text
from kinapa.client.tui.board.animation import draw_transfers
from kinapa.client.tui.board.caption import draw_caption, draw_lesson
from kinapa.client.tui.board.compact import draw_compact
from kinapa.client.tui.board.count import draw_count, draw_reserve
from kinapa.client.tui.board.felt import draw_felt
from kinapa.client.tui.board.layout import LEAST_HEIGHT, LEAST_WIDTH, Layout, lay_out, row_count
from kinapa.client.tui.board.log import Log, draw_chat, draw_log
from kinapa.client.tui.board.moments import draw_moment
from kinapa.client.tui.board.objects import draw_objects
from kinapa.client.tui.board.pieces import draw_hand
from kinapa.client.tui.board.results import draw_result
from kinapa.client.tui.board.scores import draw_scores
from kinapa.client.tui.board.seats import draw_seat
from kinapa.client.tui.toolkit import palette
from kinapa.client.tui.toolkit.canvas import Canvas, Rect
from kinapa.client.tui.toolkit.intents import TakeOffer

LESSON_ROWS = 3


def draw_game(
    canvas: Canvas, description: Description, log: Log, notice: LogLine | None, now: float
) -> None:
    """All but the top and bottom lines."""
    page = description.page
    assert isinstance(page, GamePage)
    if canvas.area.w < LEAST_WIDTH or canvas.area.h < LEAST_HEIGHT:
        draw_compact(canvas, description, page, notice, now)
        return
    result, seats = bool(page.result and not page.moment), len(page.seats)
    reserve = None if result else page.reserve
    note_rows = LESSON_ROWS if page.lesson else 0
    layout = lay_out(canvas.area.w, canvas.area.h, seats, note_rows, bool(reserve), result)
    rim = row_count(seats) == 2 or layout.middle.bottom < layout.felt.bottom
    draw_felt(canvas, layout.felt, page.moment, rim)
    told = _draw_middle(canvas, layout, page, now)
    for area, seat in zip(layout.seats, page.seats, strict=True):
        draw_seat(canvas, area, seat, page.wins_needed)
    if reserve and not (page.moment and page.moment.kind == "hands"):
        draw_reserve(canvas, layout.reserve, reserve, page.seats[reserve.seat])
    draw_caption(canvas, layout.caption, page, told, notice)
    draw_lesson(canvas, layout.note, page.lesson)
    _draw_bottom(canvas, layout, description, page, log)
    draw_transfers(canvas, layout, page, now)


def _draw_middle(canvas: Canvas, layout: Layout, page: GamePage, now: float) -> list[Text]:
    """Returns what the caption is to tell."""
    if page.count and page.count.state != "coming":
        draw_count(canvas, layout.middle, page, page.count, now)
        return [Text(page.count.holding, "warning")]
    if moment := page.moment:
        if moment.skip and not page.turn:
            canvas.on_click(layout.middle, TakeOffer(moment.skip.id))
        return draw_moment(canvas, layout, page, moment, now)
    if page.result:
        draw_result(canvas, layout.middle, page.result)
    else:
        draw_objects(canvas, layout.objects, page.objects, bool(page.lesson))
    return [page.happened]


def _draw_bottom(
    canvas: Canvas, layout: Layout, description: Description, page: GamePage, log: Log
) -> None:
    column, hand = layout.log, layout.hand
    at_side = column.y < hand.y
    if canvas.painted:
        canvas.fill(column, " ", "bg:panel")
    area = Rect(column.x + 2, column.y, column.w - 3, column.h)
    if page.scores and at_side:
        scores = area._replace(h=min(len(page.scores.rows) + 1, area.h // 2))
        draw_scores(canvas, scores, page.scores)
        area = Rect(area.x, scores.bottom + 1, area.w, area.h - scores.h - 1)
    if page.scores and page.watching and not at_side:
        draw_scores(canvas, hand, page.scores)
    elif page.watching:
        words = hand.centred(60, hand.h - 2)
        canvas.paragraph(words, words.y, page.watching, palette.FAINT)
    draw_hand(canvas, hand, page.hand)

    rows = max(2, area.h // 3) if at_side else (area.h + 1) // 2
    chat = Rect(area.x, area.bottom - rows, area.w, rows)
    if at_side and description.say:
        top = chat.y - 1
        canvas.fill(Rect(area.x, top, area.w, 1), "─", palette.FAINT)
        canvas.put(area.x + 1, top, f" / {description.say.submit.label} ", palette.CHAT, area.w - 2)
        draw_chat(canvas, chat, description.chat)
    else:
        top = draw_chat(canvas, chat, description.chat)
        canvas.fill(Rect(area.x - 2, top, 1, area.bottom - top), "┃", palette.CHAT)
    draw_log(canvas, area._replace(h=top - area.y), log)
