"""Drawings and large words, each as large as its area allows, painted or not."""

from kinapa.client.tui.toolkit import art, font, paint, palette, sprites, text_width
from kinapa.client.tui.toolkit.canvas import Canvas, Rect
from kinapa.client.tui.toolkit.colours import blend
from kinapa.client.tui.toolkit.sprites import Sprite

_LINE_DRAWINGS = {
    "crown": (art.CROWN, palette.GOLD),
    "sheep": (art.SHEEP, palette.SHEEP),
    "fox": (art.FOX, palette.FOX),
}
_ON_LIGHT = {**sprites.COLOURS, "e": "#9e9e9e", "g": "#6c6c6c", "y": "#f0b000", "Y": "#af7a00"}
_ON_LIGHT |= {"s": "#e8a317", "S": "#a86a00"}
_ON_DARK = {**sprites.COLOURS, "G": "#767676"}


def draw_figure(canvas: Canvas, area: Rect, name: str) -> None:
    """Draws the crown, a Sheep or a Fox, if the area is large enough for it."""
    if canvas.painted:
        sprite = sprites.largest(name, area.w, 2 * area.h)
        _draw_centred(canvas, area, sprite, _ON_LIGHT if canvas.light else _ON_DARK)
        return
    picture, style = _LINE_DRAWINGS[name]
    if len(picture) <= area.h and len(picture[0]) <= area.w:
        place = area.centred(len(picture[0]), len(picture))
        canvas.picture(place.x, place.y, picture, style)


def hand_size(area: Rect) -> tuple[int, int]:
    sprite = sprites.largest("hand", area.w, 2 * area.h)
    return sprites.width(sprite), len(sprite) // 2


def draw_answer(canvas: Canvas, area: Rect, raised: bool, sleeve: str, risen: float = 1) -> None:
    """An open hand, or an arrow that points down, stands on the area's last row."""
    sprite = sprites.largest("hand" if raised else "down", area.w, 2 * area.h)
    sunk = round(len(sprite) * (1 - risen) * 0.6) if raised else 0
    sprite = ("." * sprites.width(sprite),) * sunk + sprite[: len(sprite) - sunk]
    x, y = area.centred(sprites.width(sprite), 1).x, area.bottom - len(sprite) // 2
    if canvas.painted:
        colours = {**(_ON_LIGHT if canvas.light else _ON_DARK), "c": sleeve}
        canvas.sprite(x, y, sprite, {**colours, "d": canvas.theme.muted})
    else:
        lines = _silhouette(sprite, canvas.ascii_only)
        canvas.picture(x, y, lines, palette.GOOD if raised else palette.FAINT)


def large_size(canvas: Canvas, area: Rect, text: str) -> tuple[int, int]:
    """In cells, of what `draw_large` would draw there."""
    if canvas.painted and (dots := font.largest(text, area.w - 1, 2 * area.h)):
        return len(dots[0]) + 1, (len(dots) + 1) // 2
    lines = _lined_letters(area, text)
    return text_width.width(lines[0]), len(lines)


def draw_large(canvas: Canvas, area: Rect, text: str, style: str) -> None:
    if canvas.painted and (dots := font.largest(text, area.w - 1, 2 * area.h)):
        ink = _ink(canvas, style)
        colours = {"#": ink, "+": blend(ink, "#000000" if canvas.light else "#ffffff", 0.3)}
        half = len(dots) // 2 if len(dots) >= 10 else 0
        _draw_centred(canvas, area, _lowered(font.two_toned(dots, half)), colours)
        return
    lines = _lined_letters(area, text)
    for y, line in enumerate(lines, area.centred(1, len(lines)).y):
        canvas.centre(area, y, line, style)


def _lowered(dots: Sprite) -> Sprite:
    """The spare half of a cell goes above, where letters would touch a title or a seat."""
    return ("." * len(dots[0]),) * (len(dots) % 2) + dots


def _ink(canvas: Canvas, style: str) -> str:
    return paint.resolve(style, canvas.light)[0].split("fg:")[1][:7]


def _lined_letters(area: Rect, text: str) -> art.Picture:
    sizes = (art.large(text, stretch) for stretch in (2, 1))
    return next((it for it in sizes if area.h >= 5 and len(it[0]) <= area.w), [text])


def _draw_centred(canvas: Canvas, area: Rect, sprite: Sprite, colours: dict[str, str]) -> None:
    place = area.centred(sprites.width(sprite), (len(sprite) + 1) // 2)
    canvas.sprite(place.x, place.y, sprite, colours)


def _silhouette(sprite: Sprite, ascii_only: bool) -> list[str]:
    shapes = " ,'#" if ascii_only else " ▄▀█"
    return [
        "".join(
            shapes[2 * (top in "swcd") + (low in "swcd")]
            for top, low in zip(upper, lower, strict=True)
        )
        for upper, lower in zip(sprite[::2], sprite[1::2], strict=True)
    ]
