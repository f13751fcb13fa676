"""A QR code in cells, black on white whatever the theme, since scanners refuse the inverse."""

from collections.abc import Sequence
from functools import lru_cache

from kinapa.client.tui.toolkit.canvas import Canvas

QUIET_ZONE = 4  # modules, as the standard asks
_PAINTED = {"1": "#000000", "0": "#ffffff"}
_BASIC = {"1": "ansiblack", "0": "ansiwhite"}


def qr_scales(canvas: Canvas) -> tuple[int, ...]:
    """The columns to a module that can be scanned, the largest first.

    One column needs half blocks. Without colours, nothing says which of ink and paper is dark.
    """
    return () if not canvas.coloured else (2,) if canvas.ascii_only else (2, 1)


def qr_size(matrix: Sequence[str], scale: int) -> tuple[int, int]:
    """In columns and rows, with the quiet zone."""
    side = (len(matrix) + 2 * QUIET_ZONE) * scale
    return side, (side + 1) // 2


def draw_qr(canvas: Canvas, x: int, y: int, matrix: Sequence[str], scale: int) -> None:
    pixels = _pixels(tuple(matrix), scale)
    if canvas.painted:
        canvas.sprite(x, y, pixels, _PAINTED)
        return
    # Whole cells are backgrounds, since a font's full block may leave gaps between rows.
    for row, halves in enumerate(zip(pixels[::2], pixels[1::2], strict=True), y):
        for column, (top, bottom) in enumerate(zip(*halves, strict=True), x):
            style = f"fg:{_BASIC[bottom]} bg:{_BASIC[top]}"
            canvas.put(column, row, " " if top == bottom else "▄", style)


@lru_cache(maxsize=4)
def _pixels(matrix: tuple[str, ...], scale: int) -> tuple[str, ...]:
    width, height = qr_size(matrix, scale)
    rows = ["".join(module * scale for module in row) for row in matrix for _ in range(scale)]
    rows = [""] * (QUIET_ZONE * scale) + rows
    rows += [""] * (2 * height - len(rows))
    return tuple(row.center(width, "0") for row in rows)
