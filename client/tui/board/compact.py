"""The table in a small terminal: the same game, in lines instead of boxes."""

from typing import NamedTuple

from kinapa.client.presenter.core.description import (
    Among,
    Choice,
    Description,
    GamePage,
    LogLine,
    ObjectInfo,
    SeatInfo,
    Text,
)
from kinapa.client.tui.board.caption import draw_caption, draw_lesson
from kinapa.client.tui.board.cards import card_span
from kinapa.client.tui.board.count import draw_beats, reserve_key, reserve_spans, turned
from kinapa.client.tui.board.log import draw_chat
from kinapa.client.tui.board.objects import object_label
from kinapa.client.tui.board.pieces import card_key, key_of
from kinapa.client.tui.board.seats import (
    badge_of,
    fox_word,
    open_cards,
    pair_slots,
    pips,
    seat_key,
    seat_name,
    status_span,
)
from kinapa.client.tui.toolkit import palette
from kinapa.client.tui.toolkit.canvas import Canvas, Rect, Span
from kinapa.client.tui.toolkit.intents import TakeOffer
from kinapa.client.tui.toolkit.lines import line_width, padded
from kinapa.client.tui.toolkit.widgets import span

_OBJECT_WIDTH = 5


class _Piece(NamedTuple):
    body: list[Span]
    key: str = ""
    click: TakeOffer | None = None
    pointed: bool = False


def draw_compact(
    canvas: Canvas, description: Description, page: GamePage, notice: LogLine | None, now: float
) -> None:
    area = canvas.area.inset(0, 1)
    caption = area._replace(h=min(3 if area.w >= 60 else 4, area.h))
    draw_caption(canvas, caption, page, _told(page), notice)
    lesson = Rect(0, caption.bottom, area.w, min(area.h // 2, 240 // area.w + 1))
    draw_lesson(canvas, lesson, page.lesson)
    y = lesson.bottom if page.lesson else caption.bottom
    if page.count and page.count.state == "open":
        draw_beats(canvas, Rect(0, y, area.w, 1), page.count, now)
    y += 1
    # The objects come first, so that nothing above can move them. But what is being chosen does,
    # in a terminal that is too short for everything.
    order: list[Among] = ["objects", "cards", "seats"]
    roomy = area.bottom - y >= len(page.seats) + 7
    if area.bottom - y < len(page.seats) // 2 + 5:
        order.sort(key=lambda among: among != (page.turn.among if page.turn else "cards"))
    columns = page.object_columns if page.object_columns * (_OBJECT_WIDTH + 3) <= area.w else 0
    a_line = {"objects": columns, "seats": 1 if roomy else 0, "cards": 0}
    for among in order:
        rest = Rect(0, y, area.w, area.bottom - y)
        y = _draw_pieces(canvas, rest, _pieces(canvas, page, among), a_line[among])
        y += 1 if roomy else 0
    if y < area.bottom:
        draw_chat(canvas, Rect(1, y, area.w - 1, area.bottom - y), description.chat)


def _told(page: GamePage) -> list[Text]:
    if (count := page.count) and count.state != "coming":
        return [Text(f"{count.question} {count.number}  {count.holding}", "heading")]
    if moment := page.moment:
        lines = (moment.headline or moment.large, moment.detail, moment.aside)
        return [Text(line, moment.mood) for line in lines if line]
    return [page.happened]


def _draw_pieces(canvas: Canvas, area: Rect, pieces: list[_Piece], a_line: int) -> int:
    """A line takes `a_line` pieces at most or, if that is 0, as many as fit."""
    x, y = 0, area.y
    for index, (body, key, click, pointed) in enumerate(pieces):
        lead = ("►" if pointed else " ") + key
        style = palette.CHOSEN if pointed else palette.KEY if click else palette.PLAIN
        spans = [(lead, style), (" " if key else "", ""), *body]
        wide = line_width(spans)
        if x and (x + wide > area.w or (a_line and index % a_line == 0)):
            x, y = 0, y + 1
        if y < area.bottom:
            canvas.spans(x, y, spans, area.w - x)
            if click:
                canvas.on_click(Rect(x, y, wide, 1), click)
        x += wide
    return y + 1


def _pieces(canvas: Canvas, page: GamePage, among: Among) -> list[_Piece]:
    if among == "objects":
        return [_piece([_object(it)], it.letter, it.choice, it.pointed) for it in page.objects]
    if among == "seats":
        return [_seat(canvas, seat, page.wins_needed) for seat in page.seats]
    pieces = [
        _piece([card_span(card), span(card.mark, " ")], card_key(card), card.choice)
        for card in page.hand
    ]
    if reserve := page.reserve:
        pieces.append(_Piece(reserve_spans(canvas, reserve), reserve_key(reserve), turned(reserve)))
    if page.moment and page.moment.cards:
        pieces.append(_Piece([("→", palette.GOLD)]))
        pieces += [_Piece([card_span(card)]) for card in page.moment.cards]
    return pieces


def _piece(body: list[Span], key: str, choice: Choice | None, pointed: bool = False) -> _Piece:
    if not choice:
        return _Piece(body, key, pointed=pointed)
    return _Piece(body, key, TakeOffer(choice.offer.id), choice.pointed)


def _object(thing: ObjectInfo) -> Span:
    if not thing.pair and not thing.object:
        return "▒" * _OBJECT_WIDTH, palette.BACK
    style = palette.RAISED if thing.pair else palette.OBJECT
    return padded(object_label(thing), _OBJECT_WIDTH, 0.5), style


def _seat(canvas: Canvas, seat: SeatInfo, wins_needed: int) -> _Piece:
    emblem, colour = badge_of(canvas, seat)
    spans = [(emblem, f"fg:{colour}"), (seat_name(canvas, seat, 14) + " ", palette.BOLD)]
    spans += [*pair_slots(seat), *open_cards(seat)]
    status, style = status_span(canvas, seat)
    said = seat.bubble.text if seat.bubble and seat.bubble.reaction else ""
    for word in (
        (status.strip()[:1], style),
        (seat.sheep, palette.SHEEP),
        (fox_word(seat), palette.FOX),
        (pips(canvas, seat, wins_needed), palette.GOLD),
        (said, palette.CHAT),
    ):
        spans += [(" ", ""), word] if word[0] else []
    if seat.guess and not seat.guess.closed:
        return _Piece(spans, seat_key(seat), TakeOffer(seat.guess.id))
    return _piece(spans, key_of(seat.choice), seat.choice, seat.pointed)
