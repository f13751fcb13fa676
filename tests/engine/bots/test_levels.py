"""The three levels play fair, finish their games, and differ in character and strength."""

from random import Random

import pytest

from kinapa.engine import cards
from kinapa.engine.bots import LEVELS, Easy, Hard, Normal
from kinapa.engine.bots.memory import Memory
from kinapa.engine.legal import legal_moves, question_for
from kinapa.engine.moves import Ask, Crown, Draw, Flip, Give
from kinapa.engine.record import replay
from kinapa.engine.self_play import winner
from kinapa.engine.setup import shuffle
from kinapa.engine.view import view_for
from scripts.strength import Row, measure
from tests.engine.positions import position
from tests.support.games import KINDS, Kind, random_game, twin_of

# Seat 0 lays the 7, turns up a 3-4, and crowns seat 2.
ONE_LAID = (Ask(7, (2, 3)), Give("3s"), Flip(0), Flip(2), Crown(2))


def decisions(bot, states):
    """What a bot would do at each of these positions, having seen no others."""
    for state in states:
        view = view_for(state, bot.player)
        bot.see(view)
        if state.phase != "over" and state.mover == bot.player:
            yield bot.move(view, legal_moves(state))
        elif state.phase == "ask":
            for number in range(1, 2 * len(state.seats) + 1):
                if (question := question_for(state, Ask(number), bot.player)).seats:
                    yield tuple(bot.answer(view, question))


def watchers(level, player, *moves, **table):
    """Bots of many seeds that have watched these moves, with the position and its view."""
    states = [position(*moves[:step], **table) for step in range(len(moves) + 1)]
    views = [view_for(state, player) for state in states]
    for seed in range(30):
        bot = level(player, Random(seed))
        for view in views:
            bot.see(view)
        yield bot, states[-1], views[-1]


def choices(level, *moves, **table):
    seen = watchers(level, position(*moves, **table).mover, *moves, **table)
    return {bot.move(view, legal_moves(state)) for bot, state, view in seen}


def raises(level, player, number, *moves):
    return {
        bool(bot.answer(view, question_for(state, Ask(number), player)))
        for bot, state, view in watchers(level, player, *moves)
    }


@pytest.mark.parametrize("kind", [Kind(2, False), Kind(3, True), Kind(4, False), Kind(6, True)])
def test_each_level_decides_alike_in_games_that_it_cannot_tell_apart(kind):
    record = random_game(kind, 1, moves=14)
    for player in (0, 1):
        twin = twin_of(record, player, tries=40)
        assert twin != record
        for level in LEVELS.values():
            one, other = (
                list(decisions(level(player, Random(0)), replay(game))) for game in (record, twin)
            )
            assert one == other != []


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_memory_never_rules_out_the_seat_where_a_card_is(kind):
    for seed in range(4):
        memories = [Memory(player) for player in (0, kind.players - 1)]
        for state in replay(random_game(kind, seed, moves=80)):
            truth = {card: index for index, seat in enumerate(state.seats) for card in seat.cards}
            for memory in memories:
                memory.see(view_for(state, memory.player))
                assert memory.places.keys() == truth.keys()
                assert all(seat in memory.places[card] for card, seat in truth.items())
                assert all(state.objects[i] == thing for i, thing in memory.objects.seen.items())


def test_memory_follows_cards_that_are_no_longer_in_sight():
    bot, _, _ = next(watchers(Hard, 0, Ask(7, (2, 3)), Give("3s")))
    assert bot.memory.places["3s"] == {1: 1}
    bot, _, _ = next(watchers(Hard, 3, Ask(7, (2, 3)), Give("3s")))
    assert bot.memory.places["7s"] == {0: 1}
    assert bot.memory.odds("7a", 0) > 0.9


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_hard_plays_on_after_missing_views(kind):
    for seed in range(2):
        rng, bot = Random(seed), Hard(0, Random(seed))
        for state in replay(random_game(kind, seed)):
            if rng.random() < 0.3:
                list(decisions(bot, [state]))
                held = view_for(state, 0).seat_of(0)
                sure = [card for card in bot.memory.places if held in bot.memory.places[card]]
                assert cards.in_order(sure) == state.seats[held].cards


@pytest.mark.parametrize("kind", KINDS, ids=str)
@pytest.mark.parametrize("mix", [[Easy], [Normal], [Hard], [Easy, Hard, Normal]])
def test_tables_of_bots_finish(kind, mix):
    chance = Random(0)
    bots = [mix[player % len(mix)](player, chance) for player in range(kind.players)]
    assert winner(shuffle(*kind, chance), bots, chance) is not None


def test_easy_never_lies_and_never_hides():
    assert raises(Easy, 1, 7) == {False}
    assert raises(Easy, 2, 7) == {True}


def test_only_easy_forgets_an_object_that_another_player_flipped():
    # Seat 2 turns up a 1-2. Then seat 0 pairs the 1, and that object would win it the game.
    flipped = (*ONE_LAID, Ask(6, (0,)), Draw(3, "5s"), Give("2s"), Flip(4), Crown(0))
    moves = (*flipped, Ask(1, (1, 3)), Give("8s"))
    assert len(choices(Easy, *moves)) > 1
    assert choices(Normal, *moves) == choices(Hard, *moves) == {Flip(4)}


@pytest.mark.parametrize("level", [Normal, Hard])
def test_the_crown_is_kept_from_a_seat_about_to_win(level):
    # Only seats with a Sheep have raised: seat 0, which has a pair laid, and seat 2.
    moves = (*ONE_LAID, Ask(6, (1,)), Draw(3, "5s"), Give("2s"), Flip(1), Crown(1))
    last = (Ask(4, (0, 2)), Give("2a"), Flip(1))
    assert choices(level, *moves, *last) == {Crown(2)}


@pytest.mark.parametrize("level", [Normal, Hard])
def test_the_dummy_is_used_to_take_the_leader_off_their_seat(level):
    moves = (*ONE_LAID, Ask(2, (3,)), Draw(1, "2a"), Give("6a"), Flip(3))
    assert choices(level, *moves, players=3) == {Crown(3, 0)}


def test_hard_lies_when_that_wins_the_crown_and_not_when_it_has_a_sheep():
    assert raises(Hard, 1, 2, *ONE_LAID) == {True}
    assert raises(Hard, 0, 8, *ONE_LAID) == {False}


@pytest.mark.parametrize(("bot", "rival"), [("normal", "easy"), ("hard", "normal")])
def test_each_level_beats_the_one_below(bot, rival):
    wins, _ = measure(Row(bot, rival, players=2), games=100, seed=0)
    assert wins >= 58


def test_hard_stops_drawing_from_a_seat_whose_cards_it_has_all_seen():
    # Against players who never raise, only its own draws can end the game.
    assert measure(Row("hard", "never raises"), 12, 2026)[1] == 0
