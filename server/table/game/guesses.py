"""Guesses at who has the card. Nothing is said of them to anybody until the game is over."""

from kinapa.engine import cards
from kinapa.engine.state import State
from kinapa.server.state.table import Tallies


class Guesses:
    def __init__(self) -> None:
        # For each name: the seat guessed in the count under way, and the guesser's player.
        self._open: dict[str, tuple[int, int | None]] = {}

    def hear(self, name: str, player: int | None, seat: int) -> None:
        """The latest in a count stands."""
        self._open[name] = seat, player

    def made_by(self, name: str) -> int | None:
        """Gives the seat that this person has guessed in the count under way."""
        return self._open[name][0] if name in self._open else None

    def rename(self, tallies: Tallies, old: str, new: str) -> Tallies:
        """Gives the tallies with the guesses of a watcher who has changed their name."""
        self._open = {new if name == old else name: made for name, made in self._open.items()}
        scores = {new if name == old else name: score for name, score in tallies.guesses.items()}
        return Tallies(tallies.choices, scores)

    def judge(self, tallies: Tallies, state: State, number: int) -> Tallies:
        """Gives the tallies with this count's guesses. `state` is that in which it was asked."""
        if not self._open:
            return tallies
        holders = [i for i, seat in enumerate(state.seats) if cards.held_of(number, seat.cards)]
        holder = max(holders, key=lambda index: index != state.emperor)
        seat, scores = state.seats[holder], dict(tallies.guesses)
        for name, (guess, player) in self._open.items():
            holds_it = player is not None and seat.holder == player
            # Somebody who could see the card has made no guess.
            if not holds_it and not cards.held_of(number, seat.face_up):
                right, tried = scores.get(name, (0, 0))
                scores[name] = right + (guess == holder), tried + 1
        self._open.clear()
        return Tallies(tallies.choices, scores)
