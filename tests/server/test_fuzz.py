"""A short, seeded run of the fuzzer."""

import contextlib
from random import Random

import msgpack
import pytest

from kinapa.engine.refusal import Refusal
from tests.support import fuzz


def test_mutated_requests_bring_refusals_and_the_games_go_on():
    kinds = {msgpack.unpackb(body)["type"] for seed in range(3) for body in fuzz.tables(seed)[1]}
    assert {"refused", "goodbye", "position", "count", "over"} <= kinds


@pytest.mark.parametrize("target", fuzz.DECODERS)
def test_a_decoder_takes_mangled_input_or_refuses_it(target):
    rng, samples, taken = Random(0), fuzz.samples(target), 0
    for _ in range(500):
        data = bytearray(rng.choice(samples))
        data[rng.randrange(len(data))] = rng.randrange(128)
        with contextlib.suppress(Refusal):
            fuzz.DECODERS[target](bytes(data))
            taken += 1
    assert 0 < taken < 500
