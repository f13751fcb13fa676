"""A card or the crown, seen on its way from one place to another."""

from kinapa.client.presenter.description import GamePage, Place
from kinapa.client.tui.board.layout import Layout
from kinapa.client.tui.board.pieces import card_span
from kinapa.client.tui.toolkit import palette
from kinapa.client.tui.toolkit.canvas import FRAME, Canvas, Rect


def draw_transfers(canvas: Canvas, layout: Layout, page: GamePage, now: float) -> None:
    def area_of(place: Place, is_card: bool) -> Rect:
        if place.among == "objects":
            return layout.objects[place.index]
        in_hand = is_card and page.seats[place.index].held
        return layout.cards[2] if in_hand else layout.seats[place.index]

    for transfer in page.transfers:
        if now < transfer.start:
            canvas.redraw_in(transfer.start - now)
        elif now < transfer.end:
            card, share = transfer.card, (now - transfer.start) / (transfer.end - transfer.start)
            ends = (area_of(end, card is not None) for end in (transfer.source, transfer.target))
            area = _between(share, *ends)
            if card:
                canvas.box(area, palette.BOLD)
            canvas.put(area.x + 1, area.y + 1, *card_span(card) if card else (" ♛ ", palette.CROWN))
            canvas.redraw_in(FRAME)


def _between(share: float, start: Rect, end: Rect) -> Rect:
    eased = share * share * (3 - 2 * share)
    a, b = start.centred(5, 3), end.centred(5, 3)
    return Rect(round(a.x + (b.x - a.x) * eased), round(a.y + (b.y - a.y) * eased), 5, 3)
