"""Past a limit, the sender alone is refused, at once, and another table plays on."""

import dataclasses
import json
import logging
from random import Random

import msgpack
import pytest

from kinapa.client.jsonl import JsonFront
from kinapa.client.texts import Texts
from kinapa.protocol import limits, messages
from kinapa.protocol.codec import encode
from kinapa.protocol.framing import frame
from kinapa.protocol.messages import VERSION, Answer, Chat, Goodbye, Hello, Refused, Say, Welcome
from kinapa.protocol.options import Options
from kinapa.storage.run_files import GatewayInfo
from tests.support.world import World

QUICK = Options(players=8, bots=7, window=0.5, pause=0.5, turn_time=0)
NASTY = ["\x1b[2J", "\r", "\a", "\x9b", "\u202e", "\n"]


class Caller:
    """A connection with no session on it. Its replies come with no time passing."""

    def __init__(self, world, host="192.0.2.9"):
        self.reports, self.closed = [], False
        self.peer = world.server.connect(self, host)

    def write(self, data):
        if b"\xa6roster" not in data[:20]:  # a full table's thousands are slow to unpack
            self.reports.append(msgpack.unpackb(data[4:]))

    def close(self):
        self.closed = True

    def send(self, request):
        self.peer.receive(request if isinstance(request, bytes) else encode(request))
        return self

    def hello(self, name="Zed", table="side", **more):
        return self.send(Hello(VERSION, name, "t" * 16, table, **more))

    def heard(self, *kinds):
        tags = [kind.__struct_config__.tag for kind in kinds]
        return [report for report in self.reports if report["type"] in tags]

    @property
    def refusals(self):
        return [report["code"] for report in self.heard(Refused, Goodbye)]

    @property
    def seated(self):
        return bool(self.heard(Welcome)) and not self.closed and not self.refusals


@pytest.fixture
def world():
    """Has a game under way, which must go on undisturbed whatever the test does."""
    world = World()
    bystander = world.join("Ana", "calm", options=QUICK).autoplay(Random(0))
    yield world
    step = bystander.session.position.step
    world.clock.run_until(lambda: bystander.session.position.step > step + 3, within=30)
    assert bystander.refusals == []
    assert len(bystander.received(Welcome)) == 1


def padded(size):
    spare = size - len(msgpack.packb({"type": "say", "text": "hi", "pad": "x" * 300}))
    return frame(msgpack.packb({"type": "say", "text": "hi", "pad": "x" * (300 + spare)}))


def nested(depth):
    return frame(b"\x83\xa4type\xa3say\xa4text\xa2hi\xa1x" + b"\x91" * (depth - 1) + b"\0")


def test_frame_size(world):
    caller = Caller(world).hello().send(padded(limits.REQUEST_BYTES))
    assert caller.seated
    assert len(caller.heard(Chat)) == 1
    caller.send(padded(limits.REQUEST_BYTES + 1)[:4])
    assert (caller.refusals, caller.closed) == (["frame_too_large"], True)


def test_nesting(world):
    caller = Caller(world).hello().send(nested(limits.NESTING)).send(nested(limits.NESTING + 1))
    assert (len(caller.heard(Chat)), caller.refusals) == (1, ["nested_too_deep"])
    stranger = Caller(world).send(nested(60_000))
    assert (stranger.refusals, stranger.closed) == (["nested_too_deep"], True)


@pytest.mark.parametrize("field", ["name", "table"])
def test_names(world, field):
    longest = "é" * limits.NAME_CHARS
    for name, code in [(longest + "e", "name_too_long"), (" \u200b", "name_empty")]:
        caller = Caller(world).hello(**{field: name})
        assert (caller.refusals, caller.closed) == ([code], True)
    assert set(world.server.by_name) == {"main", "calm"}
    assert Caller(world).hello(**{field: longest}).seated


def test_chat_length(world):
    caller, longest = Caller(world).hello(), "é" * limits.CHAT_CHARS
    caller.send(Say(longest)).send(Say(longest + "e"))
    assert [chat["text"] for chat in caller.heard(Chat)] == [longest]
    assert (caller.refusals, caller.closed) == (["chat_too_long"], False)


