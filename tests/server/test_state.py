"""A table's state says of each field how long it lasts, and saving and moving obey that."""

import zlib
from contextlib import closing
from random import Random
from typing import get_args

import msgspec
import pytest

from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits, messages
from kinapa.server.state import presence
from kinapa.server.state.lasting import Declared, Outlasts, Saved, lifetimes, outlasting
from kinapa.server.store import Store
from kinapa.server.table.moving.snapshot import read_snapshot, take_snapshot
from tests.support.released import NO_HISTORY, code_of, has_history
from tests.support.world import World


def declared_kinds(kind=Declared):
    for subclass in kind.__subclasses__():
        if subclass.__module__.startswith("kinapa."):
            yield from (subclass, *declared_kinds(subclass))


def a_game_under_way(**more):
    world = World(players=4, bots=1, window=0.1, pause=0.1, **more)
    ana, *_ = clients = [client.autoplay(Random(0)) for client in world.seat(3)]
    ana.session.turn_reserve(True)
    ana.session.send(messages.Remove("Cy"))
    world.clock.run_until(lambda: len(world.moves) > 5)
    return world, *clients


@pytest.mark.parametrize("kind", list(declared_kinds()))
def test_every_field_says_how_long_it_lasts(kind):
    assert list(lifetimes(kind)) == list(kind.__struct_fields__)


def test_a_field_that_does_not_say_cannot_be_saved():
    class Careless(msgspec.Struct, Declared):
        said: Saved[int] = 0
        unsaid: int = 0

    with pytest.raises(TypeError, match=r"Careless\.unsaid"):
        outlasting(Careless(), Outlasts.RESTART)


def test_every_presence_can_be_reached_and_outlasts_a_restart_and_a_move():
    table = presence.TRANSITIONS
    assert {to for steps in table.values() for to in steps.values()} == set(table)
    assert {event for steps in table.values() for event in steps} == set(get_args(presence.Event))
    assert all({"restart", "move"} <= set(steps) for steps in table.values())


def test_a_snapshot_holds_no_card_no_token_and_no_standing_answer():
    world, *_ = a_game_under_way()
    state = world.table.state
    text = str(msgspec.msgpack.decode(zlib.decompress(take_snapshot(state, 0).packed)))
    secrets = [member.token for member in state.members if member.token]
    secrets += [repr(card) for cards in world.played.setup.deal for card in cards]
    assert "Ana" in text and state.members[0].reserve_up
    assert not [secret for secret in (*secrets, "reserve_up") if secret in text]


def test_a_snapshot_brings_nothing_that_should_not_move():
    world, *_ = a_game_under_way()
    everything = msgspec.msgpack.encode(outlasting(world.table.state, Outlasts.RESTART))
    state = read_snapshot(messages.Snapshot(zlib.compress(everything), 0))
    assert state.deals == 1 and not state.games and not any(m.token for m in state.members)


@pytest.mark.parametrize(
    "packed",
    [
        b"junk",
        zlib.compress(b"\xc1"),
        zlib.compress(msgspec.msgpack.encode({"members": [{"name": 1}]})),
        zlib.compress(msgspec.msgpack.encode({"match": {"elapsed": float("nan")}})),
        zlib.compress(msgspec.msgpack.encode({"name": "x" * limits.SNAPSHOT_UNPACKED_BYTES})),
    ],
    ids=range(5),
)
def test_a_snapshot_that_makes_no_sense_is_refused(packed):
    with pytest.raises(Refusal, match="malformed_message"):
        read_snapshot(messages.Snapshot(packed, 0))


def test_the_largest_party_fits_in_a_snapshot():
    rng, world = Random(0), World(party=True)
    names = ["".join(chr(rng.randrange(0x4E00, 0x9FFF)) for _ in range(24)) for _ in range(64)]
    for name in names:
        world.join(name, settle=0.005)
    match = world.table.state.match
    match.scores = [messages.Score(name, 3, 9, 12) for name in names]
    match.totals = [messages.Totals(name, 4, 5, 6, 7) for name in names]
    match.tables = [tuple(rng.sample(names, 6)) for _ in range(11 * 30)]
    assert read_snapshot(take_snapshot(world.table.state, 0)).match == match


@pytest.mark.skipif(not has_history(), reason=NO_HISTORY)
def test_release_1_1_still_opens_the_file(tmp_path):
    with closing(Store(tmp_path / "server.db")) as store:
        world, *_ = a_game_under_way(store=store)
    with closing(code_of("1.1").Store(tmp_path / "server.db")) as store:
        (table,) = store.load()
    facts = {member.name: (member.left, member.token is None) for member in table.members}
    assert facts == {
        "Ana": (False, False),
        "Bo": (False, False),
        "Cy": (True, False),
        "Minou": (False, True),
    }
    assert len(table.games[0].moves) == len(world.moves)
