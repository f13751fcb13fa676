"""One position, as each player is sent it. All that is told of a game passes through here."""

from kinapa.engine.cards import Card, Object
from kinapa.engine.events import Flipped, Looked
from kinapa.engine.legal import forced_move, judged_moves
from kinapa.engine.moves import Move
from kinapa.engine.state import State
from kinapa.engine.view import View, public_view, view_for
from kinapa.protocol.messages import Aid, Closed, Position


class Positions:
    """Follows a game from its opening, state by state, remembering what the memory aid shows."""

    def __init__(self, opening: State) -> None:
        self.step = -1
        self._objects: list[Object | None] = [None] * len(opening.objects)
        self._looks: dict[int, tuple[Card, ...]] = {}
        self.advance(opening)

    def advance(self, state: State) -> None:
        self.state = state
        self.step += 1
        self.public: View = public_view(state)
        self.legal, self._closed = judged_moves(state)
        self.forced = forced_move(state, self.legal)
        for event in self.public.events:
            if isinstance(event, Flipped):
                self._objects[event.index] = event.object
        for index, seat in enumerate(state.seats):
            if seat.reserve:
                self._note_look(index, view_for(state, seat.player, self.public))
            elif index in self._looks:
                del self._looks[index]

    def of(
        self, player: int | None, ready_at: float, deadline: float | None, awaited: bool, aid: bool
    ) -> Position:
        state = self.state
        legal: tuple[Move, ...] = ()
        closed: tuple[Closed, ...] = ()
        if awaited and player == state.mover:
            legal = self.legal
            closed = tuple(Closed(move, why.code, why.facts) for move, why in self._closed)
        view = view_for(state, player, self.public)
        return Position(
            self.step,
            view,
            ready_at,
            deadline,
            state.turn,
            legal,
            closed,
            self._aid(player) if aid else None,
        )

    def _note_look(self, reserve: int, owners_view: View) -> None:
        for event in owners_view.events:
            if isinstance(event, Looked) and event.seat == reserve:
                self._looks[reserve] = event.cards

    def _aid(self, player: int | None) -> Aid:
        seats = self.state.seats
        looks = (cards for seat, cards in self._looks.items() if seats[seat].player == player)
        return Aid(tuple(self._objects), next(looks, ()))
