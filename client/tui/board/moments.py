"""The stage, beside the objects: it shows the moments of a move, one at a time."""

from kinapa.client.presenter.core.description import GamePage, Moment, ObjectInfo, Text
from kinapa.client.tui.board.cards import card_places, draw_card
from kinapa.client.tui.board.felt import draw_confetti, draw_paw
from kinapa.client.tui.board.figures import draw_figure, draw_large, large_size
from kinapa.client.tui.board.hands import RISING, draw_hands
from kinapa.client.tui.board.objects import draw_picture
from kinapa.client.tui.board.seats import badge_of
from kinapa.client.tui.toolkit import palette
from kinapa.client.tui.toolkit.canvas import FRAME, Canvas, Rect
from kinapa.client.tui.toolkit.lines import Line, draw_lines, wrapped
from kinapa.client.tui.toolkit.widgets import span

_WITH_HANDS = ("hands", "verdict", "denial")
_FIGURES = {"liar": "fox", "foxes": "fox", "crown": "crown", "win": "crown"}
_SHAKING = 0.4
_HEARTBEAT = 0.25
_LEAST_PICTURE, _TALLEST_PICTURE = 5, 16  # These are in rows.
_ROOMY = 14  # A stage with so many rows has room for every line of a moment.


def draw_moment(
    canvas: Canvas, stage: Rect, page: GamePage, moment: Moment, now: float
) -> list[Text]:
    """Returns the words for which there was no room, and which the caption must take."""
    headline = Text(moment.headline, "strong" if moment.mood == "plain" else moment.mood)
    picture = picture_area(stage)
    drawn_in = crown_area(stage) if moment.kind == "crown" else picture
    _draw_picture(canvas, drawn_in, page, moment, max(0.0, now - moment.start))
    words = [headline, Text(moment.detail), Text(moment.aside, "warning")]
    return _draw_words(canvas, stage, picture, [line for line in words if line.text])


def draw_rest(canvas: Canvas, stage: Rect, happened: Text) -> list[Text]:
    """Between moments, the stage keeps the last one's headline. Returns it if it does not fit."""
    picture = picture_area(stage)
    draw_paw(canvas, picture)
    return _draw_words(canvas, stage, picture, [happened] if happened.text else [])


def picture_area(stage: Rect) -> Rect:
    """The picture has the same place in every moment, above the words."""
    words = 5 if stage.h >= _ROOMY else min(3, stage.h - _LEAST_PICTURE)
    margin = 1 if stage.h - words > _LEAST_PICTURE else 0  # It keeps the picture off the seats.
    room = Rect(stage.x, stage.y + margin, stage.w, stage.h - margin)
    block = room.centred(stage.w, _TALLEST_PICTURE + words)
    return block._replace(h=block.h - words)


def crown_area(stage: Rect) -> Rect:
    """The crown needs six rows to be known. Its points may take the margin above the picture."""
    picture = picture_area(stage)
    if picture.h == _LEAST_PICTURE and picture.y > stage.y:
        return Rect(picture.x, picture.y - 1, picture.w, picture.h + 1).centred(32, 12)
    return picture.centred(32, 12)


def passes_the_stage(page: GamePage) -> bool:
    """This is true while a card or the crown goes from seat to seat, and is the picture."""
    return any(it.what in ("card", "crown") and it.between_seats for it in page.transfers)


def _draw_words(canvas: Canvas, stage: Rect, picture: Rect, words: list[Text]) -> list[Text]:
    top = picture.bottom + (1 if stage.h >= _ROOMY else 0)
    area = Rect(stage.x, top, stage.w, stage.bottom - top)
    lines: list[Line] = []
    left = list(words)
    while left and len(lines) + len(more := wrapped(*span(left[0]), area.w)) <= area.h:
        lines += more
        left.pop(0)
    draw_lines(canvas, area, lines, centred=True)
    return left


