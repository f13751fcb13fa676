"""A card, the crown, a Sheep or a Fox, seen on its way from one place to another."""

from kinapa.client.presenter.core.description import CardInfo, GamePage, Place, Transfer
from kinapa.client.tui.board.cards import card_places, draw_card
from kinapa.client.tui.board.figures import draw_figure
from kinapa.client.tui.board.layout import Layout
from kinapa.client.tui.board.moments import picture_area
from kinapa.client.tui.toolkit.canvas import FRAME, Canvas, Rect

_LEG = 0.3  # of the way's time, to the middle and again from it. It rests there in between.


def draw_transfers(canvas: Canvas, layout: Layout, page: GamePage, now: float) -> None:
    for transfer in reversed(page.transfers):
        if now < transfer.start:
            canvas.redraw_in(transfer.start - now)
        elif now < (end := _arrival(page, transfer)):
            share = (now - transfer.start) / (end - transfer.start)
            area = _place_at(share, layout, page, transfer)
            if transfer.what == "card":
                draw_card(canvas, area, transfer.card or CardInfo())
            else:
                draw_figure(canvas, area, transfer.what)
            canvas.redraw_in(FRAME)


def _goes_by_the_middle(transfer: Transfer) -> bool:
    """A card between seats does, and the crown, to be shown large there."""
    ends = (transfer.source, transfer.target)
    return transfer.what in ("card", "crown") and all(end and end.among == "seats" for end in ends)


def _arrival(page: GamePage, transfer: Transfer) -> float:
    """The longer way takes the whole moment, which would otherwise end on an empty table."""
    if page.moment and _goes_by_the_middle(transfer):
        return max(transfer.end, page.moment.end)
    return transfer.end


def _place_at(share: float, layout: Layout, page: GamePage, transfer: Transfer) -> Rect:
    source, target = (
        _end(layout, page, transfer, end) for end in (transfer.source, transfer.target)
    )
    if not _goes_by_the_middle(transfer):
        return _between(share, source, target)
    middle = picture_area(layout.middle)
    middle = card_places(middle, 1)[0] if transfer.what == "card" else middle.centred(32, 12)
    if share < _LEG:
        return _between(share / _LEG, source, middle)
    return _between(max(0.0, share - 1 + _LEG) / _LEG, middle, target)


def _end(layout: Layout, page: GamePage, transfer: Transfer, place: Place | None) -> Rect:
    is_card = transfer.what == "card"
    if place is None:
        area = picture_area(layout.middle)
    elif place.among == "objects":
        area = layout.objects[place.index]
    elif is_card and page.seats[place.index].held:
        area = layout.hand
    else:
        area = layout.seats[place.index].centred(7, 3)
    return card_places(area, 1)[0] if is_card else area.centred(16, 6)


def _between(share: float, start: Rect, end: Rect) -> Rect:
    eased = share * share * (3 - 2 * share)
    return Rect(*(round(a + (b - a) * eased) for a, b in zip(start, end, strict=True)))
