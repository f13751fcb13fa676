"""What decorates a painted page: a strip of felt, and large letters with a shadow."""

from functools import lru_cache

from kinapa.client.tui.toolkit import font
from kinapa.client.tui.toolkit.canvas import Canvas, Rect
from kinapa.client.tui.toolkit.colours import blend

_SHADES = "abcde"  # one for each row of a letter's dots


def draw_felt(canvas: Canvas, area: Rect) -> None:
    """Its last row is the table's edge."""
    canvas.fill(area._replace(h=area.h - 1), " ", "bg:felt")
    canvas.put(area.x, area.bottom - 1, "▄" * area.w, "fg:background bg:rim")


def letters_size(text: str, scale: int) -> tuple[int, int]:
    """In cells, with the shadow."""
    rows = _letters(text, scale)
    return len(rows[0]), (len(rows) + 1) // 2


def draw_letters(
    canvas: Canvas, x: int, y: int, text: str, scale: int, top: str, bottom: str, shadow: str = ""
) -> None:
    """A dot is `scale` pixels each way, and the colour runs from `top` to `bottom`."""
    colours = {shade: blend(top, bottom, row / 4) for row, shade in enumerate(_SHADES)}
    canvas.sprite(x, y, _letters(text, scale), colours | ({"s": shadow} if shadow else {}))


@lru_cache(maxsize=64)
def _letters(text: str, scale: int) -> tuple[str, ...]:
    rows = [
        "".join(shade if dot == "#" else "." for dot in row for _ in range(scale)) + "."
        for row, shade in zip(font.small(text), _SHADES, strict=True)
        for _ in range(scale)
    ]
    blank = "." * len(rows[0])  # one above, to match the shadow's row below
    return blank, *(
        "".join(
            "s" if dot == "." and above != "." else dot
            for dot, above in zip(row, f".{upper}", strict=False)
        )
        for row, upper in zip([*rows, blank], [blank, *rows], strict=True)
    )
