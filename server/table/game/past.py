"""What somebody who joins is told of a game so far."""

from collections.abc import Sequence

from msgspec.structs import replace

from kinapa.engine.events import Flipped
from kinapa.engine.state import State
from kinapa.engine.view import ObjectView, View, public_view
from kinapa.protocol.messages import Past

MOVES = 40


def past_of(game: str, states: Sequence[State]) -> Past:
    return Past(game, tuple(map(_without_flip, states[-MOVES:-1])))


def _without_flip(state: State) -> View:
    """Hides the flipped object, so that joining again is no way to look at it again."""
    view = public_view(state)
    return replace(
        view,
        objects=tuple(shown if shown.pair else ObjectView(None, None) for shown in view.objects),
        events=tuple(event for event in view.events if not isinstance(event, Flipped)),
    )
