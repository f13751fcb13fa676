"""Reactions, the pointer and guesses, by their JSON lines. None of them tells a secret."""

import json

import pytest

from kinapa.client.jsonl import JsonFront
from kinapa.client.texts import Texts
from kinapa.engine.moves import Ask, Give
from kinapa.protocol import limits, messages
from tests.support.screen import FOUR, rig
from tests.support.world import World


class Script:
    def __init__(self, world, name, **how):
        self.world, self.client, self.lines = world, world.join(name, **how), []
        self.session = self.client.session
        self.front = JsonFront(
            self.session, Texts(), lambda line: self.lines.append(json.loads(line))
        )

    def send(self, **order):
        self.front.read(json.dumps(order).encode())
        self.world.settle()

    def heard(self, kind):
        return [line for line in self.lines if line["type"] == kind]

    @property
    def errors(self):
        return [line["code"] for line in self.heard("error")]


def table():
    world = World(players=4, pause=0, turn_time=0)
    rig(world, FOUR)
    players = [Script(world, name) for name in ("Ana", "Bo", "Cy", "Di")]
    return world, players, Script(world, "Eve", watch=True)


def test_reactions_reach_everybody_at_a_limited_rate():
    _, (ana, *_), eve = table()
    for reaction in ("wink", ["laugh"], *["laugh"] * 20):
        ana.send(react=reaction)
    assert (
        eve.heard("reaction")
        == [{"type": "reaction", "from": "Ana", "reaction": "laugh"}] * limits.REACTION_BURST
    )
    assert ana.errors[:3] == ["reaction_unknown", "reaction_unknown", "chat_too_fast"]


def test_only_the_emperors_public_choices_are_pointed_at():
    world, (ana, bo, *_), eve = table()
    for move in ({"ask": 7}, {"ask": 6}, {"give": "7a"}, {"flip": 0}):
        ana.send(point=move)
    ana.session.play(Ask(7))
    world.clock.advance(4)
    bo.send(point={"draw": 2})
    ana.send(point={"draw": 1, "card": "7s"})
    ana.send(point={"draw": 1})
    assert ana.errors == ["point_secret"] * 3 + ["awaiting_ask", "draw_is_random"]
    assert (bo.errors, eve.heard("pointing")) == (
        ["not_your_turn"],
        [{"type": "pointing", "move": {"draw": 1}}],
    )


def guessed(seat):
    """All that was sent to anybody up to the next move, with its times; and then the result."""
    world, players, eve = table()
    players[0].session.play(Ask(7))
    world.clock.advance(1)
    eve.send(guess=seat) if seat is not None else world.settle()
    players[2].send(raised=[2])
    players[3].send(raised=[3])
    world.clock.advance(3)
    players[0].session.play(Give("1a"))
    world.settle()
    sent = [list(script.client.reports) for script in (*players, eve)]
    for script in players:
        script.send(abandon=True)
    return sent, [line["scores"] for line in eve.heard("guesses")]


def test_a_guess_changes_nothing_that_is_sent_until_the_game_is_over():
    (none, silent), (right, scored), (wrong, missed) = map(guessed, (None, 1, 2))
    assert none == right == wrong and silent == []
    assert scored == [[{"name": "Eve", "right": 1, "guesses": 1}]] and missed[0][0]["right"] == 0


@pytest.mark.parametrize("seat", [-1, 4])
def test_a_guess_needs_a_count_that_one_cannot_answer_and_a_seat(seat):
    world, (ana, bo, *_), eve = table()
    eve.send(guess=1)
    ana.session.play(Ask(7))
    world.clock.advance(1)
    bo.send(guess=2)
    eve.send(guess=seat)
    assert (bo.errors, eve.errors) == (["guess_not_free"], ["no_count", "no_such_seat"])


def test_a_released_client_is_sent_none_of_it(monkeypatch):
    world = World()
    with monkeypatch.context() as released:
        released.setattr(messages, "FEATURES", ())
        old = world.join("Old")
    Script(world, "Ana").send(react="clap")
    assert not old.received(messages.Reaction)
