"""A card or the crown, on its way from one seat to another. It rests on the stage in between."""

from kinapa.client.presenter.core.description import CardInfo, GamePage, Place, Transfer
from kinapa.client.tui.board.cards import card_places, draw_card
from kinapa.client.tui.board.figures import draw_figure
from kinapa.client.tui.board.layout import Layout
from kinapa.client.tui.board.moments import crown_area, picture_area
from kinapa.client.tui.toolkit.canvas import FRAME, Canvas, Rect

_LEG = 0.25  # It takes this share of the moment to reach the stage, and again to leave it.


def draw_transfers(canvas: Canvas, layout: Layout, page: GamePage, now: float) -> None:
    for transfer in page.transfers:
        if page.moment and transfer.what in ("card", "crown") and transfer.between_seats:
            _draw_transfer(canvas, layout, transfer, page.moment.end, now)


def _draw_transfer(
    canvas: Canvas, layout: Layout, transfer: Transfer, end: float, now: float
) -> None:
    assert transfer.source and transfer.target
    seconds = max(end, transfer.end) - transfer.start
    share = (now - transfer.start) / max(seconds, FRAME)
    if share >= 1:
        return
    area = crown_area(layout.stage)
    if transfer.what == "card":
        area = card_places(picture_area(layout.stage), 1)[0]
    if share < _LEG:
        area = _between(max(0.0, share) / _LEG, _before(layout, transfer.source), area)
    elif share > 1 - _LEG:
        area = _between((share - 1 + _LEG) / _LEG, area, _before(layout, transfer.target))
    if transfer.what == "card":
        draw_card(canvas, area, transfer.card or CardInfo())
    else:
        draw_figure(canvas, area, transfer.what)
    resting = _LEG <= share < 1 - _LEG
    canvas.redraw_in(max(FRAME, (1 - _LEG - share) * seconds) if resting else FRAME)


def _before(layout: Layout, place: Place) -> Rect:
    """The way ends on the felt in front of a seat, so that the seat can be read all the time."""
    seat, middle = layout.seats[place.index].area, layout.middle
    y = middle.y if seat.y < middle.y else middle.bottom - 3
    return Rect(seat.centred(7, 1).x, y, 7, 3)


def _between(share: float, start: Rect, end: Rect) -> Rect:
    eased = share * share * (3 - 2 * share)
    return Rect(*(round(a + (b - a) * eased) for a, b in zip(start, end, strict=True)))
