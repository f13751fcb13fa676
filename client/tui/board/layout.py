"""Where the parts of the table go. They grow, one by one, as the terminal allows."""

from functools import lru_cache
from typing import NamedTuple

from kinapa.client.tui.toolkit.canvas import Rect

LEAST_WIDTH, LEAST_HEIGHT = 79, 24  # an 80-column Windows console reports 79
SEATS_A_ROW = 4
_SIDE_LOG_FROM = 116
_WIDEST = 120
_MIDDLE_ROWS = 8


class Layout(NamedTuple):
    seats: list[Rect]
    middle: Rect  # the objects, or a moment in their place
    objects: list[Rect]
    prompt: Rect
    note: Rect
    cards: list[Rect]
    log: Rect


def row_count(seats: int) -> int:
    """Of seats, and of objects."""
    return 1 if seats <= SEATS_A_ROW else 2


@lru_cache(maxsize=8)
def lay_out(width: int, height: int, seats: int, note_rows: int = 0) -> Layout:
    side = max(36, min(56, width - _WIDEST)) if width >= _SIDE_LOG_FROM else 0
    wide = min(_WIDEST, width - side)
    left = (width - side - wide) // 2
    rows = row_count(seats)

    spare = height - (2 + 3 * rows + _MIDDLE_ROWS + 3 + note_rows + 5)

    def afford(cost: int, possible: bool = True) -> int:
        nonlocal spare
        if not possible or cost > spare:
            return 0
        spare -= cost
        return 1

    large_objects = afford(max(0, 6 * rows - _MIDDLE_ROWS))
    large_cards = afford(3, side > 0 or wide >= 100)
    large_seats = afford(2 * rows, wide >= 100)
    gaps = [afford(1) for _ in range(4)]
    middle_h = max(_MIDDLE_ROWS, (4 + 2 * large_objects) * rows) + 2 * afford(2)
    card_w, card_h = (13, 8) if large_cards else (8, 5)
    seat_h, object_h = 3 + 2 * large_seats, 4 + 2 * large_objects

    top = 1 + gaps[0] + spare // 2
    seat_area = Rect(left, top, wide, seat_h * rows)
    middle = Rect(left, seat_area.bottom + gaps[1], wide, middle_h)
    prompt = Rect(left + 1, middle.bottom + gaps[2], wide - 2, 3)
    note = Rect(prompt.x, prompt.bottom, prompt.w, note_rows)
    hand_y = note.bottom + gaps[3]
    hand_x = left + (wide - 4 * card_w) // 2 - 2 if side else left
    cards = [Rect(hand_x + card_w * i, hand_y, card_w, card_h) for i in range(5)]
    if side:
        log = Rect(width - side + 2, 1 + gaps[0], side - 3, height - 3 - gaps[0])
    else:
        log = Rect(cards[-1].right + 2, hand_y, wide - 5 * card_w - 3, height - 1 - hand_y)
    a_row = 2 * seats // rows
    return Layout(
        _grid(seat_area, seats, -(-seats // rows), wide // SEATS_A_ROW, seat_h),
        middle,
        _grid(middle, 2 * seats, a_row, min(12, wide // 8), object_h),
        prompt,
        note,
        cards,
        log,
    )


def _grid(area: Rect, count: int, a_row: int, w: int, h: int) -> list[Rect]:
    block = area.centred(a_row * w, -(-count // a_row) * h)
    return [Rect(block.x + i % a_row * w, block.y + i // a_row * h, w, h) for i in range(count)]
