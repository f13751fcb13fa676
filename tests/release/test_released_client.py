"""Each release's client, played back from its recordings, against our server."""

from functools import partial

import pytest

from tests.release import ours
from tests.release.connection import ReleasedConnection
from tests.release.recordings import (
    CONVERSATIONS,
    RecordedProbe,
    Release,
    Rigged,
    address_of,
    contains,
    keys_of,
)

PATIENCE = 25  # less than a turn's time, so that no bot moves for anybody
# These follow from the server's pace and chance.
UNPINNED = {"game", "count", "start", "ready_at", "deadline", "serial"}


def essence(report, settled=True):
    """What a report must still say. One that another replaces at once is not `settled`."""
    match report["type"]:
        case "roster":
            present = sorted(person["name"] for person in report["people"] if not person["away"])
            fields = {key: report[key] for key in ("type", "options", "playing", "paused_by")}
            fields |= {"present": present, "champions": report["match"]["champions"]}
            return fields | (roster_details(report) if settled and "host" in report else {})
        case "over":
            report = report | {"about": report["about"] | {"date": 0}}
        case "missed":
            return report | {"game": essence(report["game"] | {"type": "over"})}
        case "tables":
            return report | {"tables": [table | {"lineage": None} for table in report["tables"]]}
        case "league_table":  # ranks and ratings follow from the rating method
            rows = sorted(
                [name, games, wins, merged]
                for _, name, _, _, games, wins, _, merged in report["rows"]
            )
            report = report | {"rows": rows, "met": None}
    return {key: value for key, value in report.items() if key not in UNPINNED}


def roster_details(roster):
    """What the features that came after the first release show in a roster."""
    people = sorted(roster["people"], key=lambda person: person["name"])
    details = {
        **{key: roster[key] for key in ("first", "host", "handover", "reading", "owned_code")},
        **{key: roster["match"][key] for key in ("round", "final")},
        "heirs": sorted(roster["heirs"], key=lambda heir: heir["name"]),
        "sitting_out": [person["name"] for person in people if person["sits_out"]],
        "games": [progress[1:] for progress in roster["games"]],
        "timed": roster["match"]["ends_at"] is not None,
    }
    if not roster["games"]:  # a party may hold its scores back until the round is over
        details |= {key: roster["match"][key] for key in ("scores", "totals")}
    if roster["lineage"][1] == 0:  # a table that has moved may wait for people in its own way
        details["ready"] = [person["name"] for person in people if person["ready"]]
    return details


def ids_in(report):
    """The ids that a server makes up: of a game, of a party's games, and of the table."""
    if report["type"] == "roster" and report.get("lineage"):
        return [report["lineage"][0], *(progress[0] for progress in report["games"])]
    return [report["game"]] if report["type"] == "deal" else []


def with_ids(message, ids):
    """A recorded message, with our server's ids in place of the released one's."""
    if isinstance(message, dict):
        return {key: with_ids(value, ids) for key, value in message.items()}
    if isinstance(message, list):
        return [with_ids(item, ids) for item in message]
    return ids.get(message, message)


class Playback(ReleasedConnection):
    def expect(self, recorded, settled, ids):
        """Wait for our server's counterpart of a recorded report, and learn the ids in it."""
        recorded = self.decoder.report(recorded)
        wanted = essence(with_ids(recorded, ids), settled)
        if wanted["type"] == "roster" and "roster" in self.last:
            self.reports.append(self.last["roster"])  # how often it is sent is free
        end = self.clock.now() + PATIENCE
        while True:
            alike = [got for got in self.reports if got["type"] == wanted["type"]]
            if found := [got for got in alike if contains(essence(got), wanted)]:
                break
            sent = [essence(got) for got in alike[-2:]]
            assert self.clock.now() < end, f"never sent: {wanted}\nsent: {sent}"
            self.clock.advance(0.005)
        self.reports.remove(found[0])
        ids.update(zip(ids_in(recorded), ids_in(found[-1]), strict=False))
        if wanted["type"] == "roster" and recorded.get("lineage"):
            assert found[-1]["lineage"][1] >= recorded["lineage"][1], "the epoch is too low"

    def repeat(self, request, gap, ids):
        """Send a recorded request, for our game and at our count's time."""
        if "game" in request and request["type"] != "watch":
            request = request | {"game": self.last["deal"]["game"]}
        if "count" in request and "count" in self.last:
            count = self.last["count"]
            request = request | {"count": count["count"]}
            due = count["start"] + (count["length"] if request.get("final") else 0)
            gap = max(0, due - self.clock.now())
        self.clock.advance(gap)
        self.send(with_ids(request, ids))


def is_settled(event, later):
    """Whether the client kept this roster for longer than an instant."""
    for other in later:
        if other["at"] > event["at"] + 0.002:
            break
        if other["who"] == event["who"] and other.get("report", {}).get("type") == "roster":
            return False
    return True


def play_back(release, header, events, server=None):
    """Our server stands in for one of the recording's. The others answer it as they did."""
    events = [event for event in events if event.get("server") == server]
    clock, archive = ours.FakeClock(), ours.archive_of(header["archive"])
    probe, keys = RecordedProbe(clock), keys_of(server) if server else {}
    chance = Rigged(header["games"])
    accept = ours.server(clock, chance, header["options"], archive, probe=probe, **keys)
    connections, ids, before = {}, {}, events[0]["at"]
    for index, event in enumerate(events):
        who, gap = event["who"], event["at"] - before
        match event:
            case {"connect": _}:
                clock.advance(gap)
                reach = partial(accept, host=address_of(who)) if server else accept
                connections[who], before = Playback(release, clock, reach), event["at"]
            case {"cut": _} | {"closes": _}:
                connections[who].close()
            case {"finds": fingerprint, "reply": reply}:
                probe.find(fingerprint, with_ids(reply, ids))
            case {"request": request} if request["type"] != "pong":
                connections[who].repeat(request, gap, ids)
                before = event["at"]
            case {"report": report} if report["type"] not in ("ping", "deadline"):
                connections[who].expect(report, is_settled(event, events[index + 1 :]), ids)
    clock.advance(1)
    unread = [report for connection in connections.values() for report in connection.reports]
    assert [report for report in unread if report["type"] in ("refused", "goodbye")] == []


@pytest.mark.parametrize(("release", "name"), CONVERSATIONS)
def test_our_server_tells_the_released_client_what_the_released_server_did(release, name):
    header, *events = release.load(f"conversations/{name}.jsonl")
    for server in dict.fromkeys(event.get("server") for event in events if "connect" in event):
        play_back(release, header, events, server)


def test_a_different_view_is_noticed():
    release = Release("1.0")
    header, *events = release.load("conversations/four_players.jsonl")
    position = next(e["report"] for e in events if "view" in e.get("report", ()))
    position["view"][1] += 1
    with pytest.raises(AssertionError, match="never sent"):
        play_back(release, header, events)
