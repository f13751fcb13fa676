"""What stands until it is answered, over the top line."""

from kinapa.client.presenter.core.description import Bar
from kinapa.client.texts import Texts
from kinapa.client.tui.toolkit import palette, text_width
from kinapa.client.tui.toolkit.canvas import Canvas, Rect
from kinapa.client.tui.toolkit.widgets import draw_hints, hints_width, offer_hint


def draw_bar(canvas: Canvas, bar: Bar, _: Texts) -> None:
    """Its keys follow its text, on a line of their own if need be."""
    width, hints = canvas.area.w, [offer_hint(offer, _) for offer in bar.offers]
    lines = text_width.wrap(bar.text, width - 2)
    x, y = text_width.width(lines[-1]) + 3, len(lines) - 1
    if hints and x + hints_width(hints) > width:
        x, y = 1, y + 1
    canvas.fill(Rect(0, 0, width, y + 1), " ", "bg:panel" if canvas.painted else "")
    for row, line in enumerate(lines):
        canvas.put(0, row, f" {line} ", palette.CROWN)
    draw_hints(canvas, x, y, hints)
