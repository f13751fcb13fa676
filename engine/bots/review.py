"""The choice of one player that Hard would most have changed, from that player's views alone."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from kinapa.engine.bots.base import seat_bot
from kinapa.engine.bots.hard import Hard
from kinapa.engine.legal import choice_in, legal_moves, question_for
from kinapa.engine.moves import Ask, Move
from kinapa.engine.record import Record, replay
from kinapa.engine.teams import partners_of
from kinapa.engine.view import View, view_for

CLOSE_CALL = 0.02  # of the odds of winning: Hard's prices are too rough for less to mean anything


class GivenAnswer(NamedTuple):
    number: int
    raised: tuple[int, ...]
    seats: tuple[int, ...]  # those that the player could raise


class Advice(NamedTuple):
    gap: float
    turn: int  # counts so far, this one included
    view: View
    made: Move | GivenAnswer
    better: Move | GivenAnswer


def review(record: Record, player: int, teams: bool = False) -> Advice | None:
    clear = (advice for advice in _choices(record, player, teams) if advice.gap > CLOSE_CALL)
    return max(clear, key=lambda advice: advice.gap, default=None)


def _choices(record: Record, player: int, teams: bool) -> Iterator[Advice]:
    partners = partners_of(player, len(record.players), teams)
    hard, turn = seat_bot(Hard, player, Random(0), partners), 0
    for move, state in zip(record.moves, replay(record), strict=False):
        view = view_for(state, player)
        hard.see(view)
        turn += isinstance(move, Ask)
        choice = choice_in(state, move)
        if state.mover == player:
            prices = hard.prices(view, legal_moves(state))
            best = max(prices, key=prices.__getitem__)
            if choice in prices:
                yield Advice(prices[best] - prices[choice], turn, view, choice, best)
        elif isinstance(move, Ask) and isinstance(choice, Ask):
            question = question_for(state, choice, player)
            answers = hard.answer_prices(view, question)
            up = tuple(seat for seat in question.seats if seat in move.raised)
            best_up = max(answers, key=answers.__getitem__)
            made, better = (GivenAnswer(move.number, it, question.seats) for it in (up, best_up))
            yield Advice(answers[best_up] - answers[up], turn, view, made, better)
