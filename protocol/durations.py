"""The moments in which a move is told, and how long each lasts.

They follow from what everybody sees, so no wait can tell of a hidden card. The server holds the
next move back for their sum, and the presenter fits them into that.
"""

from collections.abc import Container, Iterator
from typing import Literal

from kinapa.engine import events
from kinapa.engine.view import View

MomentKind = Literal[
    "hands",  # they go up together
    "verdict",  # a draw, a demand or a shown pair
    "look",  # a reserve's owner looks through it
    "denial",
    "liar",
    "foxes",  # the liar hands the card over, and is punished
    "transfer",  # a card is handed over, drawn or given
    "suspense",  # before a flip that could win
    "flip",
    "lay",
    "crown",  # it passes, or stays
    "switch",  # a player takes up another seat
    "win",
    "turn_over",  # all hands and objects
]

# In pauses: at the default, each is two seconds.
PAUSES: dict[MomentKind, float] = {
    "hands": 0.45,
    "verdict": 0.47,
    "look": 1.2,
    "denial": 0.4,
    "liar": 0.55,
    "foxes": 0.42,
    "transfer": 0.33,
    "suspense": 0.35,
    "flip": 0.72,
    "lay": 0.38,
    "crown": 0.38,
    "switch": 0.9,
    "win": 1.25,
    "turn_over": 1.0,
}
FITTING_FLIP = 0.3  # there is nothing to remember, since the object stays face up
POINTING = 0.06  # for which a bot's pointer rests on its choice
FIRST_LOOK = 2.0  # at one's cards, before a bot makes a game's first move
RESULT = 3.0  # for which a game's result stays, before another table takes its place
READING = 15.0  # the longest that a game's opening waits for those who read its rules


def moments(view: View) -> list[tuple[MomentKind, events.Event]]:
    """For the move that led to this view, each with its cause. All players get the same kinds."""
    return [(kind, event) for event in view.events for kind in _moments_of(event, view)]


def pauses_of(view: View, bots: Container[int] = ()) -> list[float]:
    """For each of the moments. Nobody waits for a player who is a bot to look at its cards."""

    def pauses(kind: MomentKind, event: events.Event) -> float:
        match kind, event:
            case "flip", _ if any(isinstance(other, events.Laid) for other in view.events):
                return FITTING_FLIP
            case "look" | "switch", events.Denied(seat) | events.Demanded(seat) | events.Crowned(
                seat
            ):
                return 0 if view.seats[seat].player in bots else PAUSES[kind]
        return PAUSES[kind]

    return [pauses(kind, event) for kind, event in moments(view)]


def _moments_of(event: events.Event, view: View) -> Iterator[MomentKind]:
    match event:
        case events.Started() if any(isinstance(other, events.Switched) for other in view.events):
            yield from ("look", "switch")
        case events.Answered():
            yield from ("hands", "verdict")
        case events.Denied(seat) if view.seats[seat].reserve:
            yield "look"
        case events.Demanded(seat):
            lied = events.Lied(seat) in view.events
            if lied:
                yield "denial"
            if view.seats[seat].reserve:
                yield "look"
            yield from ("liar", "foxes") if lied else ("transfer",)
        case events.Drawn() | events.Given():
            yield "transfer"
        case events.Flipped():
            laid = sum(isinstance(other, events.Laid) for other in view.events)
            if len(view.seats[view.emperor].pairs) > laid:
                yield "suspense"
            yield "flip"
        case events.Laid():
            yield "lay"
        case events.Stayed():
            yield "crown"
        case events.Crowned():
            yield "crown"
            if any(isinstance(other, events.Switched) for other in view.events):
                yield "switch"
        case events.Won():
            yield from ("win", "turn_over")
