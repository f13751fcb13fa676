"""The moments of a move, one at a time, in the middle of the table."""

from kinapa.client.presenter.core.description import GamePage, Moment, ObjectInfo, Text
from kinapa.client.tui.board.cards import card_places, draw_card
from kinapa.client.tui.board.count import draw_hands
from kinapa.client.tui.board.felt import draw_confetti
from kinapa.client.tui.board.figures import draw_figure, draw_large, draw_sentence, large_size
from kinapa.client.tui.board.layout import Layout
from kinapa.client.tui.board.objects import draw_objects, draw_picture
from kinapa.client.tui.board.seats import badge_of
from kinapa.client.tui.toolkit import palette, sprites, text_width
from kinapa.client.tui.toolkit.canvas import DOUBLE, FRAME, Canvas, Rect

_AMONG_OBJECTS = ("suspense", "flip", "lay", "turn_over")
_FIGURES = {"liar": "fox", "foxes": "fox", "crown": "crown", "win": "crown"}
_TURNING = 0.24  # seconds in which an object turns over
_SHAKING = 0.4
_HEARTBEAT = 0.25
_ROOMY = 12  # rows


def draw_moment(
    canvas: Canvas, layout: Layout, page: GamePage, moment: Moment, now: float
) -> list[Text]:
    """Returns the words for which there was no room, and which the caption must take."""
    age = max(0.0, now - moment.start)
    words = [
        Text(moment.headline, "strong" if moment.mood == "plain" else moment.mood),
        Text(moment.detail),
        Text(moment.aside, "warning"),
    ]
    words = [line for line in words if line.text]
    if moment.kind == "hands":
        draw_hands(canvas, layout, page, age)
        return words
    choosing = page.turn is not None and page.turn.among == "objects"
    if moment.kind in _AMONG_OBJECTS or choosing:
        _draw_among_objects(canvas, layout, page, moment, age)
        return words
    area = layout.middle
    shown = words if area.h >= _ROOMY else words[:1]
    if any(text_width.width(line.text) > area.w - 2 for line in shown):
        shown = []
    picture = picture_area(area)
    _draw_picture(canvas, picture, page, moment, age)
    for y, line in enumerate(shown, picture.bottom + (1 if area.h >= _ROOMY else 0)):
        if line is words[0]:
            _draw_headline(canvas, area, y, line)
        else:
            canvas.centre(area, y, line.text, palette.TONES[line.tone])
    return words[len(shown) :]


def picture_area(middle: Rect) -> Rect:
    """Above the words."""
    words = 4 if middle.h >= _ROOMY else 1
    block = middle.centred(middle.w, 14 + words)
    return block._replace(h=block.h - words)


