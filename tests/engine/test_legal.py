"""What a player may choose, and why not."""

import pytest

from kinapa.engine import rules
from kinapa.engine.legal import check_choice, forced_move, judged_moves, legal_moves, question_for
from kinapa.engine.moves import Ask, Crown, Draw, Flip, Give
from kinapa.engine.refusal import Refusal
from tests.engine.positions import LIE, PAIR_DEAL, position

DRAW = (Ask(7, (3,)),)
GIVE = (Ask(7, (2, 3)),)
FLIP = (*GIVE, Give("3s"))
CROWN = (*FLIP, Flip(1))


@pytest.mark.parametrize(
    ("players", "moves", "player", "choice", "code"),
    [
        (4, (), 1, Ask(7), "not_your_turn"),
        (4, (), None, Ask(7), "not_your_turn"),
        (4, (), 0, Flip(0), "awaiting_ask"),
        (4, (), 0, Ask(99), "ask_unheld"),
        (4, (), 0, Ask(7, (1,)), "signal_not_yours"),
        (4, (), 0, Ask(7, (-1,)), "no_such_seat"),
        (3, (), 0, Ask(7, (3, 3)), "signal_not_yours"),
        (2, (), 0, Ask(7, (3,)), "signal_not_yours"),
        (2, (), 0, Ask(4), "ask_unheld"),  # the reserve's cards are not in hand
        (4, DRAW, 0, Draw(0), "draw_not_down"),
        (4, DRAW, 0, Draw(-1), "no_such_seat"),
        (4, DRAW, 0, Draw(1, "7s"), "draw_is_random"),
        (4, DRAW, 0, Draw(2, "7s"), "draw_is_random"),  # no way to ask who has it
        (4, GIVE, 0, Give("2a"), "give_unheld"),
        (4, GIVE, 0, Give("fish"), "give_unheld"),
        (4, FLIP, 0, Flip(8), "no_such_object"),
        (4, FLIP, 0, Flip(-1), "no_such_object"),
        (4, CROWN, 0, Crown(4), "no_such_seat"),
        (4, CROWN, 0, Crown(3, 1), "crown_names_player"),
        (3, CROWN, 0, Crown(3), "crown_needs_player"),
        (3, CROWN, 0, Crown(3, 3), "crown_needs_player"),
    ],
)
def test_a_wrong_choice_is_refused(players, moves, player, choice, code):
    with pytest.raises(Refusal) as refused:
        check_choice(position(*moves, players=players), player, choice)
    assert refused.value.code == code


def test_a_recorded_draw_needs_its_card():
    with pytest.raises(Refusal, match="draw_without_card"):
        rules.apply(position(*DRAW), Draw(1))


@pytest.mark.parametrize(
    ("players", "signals"), [(4, [()]), (3, [(), (3,)]), (2, [(), (1,)])], ids=str
)
def test_the_emperor_signals_for_the_dummy_or_their_own_reserve(players, signals):
    asks = tuple(Ask(number, signal) for number in (1, 2, 7) for signal in signals)
    assert legal_moves(position(players=players, deal=PAIR_DEAL)) == asks


def test_the_opponent_answers_for_both_seats_and_nobody_else_answers():
    state, ask = position(players=2), Ask(7, (1,))
    assert [question_for(state, ask, p).seats for p in (0, 1, None)] == [(), (2, 3), ()]
    assert question_for(state, ask, 1).raised == (1,)


def test_a_spectator_does_not_answer_for_the_dummy():
    assert question_for(position(players=3), Ask(7), None).seats == ()


def test_a_seat_with_a_fox_has_no_answer_to_give():
    state = position(*LIE, Ask(4, (0, 2)), Give("2a"), Flip(0), Crown(2))
    assert [question_for(state, Ask(6), p).seats for p in range(4)] == [(0,), (), (), (3,)]


def test_a_draw_or_a_crown_with_one_choice_is_forced():
    assert forced_move(position(Ask(2, (1, 2)), deal=PAIR_DEAL)) == Draw(3)
    assert forced_move(position(*LIE[:3])) == Crown(1)


def test_a_real_choice_is_not_forced():
    assert forced_move(position(*DRAW)) is None
    assert forced_move(position(*CROWN)) is None


def test_crowning_the_dummy_leaves_the_choice_of_a_player():
    state = position(Ask(3, (1, 3)), Give("8s"), Flip(1), players=3)
    assert legal_moves(state) == (Crown(3, 1), Crown(3, 2))
    assert forced_move(state) is None


def test_a_lone_ask_is_not_forced_since_that_would_give_away_a_pair():
    deal = "1a 1s 3a 7a | 3s 4a 5a 7s | 2a 6a 8a 8s | 2s 4s 5s 6s"
    state = position(Ask(1), Draw(1, "3s"), Give("7a"), Flip(2), Flip(0), deal=deal)
    assert legal_moves(state) == (Ask(1),)
    assert forced_move(state) is None


@pytest.mark.parametrize(
    ("moves", "closed"),
    [
        ((), {}),
        (DRAW, {Draw(3): "draw_not_down"}),
        (GIVE, {Give("7s"): "give_back"}),
        ((*FLIP, Flip(0)), {Flip(0): "flip_covered"}),
        (LIE[:3], {Crown(2): "crown_liar_first", Crown(3): "crown_not_raised"}),
    ],
)
def test_closed_moves_come_with_their_reasons(moves, closed):
    assert {move: why.code for move, why in judged_moves(position(*moves))[1]} == closed


def test_the_signal_for_a_punished_dummy_is_closed():
    # Seat 0 has a Sheep, so its lie need not be crowned. Its player then moves to the dummy.
    first = (Ask(7, (2, 3)), Give("3s"), Flip(1), Crown(2))
    second = (Ask(8, (0, 3)), Give("6a"), Flip(2), Crown(3, 0))
    state = position(*first, *second, players=3)
    assert {why.code for _, why in judged_moves(state)[1]} == {"fox_raises"}
    assert all(ask.raised == () for ask in legal_moves(state))
