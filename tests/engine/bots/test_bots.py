"""The Normal bot plays like a sensible person."""

from random import Random

import pytest
from msgspec.structs import replace

from kinapa.engine.bots import Normal
from kinapa.engine.legal import legal_moves, question_for
from kinapa.engine.moves import Ask, Crown, Draw, Flip, Give
from kinapa.engine.view import view_for
from tests.engine.positions import LIE, PAIR_DEAL, position
from tests.support.games import KINDS, bot_game, last_state


def choices(*moves, **table):
    """What the Emperor's bot would do next, over many seeds, having watched these moves."""
    states = [position(*moves[:step], **table) for step in range(len(moves) + 1)]
    player = states[-1].mover
    views = [view_for(state, player) for state in states]
    chosen = set()
    for seed in range(60):
        bot = Normal(player, Random(seed))
        for view in views:
            bot.see(view)
        chosen.add(bot.move(views[-1], legal_moves(states[-1])))
    return chosen


def raises_in_a_thousand(player):
    state, bot = position(), Normal(player, Random(0))
    view, question = view_for(state, player), question_for(state, Ask(7), player)
    return sum(len(bot.answer(view, question)) for _ in range(1000))


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_it_finishes_its_games(kind):
    assert {last_state(bot_game(kind, seed, 600)).phase for seed in range(5)} == {"over"}


def test_the_same_seed_gives_the_same_game():
    assert bot_game(KINDS[0], 1) == bot_game(KINDS[0], 1) != bot_game(KINDS[0], 2)


def test_it_remembers_an_object_that_another_player_flipped():
    # Seat 0 turns up a 3-4, and seat 1 then gets the pair of 4.
    first = (Ask(7, (1, 2)), Give("3s"), Flip(7), Crown(1))
    assert choices(*first, Ask(4, (0, 2)), Give("2a")) == {Flip(7)}


def test_it_tries_new_objects_when_those_it_knows_do_not_fit():
    first = (Ask(7, (1, 2)), Give("3s"), Flip(3), Crown(1))
    assert choices(*first, Ask(4, (0, 2)), Give("2a")) == {Flip(i) for i in range(8) if i != 3}


def test_it_keeps_its_pairs():
    assert choices(Ask(7, (2, 3)), deal=PAIR_DEAL) == {Give("1a")}


def test_it_asks_for_a_card_that_it_lacks():
    assert choices(deal=PAIR_DEAL) == {Ask(1), Ask(7)}


def test_it_draws_where_the_card_lies_face_up():
    second = (Ask(4, (0, 2)), Give("3s"), Flip(0), Crown(2))
    assert choices(*LIE, *second, Ask(2)) == {Draw(1)}


def test_it_crowns_its_own_reserve():
    assert choices(Ask(8, (1, 3)), Give("3s"), Flip(1), players=2) == {Crown(1)}


def test_it_sometimes_bluffs_and_is_mostly_honest():
    assert 50 < raises_in_a_thousand(player=1) < 400  # holds the 7
    assert 700 < raises_in_a_thousand(player=2) < 1000


def test_it_does_not_keep_drawing_from_the_one_smallest_seat():
    bot, state = Normal(0, Random(0)), position(Ask(7))
    view = view_for(state, 0)
    small = replace(view.seats[1], count=2)
    view = replace(view, seats=(view.seats[0], small, *view.seats[2:]))
    assert len({bot.move(view, legal_moves(state)) for _ in range(100)}) == 3
