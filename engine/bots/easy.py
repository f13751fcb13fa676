"""A beginner: builds pairs, but forgets the objects, never bluffs and watches nobody."""

from kinapa.engine import cards
from kinapa.engine.bots.normal import COVER, Normal
from kinapa.engine.events import Flipped
from kinapa.engine.moves import Crown, Move
from kinapa.engine.view import View


class Easy(Normal):
    def see(self, view: View) -> None:
        """Of the objects it recalls only the last that it turned over itself."""
        recalled = self.objects.copy()
        super().see(view)
        self.objects = recalled
        for event in view.events:
            if isinstance(event, Flipped) and view.emperor == view.seat_of(self.player):
                self.objects = {event.index: event.object}

    def worth(self, view: View, move: Move) -> float:
        if isinstance(move, Crown):
            return view.seats[move.seat].player in (self.player, *self.partners)
        return super().worth(view, move)

    def raises(self, view: View, seat: int, number: int) -> bool:
        if cards.held_of(number, view.seats[seat].cards):
            return False
        covers = self.partners and not self.partner_asks(view) and self.rng.random() < COVER
        return not covers