@pytest.mark.parametrize("option", ["window", "pause", "turn_time"])
def test_times(world, option):
    caller = Caller(world).hello(options=Options(**{option: limits.LONGEST_SECONDS + 1}))
    assert caller.refusals == ["option_range"]
    assert Caller(world).hello(options=Options(**{option: limits.LONGEST_SECONDS})).seated


def test_message_rate(world):
    caller, neighbour = Caller(world).hello(), Caller(world).hello("Bo")
    caller.send(encode(Say("hi")) * (limits.REQUEST_BURST + 1))
    assert (caller.refusals, caller.closed) == (["too_fast"], False)
    assert len(neighbour.heard(Chat)) == limits.REQUEST_BURST
    world.clock.advance(1.01)
    caller.send(encode(Say("hi")) * 50)
    assert len(neighbour.heard(Chat)) == limits.REQUEST_BURST + limits.REQUESTS_A_SECOND
    assert neighbour.send(Say("hush")).seated


@pytest.mark.parametrize(
    "flood", [encode(Say("hi")), encode(messages.Pong(1.0)), frame(b"\xc1")], ids=repr
)
def test_a_flood_of_any_kind_is_hung_up_on(world, flood):
    caller = Caller(world).hello().send(flood * 5000)
    assert (caller.closed, caller.refusals[-1]) == (True, "too_fast")
    assert len(caller.refusals) <= limits.REQUEST_BURST + limits.REFUSALS_BEFORE_CLOSING + 1


def test_awaited_moves_and_answers_need_no_allowance(monkeypatch):
    monkeypatch.setattr(limits, "REQUEST_BURST", 0)
    world = World(players=4, window=0.05, pause=0, turn_time=0)
    players = [client.autoplay(Random(index)) for index, client in enumerate(world.seat(4))]
    world.clock.run_until(lambda: all(client.session.over for client in players))
    assert world.game.winners
    players[0].session.say("hi")
    world.settle()
    assert [client.refusals for client in players] == [["too_fast"], [], [], []]


def test_endless_changes_of_mind_are_limited_but_the_final_answer_counts():
    world = World(players=4, pause=0, turn_time=0)
    players = world.seat(4)
    emperor = players.pop(world.state.mover).session
    emperor.play(emperor.legal[0])
    client, session = players[0], players[0].session
    world.clock.run_until(lambda: session.counting)
    for _ in range(limits.ANSWERS_A_COUNT + limits.REQUEST_BURST):
        session.send(Answer(session.deal.game, session.count.count, ()))
    world.settle()
    assert client.refusals == []
    seats = session.count.seats
    session.raise_seats(seats)
    world.clock.run_until(lambda: world.moves)
    assert client.refusals == ["too_fast"]
    assert world.moves[0].raised == seats != ()


def test_a_join_code_is_asked_of_newcomers_alone(world):
    owner = Caller(world).hello("Bo", options=Options(code="Blue Cat"))
    assert Caller(world).hello().refusals == ["code_needed"]
    wrong = Caller(world).hello(code="red cat")
    assert (wrong.refusals, len(wrong.reports), wrong.closed) == (["code_wrong"], 1, True)
    assert Caller(world).hello(code=" blue  CAT").seated
    owner.peer.close()
    assert Caller(world).hello("Bo").seated
    [listed] = Caller(world).send(messages.Browse(VERSION)).reports
    assert [table["table"] for table in listed["tables"] if table["locked"]] == ["side"]
    assert "Blue" not in str(listed)


def test_a_servers_code_guards_new_tables_too():
    world = World(code="blue")
    assert Caller(world).hello(options=Options()).refusals == ["code_needed"]
    assert set(world.server.by_name) == {"main"}
    assert Caller(world).hello(code="blue").seated


