import json

import pytest

from kinapa.client.jsonl import JsonFront
from kinapa.client.texts import Texts
from kinapa.engine.record import replay
from kinapa.engine.view import spell, view_for
from kinapa.storage.records import read_record
from tests.support.world import World


class Script:
    """A program at the other end of `join --json`."""

    def __init__(self, world, name, **details):
        self.world, self.lines = world, []
        session = world.join(name, settle=0, delay=0.0005, **details).session
        self.front = JsonFront(session, Texts(), lambda line: self.lines.append(json.loads(line)))
        self._read = 0
        world.settle()

    def send(self, line):
        self.front.read(line if isinstance(line, bytes) else json.dumps(line).encode())
        self.world.settle()

    def of(self, kind):
        return [line for line in self.lines if line["type"] == kind]

    def react(self):
        """Play by the lines alone."""
        rng, lines, self._read = self.world.rng, self.lines[self._read :], len(self.lines)
        for line in lines:
            if line.get("legal"):
                self.front.read(json.dumps(rng.choice(line["legal"])).encode())
            elif line["type"] == "window" and rng.random() < 0.8:
                self.front.read(json.dumps({"raised": line["seats"]}).encode())
        return self.of("over")


def test_the_teams_are_printed_once_before_each_games_first_position():
    world = World(players=4, bots=3, teams=True, pause=0, window=0.01, turn_time=0.01)
    ana = Script(world, "Ana")
    world.clients[0].cut()
    world.clock.run_until(lambda: ana.of("score"))
    ana.send({"start": True})
    players = ana.of("over")[0]["record"]["players"]
    assert ana.of("teams") == [{"type": "teams", "teams": [players[::2], players[1::2]]}] * 2
    after = [ana.lines[n + 1] for n, line in enumerate(ana.lines) if line["type"] == "teams"]
    assert [line["step"] for line in after] == [0, 0] and ana.of("link")
    winners = [score["name"] for score in ana.of("score")[0]["scores"] if score["wins"]]
    assert sorted(winners) in map(sorted, ana.of("teams")[0]["teams"])


def test_the_lobby_is_printed_when_the_company_changes():
    world = World()
    ana, bo = Script(world, "Ana"), Script(world, "Bo")
    bo.send({"start": False})
    bo.send({"leave": True})
    assert ana.lines == [
        {"type": "lobby", "players": players} for players in (["Ana"], ["Ana", "Bo"], ["Ana"])
    ]


def test_chat_reaches_everybody():
    world = World()
    ana, bo = Script(world, "Ana"), Script(world, "Bo")
    ana.send({"say": "ça\x1b va\u202e", "unknown": 1})
    assert ana.lines[-1] == bo.lines[-1] == {"type": "chat", "from": "Ana", "text": "ça va"}


@pytest.mark.parametrize("bots", [0, 1, 2])
def test_scripts_play_a_game_and_a_rematch(bots):
    world = World(bots=bots, pause=0, window=0.05)
    ana, bo, zoe = Script(world, "Ana"), Script(world, "Bo"), Script(world, "Zoe", watch=True)
    ana.send({"start": True})
    while not zoe.of("over"):
        assert world.clock.now() < 1200
        ana.react()
        bo.react()
        world.settle()
    for player, script in [(0, ana), (1, bo), (None, zoe)]:
        assert script.of("error") == []
        assert [line["type"] for line in script.lines[-3:]] == ["position", "over", "score"]
        record = read_record(json.dumps(script.lines[-2]["record"]).encode())
        assert [(line["you"], line["step"], line["view"]) for line in script.of("position")] == [
            (player, step, spell(view_for(state, player)))
            for step, state in enumerate(replay(record))
        ]
        asks = [move for move in script.lines[-2]["record"]["moves"] if "ask" in move]
        assert len(script.of("window_closed")) == len(asks)
        for window, ask in zip(script.of("window"), asks, strict=True):
            assert window.keys() >= {"number", "raised", "seats"}
            assert window["number"] == ask["ask"]
            assert set(window["raised"]) <= set(ask["raised"])
    ana.send({"start": True})
    bo.send({"start": True})
    assert len([line for line in bo.of("position") if line["step"] == 0]) == 2


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (b"hello", "line_not_json"),
        (b"\xff\xfe\xfd", "line_not_json"),
        (b"[" * 50_000, "line_not_json"),
        (b"9" * 5000, "line_not_json"),
        (b"x" * 70_000, "line_too_long"),
        ([1], "unknown_line"),
        ({}, "unknown_line"),
        ({"ask": "7"}, "malformed_ask"),
        ({"ask": True}, "malformed_ask"),
        ({"ask": "\ud800"}, "malformed_ask"),
        ({"ask": 99}, "ask_unheld"),
        ({"ask": 10**30}, "malformed_message"),
        ({"ask": 1, "flip": 0}, "not_a_move"),
        ({"flip": 0}, "awaiting_ask"),
        ({"give": "\ud800"}, "awaiting_ask"),
        ({"raised": [1]}, "no_count"),
        ({"raised": "all"}, "field_malformed"),
        ({"raised": "\ud800"}, "field_malformed"),
        ({"say": 1}, "field_malformed"),
        ({"say": " "}, "chat_empty"),
        ({"start": "\ud800"}, "field_malformed"),
        ({"start": True}, "game_under_way"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_a_bad_line_gets_one_error_and_changes_nothing(line, code):
    world = World(players=2)
    script = [Script(world, "Ana"), Script(world, "Bo")][world.state.mover]
    legal = script.of("position")[0]["legal"]
    script.lines.clear()
    script.send(line)
    (error,) = script.lines
    assert (error["type"], error["code"]) == ("error", code)
    assert error["message"].endswith(".")
    script.send(legal[0])
    assert script.lines[-1]["type"] == "window"


def test_a_blank_line_is_no_error():
    ana = Script(World(), "Ana")
    ana.send(b" \r")
    assert ana.of("error") == []
