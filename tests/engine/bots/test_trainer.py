"""The trainer's copy of the game agrees with the engine and the bot, and its runs repeat."""

import ctypes
from random import Random

import numpy as np
import pytest

from kinapa.engine.bots import Hard, network, seat_bot
from kinapa.engine.legal import legal_moves, question_for
from kinapa.engine.moves import Ask
from kinapa.engine.record import replay
from kinapa.engine.teams import TEAM_TABLES, partners_of
from kinapa.engine.view import view_for
from scripts.train import library as c
from scripts.train.training import Training, as_network, input_counts
from tests.support.games import KINDS, Kind, bot_game, random_game

pytestmark = pytest.mark.skipif(not c.compiler(), reason=c.NO_COMPILER)
TABLES = [*((kind, False) for kind in KINDS), *((Kind(n, False), True) for n in TEAM_TABLES)]


class Described(Hard):
    """Gives the numbers of each choice, in place of its price."""

    def price(self, kind, position, choices):
        return {choice: (*position, *features) for choice, features in choices.items()}


def rows_of(decision):
    position = decision.position.values[: decision.position.length]
    return [[*position, *it.values[: it.length]] for it in decision.choices[: decision.count]]


def assert_same_position(game, state):
    phases = *c.KINDS[:-1], "over"
    assert (phases[game.phase], game.emperor) == (state.phase, state.emperor)
    assert game.winner == (c.NONE if state.winner is None else state.winner)
    assert game.covered == c.as_mask([index for index, pair in enumerate(state.covers) if pair])
    for copy, seat in zip(game.seats, state.seats, strict=False):
        assert copy.player == (c.NONE if seat.player is None else seat.player)
        assert (copy.reserve, copy.sheep, copy.foxes) == (seat.reserve, seat.sheep, seat.foxes)
        assert (copy.cards, copy.face_up) == tuple(map(c.cards_as_mask, (seat.cards, seat.face_up)))
        assert copy.pairs == c.as_mask(seat.pairs)


@pytest.mark.parametrize(("kind", "teams"), TABLES, ids=str)
def test_the_copy_has_the_engines_positions_and_moves_and_the_bots_numbers(kind, teams):
    for record in (random_game(kind, 0), random_game(kind, 1, moves=40), bot_game(kind, 2)):
        followed, states = c.FollowedGame(record.setup, teams), list(replay(record))
        bots = [
            seat_bot(Described, n, Random(0), partners_of(n, kind.players) if teams else ())
            for n in range(kind.players)
        ]
        for state, move in zip(states, record.moves, strict=False):
            assert_same_position(followed.game, state)
            views = [view_for(state, bot.player) for bot in bots]
            for bot, view in zip(bots, views, strict=True):
                bot.see(view)
            legal, (decision, _) = legal_moves(state), followed.decision(state.mover)
            offered = [bytes(it) for it in decision.moves[: decision.count]]
            assert offered == [bytes(c.packed(it)) for it in legal]
            wanted = bots[state.mover].prices(views[state.mover], legal)
            np.testing.assert_allclose(rows_of(decision), [*wanted.values()], atol=1e-5)
            if isinstance(move, Ask):
                ask = max(
                    (
                        it
                        for it in legal
                        if it.number == move.number and {*it.raised} <= {*move.raised}
                    ),
                    key=lambda it: it.raised,
                )
                for bot, view in zip(bots, views, strict=True):
                    if (question := question_for(state, ask, bot.player)).seats:
                        rows = rows_of(followed.decision(bot.player, ask)[0])
                        wanted = bot.answer_prices(view, question)
                        np.testing.assert_allclose(rows, [*wanted.values()], atol=1e-5)
            followed.play(move)
        assert_same_position(followed.game, states[-1])


@pytest.mark.parametrize("teams", [False, True])
def test_the_weights_that_ship_have_one_for_each_feature(teams):
    position, counts = input_counts(teams)
    for kind in c.KINDS:
        units = network.learned()[network.name_of(kind, teams)]
        widths = {(len(unit.position), len(unit.choice)) for unit in units}
        assert widths == {(position, counts[kind] - position)}


def run(matrix, position, choices, errors=None):
    """Gives the C code's outputs, and the slope of their sum, each times its error."""
    shared = c.PackedFeatures(len(position), tuple(position))
    rows = (c.PackedFeatures * len(choices))(*((len(it), tuple(it)) for it in choices))
    outputs, slope = np.zeros(len(choices)), np.zeros_like(matrix)
    addresses = outputs.ctypes.data, None if errors is None else errors.ctypes.data
    c.library().run(
        matrix.ctypes.data, ctypes.byref(shared), rows, len(choices), *addresses, slope.ctypes.data
    )
    return outputs, slope


def any_network(seed):
    noise = np.random.default_rng(seed)
    matrix = noise.uniform(-1, 1, (2 + 5, c.UNITS)).astype(np.float32)
    return matrix, noise.uniform(0, 1, 2).tolist(), noise.uniform(0, 1, (3, 3)).tolist()


def test_the_bot_gives_the_prices_that_the_trainer_gave():
    matrix, position, choices = any_network(0)
    prices = network.prices(as_network(matrix, 2), position, [*map(tuple, choices)])
    assert prices == pytest.approx(c.PRICE * run(matrix, position, choices)[0], abs=0.002)
    assert len(set(prices)) == 3


def test_the_slope_is_that_of_the_output():
    matrix, position, choices = any_network(1)
    errors = np.array([0.5, -1, 0.25])
    outputs, slope = run(matrix, position, choices, errors)
    step = np.sign(slope) * np.float32(1e-4)
    change = (run(matrix + step, position, choices)[0] - outputs) @ errors
    assert (slope * step).sum() == pytest.approx(change, rel=0.02)


@pytest.mark.parametrize("teams", [False, True])
def test_a_run_that_is_resumed_ends_as_one_that_never_stopped(teams, tmp_path):
    whole, resumed = Training(teams, 400, seed=3), Training(teams, 400, seed=3)
    whole.take_step()
    whole.save(tmp_path / "run.npz")
    halfway = dict(whole.networks())
    whole.take_step()
    resumed.resume(tmp_path / "run.npz")
    resumed.take_step()
    assert dict(resumed.networks()) == dict(whole.networks()) != halfway
    with pytest.raises(ValueError, match="other games, inputs or seed"):
        Training(teams, 400, seed=4).resume(tmp_path / "run.npz")
