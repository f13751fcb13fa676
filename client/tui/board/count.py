"""The count: the question, its three beats, the player's answers, and then everybody's hands."""

from kinapa.client.presenter.core.description import AnswerInfo, CountInfo, GamePage, SeatInfo
from kinapa.client.tui.board.figures import draw_arm, draw_large, hand_size, large_size
from kinapa.client.tui.board.layout import Layout, row_count
from kinapa.client.tui.board.objects import draw_small_objects
from kinapa.client.tui.board.pieces import key_span
from kinapa.client.tui.board.seats import badge_of
from kinapa.client.tui.toolkit import palette, sprites, text_width
from kinapa.client.tui.toolkit.canvas import FRAME, Canvas, Rect, Span
from kinapa.client.tui.toolkit.intents import TakeOffer

RISING = 0.25
_LABEL = 8  # columns, beside a hand that has no room for it beneath


def turned(answer: AnswerInfo) -> TakeOffer:
    return TakeOffer((answer.down if answer.raised else answer.up).id)


def reserve_key(reserve: AnswerInfo) -> str:
    offer = reserve.down if reserve.raised else reserve.up
    return "" if offer.closed else offer.key


def answer_span(canvas: Canvas, raised: bool, word: str) -> Span:
    lowered = "bold bg:raised" if canvas.painted else palette.LOWERED
    return (f" ▲ {word} ", f"{palette.RAISED} bold") if raised else (f" ▼ {word} ", lowered)


def draw_count(canvas: Canvas, area: Rect, page: GamePage, count: CountInfo, now: float) -> None:
    side = 23 if area.w < 96 else 31
    centre, gap = area.inset(side + 1, 0), 1 if area.h >= 11 else 0
    number, room = str(count.number), centre._replace(h=min(15, area.h - 2 - 2 * gap))
    tall = large_size(canvas, room, number)[1]
    block = centre.centred(centre.w, tall + 2 + 2 * gap)
    draw_small_objects(canvas, Rect(area.x, area.y + 1, side, area.h - 1), page.objects)
    canvas.centre(area, block.y, count.question, palette.BOLD)
    draw_large(canvas, Rect(block.x, block.y + 1 + gap, block.w, tall), number, palette.GOLD)
    beats = block.centred(min(block.w, 5 * tall - 5), 1)._replace(y=block.bottom - 1)
    draw_beats(canvas, beats, count, now)
    if count.answer:
        panel = Rect(area.right - side, area.y + 1, side, area.h - 1)
        _draw_answer(canvas, panel, count.answer, page.seats[count.answer.seat], tall)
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


def draw_reserve(canvas: Canvas, area: Rect, reserve: AnswerInfo, seat: SeatInfo) -> None:
    """A card with a hand on it, which the player can turn at any time."""
    if canvas.painted:
        edge = canvas.theme.good if reserve.raised else canvas.theme.line
        plate = sprites.plate(area.w, 2 * area.h, "f", "F" if area.h > 8 else "")
        canvas.sprite(area.x, area.y, plate, {"f": canvas.theme.panel, "F": edge})
    else:
        canvas.box(area, palette.GOOD if reserve.raised else palette.FAINT)
    inside = area.inset(1, 1 if area.h > 8 else 0)
    arm = Rect(inside.x, inside.y + 1, inside.w, inside.h - 2)
    draw_arm(canvas, arm, reserve.raised, badge_of(canvas, seat)[1])
    key = reserve_key(reserve)
    spans = [key_span(canvas, key) if area.w > 18 else (key, palette.KEY), (" ", "")]
    spans.append((reserve.label, palette.BOLD))
    wide = sum(text_width.width(text) for text, _style in spans)
    canvas.spans(area.centred(wide, 1).x, inside.y, spans, area.w)
    canvas.centre(area, inside.bottom - 1, *answer_span(canvas, reserve.raised, reserve.word))
    canvas.on_click(area, turned(reserve))


def draw_hands(canvas: Canvas, layout: Layout, page: GamePage, age: float) -> None:
    """Each on the felt in front of its seat."""
    middle = layout.middle
    h = middle.h // row_count(len(page.seats))
    for place, seat in zip(layout.seats, page.seats, strict=True):
        if seat.raised is None:
            continue
        zone = Rect(place.x, middle.y if place.y < middle.y else middle.bottom - h, place.w, h)
        label, style = answer_span(canvas, seat.raised, seat.answer)
        if h > 5:
            tall = hand_size(zone._replace(h=h - 1))[1]
            arm = zone.centred(zone.w, tall + 1)._replace(h=tall)
            canvas.centre(zone, arm.bottom, label, style)
        else:
            wide = hand_size(zone)[0]
            arm = zone.centred(wide + _LABEL, h)._replace(w=wide)
            canvas.put(
                arm.right, zone.y + h // 2, label.rstrip(), style, zone.right + 1 - arm.right
            )
        draw_arm(canvas, arm, seat.raised, badge_of(canvas, seat)[1], min(1, age / RISING))
    if age < RISING:
        canvas.redraw_in(FRAME)


def _draw_answer(
    canvas: Canvas, panel: Rect, answer: AnswerInfo, seat: SeatInfo, most: int
) -> None:
    """The hand is no taller than `most`, so that the number stays the largest thing."""
    tall = hand_size(panel._replace(h=min(most, panel.h - 2)))[1]
    block = panel.centred(panel.w, tall + 2)
    draw_arm(canvas, block._replace(h=tall), answer.raised, badge_of(canvas, seat)[1])
    canvas.centre(block, block.bottom - 2, *answer_span(canvas, answer.raised, answer.word))
    note = (answer.note, palette.GOLD) if answer.note else (answer.label, palette.PLAIN)
    canvas.centre(block, block.bottom - 1, *note)
