"""The table itself, whose colour follows the mood of the moment."""

import math
from functools import lru_cache

from kinapa.client.presenter.core.description import Moment
from kinapa.client.tui.toolkit import sprites
from kinapa.client.tui.toolkit.canvas import Canvas, Rect
from kinapa.client.tui.toolkit.sprites import Sprite

_CONFETTI = ("gold", "bad", "key", "good", "chat", "fox")
_CONFETTI_STEP = 1 / 8
# On dark, and on light.
_LIE, _SUSPENSE = ("#5f0f16", "#ffd2c8"), ("#1c1c3c", "#d2d2f0")
_WON, _LOST = ("#45206b", "#fff0b4"), ("#26324a", "#d0d8e4")


def draw_felt(canvas: Canvas, area: Rect, moment: Moment | None, rim: bool) -> None:
    if not canvas.painted:
        return
    theme, mood = canvas.theme, _mood(moment)
    colours = {"f": mood[canvas.light] if mood else theme.felt, "r": theme.rim}
    canvas.sprite(area.x, area.y, _shape(area.w, 2 * area.h, rim), colours)


def draw_paw(canvas: Canvas, area: Rect) -> None:
    """A print on the felt stands in for a picture, where there is none."""
    if canvas.painted:
        paw = sprites.largest("paw", area.w, 2 * area.h)
        place = area.centred(sprites.width(paw), len(paw) // 2)
        canvas.sprite(place.x, place.y, paw, {"x": canvas.theme.felt_shade})


def draw_confetti(canvas: Canvas, area: Rect, clear: int, age: float) -> None:
    """But for so many columns in the middle, where it would spoil the letters."""
    step = int(age / _CONFETTI_STEP)
    for piece in range(area.w * area.h // 14):
        # Large primes scatter the pieces, and the same way in every frame.
        x = (piece * piece * 7919 + piece * 104729) % 1009 % area.w
        if abs(2 * x - area.w) <= clear + 2:
            continue
        fallen = (piece * 389 + step * (1 + piece % 2)) % (2 * area.h)
        style = f"fg:{_CONFETTI[piece % len(_CONFETTI)]}" if canvas.painted else "bold"
        char = "▀▄"[fallen % 2] if canvas.painted else "'."[fallen % 2]
        canvas.put(area.x + x, area.y + fallen // 2, char, style)
    canvas.redraw_in(_CONFETTI_STEP)


def _mood(moment: Moment | None) -> tuple[str, str] | None:
    if not moment:
        return None
    if moment.kind == "win":
        return _WON if moment.mood == "good" else _LOST
    return {"liar": _LIE, "foxes": _LIE, "suspense": _SUSPENSE}.get(moment.kind)


@lru_cache(maxsize=8)
def _shape(w: int, h: int, closed: bool) -> Sprite:
    """With round corners. Unless it is `closed`, there is no row to spare for the lower rim."""
    radius = 7 if closed and h > 26 else 4

    def pixel(x: int, y: int) -> str:
        across = max(0.0, radius - min(x, w - 1 - x) - 0.5)
        down = max(0.0, radius - (min(y, h - 1 - y) if closed else y) - 0.5)
        depth = radius - math.hypot(across, down)
        return "." if depth < 0 else "r" if depth < (2 if radius > 4 else 1.1) else "f"

    return tuple("".join(pixel(x, y) for x in range(w)) for y in range(h))
