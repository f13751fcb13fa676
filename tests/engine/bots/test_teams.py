"""Bots play for their team, at all three levels."""

from random import Random

import pytest

from kinapa.engine.bots import LEVELS, Normal, seat_bot
from kinapa.engine.cards import held_of
from kinapa.engine.legal import legal_moves, question_for
from kinapa.engine.moves import Ask, Crown, Draw, Flip, Give
from kinapa.engine.record import replay
from kinapa.engine.self_play import play, winner
from kinapa.engine.setup import opening, shuffle
from kinapa.engine.teams import TEAM_TABLES, partners_of, team_of
from scripts.strength import Row, measure
from tests.engine.bots.test_levels import decisions, watchers
from tests.support.games import Kind, random_game, twin_of

levels = pytest.mark.parametrize("level", LEVELS.values())


def in_a_team(level, players=4):
    return lambda player, rng: seat_bot(level, player, rng, partners_of(player, players))


def raises(level, player, number, *moves):
    return [
        bool(bot.answer(view, question_for(state, Ask(number), player)))
        for bot, state, view in watchers(in_a_team(level), player, *moves)
    ]


def choices(level, player, *moves):
    seen = watchers(in_a_team(level), player, *moves)
    return {bot.move(view, legal_moves(state)) for bot, state, view in seen}


@levels
def test_a_partner_is_told_the_truth(level):
    assert all(raises(level, 2, 7)) and not any(raises(level, 2, 1))


@levels
def test_a_hand_without_the_card_often_stays_down_when_the_other_team_asks(level):
    chance, answers = Random(0), []
    for _ in range(3):
        setup = shuffle(6, False, chance)
        bots, state = [in_a_team(level, 6)(player, chance) for player in range(6)], opening(setup)
        for move, after in play(setup, bots, chance):
            for index, seat in enumerate(state.seats):
                free = isinstance(move, Ask) and not (
                    seat.foxes or held_of(move.number, seat.cards)
                )
                if free and team_of(index) != team_of(state.emperor):
                    answers.append(index in move.raised)
            state = after
    assert answers.count(False) > len(answers) / 5


@levels
def test_the_crown_goes_to_a_partner(level):
    assert choices(level, 0, Ask(7, (2, 3)), Give("3s"), Flip(2)) == {Crown(2)}


def test_a_partner_is_given_the_card_that_they_asked_for():
    # Seat 0 asks for 8 in vain. Seat 2, who has the 8a, then takes the 1a from seat 0.
    asked = Ask(8, (2,)), Draw(1, "5a"), Give("3s"), Flip(2), Crown(2)
    assert choices(Normal, 2, *asked, Ask(1, (1, 3))) == {Give("8a")}


@pytest.mark.parametrize("players", TEAM_TABLES)
def test_each_level_decides_alike_in_games_that_it_cannot_tell_apart(players):
    record = random_game(Kind(players, False), 1, moves=14)
    twin = twin_of(record, 1, tries=40)
    assert twin != record
    for level in LEVELS.values():
        bots = (in_a_team(level, players)(1, Random(0)) for _ in range(2))
        one, other = (
            list(decisions(bot, replay(it))) for bot, it in zip(bots, (record, twin), strict=True)
        )
        assert one == other != []


@pytest.mark.parametrize(("better", "worse"), [("normal", "easy"), ("hard", "normal")])
def test_a_better_team_wins_more_and_every_game_ends(better, worse):
    wins, unfinished = measure(Row(better, worse, 6, teams=True), 40, seed=0)
    assert wins > 20 and not unfinished


class NeverRaises(Normal):
    def answer(self, view, question):
        return []


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_a_game_ends_although_a_partner_never_raises(level):
    kinds = [NeverRaises, NeverRaises, LEVELS[level], NeverRaises, LEVELS[level], LEVELS[level]]
    for rng in map(Random, range(30)):
        bots = [seat_bot(kind, n, rng, partners_of(n, 6)) for n, kind in enumerate(kinds)]
        assert winner(shuffle(6, False, rng), bots, rng) is not None
