"""Where the parts of the table go. They grow, one by one, as the terminal allows.

Nothing that changes during a game is an input here, since players remember objects by their places.
"""

from functools import lru_cache
from typing import NamedTuple

from kinapa.client.tui.board.cards import card_width
from kinapa.client.tui.toolkit.canvas import Rect

LEAST_WIDTH, LEAST_HEIGHT = 79, 24  # an 80-column Windows console reports 79
SEAT_ROWS = 3
_SEATS_A_ROW = 4
_LESSON_ROWS = 3
_SIDE_FROM = 116
_WIDEST = 170
_LEAST_LOG = 30
_RESULT_ROWS = 13
_LEAST_STEP = 6  # "15-16" and a gap take this many columns.
_OBJECTS_SHARE = 0.46  # This much of the felt's width, at most, is for the objects.

# The rows that each part is given, in this order, for as long as there are any to spare.
# A seat's fourth row is for what its player says.
_GROWTH = (
    ("middle", 10), ("middle", 11), ("caption", 3), ("seat", 4), ("hand", 6), ("middle", 12),
    ("hand", 8), ("middle", 15), ("hand", 9), ("middle", 17), ("hand", 10), ("middle", 19),
    ("hand", 12), ("middle", 21), ("hand", 14), ("middle", 26), ("hand", 16), ("middle", 32),
    ("hand", 20),
)  # fmt: skip


class SeatPlace(NamedTuple):
    area: Rect
    bubble: Rect | None  # a row on the felt, if there is one to spare


class Layout(NamedTuple):
    felt: Rect  # it runs under the seats
    seats: list[SeatPlace]
    middle: Rect  # the objects and the stage together
    objects: list[Rect]
    stage: Rect  # for the count and each moment, beside the objects
    reserve: Rect
    caption: Rect
    lesson: Rect
    hand: Rect
    log: Rect  # with the chat, and a party's scores


def seat_columns(seats: int) -> int:
    """A second row of seats faces the first, across the felt."""
    return seats if seats <= _SEATS_A_ROW else -(-seats // 2)


@lru_cache(maxsize=16)
def lay_out(
    width: int,
    height: int,
    seats: int,
    object_columns: int,
    *,
    lesson: bool = False,
    reserve: bool = False,
    result: bool = False,
) -> Layout:
    side = max(34, min(48, width // 4 - 2)) if width >= _SIDE_FROM else 0
    wide = min(_WIDEST, width - side)
    left, rows = (width - side - wide) // 2, 1 if seat_columns(seats) == seats else 2
    hand_room = wide - 2 if side else wide - _LEAST_LOG - 3
    lesson_rows = _LESSON_ROWS if lesson else 0
    tall, spare = _heights(height - 2 - lesson_rows, rows, hand_room, result)

    top = 1 + spare // 2
    between = Rect(left, top + tall["seat"], wide, tall["middle"])
    below = between.bottom + tall["seat"] * (rows - 1)
    felt = Rect(left, top + 1, wide, below - top - rows)
    middle = between.inset(2 if wide < 100 else 4, 0)
    if rows == 1 and middle.h > 9:
        middle = middle._replace(h=middle.h - 1)  # The last row is the table's rim.
    reserve_row = Rect(middle.x, middle.bottom - 1, middle.w, 1 if reserve else 0)
    middle = middle._replace(h=middle.h - reserve_row.h)
    objects = _objects(middle, 2 * seats, object_columns)
    stage_x = objects[object_columns - 1].right + 2

    caption = Rect(left + 1, below, wide - 2, tall["caption"])
    note = Rect(caption.x, caption.bottom, caption.w, lesson_rows)
    hand_w = hand_room if side else min(hand_room, 5 * card_width(tall["hand"]) + 4)
    hand = Rect(left + 1, note.bottom, hand_w, tall["hand"])
    if side:
        log = Rect(left + wide + 1, 1, side - 1, height - 2)
    else:
        log = Rect(hand.right + 1, hand.y, wide - hand.right - 1, height - 1 - hand.y)
    return Layout(
        felt,
        _seats(between, seats, tall["seat"] > SEAT_ROWS),
        middle,
        objects,
        Rect(stage_x, middle.y, middle.right - stage_x, middle.h),
        reserve_row,
        caption,
        note,
        hand,
        log,
    )


def _objects(middle: Rect, count: int, columns: int) -> list[Rect]:
    """Each place has a row for the object's letter, above the object."""
    rows = -(-count // columns)
    most_h = middle.h // rows
    step = min(20, max(_LEAST_STEP, int(middle.w * _OBJECTS_SHARE) // columns), 2 * most_h + 2)
    w = step - (2 if step >= 12 else 1)
    h = min(most_h, w // 2 + 2)
    top = middle.centred(1, h * rows).y
    return [
        Rect(middle.x + 1 + i % columns * step, top + i // columns * h, w, h) for i in range(count)
    ]


def _heights(room: int, rows: int, hand_room: int, result: bool) -> tuple[dict[str, int], int]:
    """Gives each part's rows, and the rows that are left over."""
    tall = {"seat": SEAT_ROWS, "middle": 9, "caption": 2, "hand": 5}
    spare = room - sum(tall.values()) - SEAT_ROWS * (rows - 1)
    first = [("middle", rows) for rows in range(_RESULT_ROWS + 1)] if result else []
    for part, wanted in (*first, *_GROWTH):
        cost = (wanted - tall[part]) * (rows if part == "seat" else 1)
        too_wide = part == "hand" and 4 * (card_width(wanted) + 1) > hand_room
        if 0 < cost <= spare and not too_wide:
            tall[part], spare = wanted, spare - cost
    extra = max(0, min(spare, 4))
    tall["middle"] += extra
    return tall, max(0, spare - extra)


def _seats(between: Rect, count: int, bubbles: bool) -> list[SeatPlace]:
    """The seats stand above and below the area `between` them."""
    step = min(32, (between.w - 1) // _SEATS_A_ROW)
    w = step - (2 if step >= 28 else 1)
    upper, gap = seat_columns(count), 1 if bubbles else 0
    rows = (
        (upper, between.y - gap - SEAT_ROWS, between.y - 1),
        (count - upper, between.bottom + gap, between.bottom),
    )
    places = []
    for many, y, bubble_y in rows:
        left = between.centred(step * (many - 1) + w, 1).x
        for x in range(left, left + step * many, step):
            bubble = Rect(x, bubble_y, w, 1) if bubbles else None
            places.append(SeatPlace(Rect(x, y, w, SEAT_ROWS), bubble))
    return places
