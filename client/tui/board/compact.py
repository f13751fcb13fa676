"""The table in a small terminal: the same game, in lines instead of boxes."""

from string import ascii_lowercase

from kinapa.client.presenter.description import (
    Among,
    Choice,
    GamePage,
    Message,
    ObjectInfo,
    SeatInfo,
)
from kinapa.client.tui.board.caption import draw_caption, draw_lesson
from kinapa.client.tui.board.centre import draw_bar
from kinapa.client.tui.board.pieces import card_span, key_style
from kinapa.client.tui.board.seats import answer_mark, tokens
from kinapa.client.tui.toolkit import palette, text_width
from kinapa.client.tui.toolkit.canvas import Canvas, Rect, Span
from kinapa.client.tui.toolkit.intents import Act

_Piece = tuple[str, Choice | None, list[Span]]  # with its key first


def draw_compact(
    canvas: Canvas, area: Rect, page: GamePage, notice: Message | None, now: float
) -> None:
    caption = area._replace(h=min(3 if area.w >= 60 else 4, area.h))
    draw_caption(canvas, caption, page, notice)
    y = draw_lesson(canvas, Rect(0, caption.bottom, area.w, area.h // 2), page.lesson)
    if page.count and page.count.state == "open":
        draw_bar(canvas, Rect(0, y, area.w, 1), page.count, now)
        y += 1
    # What is being chosen comes first, so that it is what a very short terminal shows.
    order: list[Among] = ["cards", "objects", "seats"]
    first, roomy = page.turn.among if page.turn else "cards", area.h >= 18
    for among in sorted(order, key=lambda among: among != first):
        rest = Rect(0, y, area.w, area.bottom - y)
        y = _draw_pieces(canvas, rest, _pieces(page, among), roomy and among == "seats")
        y += 1 if roomy else 0


def _draw_pieces(canvas: Canvas, area: Rect, pieces: list[_Piece], one_a_line: bool) -> int:
    x, y = 0, area.y
    for key, choice, body in pieces:
        pointer = "►" if choice and choice.pointed else " "
        spans = [(pointer + key, key_style(choice)), (" ", ""), *body]
        wide = sum(text_width.width(text) for text, _style in spans)
        if x and (x + wide > area.w or one_a_line):
            x, y = 0, y + 1
        if y < area.bottom:
            canvas.spans(x, y, spans, area.w - x)
            if choice:
                canvas.on_click(Rect(x, y, wide, 1), Act(choice.offer.id))
        x += wide + 1
    return y + 1


def _pieces(page: GamePage, among: Among) -> list[_Piece]:
    if among == "cards":
        lettered = zip(ascii_lowercase, page.hand, strict=False)
        return [(key, card.choice, [card_span(card)]) for key, card in lettered]
    if among == "objects":
        return [(thing.letter, thing.choice, [_object(thing)]) for thing in page.objects]
    return [(str(n), seat.choice, _seat(seat)) for n, seat in enumerate(page.seats, 1)]


def _object(thing: ObjectInfo) -> Span:
    if thing.pair:
        return f"★{thing.pair}", palette.GOOD
    return (thing.object, palette.OBJECT) if thing.object else ("▒▒", palette.BACK)


def _seat(seat: SeatInfo) -> list[Span]:
    spans = [(text_width.fit(seat.title, 14) + " ", palette.BOLD)]
    spans += [card_span(card) if card.card else ("▒", palette.BACK) for card in seat.cards]
    spans += [(f" ★{number}", palette.GOOD) for number in seat.pairs]
    return [*spans, (" ", ""), *tokens(seat, 0), answer_mark(seat)]
