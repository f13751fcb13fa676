"""Picking one of the moves that the server offers, by cursor, key or click."""

from typing import Literal

from kinapa.client.texts.narration import object_key
from kinapa.engine.cards import number_of
from kinapa.engine.moves import Ask, Crown, Draw, Flip, Give, Move
from kinapa.engine.refusal import Refusal
from kinapa.protocol.messages import Position

Among = Literal["cards", "seats", "objects"]


class Chooser:
    """A target is the index of a card in hand, a seat or an object."""

    def __init__(self, position: Position) -> None:
        self._position, self._view = position, position.view
        self._hand = self._view.seats[self._view.emperor].cards
        phase = self._view.phase
        self.among: Among = "seats" if phase in ("draw", "crown") else "cards"
        self.among = "objects" if phase == "flip" else self.among
        # The reserve or dummy that the Emperor may raise, and whether they have.
        self.signal = next(
            (m.raised for m in position.legal if isinstance(m, Ask) and m.raised), ()
        )
        self.signalling = False
        self.naming: int | None = None  # the crowned dummy's seat, while its player is chosen
        self.cursor = self.open[0] if self.open else 0

    @property
    def targets(self) -> range:
        sizes = {"cards": self._hand, "seats": self._view.seats, "objects": self._view.objects}
        return range(len(sizes[self.among]))

    @property
    def open(self) -> list[int]:
        return [target for target in self.targets if self.move_at(target) in self._position.legal]

    def key_of(self, target: int) -> str:
        return str(target + 1) if self.among == "seats" else object_key(target)

    def press(self, key: str, columns: int) -> Move | None:
        if key == "enter":
            return self.pick(self.cursor)
        if key in ("up", "down") and self.signal:
            self.signalling = key == "up"
        elif key in ("left", "right", "tab", "up", "down"):
            self._steer(key, columns)
        elif self.among == "cards" and key.isdigit():
            # A digit is likelier meant as a card's number than as its place, so it only points.
            ending = [t for t in self.open if str(number_of(self._hand[t])).endswith(key)]
            self.cursor = min(ending, key=lambda t: (t <= self.cursor, t), default=self.cursor)
        elif direct := [target for target in self.targets if self.key_of(target) == key]:
            return self.pick(direct[0])
        return None

    def pick(self, target: int) -> Move | None:
        """The move, None if it needs one more choice, or else the reason that it is closed."""
        move = self.move_at(target)
        if move not in self._position.legal:
            for closed in self._position.closed:
                if closed.move == move:
                    raise Refusal(closed.code, **closed.facts)
            if self.naming is not None:
                raise Refusal("crown_needs_player")
            return None
        if isinstance(move, Crown) and move.player is not None and self.naming is None:
            self.naming = target
            self.cursor = self.open[0]
            return None
        self.cursor = target
        return move

    def back(self) -> bool:
        """Take back the crowning of the dummy, if that is where the choice stands."""
        if self.naming is None:
            return False
        self.cursor, self.naming = self.naming, None
        return True

    def _steer(self, key: str, columns: int) -> None:
        choices, step = self.open, -1 if key in ("left", "up") else 1
        row = self.cursor // columns
        elsewhere = [target for target in choices if target // columns != row]
        if key in ("up", "down") and elsewhere:
            self.cursor = min(elsewhere, key=lambda t: abs(t % columns - self.cursor % columns))
        else:
            self.cursor = choices[(choices.index(self.cursor) + step) % len(choices)]

    def move_at(self, target: int) -> Move:
        match self._view.phase:
            case "ask":
                return Ask(number_of(self._hand[target]), self.signal if self.signalling else ())
            case "give":
                return Give(self._hand[target])
            case "draw":
                return Draw(target)
            case "flip":
                return Flip(target)
        if self.naming is not None:
            return Crown(self.naming, self._view.seats[target].player)
        offered = [*self._position.legal, *(closed.move for closed in self._position.closed)]
        crowns = (move for move in offered if isinstance(move, Crown) and move.seat == target)
        return next(crowns, Crown(target))
