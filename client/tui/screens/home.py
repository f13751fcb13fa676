"""The home page: the tables on this network, and the other ways to play."""

from kinapa.client.presenter.description import HomePage, Message, Offer
from kinapa.client.tui.toolkit import art, palette
from kinapa.client.tui.toolkit.canvas import Canvas, Rect
from kinapa.client.tui.toolkit.menu import Menu, draw_menu
from kinapa.client.tui.toolkit.widgets import draw_panel, span


def draw_home(
    canvas: Canvas, area: Rect, page: HomePage, menu: Menu, notice: Message | None
) -> None:
    items = [item for item in page.items if item in menu.shown]
    gap = [""] if page.tables or area.h > 22 else []  # or the advice would lack a row
    rows: list[Offer | str] = [*(page.tables or [page.placeholder]), *gap, *items]
    block = area.centred(72, len(rows) + 15)
    y, spare = block.y, block.h - len(rows)
    if spare >= 10 and block.w >= 52:
        title = art.large("KINAPA", 2)
        y += 1 if spare > 13 else 0
        canvas.picture(block.centred(len(title[0]), 5).x, y, title, palette.TITLE)
        y += 6 if spare > 12 else 5
    frame = Rect(block.x, y, block.w, max(3, min(len(rows) + 2, block.bottom - y - 3)))
    draw_panel(canvas, frame, page.heading)
    draw_menu(canvas, frame.inset(1, 1), menu, rows)
    below = Rect(block.x + 1, frame.bottom, block.w - 2, area.bottom - frame.bottom)
    if notice:
        canvas.paragraph(below, below.y, *span(notice))
    else:
        y = canvas.paragraph(below, below.y, menu.chosen.about if menu.chosen else "")
        canvas.paragraph(below, y, page.advice, palette.FAINT)
