"""The release's server, played back from its recordings, against our `join --json`."""

import json
from types import SimpleNamespace

import pytest

from tests.release import ours
from tests.release.recordings import CONVERSATIONS, contains, load
from tests.release.wire import Decoder, frame, unframe

RELEASED = Decoder(load("wire.json"))


def play_back(events):
    """The lines that our client prints, with their times, and the requests that it sends."""
    clock, lines, requests = ours.FakeClock(), [], []
    wire = SimpleNamespace(write=lambda data: requests.extend(unframe(data)), close=lambda: None)
    session, read = ours.json_client(
        clock,
        events[0]["join"],
        ours.archive_of(events[0]["archive"]),
        lambda line: lines.append((clock.now(), json.loads(line))),
    )
    token = next(event["request"]["token"] for event in events if "request" in event)
    for event in events:
        clock.advance(max(0, event["at"] - clock.now()))
        match event:
            case {"connect": _}:
                session.connect(wire, token)
            case {"cut": _}:
                session.disconnect()
            case {"input": line}:
                read(json.dumps(line).encode())
            case {"report": report}:
                session.receive(frame(report))
    clock.advance(0.5)
    return lines, requests


def check_lines(lines, events):
    printed, unread = [event for event in events if "output" in event], iter(lines)
    for event in printed:
        at = next((at for at, line in unread if contains(line, event["output"])), None)
        assert at is not None, f"never printed: {event}"
        if event["output"]["type"] in ("window", "window_closed"):
            assert at == pytest.approx(event["at"], abs=0.01)
    errors = sum(event["output"]["type"] == "error" for event in printed)
    assert sum(line["type"] == "error" for _, line in lines) == errors


def check_requests(requests, events):
    def decoded(requests):
        # Pongs go last, since their place among the others is a matter of timing.
        return sorted(map(RELEASED.request, requests), key=lambda r: r["type"] == "pong")

    recorded = [event["request"] for event in events if "request" in event]
    # No input line sends a `configure`. Its shape is held by the schema.
    assert decoded(requests) == decoded(r for r in recorded if r["type"] != "configure")


def clients_of(name):
    _, *events = load(f"conversations/{name}.jsonl")
    names = [event["who"] for event in events if "join" in event]
    return {who: [event for event in events if event["who"] == who] for who in names}


@pytest.mark.parametrize("name", CONVERSATIONS)
def test_our_client_prints_and_sends_what_the_released_client_did(name):
    for events in clients_of(name).values():
        lines, requests = play_back(events)
        check_lines(lines, events)
        check_requests(requests, events)


def test_a_renamed_field_is_noticed_and_an_added_one_is_not():
    events = clients_of("four_players")["Bo"]
    lines, _ = play_back(events)
    view = next(line["view"] for _, line in lines if line["type"] == "position")
    view["ruler"] = view["emperor"]
    check_lines([(0, {"type": "news"}), *lines], events)
    del view["emperor"]
    with pytest.raises(AssertionError, match="never printed"):
        check_lines(lines, events)
