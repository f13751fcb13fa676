"""The home page: the tables on this network, and the other ways to play."""

from kinapa.client.presenter.core.description import CardInfo, HomePage, LogLine, Offer
from kinapa.client.tui.board.cards import draw_card
from kinapa.client.tui.toolkit import art, palette, text_width
from kinapa.client.tui.toolkit.canvas import Canvas, Rect
from kinapa.client.tui.toolkit.menu import MenuList, draw_menu
from kinapa.client.tui.toolkit.scenery import draw_felt, draw_letters, letters_size
from kinapa.client.tui.toolkit.widgets import draw_panel, span

# On each side of the name, from the inside out.
_LEFT = (CardInfo("1a", 1, "cat"), CardInfo("2a", 2, "dog"))
_RIGHT = (CardInfo("1s", 1, "basket"), CardInfo("2s", 2, "kennel"))


def draw_home(
    canvas: Canvas, area: Rect, page: HomePage, menu: MenuList, notice: LogLine | None
) -> None:
    items = [item for item in page.items if item in menu.shown]
    gap = [""] if page.tables or area.h > 22 else []  # or the advice would lack a row
    rows: list[Offer | str] = [*(page.tables or [page.placeholder]), *gap, *items]
    block = area.centred(72, len(rows) + 15)
    y, spare = block.y, block.h - len(rows)
    about = max((len(text_width.wrap(t.about, block.w - 2)) for t in page.tables), default=1)
    words = about + len(text_width.wrap(page.advice, block.w - 2))  # the sign makes room for them
    if canvas.painted and block.w >= 56 and area.h - len(rows) - 2 - words >= 7:
        tall = max(7, min(19, area.h - len(rows) - 7))
        _draw_sign(canvas, Rect(0, area.y, canvas.area.w, tall))
        y = area.y + tall + min(3, max(0, area.h - tall - len(rows) - 6) // 2)
        block = block._replace(h=area.bottom - block.y + 3 - words)
    elif spare >= 9 + about and block.w >= 52:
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


def _draw_sign(canvas: Canvas, area: Rect) -> None:
    draw_felt(canvas, area)
    felt, large = area._replace(h=area.h - 1), area.h >= 13 and area.w >= 120
    scale, (w, h) = (3, (15, 11)) if large else (2, (9, min(felt.h, 7)))
    name = felt.centred(*letters_size("KINAPA", scale))
    inks = ("#d75f00", "#870000") if canvas.light else ("#ffe9a0", "#ff9440")
    shadow = canvas.theme.felt_line if canvas.light else canvas.theme.felt_shade
    draw_letters(canvas, name.x, name.y, "KINAPA", scale, *inks, shadow)
    for place, (left, right) in enumerate(zip(_LEFT, _RIGHT, strict=True)):
        away, y = scale + place * (w + 2), felt.centred(w, h).y
        if away + w < name.x and felt.h > 6:
            draw_card(canvas, Rect(name.x - away - w, y, w, h), left)
            draw_card(canvas, Rect(name.right + away, y, w, h), right)
