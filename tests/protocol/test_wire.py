import re
from pathlib import Path
from random import Random
from typing import get_args

import msgpack
import pytest

from kinapa.engine.moves import Ask, Crown
from kinapa.engine.refusal import Refusal
from kinapa.protocol import messages
from kinapa.protocol.codec import decode_report, decode_request, encode
from kinapa.protocol.framing import Frames, frame
from kinapa.protocol.options import Options

REQUESTS = [
    messages.Hello(messages.VERSION, "Zoé", "t" * 16, options=Options(players=4, window=0.5)),
    messages.Play("game", 3, Ask(7, (1,))),
    messages.Play("game", 4, Crown(3, 1)),
    messages.Answer("game", 1, (2, 3), final=True),
    messages.Pong(12.5),
    messages.Start(),
]


@pytest.mark.parametrize("size", [1, 3, 5, 1000])
def test_frames_come_out_whole_however_the_stream_is_cut(size):
    bodies = [b"one", b"", b"x" * 300]
    stream, frames = b"".join(map(frame, bodies)), Frames(300)
    assert stream.startswith(b"\0\0\0\3one")
    chunks = (stream[at : at + size] for at in range(0, len(stream), size))
    assert [body for chunk in chunks for body in frames.feed(chunk)] == bodies


def test_a_frame_that_is_too_long_is_refused_at_its_head():
    with pytest.raises(Refusal, match="frame_too_large"):
        list(Frames(300).feed((301).to_bytes(4, "big")))


@pytest.mark.parametrize("message", REQUESTS)
def test_a_request_survives_the_wire(message):
    assert decode_request(encode(message)[4:]) == message


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (b"", "not_msgpack"),
        (b"\xc1", "not_msgpack"),
        (b"\xdd\xff\xff\xff\xff", "not_msgpack"),
        (msgpack.packb({"type": "start"}) + b"\0", "not_msgpack"),
        (msgpack.packb({1: 2}), "not_msgpack"),
        (b"\x91" * 5000 + b"\0", "nested_too_deep"),
        (b"\x82\xa4type\xa5start\xa1x" + b"\x91" * 20 + b"\0", "nested_too_deep"),
        (["start"], "untyped_message"),
        ({"type": 1}, "untyped_message"),
        ({"type": "position"}, "unknown_message"),
        ({"type": "say"}, "malformed_message"),
        ({"type": "pong", "at": float("nan")}, "malformed_message"),
        ({"type": "answer", "game": "g", "count": 1, "raised": [True]}, "malformed_message"),
        ({"type": "play", "game": "g", "step": 0, "move": ["steal", 1]}, "malformed_message"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_request_is_refused_for_its_cause(body, code):
    with pytest.raises(Refusal, match=code):
        decode_request(body if isinstance(body, bytes) else msgpack.packb(body))


def test_a_mangled_request_is_a_request_or_a_refusal():
    rng, outcomes = Random(0), set()
    for _ in range(5000):
        body = bytearray(encode(rng.choice(REQUESTS))[4:])
        for _ in range(rng.randint(1, 3)):
            body[rng.randrange(len(body))] = rng.randrange(256)
        try:
            outcomes.add(type(decode_request(bytes(body))))
        except Refusal:
            outcomes.add(Refusal)
    assert {Refusal} < outcomes <= {Refusal, *get_args(messages.Request)}


def test_unknown_fields_and_unknown_reports_are_passed_over():
    assert decode_request(msgpack.packb({"type": "start", "soon": 1})) == messages.Start()
    assert decode_report(msgpack.packb({"type": "fireworks"})) is None


@pytest.mark.parametrize("kind", get_args(messages.Request | messages.Report))
def test_the_reference_has_every_message_with_its_fields(kind):
    page = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text(encoding="utf-8")
    row = re.search(rf"^\| `{kind.__struct_config__.tag}` \|([^|]*)\|", page, re.MULTILINE)
    assert row
    assert tuple(re.findall(r"`(\w+)`", row[1])) == kind.__struct_encode_fields__