def _draw_picture(canvas: Canvas, area: Rect, page: GamePage, moment: Moment, age: float) -> None:
    thing = None if moment.object is None else page.objects[moment.object]
    if passes_the_stage(page):
        _draw_figures_around(canvas, area, moment, 2 * area.h)
    elif moment.cards:
        for card, place in zip(moment.cards, card_places(area, len(moment.cards)), strict=True):
            draw_card(canvas, place, card)
    elif moment.kind in _WITH_HANDS:
        draw_hands(canvas, area, page.seats, age if moment.kind == "hands" else RISING)
    elif moment.kind == "flip" and thing and thing.object:
        _draw_flipped(canvas, area, thing)
    elif moment.kind == "suspense":
        beat = int(age / _HEARTBEAT)
        draw_large(canvas, area, "?" * min(3, 1 + beat), palette.BAD if beat % 2 else palette.GOLD)
        canvas.redraw_in(_HEARTBEAT - age % _HEARTBEAT)
    elif moment.large:
        _draw_large_word(canvas, area, page, moment, age)
    elif moment.kind in _FIGURES:
        draw_figure(canvas, area, _FIGURES[moment.kind])
    else:
        draw_paw(canvas, area)


def _draw_large_word(
    canvas: Canvas, area: Rect, page: GamePage, moment: Moment, age: float
) -> None:
    room = area.centred(area.w, 10)
    if moment.kind == "liar" and age < _SHAKING:
        room = room._replace(x=room.x + (-1, 1)[int(age / FRAME / 2) % 2])
        canvas.redraw_in(FRAME)
    # "MENSONGE !" is too wide for a small stage, where it is better large than whole.
    spellings = (moment.large, moment.large.rstrip("!\xa0\u202f "))
    word = max(spellings, key=lambda spelling: large_size(canvas, room, spelling)[1] > 1)
    draw_large(canvas, room, word, _large_style(canvas, page, moment))
    width = large_size(canvas, room, word)[0]
    if moment.kind == "win" and moment.mood == "good":
        draw_confetti(canvas, area, width, age)
    _draw_figures_around(canvas, area, moment, width)


def _draw_figures_around(canvas: Canvas, area: Rect, moment: Moment, width: int) -> None:
    """A figure stands on each side of the `width` columns in the middle, if there is room."""
    figure = _FIGURES.get(moment.kind, "") if moment.kind != "crown" else ""
    if moment.kind == "win" and moment.mood != "good":
        figure = "sheep"
    side = (area.w - width) // 2 - 1
    if figure:
        w = min(side, 36 if side >= 32 else 20)
        for x in (area.x + side - w, area.right - side):
            draw_figure(canvas, Rect(x, area.y, w, area.h), figure)


def _large_style(canvas: Canvas, page: GamePage, moment: Moment) -> str:
    if moment.kind == "liar":
        return palette.BAD
    if moment.kind == "win" and moment.mood != "good" and moment.seat is not None:
        return f"bold fg:{badge_of(canvas, page.seats[moment.seat])[1]}"
    return palette.GOLD


def _draw_flipped(canvas: Canvas, area: Rect, thing: ObjectInfo) -> None:
    numbers = thing.object or ""
    least = large_size(canvas, area._replace(h=3 if canvas.painted else 5), numbers)[0]
    sizes = ((26, 12), (14, 6), (14, 5))
    w, h = next(((w, h) for w, h in sizes if w + least < area.w and h <= area.h), (0, 0))
    rest = area._replace(w=area.w - w - 1).centred(area.w - w - 1, 10)
    rest = rest._replace(w=large_size(canvas, rest, numbers)[0])
    gap = min(2, area.w - w - rest.w) if w else 0
    block = area.centred(w + gap + rest.w, h)
    if w:
        draw_picture(canvas, block._replace(w=w), thing)
    style = palette.GOOD if thing.pair else palette.GOLD
    draw_large(canvas, rest._replace(x=block.x + w + gap), numbers, style)
