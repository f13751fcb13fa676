"""Nothing that a player receives, and nothing in the log, depends on what is hidden from them."""

import logging
import re

import pytest
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st

from kinapa.engine.moves import Ask, Crown, Draw, Flip, Give
from kinapa.protocol import messages
from tests.support.games import KINDS, Kind, last_state, random_game, twin_of
from tests.support.world import RecordedTable, World

PROBES = [
    Ask(1), Ask(4, (0, 1, 2)), Draw(1, "2a"), Draw(2, "5s"), Draw(3), Give("3a"), Give("6s"),
    Flip(-1), Crown(1), Crown(3, 0),
]  # fmt: skip


def all_that_is_sent(record, player):
    """With its times, to a player or a spectator who errs and rejoins at every step."""
    world = RecordedTable(record, window=0.5, pause=0.3, memory_aid=True)
    spy = world.join("Zoe", watch=True, settle=0.01) if player is None else world.players[player]

    def rejoin():
        spy.cut()
        world.clock.advance(0.08)

    while world.step < len(record.moves):
        game = spy.session.deal.game
        for move in PROBES:
            if move not in spy.session.legal:
                spy.session.send(messages.Play(game, world.step, move))
        world.settle()
        rejoin()
        world.act(during_count=rejoin)
    assert world.played == record
    assert spy.refusals and "too_fast" not in spy.refusals
    assert len(spy.received(messages.Welcome)) > len(record.moves)
    return spy.reports


@pytest.mark.parametrize("kind", KINDS, ids=str)
@settings(max_examples=3, deadline=None, database=None, phases=[Phase.generate])
@given(seed=st.integers(0, 10**6), data=st.data())
def test_twin_deals_send_a_player_the_same_messages_at_the_same_times(kind, seed, data):
    player = data.draw(st.sampled_from([*range(kind.players), None]))
    record = random_game(kind, seed, moves=9)
    twin = twin_of(record, player, seed, tries=40)
    assume(twin != record and last_state(record).phase != "over")
    assert all_that_is_sent(record, player) == all_that_is_sent(twin, player)


def test_a_player_whose_hand_differs_is_sent_something_else():
    record = random_game(Kind(4, False), 1, moves=4)
    twin = twin_of(record, None)
    player = next(p for p in range(4) if record.setup.deal[p] != twin.setup.deal[p])
    assert all_that_is_sent(record, player) != all_that_is_sent(twin, player)


def test_the_log_names_no_card_and_no_object(caplog):
    caplog.set_level(logging.DEBUG)
    world = World(players=4, bots=3, pause=0, window=0.05)
    (ana,) = world.seat(1)
    ana.session.play(Give("3a"))
    ana.cut()
    world.clock.advance(0.2)
    ana.autoplay(world.rng, blindly=True)
    world.clock.run_until(lambda: ana.session.over)
    assert "game 1 is over" in caplog.text
    assert not re.search(r"\b\d+[as]\b|\b\d+-\d+\b", "\n".join(caplog.messages))
