"""Games between bots, with no server and no clock."""

from collections.abc import Iterator, Sequence
from random import Random

from kinapa.engine import rules
from kinapa.engine.bots.base import Bot
from kinapa.engine.legal import forced_move, legal_moves, question_for
from kinapa.engine.moves import Ask, Move
from kinapa.engine.setup import Setup, opening
from kinapa.engine.state import State
from kinapa.engine.view import public_view, view_for

MOST_MOVES = 2000  # some twenty times the longest game between sensible players


def play(setup: Setup, bots: Sequence[Bot], chance: Random) -> Iterator[tuple[Move, State]]:
    """Each move with the position that follows, up to the win or the cap. Bots are by player."""
    state = opening(setup)
    for _ in range(MOST_MOVES):
        public = public_view(state)
        views = [view_for(state, player, public) for player in range(len(bots))]
        for bot, view in zip(bots, views, strict=True):
            bot.see(view)
        if state.phase == "over":
            return
        move = forced_move(state) or bots[state.mover].move(views[state.mover], legal_moves(state))
        if isinstance(move, Ask):
            raised: list[int] = []
            for player, bot in enumerate(bots):
                if (question := question_for(state, move, player)).seats:
                    raised += bot.answer(views[player], question)
            move = rules.with_answers(move, raised)
        move = rules.with_chance(state, move, chance)
        state = rules.apply(state, move)
        yield move, state


def winner(setup: Setup, bots: Sequence[Bot], chance: Random) -> int | None:
    """None for a game that reached the cap."""
    won = None
    for _, state in play(setup, bots, chance):
        won = state.winner
    return won
