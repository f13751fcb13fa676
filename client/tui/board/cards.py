"""A card, at any size from three cells up."""

from functools import lru_cache

from kinapa.client.presenter.core.description import CardInfo, CardKind
from kinapa.client.tui.toolkit import art, font, palette, sprites
from kinapa.client.tui.toolkit.canvas import DOUBLE, ROUND, Canvas, Rect, Span
from kinapa.client.tui.toolkit.sprites import Sprite
from kinapa.client.tui.toolkit.widgets import span

_LIT = "#ffe787"
_BACK = {"f": "#3560b8", "F": "#6f9bf0", "x": "#afd7ff"}
_MARKS = {"good": "#1c7a2e", "bad": "#b3161f"}
_OTHER_MARK = "#6a2fc0"


def card_width(height: int) -> int:
    """That suits so many rows."""
    return (0, 3, 3, 5, 7, 9, 9, 9, 11, 12, 13)[height] if height <= 10 else height * 4 // 3 + 2


def card_span(card: CardInfo) -> Span:
    if not card.kind:
        return "▒▒", palette.BACK
    return f"{card.number:>2}", _style(card) + (" bold underline" if card.lit else "")


def draw_card(canvas: Canvas, area: Rect, card: CardInfo) -> None:
    if canvas.painted:
        _draw_painted(canvas, area, card)
    elif area.h >= 5 and area.w >= 7:
        canvas.box(area, *(palette.GOLD, DOUBLE) if card.lit else (span(card.mark)[1], ROUND))
        canvas.centre(area.inset(1, 0), area.bottom - 1, _mark(card), span(card.mark)[1])
        _draw_lines(canvas, area.inset(1, 1), card)
    else:
        _draw_lines(canvas, area, card)


def card_places(area: Rect, count: int) -> list[Rect]:
    """Side by side in the middle, and as large as there is room for."""
    room = (area.w + 1) // max(1, count) - 1
    height = next((h for h in range(area.h, 1, -1) if card_width(h) <= room + 2), 1)
    width = min(room, card_width(height))
    step = width + (2 if width > 12 and width < room else 1)
    block = area.centred(step * (count - 1) + width, height)
    return [Rect(block.x + step * place, block.y, width, height) for place in range(count)]


def _mark(card: CardInfo) -> str:
    """The sign tells a new card whose mark says something else."""
    return ("+" if card.new else "") + span(card.mark)[0]


def _is_animal(card: CardInfo) -> bool:
    return card.kind in ("cat", "dog")


def _style(card: CardInfo) -> str:
    return palette.ANIMAL if _is_animal(card) else palette.SHELTER


def _draw_lines(canvas: Canvas, area: Rect, card: CardInfo) -> None:
    if not card.kind:
        canvas.fill(area, "▒", palette.BACK)
        return
    style, kind = _style(card), art.CARD_KINDS.index(card.kind)
    canvas.fill(area, " ", style)
    canvas.put(area.x, area.y, f"{card.number}{'★' if card.lit else ''}"[: area.w], f"{style} bold")
    for picture in (art.LARGE_CARDS[kind], art.SMALL_CARDS[kind], [art.TINY_CARDS[kind]]):
        if len(picture) < area.h and len(picture[0]) <= area.w:
            for y, line in enumerate(picture, area.y + max(1, (area.h - len(picture)) // 2)):
                canvas.centre(area, y, line, style)
            if len(picture) + 1 < area.h and area.w >= 6:
                canvas.centre(area, area.bottom - 1, card.word, style)
            return


def _draw_painted(canvas: Canvas, area: Rect, card: CardInfo) -> None:
    if not card.kind:
        canvas.sprite(area.x, area.y, _back(area.w, 2 * area.h), _BACK)
        return
    theme = canvas.theme
    ink, paper = theme.animal if _is_animal(card) else theme.shelter, theme.paper
    paper = _LIT if card.lit else "#ffffff" if canvas.light else paper
    face, numbered = _face(card.number, card.kind, area.w, 2 * area.h)
    edge = "#d7af00" if card.lit else "#b3ac9c" if canvas.light else paper
    canvas.sprite(area.x, area.y, face, {**sprites.COLOURS, "#": ink, "f": paper, "F": edge})
    if not numbered:
        x = area.x + (1 if area.w > 5 else (area.w - len(str(card.number)) + 1) // 2)
        style = f"bold {'underline' if card.lit else ''} fg:{ink} bg:{paper}"
        canvas.put(x, area.y, str(card.number), style)
    if area.h < 5:
        return
    if card.lit:
        canvas.put(area.right - 2, area.y + 1, "★", f"bold fg:{ink} bg:{paper}")
    ribbon = Rect(area.x, area.bottom - 1, area.w, 1)
    if card.mark:
        style = f"bold fg:#ffffff bg:{_MARKS.get(card.mark.tone, _OTHER_MARK)}"
        canvas.fill(ribbon, " ", style)
        canvas.centre(ribbon, ribbon.y, _mark(card), style)
    elif edge == paper:
        canvas.centre(ribbon.inset(1, 0), ribbon.y, card.word, f"fg:#6c6c6c bg:{paper}")


@lru_cache(maxsize=128)
def _back(w: int, h: int) -> Sprite:
    if w < 9 or h < 8:
        framed = w >= 5 and h >= 5
        rows = (
            ("F" * w, *["F" + "f" * (w - 2) + "F"] * (h - 2), "F" * w) if framed else ("f" * w,) * h
        )
        spot = ("x" * (2 - w % 2),) * (2 - h % 2) if w > 2 and h > 2 else ()
        return sprites.centred(rows, spot, 0, h)
    base = sprites.plate(w, h, "f", "F")
    return sprites.centred(base, sprites.largest("paw", w - 2, h - 2), 0, h)


@lru_cache(maxsize=256)
def _face(number: int, kind: CardKind, w: int, h: int) -> tuple[Sprite, bool]:
    """And whether the number is drawn on it. If not, the first row of cells is left for it."""
    face = sprites.plate(w, h, "f", "F" if h >= 10 else "")
    margin = 2 if h >= 18 and w >= 13 else 1
    tall = 10 if h >= 28 else 7 if h >= 18 else 5 if h >= 16 else 0
    digits = font.largest(str(number), w - 2 * margin, tall)
    face = sprites.stamped(face, digits, margin, margin)
    top = margin + len(digits) if digits else 2
    bottom = h - 2 if h >= 10 else h  # a last row of cells is for a word
    picture = sprites.largest(kind, w, bottom - top)
    face = sprites.centred(face, picture, top, bottom + (bottom - top - len(picture)) % 2)
    return face, bool(digits)
