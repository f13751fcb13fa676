"""Everybody's answers, as they are shown together after a count."""

from collections.abc import Sequence

from kinapa.client.presenter.core.description import SeatInfo
from kinapa.client.tui.board.figures import draw_answer, hand_size
from kinapa.client.tui.board.pieces import answer_span
from kinapa.client.tui.board.seats import badge_of, seat_name
from kinapa.client.tui.toolkit import palette
from kinapa.client.tui.toolkit.canvas import FRAME, Canvas, Rect

RISING = 0.25  # A hand takes this many seconds to go up.
_GAP = 1


def draw_hands(canvas: Canvas, area: Rect, seats: Sequence[SeatInfo], age: float) -> None:
    """Each answer is drawn over its seat's name. If they do not all fit, they are counted."""
    answering = [seat for seat in seats if seat.raised is not None]
    risen = min(1, age / RISING)
    if places := _places(area, len(answering)):
        for place, seat in zip(places, answering, strict=True):
            colour = badge_of(canvas, seat)[1]
            draw_answer(canvas, place._replace(h=place.h - 1), bool(seat.raised), colour, risen)
            name = seat_name(canvas, seat, place.w - _GAP)
            canvas.centre(place, place.bottom - 1, name, palette.BOLD)
    else:
        _draw_totals(canvas, area, answering, risen)
    if age < RISING:
        canvas.redraw_in(FRAME)


def _places(area: Rect, count: int) -> list[Rect]:
    """The answers stand in one row or two, whichever lets the hands be larger."""

    def cell(rows: int) -> Rect:
        w = min(24, area.w // max(1, -(-count // rows)))
        return Rect(0, 0, w, hand_size(Rect(0, 0, w, area.h // rows - 1))[1] + 1)

    rows = 2 if cell(2).h > cell(1).h else 1
    _x, _y, w, h = cell(rows)
    if h == 1:
        return []
    upper, top = -(-count // rows), area.centred(1, rows * h).y
    places = []
    for y, many in ((top, upper), (top + h, count - upper)):
        left = area.centred(w * many, 1).x
        places += [Rect(left + w * place, y, w, h) for place in range(many)]
    return places


def _draw_totals(canvas: Canvas, area: Rect, answering: Sequence[SeatInfo], risen: float) -> None:
    """The totals are small, since a large figure would be taken for the number that was asked."""
    groups = [[seat for seat in answering if seat.raised == way] for way in (True, False)]
    groups = [group for group in groups if group]
    each = min(24, area.w // 2)
    block = area.centred(each * len(groups), area.h)
    for index, group in enumerate(groups):
        place, raised = Rect(block.x + each * index, block.y, each, block.h), bool(group[0].raised)
        draw_answer(canvas, place._replace(h=place.h - 1), raised, canvas.theme.good, risen)
        total = f"{group[0].answer.upper()} ×{len(group)}"
        canvas.centre(place, place.bottom - 1, *answer_span(canvas, raised, total))
