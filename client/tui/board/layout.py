"""Where the parts of the table go. They grow, one by one, as the terminal allows."""

from functools import lru_cache
from typing import NamedTuple

from kinapa.client.tui.board.cards import card_width
from kinapa.client.tui.toolkit.canvas import Rect

LEAST_WIDTH, LEAST_HEIGHT = 79, 24  # an 80-column Windows console reports 79
SEATS_A_ROW = 4
OBJECTS_A_ROW = 8
_SIDE_FROM = 116
_WIDEST = 170
_LEAST_LOG = 30
_LEAST_RESERVE = 15
_RIM_FROM = 12  # rows of felt
_RESULT_ROWS = 13

# The rows that each part is given, in this order, for as long as there are any to spare.
_GROWTH = (
    ("hand", 6), ("seat", 5), ("hand", 7), ("caption", 3), ("middle", 10), ("hand", 9),
    ("middle", 14), ("seat", 6), ("hand", 10), ("middle", 16), ("hand", 12), ("hand", 14),
    ("middle", 18), ("seat", 7), ("middle", 21), ("seat", 8), ("middle", 26), ("seat", 9),
    ("hand", 16), ("middle", 32), ("hand", 20),
)  # fmt: skip


class Layout(NamedTuple):
    felt: Rect  # it runs under the seats
    seats: list[Rect]
    middle: Rect  # the objects, or a moment in their place
    objects: list[Rect]
    reserve: Rect
    caption: Rect
    note: Rect
    hand: Rect
    log: Rect  # with the chat, and a party's scores


def row_count(seats: int) -> int:
    """Of seats, and of objects."""
    return 1 if seats <= SEATS_A_ROW else 2


@lru_cache(maxsize=16)
def lay_out(
    width: int, height: int, seats: int, note_rows: int, reserve: bool, result: bool
) -> Layout:
    """A second row of seats faces the first, across the felt."""
    side = max(34, min(48, width // 4 - 2)) if width >= _SIDE_FROM else 0
    wide = min(_WIDEST, width - side)
    left, rows = (width - side - wide) // 2, row_count(seats)
    hand_room = wide - 2 if side else wide - _LEAST_LOG - 3
    tall, spare = _heights(height - 2 - note_rows, rows, hand_room, result)

    top = 1 + spare // 2
    between = Rect(left, top + tall["seat"], wide, tall["middle"])
    below = between.bottom + tall["seat"] * (rows - 1)
    felt_top = top + tall["seat"] // 2
    felt = Rect(left, felt_top, wide, (between.bottom + below + 1) // 2 - felt_top)
    middle = between.inset(2, 0)
    if rows == 1 and between.h >= _RIM_FROM:
        middle = Rect(left + 3, between.y + 1, wide - 6, between.h - 2)
    reserve_h = min(middle.h, 12)
    reserve_w = max(_LEAST_RESERVE, card_width(reserve_h) + 2) if reserve else 0
    middle = middle._replace(w=middle.w - reserve_w - (1 if reserve else 0))

    caption = Rect(left + 1, below, wide - 2, tall["caption"])
    note = Rect(caption.x, caption.bottom, caption.w, note_rows)
    hand_w = hand_room if side else min(hand_room, 5 * card_width(tall["hand"]) + 4)
    hand = Rect(left + 1, note.bottom, hand_w, tall["hand"])
    if side:
        log = Rect(left + wide + 1, 1, side - 1, height - 2)
    else:
        log = Rect(hand.right + 1, hand.y, wide - hand.right - 1, height - 1 - hand.y)
    return Layout(
        felt,
        _seats(Rect(left, top, wide, tall["seat"]), seats, between.bottom),
        middle,
        object_places(middle, 2 * seats),
        Rect(middle.right + 1, middle.y, reserve_w, middle.h).centred(reserve_w, reserve_h),
        caption,
        note,
        hand,
        log,
    )


def object_places(area: Rect, count: int) -> list[Rect]:
    """The same arrangement at any size, since players remember objects by their places."""
    rows = row_count(count // 2)
    a_row = count // rows
    step = min(20, (area.w + 1) // OBJECTS_A_ROW)
    w = step - (2 if step >= 16 else 1)
    margins = rows + 1 if area.h > (6 if rows == 1 else 14) else 0
    h = min((area.h - margins) // rows, max(1, w * 2 // 3 + (1 if w > 5 else 0)))
    pitch = h + (1 if (h + 1) * rows - 1 <= area.h else 0)
    block = area.centred(step * (a_row - 1) + w, pitch * (rows - 1) + h)
    return [
        Rect(block.x + i % a_row * step, block.y + i // a_row * pitch, w, h) for i in range(count)
    ]


def _heights(room: int, rows: int, hand_room: int, result: bool) -> tuple[dict[str, int], int]:
    """And the rows that are left over."""
    tall = {"seat": 3, "middle": 6 + rows, "caption": 4 - rows, "hand": 5}
    spare = room - sum(tall.values()) - 3 * (rows - 1)
    first = [("middle", rows) for rows in range(_RESULT_ROWS + 1)] if result else []
    for part, wanted in (*first, *_GROWTH):
        cost = (wanted - tall[part]) * (rows if part == "seat" else 1)
        too_wide = part == "hand" and 4 * (card_width(wanted) + 1) > hand_room
        if 0 < cost <= spare and not too_wide:
            tall[part], spare = wanted, spare - cost
    extra = max(0, min(spare, 4))
    tall["middle"] += extra
    return tall, max(0, spare - extra)


def _seats(first_row: Rect, count: int, second_y: int) -> list[Rect]:
    step = min(36, (first_row.w - 1) // SEATS_A_ROW)
    w = step - (2 if step >= 28 else 1)
    upper = -(-count // row_count(count))
    places = []
    for y, many in ((first_row.y, upper), (second_y, count - upper)):
        x = first_row.centred(step * (many - 1) + w, 1).x
        places += [Rect(x + step * place, y, w, first_row.h) for place in range(many)]
    return places
