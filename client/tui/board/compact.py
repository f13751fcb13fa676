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
from kinapa.client.tui.board.count import answer_span, draw_beats, reserve_key, turned
from kinapa.client.tui.board.log import draw_chat
from kinapa.client.tui.board.pieces import key_of
from kinapa.client.tui.board.seats import answer_mark, badge_of, pips, seat_key, tokens
from kinapa.client.tui.toolkit import palette, text_width
from kinapa.client.tui.toolkit.canvas import Canvas, Rect, Span
from kinapa.client.tui.toolkit.intents import TakeOffer
from kinapa.client.tui.toolkit.widgets import span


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
    y = draw_lesson(canvas, Rect(0, caption.bottom, area.w, area.h // 2), page.lesson)
    if page.count and page.count.state == "open":
        draw_beats(canvas, Rect(0, y, area.w, 1), page.count, now)
        y += 1
    # What is being chosen comes first, so that it is what a very short terminal shows.
    order: list[Among] = ["cards", "objects", "seats"]
    first, roomy = page.turn.among if page.turn else "cards", area.h >= 18
    for among in sorted(order, key=lambda among: among != first):
        rest = Rect(0, y, area.w, area.bottom - y)
        y = _draw_pieces(canvas, rest, _pieces(canvas, page, among), roomy and among == "seats")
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


def _draw_pieces(canvas: Canvas, area: Rect, pieces: list[_Piece], one_a_line: bool) -> int:
    x, y = 0, area.y
    for body, key, click, pointed in pieces:
        lead = ("►" if pointed else " ") + key
        spans = [
            (lead, palette.CHOSEN if pointed else palette.KEY),
            (" " if key else "", ""),
            *body,
        ]
        wide = sum(text_width.width(text) for text, _style in spans)
        if x and (x + wide > area.w or one_a_line):
            x, y = 0, y + 1
        if y < area.bottom:
            canvas.spans(x, y, spans, area.w - x)
            if click:
                canvas.on_click(Rect(x, y, wide, 1), click)
        x += wide + 1
    return y + 1


def _pieces(canvas: Canvas, page: GamePage, among: Among) -> list[_Piece]:
    if among == "objects":
        return [_piece([_object(it)], it.choice, it.pointed) for it in page.objects]
    if among == "seats":
        return [_seat(canvas, seat, page.wins_needed) for seat in page.seats]
    pieces = [_piece([card_span(card), span(card.mark, " ")], card.choice) for card in page.hand]
    if reserve := page.reserve:
        body = [(f"{reserve.label} ", ""), answer_span(canvas, reserve.raised, reserve.word)]
        pieces.append(_Piece(body, reserve_key(reserve), turned(reserve)))
    if page.moment and page.moment.cards:
        pieces.append(_Piece([("→", palette.GOLD)]))
        pieces += [_Piece([card_span(card)]) for card in page.moment.cards]
    return pieces


def _piece(body: list[Span], choice: Choice | None, pointed: bool = False) -> _Piece:
    if not choice:
        return _Piece(body, pointed=pointed)
    return _Piece(body, key_of(choice), TakeOffer(choice.offer.id), choice.pointed)


def _object(thing: ObjectInfo) -> Span:
    if thing.pair:
        return f"★{thing.pair}", palette.GOOD
    return (thing.object, palette.OBJECT) if thing.object else ("▒▒", palette.BACK)


def _seat(canvas: Canvas, seat: SeatInfo, wins_needed: int) -> _Piece:
    emblem, colour = badge_of(canvas, seat)
    spans = [(emblem, f"fg:{colour}"), (text_width.fit(seat.title, 14) + " ", palette.BOLD)]
    if seat.wins:
        spans.append((pips(canvas, seat, wins_needed) + " ", palette.GOLD))
    if not seat.held:
        for card in seat.cards:
            spans += [card_span(card), (" ", "")] if card.kind else [("▒", palette.BACK)]
    spans += [(f" ★{number}", palette.GOOD) for number in seat.pairs]
    spans += [(" ", ""), *tokens(seat, 0), answer_mark(seat)]
    if seat.bubble and seat.bubble.reaction:
        spans.append((f" {seat.bubble.text}", palette.CHAT))
    if seat.guess and not seat.guess.closed:
        return _Piece(spans, seat_key(seat), TakeOffer(seat.guess.id))
    return _piece(spans, seat.choice, seat.pointed)
