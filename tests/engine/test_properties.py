"""What holds in every game, at all eleven kinds of table."""

from functools import cache
from random import Random

import pytest

from kinapa.engine import cards, rules
from kinapa.engine.legal import check_choice, forced_move, judged_moves, legal_moves, question_for
from kinapa.engine.moves import Ask, Crown, Draw, Flip, Give
from kinapa.engine.record import replay
from kinapa.engine.refusal import Refusal
from kinapa.engine.view import view_for
from kinapa.storage.records import read_record, write_record
from tests.support.games import KINDS, bot_game, random_game, twin_of

pytestmark = pytest.mark.parametrize("kind", KINDS, ids=str)


@cache
def games(kind):
    return [bot_game(kind, 0), *(random_game(kind, seed) for seed in range(4))]


def attempts(state):
    """Every choice of the kind awaited, possible or not, and one of each other kind."""
    seats = range(-1, len(state.seats) + 1)
    deck = cards.deck(len(state.seats))
    numbers = range(len(state.objects) + 2)
    awaited = {
        "ask": (Ask(n, signal) for n in numbers for signal in [(), *((seat,) for seat in seats)]),
        "draw": (Draw(seat, card) for seat in seats for card in (None, *deck)),
        "give": map(Give, deck),
        "flip": map(Flip, range(-1, len(state.objects) + 1)),
        "crown": (Crown(seat, player) for seat in seats for player in (None, *seats)),
    }
    return [*awaited.get(state.phase, ()), Ask(1), Draw(1), Give("1a"), Flip(0), Crown(1)]


def refusal(state, player, move):
    try:
        check_choice(state, player, move)
    except Refusal as why:
        return why.code, why.facts
    return None


def told(state, player):
    """All that the engine would let a player find out in a position."""
    everything = [view_for(state, player), forced_move(state), question_for(state, Ask(1), player)]
    tried = attempts(state)
    if player == state.mover:
        everything += [legal_moves(state), [(m, why.args) for m, why in judged_moves(state)[1]]]
    else:
        tried = tried[::11]  # all meet the same refusal, so a sample will do
    return everything, [refusal(state, player, move) for move in tried]


def test_cards_are_conserved(kind):
    for record in games(kind):
        for state in replay(record):
            held = [card for seat in state.seats for card in seat.cards]
            laid = sorted(number for seat in state.seats for number in seat.pairs)
            in_pairs = [card for number in laid for card in cards.pair(number)]
            assert sorted(held + in_pairs) == sorted(cards.deck(len(state.seats)))
            assert sorted(filter(None, state.covers)) == laid
            if state.phase != "give":
                assert {len(seat.cards) + 2 * len(seat.pairs) for seat in state.seats} == {4}


def test_hands_sheep_and_foxes_stay_in_order(kind):
    for record in games(kind):
        for state in replay(record):
            holders = sorted(seat.holder for seat in state.seats if seat.holder is not None)
            assert holders == list(range(kind.players))
            assert state.seats[state.emperor].holder == state.mover
            assert state.seats[state.emperor].sheep
            assert not all(seat.sheep for seat in state.seats)
            for seat in state.seats:
                assert 0 <= seat.foxes <= 2
                assert set(seat.face_up) <= set(seat.cards if seat.foxes else ())


def test_a_record_written_and_read_replays_to_the_same_states(kind):
    for record in games(kind):
        again = read_record(write_record(record))
        assert again == record
        assert list(replay(again)) == list(replay(record))


def test_the_legal_moves_are_those_accepted_and_each_can_be_played(kind):
    chance = Random(0)
    for record in games(kind)[:2]:
        for state in list(replay(record))[-50:]:
            legal = legal_moves(state)
            assert {m for m in attempts(state) if not refusal(state, state.mover, m)} == set(legal)
            assert bool(legal) == (state.phase != "over")
            for move in legal:
                assert rules.apply(state, rules.with_chance(state, move, chance)) != state
            for move, why in judged_moves(state)[1]:
                with pytest.raises(Refusal, match=why.code):
                    rules.apply(state, move)


def test_games_that_differ_in_what_a_player_may_not_know_tell_them_the_same(kind):
    # Two players soon know every card, so they need many short games, and large tables few long.
    count, differing = 120 // kind.players, 0
    for seed in range(count):
        player = None if seed % 5 == 0 else seed % kind.players
        record = random_game(kind, seed, moves=2 + seed % 7 * (kind.players - 1))
        twin = twin_of(record, player, seed, tries=40)
        for ours, theirs in zip(replay(record), replay(twin), strict=True):
            assert ours.phase == "over" or told(ours, player) == told(theirs, player)
        differing += twin.setup.deal != record.setup.deal
    assert differing > count / 2, "too few twins differ for the test to mean anything"
