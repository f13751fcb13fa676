"""A card or the crown, seen on its way from one place to another."""

from kinapa.client.tui.board.layout import Layout
from kinapa.client.tui.board.snapshot import Snapshot, card_style
from kinapa.client.tui.toolkit import palette
from kinapa.client.tui.toolkit.canvas import FRAME, Canvas, Rect
from kinapa.engine import events
from kinapa.engine.cards import Card

SECONDS = 0.5


def draw_animation(canvas: Canvas, layout: Layout, snapshot: Snapshot) -> None:
    age = snapshot.timeline.beat[1]
    if age >= SECONDS or snapshot.timeline.suspense or not snapshot.timeline.before:
        return

    def place(seat: int) -> Rect:
        return layout.cards[2] if seat == snapshot.held else layout.seats[seat]

    emperor = snapshot.view.emperor
    for event in snapshot.view.events:
        match event:
            case events.Drawn(seat, card) | events.Demanded(seat, card):
                _draw_card(canvas, _between(place(seat), place(emperor), age), card, snapshot)
            case events.Given(seat, card):
                _draw_card(canvas, _between(place(emperor), place(seat), age), card, snapshot)
            case events.Laid(index, number):
                area = _between(place(emperor), layout.objects[index], age)
                _draw_card(canvas, area, f"{number}a", snapshot)
            case events.Crowned(seat, by):
                area = _between(layout.seats[by], layout.seats[seat], age)
                canvas.put(area.x + 1, area.y + 1, " ♛ ", palette.CROWN)
            case _:
                continue
        canvas.redraw_in(FRAME)


def _between(start: Rect, end: Rect, age: float) -> Rect:
    share = age / SECONDS
    eased = share * share * (3 - 2 * share)
    a, b = start.centred(5, 3), end.centred(5, 3)
    return Rect(round(a.x + (b.x - a.x) * eased), round(a.y + (b.y - a.y) * eased), 5, 3)


def _draw_card(canvas: Canvas, area: Rect, card: Card | None, snapshot: Snapshot) -> None:
    canvas.box(area, palette.BOLD)
    if card and not snapshot.discreet:
        canvas.put(area.x + 1, area.y + 1, f"{card:>3}", card_style(card))
    else:
        canvas.put(area.x + 1, area.y + 1, "▒▒▒", palette.BACK)
