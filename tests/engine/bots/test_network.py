"""The weights fit the features, and the trainer and the bot read them alike."""

import numpy as np
import pytest

from kinapa.engine.bots import network
from scripts import train


def test_the_weights_that_ship_have_one_for_each_feature():
    untrained = train.untrained(0)
    position = len(untrained[train.CRITIC]) - 2 - len(train.KINDS)
    assert network.learned().keys() == set(train.KINDS)
    for kind, units in network.learned().items():
        widths = {(len(unit.position), len(unit.choice)) for unit in units}
        assert widths == {(position, len(untrained[kind]) - 2 - position)}


def test_the_bot_gives_the_prices_that_the_trainer_gave():
    noise = np.random.default_rng(0)
    matrix, rows = noise.uniform(-1, 1, (2 + 5, 4)), noise.uniform(0, 1, (3, 5))
    rows[:, :2] = rows[0, :2]
    choices = [tuple(row[2:]) for row in rows]
    prices = network.prices(train.as_network(matrix, 2), tuple(rows[0, :2]), choices)
    assert prices == pytest.approx(train.PRICE * train.run(matrix, rows), abs=0.001)
    assert len(set(prices)) == 3


def test_the_gradient_is_the_slope_of_the_output():
    noise = np.random.default_rng(1)
    matrix, rows, errors = (noise.uniform(-1, 1, shape) for shape in ((7, 4), (3, 5), 3))
    step = noise.uniform(-1e-7, 1e-7, matrix.shape)
    change = (train.run(matrix + step, rows) - train.run(matrix, rows)) @ errors
    assert (train.gradient(matrix, rows, errors) * step).sum() == pytest.approx(change, rel=1e-4)
