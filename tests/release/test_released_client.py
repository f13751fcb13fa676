"""The release's client, played back from its recordings, against our server."""

import pytest

from tests.release import ours
from tests.release.recordings import CONVERSATIONS, Rigged, contains, load
from tests.release.wire import Decoder, frame, unframe

RELEASED = Decoder(load("wire.json"))
DELAY, PATIENCE = 0.0005, 25  # less than a turn's time, so that no bot moves for anybody
# These follow from the server's pace and chance.
UNPINNED = {"game", "count", "start", "ready_at", "deadline"}


def essence(report):
    """What a report must still say."""
    match report["type"]:
        case "roster":
            present = sorted(person["name"] for person in report["people"] if not person["away"])
            fields = {key: report[key] for key in ("type", "options", "playing", "paused_by")}
            return fields | {"present": present, "champions": report["match"]["champions"]}
        case "over":
            report = report | {"about": report["about"] | {"date": 0}}
    return {key: value for key, value in report.items() if key not in UNPINNED}


class Connection:
    """It decodes every frame as the release would, and answers pings."""

    def __init__(self, clock, accept):
        self.clock, self.unread, self.last = clock, [], {}
        self.peer = accept(self)

    def write(self, data):
        for report in filter(None, map(RELEASED.report, unframe(data))):
            self.last[report["type"]] = report
            self.unread.append(essence(report))
            if report["type"] == "ping":
                self.send({"type": "pong", "at": report["at"]})

    def close(self):
        self.clock.call_later(DELAY, self.peer.close)

    def send(self, request):
        self.clock.call_later(DELAY, lambda: self.peer.receive(frame(request)))

    def expect(self, report):
        wanted = essence(RELEASED.report(report))
        if wanted["type"] == "roster" and "roster" in self.last:
            self.unread.append(essence(self.last["roster"]))  # how often it is sent is free
        end = self.clock.now() + PATIENCE
        while not (found := [got for got in self.unread if contains(got, wanted)]):
            alike = [got for got in self.unread if got["type"] == wanted["type"]]
            assert self.clock.now() < end, f"never sent: {wanted}\nsent: {alike[-2:]}"
            self.clock.advance(0.005)
        self.unread.remove(found[0])

    def repeat(self, request, gap):
        """Send a recorded request, for our game and at our count's time."""
        if "game" in request:
            request = request | {"game": self.last["deal"]["game"]}
        if request["type"] == "answer":
            count = self.last["count"]
            request = request | {"count": count["count"]}
            due = count["start"] + (count["length"] if request.get("final") else 0)
            gap = max(0, due - self.clock.now())
        self.clock.advance(gap)
        self.send(request)


def play_back(header, events):
    clock, archive = ours.FakeClock(), ours.archive_of(header["archive"])
    accept = ours.server(clock, Rigged(header["games"]), header["options"], archive)
    connections, before = {}, events[0]["at"]
    for event in events:
        match event:
            case {"connect": _}:
                connections[event["who"]] = Connection(clock, accept)
            case {"cut": _}:
                connections[event["who"]].close()
            case {"request": request} if request["type"] != "pong":
                connections[event["who"]].repeat(request, event["at"] - before)
                before = event["at"]
            case {"report": report} if report["type"] not in ("ping", "deadline"):
                connections[event["who"]].expect(report)
    clock.advance(1)
    unread = [report for connection in connections.values() for report in connection.unread]
    assert [report for report in unread if report["type"] in ("refused", "goodbye")] == []


@pytest.mark.parametrize("name", CONVERSATIONS)
def test_our_server_tells_the_released_client_what_the_released_server_did(name):
    header, *events = load(f"conversations/{name}.jsonl")
    play_back(header, events)


def test_a_different_view_is_noticed():
    header, *events = load("conversations/four_players.jsonl")
    position = next(e["report"] for e in events if "view" in e.get("report", ()))
    position["view"][1] += 1
    with pytest.raises(AssertionError, match="never sent"):
        play_back(header, events)
