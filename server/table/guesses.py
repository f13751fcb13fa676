"""Guesses at who has the card. Nothing is said of them to anybody until the game is over."""

from kinapa.engine import cards
from kinapa.engine.state import State


class Guesses:
    def __init__(self, scores: dict[str, tuple[int, int]]) -> None:
        """`scores` has, for each name, the right guesses and all guesses. It is kept up to date."""
        self._scores = scores
        self._open: dict[str, tuple[int, int | None]] = {}

    def hear(self, name: str, player: int | None, seat: int) -> None:
        """The latest in a count stands."""
        self._open[name] = seat, player

    def made_by(self, name: str) -> int | None:
        """Gives the seat that this person has guessed in the count under way."""
        return self._open[name][0] if name in self._open else None

    def judge(self, state: State, number: int) -> None:
        """As the count ends, with the position in which it was asked."""
        holders = [i for i, seat in enumerate(state.seats) if cards.held_of(number, seat.cards)]
        holder = max(holders, key=lambda index: index != state.emperor)
        seat = state.seats[holder]
        for name, (guess, player) in self._open.items():
            in_sight = cards.held_of(number, seat.face_up) or (
                player is not None and seat.holder == player
            )
            if not in_sight:  # or it was no guess
                right, tried = self._scores.get(name, (0, 0))
                self._scores[name] = right + (guess == holder), tried + 1
        self._open.clear()
