"""Each seat: its player, its cards, its pairs, its Sheep and Foxes, and its answer."""

from kinapa.client.presenter.description import CardInfo, SeatInfo
from kinapa.client.tui.board.pieces import card_span, card_style, draw_choice, key_style
from kinapa.client.tui.toolkit import art, palette, text_width
from kinapa.client.tui.toolkit.canvas import DOUBLE, ROUND, Canvas, Rect, Span
from kinapa.client.tui.toolkit.widgets import span


def draw_seat(canvas: Canvas, area: Rect, seat: SeatInfo, number: int) -> None:
    style, edges = (palette.GOLD, DOUBLE) if seat.emperor else (palette.FAINT, ROUND)
    canvas.box(area, style, edges)
    draw_choice(canvas, area, seat.choice)
    inside = area.inset(1, 1)
    _draw_title(canvas, Rect(inside.x, area.y, inside.w, 1), seat, number)
    canvas.spans(inside.x, area.bottom - 1, tokens(seat, inside.w), inside.w)
    x = _draw_cards(canvas, inside, seat.cards)
    for pair in seat.pairs:
        x = canvas.put(x, inside.y + inside.h // 2, f"★{pair}", palette.GOOD) + 1


def tokens(seat: SeatInfo, room: int) -> list[Span]:
    spans = [(f" {seat.sheep}", palette.SHEEP)] if seat.sheep else []
    if seat.foxes:
        spans.append((f" {seat.fox}×{seat.foxes}", palette.FOX))
    if seat.emperor:
        crown = f"♛ {seat.emperor}"
        fits = text_width.width(crown + "".join(text for text, _style in spans)) <= room
        spans.insert(0, (crown if fits else "♛ ", palette.CROWN))
    return spans


def answer_mark(seat: SeatInfo) -> Span:
    if seat.raised is None:
        return "", ""
    return (" ▲ ", palette.RAISED) if seat.raised else (" ▼ ", palette.BOLD)


def _draw_title(canvas: Canvas, line: Rect, seat: SeatInfo, number: int) -> None:
    mark, tag = answer_mark(seat), span(seat.tag, " ")
    room = line.w - text_width.width(mark[0])
    name = text_width.fit(seat.name, room - 2 - text_width.width(tag[0]))
    style = palette.CHOSEN if seat.choice and seat.choice.pointed else palette.BOLD
    canvas.spans(line.x, line.y, [(f"{number} ", key_style(seat.choice)), (name, style), tag], room)
    canvas.put(line.x + room, line.y, *mark)


def _draw_cards(canvas: Canvas, area: Rect, cards: tuple[CardInfo, ...]) -> int:
    """Returns the column that follows."""
    x, room = area.x, area.w + 1
    if area.h > 1:
        for card in cards:
            _draw_upright(canvas, Rect(x, area.y, 4, 3), card)
            x += min(5, room // len(cards))
        return x
    spans = [card_span(card) for card in cards]
    if 4 * len(cards) > room:
        spans = [(text.strip().replace("▒▒▒", "▒▒"), style) for text, style in spans]
    gap = 1 if sum(len(text) + 1 for text, _style in spans) <= room else 0
    for text, style in spans:
        x = canvas.put(x, area.y, text, style) + gap
    return x


def _draw_upright(canvas: Canvas, area: Rect, card: CardInfo) -> None:
    if not card.card or not card.kind:
        canvas.fill(area, "▒", palette.BACK)
        return
    style = card_style(card)
    canvas.fill(area, " ", style)
    canvas.put(area.x, area.y, str(card.number), f"{style} bold")
    canvas.centre(area, area.y + 1, art.TINY_CARDS[art.CARD_KINDS.index(card.kind)], style)
    canvas.put(area.right - 1, area.y + 2, card.card[-1], style)
