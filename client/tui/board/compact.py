"""The table in a terminal under 80 by 24: the same game, in lines instead of boxes."""

from functools import partial

from kinapa.client.texts.narration import object_key
from kinapa.client.tui.board.caption import draw_caption, draw_lesson
from kinapa.client.tui.board.centre import draw_bar
from kinapa.client.tui.board.chooser import Among
from kinapa.client.tui.board.pieces import shown_object
from kinapa.client.tui.board.seats import answer_mark, card_span, seat_cards, tokens
from kinapa.client.tui.board.snapshot import Snapshot
from kinapa.client.tui.toolkit import palette, text_width
from kinapa.client.tui.toolkit.canvas import FRAME, Canvas, Rect, Span


def draw(canvas: Canvas, snapshot: Snapshot, aside: Span | None, lesson: str) -> None:
    area, count = canvas.area.inset(0, 1), snapshot.session.count
    caption = Rect(0, 1, area.w, min(3 if area.w >= 60 else 4, area.h))
    draw_caption(canvas, caption, snapshot, aside)
    y = draw_lesson(canvas, Rect(0, caption.bottom, area.w, area.h // 2), lesson)
    if count and snapshot.session.counting:
        gone = -snapshot.session.until(count.start) / count.length
        draw_bar(canvas, Rect(0, y, area.w, 1), min(1.0, max(0.0, gone)))
        canvas.redraw_in(FRAME)
        y += 1
    # What is being chosen comes first, so that it is what a very short terminal shows.
    order: list[Among] = ["cards", "objects", "seats"]
    among = snapshot.chooser.among if snapshot.chooser else "cards"
    for part in sorted(order, key=lambda part: part != among):
        y = _flow(canvas, area, y, snapshot, part) + (area.h >= 18)


def _flow(canvas: Canvas, area: Rect, y: int, snapshot: Snapshot, part: Among) -> int:
    chooser = snapshot.chooser if snapshot.chooser and snapshot.chooser.among == part else None
    x = 0
    for index, spans in enumerate(_pieces(snapshot, part)):
        pointed = chooser is not None and chooser.cursor == index
        key = str(index + 1) if part == "seats" else object_key(index)
        style = palette.KEY if chooser and index in chooser.open else palette.FAINT
        spans = [(f"►{key}", palette.CHOSEN) if pointed else (f" {key}", style), (" ", ""), *spans]
        wide = sum(text_width.width(text) for text, _ in spans)
        if x and (x + wide > area.w or (part == "seats" and area.h >= 18)):
            x, y = 0, y + 1
        if y < area.bottom:
            canvas.spans(x, y, spans, area.w - x)
            if chooser:
                canvas.on_click(Rect(x, y, wide, 1), partial(snapshot.pick, index))
        x += wide + 1
    return y + 1


def _pieces(snapshot: Snapshot, part: Among) -> list[list[Span]]:
    view = snapshot.view
    if part == "cards":
        hand = () if snapshot.held is None else view.seats[snapshot.held].cards
        return [[card_span(None if snapshot.discreet else card)] for card in hand]
    if part == "objects":
        return [[_object(snapshot, index)] for index in range(len(view.objects))]
    return [_seat(snapshot, index) for index in range(len(view.seats))]


def _object(snapshot: Snapshot, index: int) -> Span:
    if pair := snapshot.view.objects[index].pair:
        return f"★{pair}", palette.GOOD
    thing = shown_object(snapshot, index)
    return (thing, palette.OBJECT) if thing else ("▒▒", palette.BACK)


def _seat(snapshot: Snapshot, index: int) -> list[Span]:
    spans = [(text_width.fit(snapshot.names.seat(index), 14) + " ", palette.BOLD)]
    spans += [
        card_span(card) if card else ("▒", palette.BACK) for card in seat_cards(snapshot, index)
    ]
    spans += [(f" ★{number}", palette.GOOD) for number in snapshot.view.seats[index].pairs]
    return [*spans, (" ", ""), *tokens(snapshot, index, 0), answer_mark(snapshot, index)]
