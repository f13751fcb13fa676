"""The count: the question, its three beats, and the player's answers."""

from kinapa.client.presenter.core.description import AnswerInfo, CountInfo, GamePage, SeatInfo
from kinapa.client.tui.board.figures import draw_answer, draw_large, hand_size, large_size
from kinapa.client.tui.board.pieces import answer_span, key_span
from kinapa.client.tui.board.seats import badge_of
from kinapa.client.tui.toolkit import palette, text_width
from kinapa.client.tui.toolkit.canvas import FRAME, Canvas, Rect, Span
from kinapa.client.tui.toolkit.intents import TakeOffer
from kinapa.client.tui.toolkit.lines import draw_lines, line_width, wrapped

_TALLEST_NUMBER = 15


def turned(answer: AnswerInfo) -> TakeOffer:
    return TakeOffer((answer.down if answer.raised else answer.up).id)


def reserve_key(reserve: AnswerInfo) -> str:
    offer = reserve.down if reserve.raised else reserve.up
    return "" if offer.closed else offer.key


def draw_count(canvas: Canvas, area: Rect, page: GamePage, count: CountInfo, now: float) -> None:
    """Under the question, the number is on the left, and the player's hand on the right."""
    question = wrapped(count.question, palette.BOLD, area.w)[:2]
    gap = 1 if area.h >= len(question) + 9 else 0
    left = area._replace(w=area.w * 3 // 5) if count.answer else area
    number, most = str(count.number), area.h - len(question) - 2 - 2 * gap
    tall = large_size(canvas, left._replace(h=min(_TALLEST_NUMBER, most)), number)[1]
    block = area.centred(area.w, len(question) + tall + 2 + 2 * gap)
    top = draw_lines(canvas, block, question, centred=True) + gap
    draw_large(canvas, Rect(left.x, top, left.w, tall), number, palette.GOLD)
    beats = left.centred(min(left.w - 2, 5 * tall - 5), 1)._replace(y=block.bottom - 2)
    draw_beats(canvas, beats, count, now)
    canvas.centre(left, block.bottom - 1, count.holding, palette.GOLD)
    if count.answer:
        panel = Rect(left.right, top, area.w - left.w, block.bottom - top)
        _draw_own_answer(canvas, panel, count.answer, page.seats[count.answer.seat], tall)
        if count.state == "open":
            canvas.on_click(panel, turned(count.answer))


def draw_beats(canvas: Canvas, line: Rect, count: CountInfo, now: float) -> None:
    """Draws a bar for each beat. They fill in turn."""
    each = max(1, (line.w - count.beats + 1) // count.beats)
    cells = count.beats * each
    gone = cells * min(1.0, max(0.0, (now - count.start) / max(count.end - count.start, 1e-9)))
    filled = min(cells, int(gone) + 1) if count.state == "open" else cells
    full, empty = ("▄", ("▄", "fg:felt_line")) if canvas.painted else ("█", ("░", palette.FAINT))
    style = palette.BAD if filled > cells - each else palette.BOLD
    left = line.centred(cells + count.beats - 1, 1).x
    for beat in range(count.beats):
        done = max(0, min(each, filled - beat * each))
        x = canvas.put(left + beat * (each + 1), line.y, full * done, style)
        canvas.put(x, line.y, empty[0] * (each - done), empty[1])
    if filled < cells:
        canvas.redraw_in(max(FRAME, (filled - gone) * (count.end - count.start) / cells))


def reserve_spans(canvas: Canvas, reserve: AnswerInfo) -> list[Span]:
    answer = answer_span(canvas, reserve.raised, reserve.word)
    return [(f"{reserve.setting} ", palette.PLAIN), answer, (f" {reserve.note}".rstrip(), "")]


def draw_reserve(canvas: Canvas, line: Rect, reserve: AnswerInfo) -> None:
    """This line says how the reserve will answer. The player can turn it at any time."""
    spans = [key_span(canvas, reserve_key(reserve)), (" ", ""), *reserve_spans(canvas, reserve)]
    area = line.centred(line_width(spans), 1)
    canvas.spans(area.x, area.y, spans, area.w)
    canvas.on_click(area, turned(reserve))


def _draw_own_answer(
    canvas: Canvas, panel: Rect, answer: AnswerInfo, seat: SeatInfo, most: int
) -> None:
    """The hand is no taller than `most`, so that the number stays the largest thing."""
    picture = panel._replace(h=min(most, panel.h - 2))
    picture = picture.centred(picture.w, hand_size(picture)[1])
    draw_answer(canvas, picture, answer.raised, badge_of(canvas, seat)[1])
    canvas.centre(panel, panel.bottom - 2, *answer_span(canvas, answer.raised, answer.word))
    note, style = (answer.note, palette.GOLD) if answer.note else (answer.label, palette.PLAIN)
    canvas.centre(panel, panel.bottom - 1, text_width.fit(note, panel.w), style)
