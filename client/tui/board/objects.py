"""The objects on the felt, each under its letter."""

from collections.abc import Sequence
from functools import lru_cache

from kinapa.client.presenter.core.description import ObjectInfo
from kinapa.client.tui.board.pieces import draw_pointer, key_of, key_span
from kinapa.client.tui.toolkit import art, palette, sprites
from kinapa.client.tui.toolkit.canvas import DOUBLE, ROUND, Canvas, Rect
from kinapa.client.tui.toolkit.sprites import Sprite

_BACK = {"f": "#a0522d", "F": "#e0a060", "x": "#f0c890"}
_INK, _COVERED, _FLIPPED = "#262626", "#9fe6a3", "#ffe787"


def draw_objects(
    canvas: Canvas, places: Sequence[Rect], things: Sequence[ObjectInfo], singled_out: int | None
) -> None:
    for index, (place, thing) in enumerate(zip(places, things, strict=True)):
        tile = Rect(place.x, place.y + 1, place.w, place.h - 1)
        if canvas.painted:
            _draw_painted(canvas, tile, thing)
        else:
            _draw_lines(canvas, tile._replace(h=tile.h - 1), thing)
        marked = thing.pointed or index == singled_out
        draw_pointer(canvas, tile._replace(h=tile.h - 1), thing.choice, marked, place)
        letter = key_span(canvas, key_of(thing.choice), bool(thing.choice and thing.choice.pointed))
        if not letter[0]:
            letter = f" {thing.letter} ", f"{palette.CROWN} bold" if marked else palette.PLAIN
        canvas.centre(place, place.y, *letter)


def draw_picture(canvas: Canvas, area: Rect, thing: ObjectInfo) -> None:
    """The picture has no numbers, since they are drawn large beside it."""
    if canvas.painted:
        picture = sprites.largest(sprites.OBJECTS[thing.picture], area.w - 2, 2 * area.h)
        face = sprites.centred(sprites.plate(area.w, 2 * area.h, "f"), picture, 0, 2 * area.h)
        canvas.sprite(area.x, area.y, face, {**sprites.COLOURS, "f": canvas.theme.paper})
    else:
        place = area.centred(7, 3)
        canvas.picture(place.x, place.y, art.LARGE_OBJECTS[thing.picture], palette.BOLD)


def object_label(thing: ObjectInfo) -> str:
    """A pair is written as it is in the seat that laid it."""
    return f"[{thing.pair}]" if thing.pair else thing.object or ""


def _draw_painted(canvas: Canvas, area: Rect, thing: ObjectInfo) -> None:
    """The lower half of the last row stays clear, to part the object from the letter beneath."""
    h, label_y = 2 * area.h - 1, area.bottom - 2
    if not thing.face_up:
        canvas.sprite(area.x, area.y, _back(area.w, h), _BACK)
        canvas.centre(area, label_y, thing.object or "", f"bold fg:{_INK} bg:{_BACK['x']}")
        return
    paper = _COVERED if thing.pair else _FLIPPED if thing.flipping else canvas.theme.paper
    canvas.sprite(area.x, area.y, _face(thing.picture, area.w, h), {**sprites.COLOURS, "f": paper})
    canvas.centre(area, label_y, object_label(thing), f"bold fg:{_INK} bg:{paper}")


@lru_cache(maxsize=32)
def _back(w: int, h: int) -> Sprite:
    """A large back has a diamond in a frame."""
    side = min(w, h)
    reach = side / 2 - 1.4 if side > 10 else 2.1 if side > 6 else -1

    def pixel(x: int, y: int) -> str:
        distance = abs(x - (w - 1) / 2) + abs(y - (h - 1) / 2)
        return "x" if distance <= reach and (reach < 4 or (reach - distance) % 3 < 1.5) else "."

    diamond = tuple("".join(pixel(x, y) for x in range(w)) for y in range(h))
    return sprites.stamped(sprites.plate(w, h, "f", "F" if h > 8 else ""), diamond, 0, 0)


@lru_cache(maxsize=128)
def _face(picture: int, w: int, h: int) -> Sprite:
    """The last three rows of pixels are left for the label."""
    drawing = sprites.largest(sprites.OBJECTS[picture], w, h - 3)
    return sprites.centred(sprites.plate(w, h, "f"), drawing, 0, h - 3)


def _draw_lines(canvas: Canvas, area: Rect, thing: ObjectInfo) -> None:
    if area.h >= 4 and area.w >= 7:
        style = palette.GOOD if thing.pair else palette.GOLD if thing.flipping else palette.FAINT
        canvas.box(area, style, DOUBLE if thing.flipping else ROUND)
        area = area.inset(1, 1)
    if not thing.face_up:
        canvas.fill(area, "▒", palette.BACK)
        canvas.centre(area, area.bottom - 1, thing.object or "", palette.PLAIN)
        return
    style = palette.RAISED if thing.pair else palette.OBJECT
    canvas.fill(area, " ", style)
    if area.h > 1:
        fits = area.h > 3 and area.w >= 7
        picture = art.LARGE_OBJECTS[thing.picture] if fits else [art.SMALL_OBJECTS[thing.picture]]
        for y, line in enumerate(picture, area.y + (area.h - 1 - len(picture)) // 2):
            canvas.centre(area, y, line, style)
    canvas.centre(area, area.bottom - 1, object_label(thing), f"{style} bold")
