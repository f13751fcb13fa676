"""Drawings and large words, each as large as its area allows, painted or not."""

from kinapa.client.tui.toolkit import art, font, paint, palette, sprites, text_width
from kinapa.client.tui.toolkit.canvas import Canvas, Rect
from kinapa.client.tui.toolkit.colours import blend
from kinapa.client.tui.toolkit.sprites import Sprite

_LINE_DRAWINGS = {
    "crown": ((art.CROWN, (" ♛ ",)), palette.GOLD),
    "sheep": ((art.SHEEP, ("@@o",)), palette.SHEEP),
    "fox": ((art.FOX, ("^v^",)), palette.FOX),
}
_ON_LIGHT = {**sprites.COLOURS, "e": "#9e9e9e", "g": "#6c6c6c", "y": "#f0b000", "Y": "#af7a00"}
_ON_LIGHT |= {"s": "#e8a317", "S": "#a86a00"}
_ON_DARK = {**sprites.COLOURS, "G": "#767676"}
_LOWERED = {"s": "#9eaab4", "S": "#62707c"}, {"s": "#7c8894", "S": "#4a5560"}


def draw_figure(canvas: Canvas, area: Rect, name: str) -> None:
    """The crown, a Sheep or a Fox."""
    if canvas.painted:
        sprite = sprites.largest(name, area.w, 2 * area.h)
        _draw_centred(canvas, area, sprite, _ON_LIGHT if canvas.light else _ON_DARK)
        return
    pictures, style = _LINE_DRAWINGS[name]
    for picture in pictures:
        if len(picture) <= area.h and len(picture[0]) <= area.w:
            place = area.centred(len(picture[0]), len(picture))
            canvas.picture(place.x, place.y, picture, style)
            return


def hand_size(area: Rect) -> tuple[int, int]:
    sprite = sprites.largest("hand", area.w, 2 * area.h)
    return sprites.width(sprite), len(sprite) // 2


def draw_arm(canvas: Canvas, area: Rect, raised: bool, sleeve: str, risen: float = 1) -> None:
    """An open hand or a fist, which stands on the area's last row."""
    sprite = sprites.largest("hand" if raised else "fist", area.w, 2 * area.h)
    sunk = round(len(sprite) * (1 - risen) * 0.6) if raised else 0
    sprite = ("." * sprites.width(sprite),) * sunk + sprite[: len(sprite) - sunk]
    x, y = area.centred(sprites.width(sprite), 1).x, area.bottom - len(sprite) // 2
    if canvas.painted:
        skin = {} if raised else _LOWERED[canvas.light]
        canvas.sprite(
            x, y, sprite, {**(_ON_LIGHT if canvas.light else _ON_DARK), **skin, "c": sleeve}
        )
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


def draw_sentence(canvas: Canvas, area: Rect, text: str, style: str) -> None:
    """In large letters, if there is room. They have no accents, so it must be written too."""
    dots = () if canvas.ascii_only else font.sentence(text, area.w, 2 * area.h)
    if dots:
        _draw_centred(canvas, area, _lowered(dots), {"#": _ink(canvas, style)})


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
            shapes[2 * (top in "swc") + (low in "swc")]
            for top, low in zip(upper, lower, strict=True)
        )
        for upper, lower in zip(sprite[::2], sprite[1::2], strict=True)
    ]
