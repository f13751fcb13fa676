"""Reading records as people save them, and refusing the rest by name."""

import json

import pytest

from kinapa.engine.record import MAX_MOVES, spell_record
from kinapa.engine.refusal import Refusal
from kinapa.storage.records import MAX_BYTES, read_record, write_record
from tests.engine.positions import DEAL, OBJECTS
from tests.support.games import last_state

HANDS = [hand.split() for hand in DEAL.split("|")]
FIELDS = {
    "format": "kinapa-game/1",
    "players": ["Zoé", "Bo", "Cy", "Di"],
    "dummy": False,
    "deal": HANDS,
    "objects": list(OBJECTS),
    "moves": [{"ask": 7, "raised": [3]}, {"draw": 1, "card": "5a"}, {"give": "3s"}, {"flip": 0}],
}
TEXT = json.dumps(FIELDS, ensure_ascii=False, indent=1)


def saved(**changes):
    """The record with some fields changed. None leaves one out."""
    return json.dumps({k: v for k, v in (FIELDS | changes).items() if v is not None}).encode()


def refusal(data):
    with pytest.raises(Refusal) as refused:
        read_record(data)
    return refused.value


@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=["bare", "marked"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_any_unicode_encoding_is_read(encoding, mark):
    assert spell_record(read_record((mark + TEXT).encode(encoding))) == FIELDS


@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_file_from_an_old_editor_is_read(newline):
    data = (TEXT.replace("\n", newline) + newline + "\x1a").encode("cp1252")
    assert spell_record(read_record(data)) == FIELDS


def test_letter_case_matters_in_names_only():
    data = TEXT.upper().replace("FALSE", "false").replace('"3S"', '" 3S "').encode()
    assert spell_record(read_record(data)) == FIELDS | {"players": ["ZOÉ", "BO", "CY", "DI"]}


def test_unknown_fields_are_ignored():
    moves = [move | {"at": 1.5} for move in FIELDS["moves"]]
    data = saved(moves=moves, league={"name": "Lunch"}, rating=float("nan"))
    assert spell_record(read_record(data)) == FIELDS


def test_moves_and_the_dummy_may_be_left_out():
    record = read_record(saved(players=["A", "B", "C"], dummy=None, moves=None))
    assert (record.setup.dummy, record.moves) == (True, ())


def test_half_a_character_in_a_name_does_not_stop_a_record_being_written():
    record = read_record(saved(players=["Zo\ud83d", "Bo", "Cy", "Di"]))
    assert read_record(write_record(record)).players == ("Zo?", "Bo", "Cy", "Di")


BROKEN = [
    (b"", "empty"),
    (b" \r\n", "empty"),
    (saved()[:-9], "not_json"),
    (b"\x81\x8d\x8f\x90\x9d", "not_text"),
    (b"[" * 500_000, "absurd_json"),
    (b"9" * 10_000, "absurd_json"),
    (saved() + b" " * MAX_BYTES, "too_large"),
    (b"[]", "not_a_record"),
    (saved(format=None), "not_a_record"),
    (saved(format=1), "not_a_record"),
    (saved(format="chess/1"), "not_a_record"),
    (saved(Dummy=True), "field_twice"),
    (saved(deal=None), "field_missing"),
    (saved(players="Ana"), "field_malformed"),
    (saved(moves={}), "field_malformed"),
    (saved(players=["Ana"]), "player_count"),
    (saved(players=list("ABCDEFGHI")), "player_count"),
    (saved(players=list("ABC")), "dummy_misfit"),
    (saved(players=list("AB"), dummy=True), "dummy_misfit"),
    (saved(dummy=True), "deal_shape"),
    (saved(deal=[HANDS[0][:3], *HANDS[1:]]), "deal_shape"),
    (saved(deal=[HANDS[1], *HANDS[1:]]), "deal_lacks"),
    (saved(objects=["1-2"] * 8), "objects_wrong"),
    (saved(moves=[{"flip": 0}] * (MAX_MOVES + 1)), "too_many_moves"),
]


@pytest.mark.parametrize(("data", "code"), BROKEN, ids=[code for _, code in BROKEN])
def test_a_broken_file_is_refused(data, code):
    assert refusal(data).code == code


def test_a_newer_record_is_refused_with_both_versions():
    why = refusal(saved(format="kinapa-game/2", deal="in a shape to come"))
    assert (why.code, why.facts) == ("record_version", {"found": "2", "known": 1})


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("flip", "not_a_move"),
        ({}, "not_a_move"),
        ({"flip": 0, "crown": 1}, "not_a_move"),
        ({"ask": "seven"}, "malformed_ask"),
        ({"ask": 7, "raised": 1}, "malformed_ask"),
        ({"draw": 1, "card": 5}, "malformed_draw"),
        ({"give": None}, "malformed_give"),
        ({"flip": True}, "malformed_flip"),
        ({"crown": 1.5}, "malformed_crown"),
    ],
)
def test_a_malformed_move_is_refused_with_its_number(move, code):
    why = refusal(saved(moves=[{"ask": 7}, move]))
    assert (why.code, why.facts) == (code, {"move": 2})


def damaged(value, junk):
    """Copies of a JSON value, each with `junk` in one more place."""
    yield junk
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from (value | {key: bad} for bad in damaged(inner, junk))
    elif isinstance(value, list):
        for at, inner in enumerate(value):
            yield from ([*value[:at], bad, *value[at + 1 :]] for bad in damaged(inner, junk))


def test_any_value_in_any_place_is_played_or_refused():
    outcomes = set()
    for junk in (None, True, -1, 10**30, float("nan"), "", "9z", "\ud83d", [], [[]], {}):
        for fields in damaged(FIELDS, junk):
            try:
                outcomes.add(last_state(read_record(json.dumps(fields).encode())).phase)
            except Refusal as why:
                outcomes.add(why.code)
    assert {"crown", "field_malformed", "no_such_seat", "give_unheld"} <= outcomes


@pytest.mark.parametrize("seven", ["7", 7.0])
def test_a_number_may_be_spelled_as_text_or_with_a_point(seven):
    assert read_record(saved(moves=[{"ask": seven}])) == read_record(saved(moves=[{"ask": 7}]))