def test_guesses_at_a_join_code(world):
    world.join("Bo", "side", options=Options(code="blue"))
    for _ in range(limits.CODE_ATTEMPTS):
        assert Caller(world).hello(code="red").refusals == ["code_wrong"]
    assert Caller(world).hello(code="blue").refusals == ["too_many_guesses"]
    assert Caller(world, "192.0.2.10").hello("Cy", code="blue").seated
    assert Caller(world).hello(table="main").seated
    world.clock.advance(limits.CODE_ATTEMPT_SECONDS / limits.CODE_ATTEMPTS + 0.1)
    assert Caller(world).hello(code="blue").seated


def test_time_to_say_hello_is_not_extended_by_dribbling(world):
    caller = Caller(world).send(b"\0\0")
    world.clock.advance(limits.HELLO_SECONDS - 0.1)
    assert not caller.send(b"\0\xff\x81").closed
    world.clock.advance(0.2)
    assert (caller.refusals, caller.closed) == (["no_hello"], True)
    assert caller.peer not in world.server.peers


def test_connections(world):
    callers = [Caller(world, "127.0.0.1") for _ in range(limits.CONNECTIONS - 1)]
    assert not any(caller.closed for caller in callers)
    late = Caller(world)
    assert (late.refusals, late.closed) == (["server_full"], True)
    callers[0].peer.close()
    assert Caller(world).hello().seated


def test_one_machine_cannot_take_all_the_connections(world):
    callers = [Caller(world, "192.0.2.66") for _ in range(limits.CONNECTIONS_AN_ADDRESS + 1)]
    assert [caller.refusals for caller in callers[-2:]] == [[], ["address_full"]]
    assert Caller(world).hello().seated


def test_tables(world):
    callers = [Caller(world, "127.0.0.1").hello(table=f"t{n}") for n in range(limits.TABLES - 2)]
    assert all(caller.seated for caller in callers)
    assert Caller(world).hello().refusals == ["too_many_tables"]
    assert Caller(world).hello("Bo", "t1").seated
    callers[0].send(messages.Leave())
    assert Caller(world).hello().seated


def test_people_at_a_table(world):
    callers = [Caller(world).hello(f"P{n}") for n in range(limits.PEOPLE_AT_A_TABLE)]
    assert Caller(world).hello().refusals == ["table_full"]
    assert all(caller.seated for caller in callers)
    callers[0].peer.close()
    assert Caller(world).hello("P0").seated


@pytest.mark.parametrize("nasty", NASTY, ids=ascii)
def test_players_text_is_harmless_in_the_log_and_in_json(nasty, caplog):
    caplog.set_level(logging.INFO)
    world, lines = World(), []
    reader = world.join("Ana", f"Lun{nasty}ch")
    JsonFront(reader.session, Texts(), lines.append)
    Caller(world).hello(f"Ze{nasty}d", f"Lun{nasty}ch").send(Say(f"hel{nasty}lo")).peer.close()
    Caller(world).send(frame(msgpack.packb({"type": nasty})))
    world.settle()
    shown = [json.loads(line) for line in lines]
    [chat] = [line for line in shown if line["type"] == "chat"]
    texts = [chat["from"], chat["text"], *shown[0]["players"], reader.session.welcome.table]
    assert any(chat["from"] in line and texts[-1] in line for line in caplog.messages)
    assert all(text.isprintable() for text in [*texts, *lines, *caplog.messages])


@pytest.mark.parametrize(("password", "shared"), [("true", False), ("false", True)])
def test_each_ssh_guest_has_guesses_of_their_own(password, shared):
    world = World(code="sesame")
    world.server.services = dataclasses.replace(
        world.server.services, gateways={"web": GatewayInfo(1, "", "true", 1)}
    )

    def guess(guest, code):
        caller = Caller(world, "127.0.0.1")
        caller.send(
            messages.Hello(messages.VERSION, "Eve", "t" * 16, code=code, via=(password, guest))
        )
        return caller.refusals

    for _ in range(limits.CODE_ATTEMPTS):
        guess("192.0.2.5", "no")
    assert guess("192.0.2.5", "sesame") == ["too_many_guesses"]
    assert guess("192.0.2.6", "sesame") == ["too_many_guesses"] * shared
