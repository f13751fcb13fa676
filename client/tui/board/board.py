"""The table during a game: what is drawn where."""

from kinapa.client.presenter.core.description import Description, GamePage, LogLine, Text
from kinapa.client.tui.board.animation import draw_transfers
from kinapa.client.tui.board.caption import draw_caption, draw_lesson
from kinapa.client.tui.board.compact import draw_compact
from kinapa.client.tui.board.count import draw_count, draw_reserve
from kinapa.client.tui.board.felt import draw_felt
from kinapa.client.tui.board.layout import LEAST_HEIGHT, LEAST_WIDTH, Layout, lay_out
from kinapa.client.tui.board.log import Log, draw_chat, draw_log
from kinapa.client.tui.board.moments import draw_moment, draw_rest
from kinapa.client.tui.board.objects import draw_objects
from kinapa.client.tui.board.pieces import draw_hand
from kinapa.client.tui.board.results import draw_result
from kinapa.client.tui.board.scores import draw_scores
from kinapa.client.tui.board.seats import draw_seat
from kinapa.client.tui.toolkit import palette
from kinapa.client.tui.toolkit.canvas import Canvas, Rect
from kinapa.client.tui.toolkit.intents import TakeOffer


def draw_game(
    canvas: Canvas,
    description: Description,
    log: Log,
    notice: LogLine | None,
    now: float,
    chatting: bool,
) -> None:
    """Draws all but the top and bottom lines. While `chatting`, the chat has more room."""
    page = description.page
    assert isinstance(page, GamePage)
    if canvas.area.w < LEAST_WIDTH or canvas.area.h < LEAST_HEIGHT:
        draw_compact(canvas, description, page, notice, now)
        return
    layout = layout_of(canvas.area, page)
    draw_felt(canvas, layout.felt, page.moment, layout.felt.bottom > layout.reserve.y + 1)
    told = _draw_middle(canvas, layout, page, now)
    for place, seat in zip(layout.seats, page.seats, strict=True):
        draw_seat(canvas, place, seat, page.wins_needed)
    if page.reserve and layout.reserve.h:
        draw_reserve(canvas, layout.reserve, page.reserve)
    draw_caption(canvas, layout.caption, page, told, notice)
    draw_lesson(canvas, layout.lesson, page.lesson)
    _draw_bottom(canvas, layout, description, page, log, chatting)
    draw_transfers(canvas, layout, page, now)


def layout_of(screen: Rect, page: GamePage) -> Layout:
    result = bool(page.result and not page.moment)
    return lay_out(
        screen.w,
        screen.h,
        len(page.seats),
        page.object_columns,
        lesson=bool(page.lesson),
        # The offer to turn a reserve ends before the game's last moments, and its row must not.
        reserve=any(seat.reserve for seat in page.seats) and not result,
        result=result,
    )


def _draw_middle(canvas: Canvas, layout: Layout, page: GamePage, now: float) -> list[Text]:
    """Returns what the caption is to tell."""
    moment = page.moment
    if page.result and not moment:
        draw_result(canvas, layout.middle, page.result)
        return []
    if moment and moment.skip and not page.turn:
        canvas.on_click(layout.middle, TakeOffer(moment.skip.id))
    if moment and moment.kind == "win":  # Nothing is left to remember, so it takes the whole felt.
        return draw_moment(canvas, layout.middle, page, moment, now)
    draw_objects(canvas, layout.objects, page.objects, moment.object if moment else None)
    if page.count and page.count.state != "coming":
        draw_count(canvas, layout.stage, page, page.count, now)
        return []
    if moment:
        return draw_moment(canvas, layout.stage, page, moment, now)
    return draw_rest(canvas, layout.stage, page.happened)


def _draw_bottom(
    canvas: Canvas,
    layout: Layout,
    description: Description,
    page: GamePage,
    log: Log,
    chatting: bool,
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
    if chatting:
        rows = 2 * area.h // 3 if at_side else area.h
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