def _draw_headline(canvas: Canvas, area: Rect, y: int, line: Text) -> None:
    style = f"{palette.TONES[line.tone]} bold"
    if canvas.painted:
        style += " bg:panel"
        band = area.centred(max(area.w // 2, text_width.width(line.text) + 8), 1)
        canvas.fill(band._replace(y=y), " ", style)
    canvas.centre(area, y, line.text, style)


def _draw_picture(canvas: Canvas, area: Rect, page: GamePage, moment: Moment, age: float) -> None:
    figure = _FIGURES.get(moment.kind, "")
    if moment.kind == "win" and moment.mood != "good":
        figure = "sheep"
    travelling = any(it.what in ("card", "crown") for it in page.transfers)
    if moment.cards and not travelling:
        _draw_cards(canvas, area, moment)
        return
    if moment.large:
        if moment.kind == "liar" and age < _SHAKING:
            area = area._replace(x=area.x + (-1, 1)[int(age / FRAME / 2) % 2])
            canvas.redraw_in(FRAME)
        room = area.inset(min(area.w // 5, 3 * area.h) if figure else 0, 0)
        if large_size(canvas, room, moment.large)[1] < 5:
            room = area  # the word matters more than the figures beside it
        room = room.centred(room.w, 10)
        draw_large(canvas, room, moment.large, _large_style(canvas, page, moment))
        width = large_size(canvas, room, moment.large)[0]
    elif moment.kind == "crown":
        if not travelling:
            draw_figure(canvas, area, figure)
        return
    else:
        width = 2 * area.h
        if not travelling and not figure:
            style = palette.GOLD if moment.kind == "verdict" else palette.BOLD
            draw_sentence(canvas, area, moment.headline, style)
    if moment.kind == "win" and moment.mood == "good":
        draw_confetti(canvas, area, width, age)
    side = (area.w - width) // 2 - 2
    if figure and side >= 7:
        w = min(side, 36 if side >= 32 else 20)
        for x in (area.x + side - w, area.right - side):
            draw_figure(canvas, Rect(x, area.y, w, area.h), figure)


def _draw_cards(canvas: Canvas, area: Rect, moment: Moment) -> None:
    for card, place in zip(moment.cards, card_places(area, len(moment.cards)), strict=True):
        draw_card(canvas, place, card)


def _large_style(canvas: Canvas, page: GamePage, moment: Moment) -> str:
    if moment.kind == "liar":
        return palette.BAD
    if moment.kind == "win" and moment.mood != "good" and moment.seat is not None:
        return f"bold fg:{badge_of(canvas, page.seats[moment.seat])[1]}"
    return palette.GOLD


def _draw_among_objects(
    canvas: Canvas, layout: Layout, page: GamePage, moment: Moment, age: float
) -> None:
    """The object stays in its place, which is what players must remember, and shows large too."""
    places, index = list(layout.objects), moment.object
    if index is not None and moment.kind == "flip" and age < _TURNING and canvas.painted:
        place = places[index]
        places[index] = place.centred(max(2, round(place.w * age / _TURNING)), place.h)
        canvas.redraw_in(FRAME)
    draw_objects(canvas, places, page.objects, bool(page.lesson))
    choosing = page.turn is not None and page.turn.among == "objects"
    if index is None or choosing or moment.kind == "turn_over":
        return
    place, thing = layout.objects[index], page.objects[index]
    panel = _beside(layout.middle, place)
    if canvas.painted:
        colours = {"f": canvas.theme.panel, "F": canvas.theme.gold}
        canvas.sprite(panel.x, panel.y, sprites.plate(panel.w, 2 * panel.h, "f", "F"), colours)
    else:
        canvas.fill(panel)
        canvas.box(panel, palette.GOLD, DOUBLE)
    x, arrow = (place.right, "◄") if panel.x > place.x else (place.x - 1, "►")
    canvas.put(x, place.y + place.h // 2, arrow, palette.GOLD)
    if moment.kind == "lay":
        _draw_cards(canvas, panel.inset(2, 1), moment)
    elif moment.kind == "flip" and thing.object:
        _draw_flipped(canvas, panel.inset(2, 1), thing)
    else:
        beat = int(age / _HEARTBEAT)
        marks = "?" * min(3, 1 + beat)
        draw_large(canvas, panel.inset(2, 1), marks, palette.BAD if beat % 2 else palette.GOLD)
        canvas.redraw_in(_HEARTBEAT - age % _HEARTBEAT)


def _beside(middle: Rect, place: Rect) -> Rect:
    """On the wider side, and next to it."""
    left, right = place.x - 1 - middle.x, middle.right - place.right - 1
    h = min(middle.h, 14)
    w = min(max(left, right), 46 if h < 12 else 70)
    x = place.x - 1 - w if left > right else place.right + 1
    return Rect(x, middle.centred(1, h).y, w, h)


def _draw_flipped(canvas: Canvas, area: Rect, thing: ObjectInfo) -> None:
    numbers = thing.object or ""
    least = large_size(canvas, area._replace(h=5), numbers)[0]
    wide = next((w for w in (26, 14, 8) if w + least < area.w and (w < 26 or area.h > 10)), 0)
    if wide:
        picture = area._replace(w=wide).centred(wide, {26: 12, 14: 6, 8: 4}[wide])
        draw_picture(canvas, picture, thing)
    rest = Rect(area.x + wide + 1, area.y, area.w - wide - 1, area.h) if wide else area
    draw_large(canvas, rest, numbers, palette.GOOD if thing.pair else palette.GOLD)
