"""Each release's server, played back from its recordings, against our `join --json`."""

import json
from types import SimpleNamespace

import pytest

from tests.release import ours
from tests.release.recordings import (
    CONVERSATIONS,
    PORT,
    RecordedProbe,
    Release,
    address_of,
    contains,
    secret_of,
)
from tests.release.wire import frame, unframe

# No input line sends these. Their shapes are held by the schema.
FROM_SCREENS = "configure", "read", "watch", "reschedule"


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
    name, probe = events[0]["who"], RecordedProbe(clock)
    if first_server := next(event.get("server") for event in events if "connect" in event):
        link = ours.MovingLink(session, name, secret_of(name), PORT, name == first_server, probe)
    for event in events:
        clock.advance(max(0, event["at"] - clock.now()))
        match event:
            case {"connect": _, "server": server}:
                assert (link.destination or first_server) == server
                link.connect(wire, token, server, address_of(server), PORT)
            case {"finds": fingerprint, "reply": reply}:
                probe.find(fingerprint, reply)
            case {"connect": _}:
                ours.connect(session, wire, token)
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


def check_requests(release, requests, events):
    recorded = [event["request"] for event in events if "request" in event]
    features = recorded[0].get("features", [])

    def essence(request):
        request = release.decoder.request(request)
        if "features" in request:  # we may have more
            request["features"] = sorted(set(features) & set(request["features"]))
        # These two are read from a clock, and so are compared to the second.
        if request.get("inherits"):
            request["inherits"]["now"] = round(request["inherits"]["now"])
        if request["type"] == "swap_marks":
            request["date"] = round(request["date"])
        return request

    def decoded(requests):
        # Pongs go last, since their place among the others is a matter of timing.
        return sorted(map(essence, requests), key=lambda r: r["type"] == "pong")

    assert decoded(requests) == decoded(r for r in recorded if r["type"] not in FROM_SCREENS)


def clients_of(release, name):
    _, *events = release.load(f"conversations/{name}.jsonl")
    names = [event["who"] for event in events if "join" in event]
    return {who: [event for event in events if event["who"] == who] for who in names}


@pytest.mark.parametrize(("release", "name"), CONVERSATIONS)
def test_our_client_prints_and_sends_what_the_released_client_did(release, name):
    for events in clients_of(release, name).values():
        lines, requests = play_back(events)
        check_lines(lines, events)
        check_requests(release, requests, events)


def test_a_renamed_field_is_noticed_and_an_added_one_is_not():
    events = clients_of(Release("1.0"), "four_players")["Bo"]
    lines, _ = play_back(events)
    view = next(line["view"] for _, line in lines if line["type"] == "position")
    view["ruler"] = view["emperor"]
    check_lines([(0, {"type": "news"}), *lines], events)
    del view["emperor"]
    with pytest.raises(AssertionError, match="never printed"):
        check_lines(lines, events)
