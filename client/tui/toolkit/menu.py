"""A list of offers with a cursor: how it is drawn, and what keys mean in it."""

from collections.abc import Sequence
from typing import NamedTuple

from kinapa.client.presenter.core.description import Offer
from kinapa.client.tui.toolkit import palette, text_width
from kinapa.client.tui.toolkit.canvas import Canvas, Rect
from kinapa.client.tui.toolkit.intents import NOTHING, Intent, Steer, TakeOffer, Use

STEPS = {"up": -1, "down": 1, "tab": 1, "pageup": -8, "pagedown": 8}


class MenuCursor(NamedTuple):
    """Where a cursor was steered. It stays with its item, and at its place if that goes."""

    item: str = ""
    place: int = 0

    def find(self, items: Sequence[str]) -> int:
        return items.index(self.item) if self.item in items else min(self.place, len(items) - 1)


class MenuList(NamedTuple):
    id: str
    offers: Sequence[Offer]
    mark: MenuCursor
    across: tuple[str, str] = ("", "")  # In two columns, the items that ← and → go to.
    unlisted: Sequence[Offer] = ()  # These have no row, but their keys work.

    @property
    def shown(self) -> list[Offer]:
        return [offer for offer in self.offers if offer.value or not offer.closed]

    @property
    def open_ids(self) -> list[str]:
        return [offer.id for offer in self.offers if not offer.closed]

    @property
    def chosen(self) -> Offer | None:
        live = [offer for offer in self.offers if not offer.closed]
        return live[self.mark.find(self.open_ids)] if live else None

    def read(self, key: str) -> Intent | None:
        chosen = self.chosen
        if chosen and key in STEPS:
            return Steer(self.id, key)
        if chosen and (key == "enter" or (key == "right" and chosen.previous)):
            return Use(self.id, chosen.id, chosen.id)
        if chosen and key == "left" and chosen.previous:
            return Use(self.id, chosen.id, chosen.previous)
        if key in ("left", "right") and (item := self.across[key == "right"]):
            return Use(self.id, item, offer="")  # With no offer, only the cursor moves.
        direct = offer_at(key, self.offers)
        if direct and direct.previous and not direct.closed:
            return Use(self.id, direct.id, direct.id)  # so that the arrows go on changing it
        direct = direct or offer_at(key, self.unlisted)
        return TakeOffer(direct.id) if direct else None


def offer_at(key: str, offers: Sequence[Offer]) -> Offer | None:
    """An open one if there is one. A closed one answers with its reason."""
    keyed = (offer for offer in offers if offer.key == key)
    return min(keyed, key=lambda offer: bool(offer.closed), default=None)


def window(count: int, cursor: int, rows: int) -> range:
    """The items on show, with the cursor as near the middle as can be."""
    top = max(0, min(cursor - rows // 2, count - rows))
    return range(top, min(count, top + rows))


def draw_menu(canvas: Canvas, area: Rect, menu: MenuList, rows: Sequence[Offer] = ()) -> None:
    """`rows` has the offers to draw here, for a menu that is drawn in several parts."""
    rows, chosen = rows or menu.shown, menu.chosen
    canvas.on_click(area, NOTHING)
    place = rows.index(chosen) if chosen in rows else 0
    shown = window(len(rows), place, area.h)
    for y, index in enumerate(shown, area.y):
        draw_item(canvas, Rect(area.x, y, area.w, 1), menu.id, rows[index], rows[index] == chosen)
    mark_more_below(canvas, area, len(rows) - shown.stop)


def mark_more_below(canvas: Canvas, area: Rect, hidden: int) -> None:
    """Puts a sign on the lower edge of a list that has `hidden` rows below it."""
    if hidden > 0:
        canvas.put(area.right - 4, area.bottom, " ▼ ", palette.KEY)


def draw_item(canvas: Canvas, line: Rect, menu: str, offer: Offer, chosen: bool) -> None:
    style = palette.CHOSEN if chosen else palette.FAINT if offer.closed else palette.PLAIN
    steps = offer.previous and not offer.closed
    room = line.w * 2 // 3
    if not (offer.previous or offer.closed):  # A long name must not hide what the row does.
        room = max(line.w // 3, min(room, line.w - text_width.width(offer.label) - 6))
    value = text_width.fit(offer.value, room)
    value = f"◄ {value} ►" if steps else value
    start = line.right - text_width.width(value) - 1
    if chosen:
        canvas.fill(line, style=style)
        canvas.put(line.x, line.y, "►", style)
    if not offer.closed:
        canvas.put(line.x + 2, line.y, offer.key, style if chosen else palette.KEY)
        canvas.on_click(line, Use(menu, offer.id, offer.id))
    canvas.put(line.x + 4, line.y, offer.label, style, start - line.x - 5)
    canvas.put(start, line.y, value, style)
    if steps:
        canvas.on_click(Rect(start - 1, line.y, 3, 1), Use(menu, offer.id, offer.previous))
