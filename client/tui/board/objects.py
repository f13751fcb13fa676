"""The objects in the middle of the table."""

from collections.abc import Sequence
from functools import lru_cache

from kinapa.client.presenter.core.description import ObjectInfo
from kinapa.client.tui.board.layout import object_places
from kinapa.client.tui.board.pieces import draw_pointer, key_of, key_span
from kinapa.client.tui.toolkit import art, font, palette, sprites
from kinapa.client.tui.toolkit.canvas import DOUBLE, ROUND, Canvas, Rect
from kinapa.client.tui.toolkit.sprites import Sprite

_BACK = {"f": "#a0522d", "F": "#e0a060", "x": "#f0c890"}
_INK, _COVERED, _COVERED_INK, _FLIPPED = "#262626", "#d7ffd7", "#1c7a2e", "#ffe787"


def draw_objects(
    canvas: Canvas, places: Sequence[Rect], things: Sequence[ObjectInfo], lettered: bool = False
) -> None:
    """With `lettered`, for a lesson that speaks of them, each shows its letter all the time."""
    # Where two rows touch, each object gives up a pixel to keep them apart.
    touching = places[0].bottom == places[-1].y
    for area, thing in zip(places, things, strict=True):
        if canvas.painted:
            _draw_painted(canvas, area, thing, touching)
        else:
            _draw_lines(canvas, area, thing)
        draw_pointer(canvas, area, thing.choice, thing.pointed)
        pointed = bool(thing.choice and thing.choice.pointed)
        text, style = key_span(canvas, key_of(thing.choice), pointed)
        if lettered and not text:  # it must not look like a key
            text = f" {thing.letter} "
            style = f"fg:{_INK} bg:{_BACK['x']}" if canvas.painted else palette.FAINT
        if text and canvas.painted and not (thing.object or thing.face_up):
            # As wide as the diamond that it covers, and as well centred.
            canvas.centre(area, area.y + area.h // 2, text.ljust(4 - area.w % 2), style)
        else:
            canvas.centre(area, area.y, text, style)


def draw_small_objects(canvas: Canvas, area: Rect, things: Sequence[ObjectInfo]) -> None:
    """To keep them in sight beside a moment."""
    for place, thing in zip(object_places(area, len(things)), things, strict=True):
        if thing.pair:
            style = f"bold fg:{_COVERED_INK} bg:{_COVERED}" if canvas.painted else palette.RAISED
            canvas.fill(place, " ", style)
            canvas.centre(place, place.y, str(thing.pair), style)
        elif canvas.painted:
            canvas.sprite(place.x, place.y, _back(place.w, 2 * place.h), _BACK)
        else:
            canvas.fill(place, "▒", palette.BACK)


def draw_picture(canvas: Canvas, area: Rect, thing: ObjectInfo) -> None:
    """With no numbers, which are drawn large beside it."""
    if canvas.painted:
        picture = sprites.largest(sprites.OBJECTS[thing.picture], area.w - 2, 2 * area.h)
        face = sprites.centred(sprites.plate(area.w, 2 * area.h, "f"), picture, 0, 2 * area.h)
        canvas.sprite(area.x, area.y, face, {**sprites.COLOURS, "f": canvas.theme.paper})
    else:
        place = area.centred(7, 3)
        canvas.picture(place.x, place.y, art.LARGE_OBJECTS[thing.picture], palette.BOLD)


def _label(thing: ObjectInfo) -> str:
    return f"{thing.pair}★{thing.pair}" if thing.pair else thing.object or ""


def _draw_painted(canvas: Canvas, area: Rect, thing: ObjectInfo, touching: bool) -> None:
    h, last = 2 * area.h - (1 if touching else 0), area.bottom - 1
    gap = ("." * area.w,) if touching else ()
    if not thing.face_up:
        canvas.sprite(area.x, area.y, gap + _back(area.w, h), _BACK)
        if thing.object:
            canvas.centre(area, last, f" {thing.object} ", f"bold fg:{_INK} bg:{_BACK['x']}")
        return
    paper = _COVERED if thing.pair else _FLIPPED if thing.flipping else canvas.theme.paper
    numbers = "" if thing.pair else thing.object or ""
    face, numbered = _face(thing.picture, numbers, area.w, h)
    canvas.sprite(area.x, area.y, gap + face, {**sprites.COLOURS, "f": paper, "#": _INK})
    if thing.pair:
        style = f"bold fg:#ffffff bg:{_COVERED_INK}"
        canvas.fill(Rect(area.x, last, area.w, 1), " ", style)
        canvas.centre(area, last, _label(thing), style)
    elif not numbered:
        canvas.centre(area, last, numbers, f"bold fg:{_INK} bg:{paper}")


@lru_cache(maxsize=32)
def _back(w: int, h: int) -> Sprite:
    """A diamond in a frame."""
    side = min(w, h)
    reach = side / 2 - 1.4 if side > 10 else 2.1 if side > 5 else 0.6

    def pixel(x: int, y: int) -> str:
        distance = abs(x - (w - 1) / 2) + abs(y - (h - 1) / 2)
        return "x" if distance <= reach and (reach < 4 or (reach - distance) % 3 < 1.5) else "."

    diamond = tuple("".join(pixel(x, y) for x in range(w)) for y in range(h))
    return sprites.stamped(sprites.plate(w, h, "f", "F" if h > 8 else ""), diamond, 0, 0)


@lru_cache(maxsize=128)
def _face(picture: int, numbers: str, w: int, h: int) -> tuple[Sprite, bool]:
    """And whether the numbers are drawn on it. If not, the last row of cells is left for them."""
    face = sprites.plate(w, h, "f")
    digits = font.largest(numbers, w - 2, 5) if h >= 18 else ()
    bottom = h - (len(digits) + 1 if digits else 2)
    face = sprites.centred(face, digits, bottom, h - 1)
    drawing = sprites.largest(sprites.OBJECTS[picture], w, bottom)
    return sprites.centred(face, drawing, 0, bottom), bool(digits)


def _draw_lines(canvas: Canvas, area: Rect, thing: ObjectInfo) -> None:
    style = palette.GOOD if thing.pair else palette.GOLD if thing.flipping else palette.FAINT
    canvas.box(area, style, DOUBLE if thing.flipping else ROUND)
    inside = area.inset(1, 1)
    if not thing.face_up:
        canvas.fill(inside, "▒", palette.BACK)
        canvas.centre(inside, inside.y + inside.h // 2, thing.object or "", palette.PLAIN)
        return
    canvas.fill(inside, " ", palette.OBJECT)
    fits = inside.h > 3 and inside.w >= 7
    picture = art.LARGE_OBJECTS[thing.picture] if fits else [art.SMALL_OBJECTS[thing.picture]]
    for y, line in enumerate(picture, inside.y + (inside.h - 1 - len(picture)) // 2):
        canvas.centre(inside, y, line, palette.OBJECT)
    style = palette.RAISED if thing.pair else f"{palette.OBJECT} bold"
    canvas.fill(Rect(inside.x, inside.bottom - 1, inside.w, 1), " ", style)
    canvas.centre(inside, inside.bottom - 1, _label(thing), style)
