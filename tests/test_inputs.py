"""Whatever arrives by any way in, the program answers or refuses, and never fails."""

import contextlib
import json
from random import Random

import msgspec
import pytest

from kinapa.client.jsonl import JsonFront
from kinapa.client.presenter.table.invitation import read_flag, read_invitation
from kinapa.client.texts import Texts
from kinapa.engine.refusal import Refusal
from kinapa.protocol import messages
from kinapa.protocol.codec import encode
from tests.support import arbitrary
from tests.support.reader import Reader
from tests.support.screen import sit
from tests.support.world import World

BRISK = {"players": 4, "bots": 2, "pause": 0.05, "window": 0.1, "league": "Midi"}
KEYS = [*"abcdsvxy12/? +-", "enter", "escape", "up", "down", "left", "right", "pageup", "backspace"]
seeds = pytest.mark.parametrize("seed", range(6))


@seeds
def test_any_request(seed, caplog):
    rng, world = Random(seed), World(seed, **BRISK)
    bystander, sender = world.join("Bo"), world.join("Ana")
    for _ in range(300):
        if sender.session.ended:
            sender = world.join("Ana", secret=rng.randbytes(1))
        known = (world.game.saved.id,) if world.games else ()
        sender.up.write(encode(arbitrary.value_of(messages.Request, rng, known)))
        world.clock.advance(0.06)
    assert bystander.session.welcome and not bystander.session.lost_at
    assert "failed" not in caplog.text


@seeds
def test_any_report(seed):
    rng = Random(seed)
    for _ in range(12):
        world = World(seed, **BRISK)
        world.join("Bo")
        screen = sit(world, "Ana")
        session = world.clients[-1].session
        for _ in range(8):
            known = (session.deal.game,) if session.deal else ()
            session.receive(encode(arbitrary.value_of(messages.Report, rng, known)))
            world.clock.advance(0.05)
            assert "\x1b" not in screen.text and "\u202e" not in screen.text


@seeds
def test_any_keys_pastes_and_clicks(seed):
    rng, world = Random(seed), World(seed, **BRISK | {"players": None})
    world.join("Bo")
    screen = sit(world, "Ana", rng.choice([(80, 24), (40, 12), (160, 48)]))
    for _ in range(150):
        match rng.randrange(4):
            case 0:
                screen.front.paste(arbitrary.text(rng))
            case 1:
                screen.front.click(rng.randrange(200), rng.randrange(60))
            case _:
                screen.tap(rng.choice(KEYS))
        world.clock.advance(rng.choice((0, 0.7)))
        assert "\x1b" not in screen.text


@seeds
def test_any_typed_line(seed):
    rng, world = Random(seed), World(seed, **BRISK)
    world.join("Bo")
    reader = Reader(world)
    reader.sit("Ana")
    for _ in range(150):
        word = rng.choice(("", "", "set ", "say ", "bots ", "remove ", "pass ", "set window "))
        reader.type(word + arbitrary.text(rng))
    assert reader.text and "\x1b" not in reader.text


@seeds
def test_any_json_line(seed):
    rng, world, lines = Random(seed), World(seed, **BRISK), []
    world.join("Bo")
    front = JsonFront(world.join("Ana").session, Texts(), lines.append)
    fields = "ask draw give flip crown raised say react point guess start ready sit_out hand_over"
    for _ in range(300):
        value = arbitrary.value_of(int | str | bool | None | tuple[int, ...] | dict[str, int], rng)
        front.read(msgspec.json.encode({rng.choice(fields.split()): value}))
        world.clock.advance(0.06)
    assert "error" in {json.loads(line)["type"] for line in lines}


@seeds
def test_any_pasted_invitation(seed):
    rng, taken = Random(seed), 0
    for text in (arbitrary.text(rng) for _ in range(500)):
        with contextlib.suppress(Refusal):
            read_flag(text, "code")
            taken += 0 < read_invitation(text).address.port < 65536
    assert 0 < taken < 500
