"""Our messages against each release's schema, including those that no recording holds."""

import msgspec
import pytest

from tests.release import ours
from tests.release.recordings import RELEASES, Release
from tests.release.wire import Decoder, broken_promises, describe

FIRST = Release("1.0")
SCHEMA = FIRST.load("wire.json")  # on which the comparison itself is tested


@pytest.mark.parametrize("release", RELEASES)
def test_our_messages_only_add_to_those_of_the_release(release):
    assert broken_promises(release.load("wire.json"), describe(ours.Request, ours.Report)) == []


def test_the_version_and_the_announced_service():
    assert (ours.VERSION, ours.SERVICE) == (1, "_kinapa._tcp.local.")


@pytest.mark.parametrize("release", RELEASES)
def test_a_game_has_the_same_id(release):
    for game in release.load("ids.jsonl"):
        assert ours.game_id(game["entry"]) == game["id"]


def test_additions_are_accepted():
    later = FIRST.load("wire.json")
    later["Hello"]["fields"].append(["features", {"list": "str"}, []])
    later["View"]["fields"].append(["hint", "str", ""])
    later["Reaction"] = {"tag": "reaction", "array": False, "fields": []}
    later["report"].append("Reaction")
    assert broken_promises(SCHEMA, later) == []
    chat = {"type": "chat", "name": "Bo", "text": "hi"}
    assert Decoder(SCHEMA).report(chat | {"colour": "red"}) == chat
    assert Decoder(SCHEMA).report({"type": "reaction"}) is None


@pytest.mark.parametrize(
    ("struct", "change"),
    [
        ("Chat", {"fields": [["from", "str"], ["text", "str"]]}),
        ("Say", {"fields": [["text", "str"], ["to", "str"]]}),
        ("Start", {"fields": [["now", "bool", True]]}),
        ("Won", {"tag": "victory"}),
        ("Laid", {"fields": [["number", "int"], ["index", "int"]]}),
        ("About", {"fields": [*SCHEMA["About"]["fields"], ["season", "str", ""]]}),
        ("Options", {"fields": [*SCHEMA["Options"]["fields"], ["teams", "bool"]]}),
    ],
)
def test_a_break_in_the_schema_is_noticed(struct, change):
    assert broken_promises(SCHEMA, SCHEMA | {struct: SCHEMA[struct] | change})


@pytest.mark.parametrize(
    "report",
    [
        {"type": "position", "step": 0, "ready_at": 0, "view": ["ask", 0, None, [], [], [["hid"]]]},
        {"type": "position", "step": 0, "ready_at": 0, "view": ["bid", 0, None, [], [], []]},
        {"type": "refused", "code": "no", "facts": {"names": ["Bo"]}},
        {"type": "refused", "code": "no", "facts": {"name": None}},
        {"type": "chat", "text": "hi"},
    ],
)
def test_a_report_that_would_end_a_released_client_is_noticed(report):
    with pytest.raises(msgspec.ValidationError):
        Decoder(SCHEMA).report(report)
