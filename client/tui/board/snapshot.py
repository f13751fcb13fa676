"""All that one frame of the table is drawn from."""

from collections.abc import Callable
from dataclasses import dataclass

from kinapa.client.session import Session
from kinapa.client.texts.names import Names
from kinapa.client.tui.board.chooser import Among, Chooser
from kinapa.client.tui.board.timeline import Timeline
from kinapa.client.tui.toolkit import palette
from kinapa.client.tui.toolkit.canvas import HEAVY, Canvas, Rect, Span
from kinapa.engine.cards import Card, is_animal
from kinapa.engine.view import View
from kinapa.protocol.messages import Position


@dataclass(frozen=True)
class Snapshot:
    session: Session
    timeline: Timeline
    position: Position
    view: View  # the position's, or the one before while a lie is yet to come out
    names: Names
    chooser: Chooser | None
    asking: bool  # the count has opened here, and its answers are yet to be shown
    discreet: bool  # the player's cards are hidden from their neighbour
    pick: Callable[[int], object]
    toggle: Callable[[int], object]
    note: Span | None = None  # in a replay alone, and in place of who is awaited

    @property
    def held(self) -> int | None:
        return self.view.seat_of(self.session.you)

    def offer(self, canvas: Canvas, area: Rect, among: Among, target: int) -> tuple[bool, bool]:
        """Make a target clickable. Returns whether it is open, and whether the cursor is on it."""
        chooser = self.chooser
        if not chooser or chooser.among != among or self.timeline.suspense:
            return False, False
        canvas.on_click(area, lambda: self.pick(target))
        if chooser.cursor == target:
            canvas.box(area, palette.CURSOR, HEAVY)
        return target in chooser.open, chooser.cursor == target


def card_style(card: Card) -> str:
    return palette.ANIMAL if is_animal(card) else palette.SHELTER


def key_style(pointed: bool) -> str:
    return palette.CHOSEN if pointed else palette.KEY
