import pytest

from kinapa.engine.refusal import Refusal
from kinapa.protocol.text import clean_chat, clean_name, look_alike, name_key
from kinapa.server.state.member import Member
from kinapa.server.state.table import TableState
from kinapa.server.table.people.members import Members
from tests.support.clock import FakeClock
from tests.support.world import World


@pytest.mark.parametrize("clean", [clean_name, clean_chat])
@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("  Ana \t Li\n", "Ana Li"),
        ("\x1b[2JAna", "[2JAna"),
        ("A\r\x07\x9b\u202e\u2066\u200b\ud800na", "Ana"),
        ("Zoe\u0301", "Zoé"),
        ("招き猫", "招き猫"),
        ("علی\u200cرضا", "علی\u200cرضا"),
    ],
    ids=ascii,
)
def test_text_keeps_its_spelling_and_loses_its_controls(clean, text, shown):
    assert clean(text) == shown


@pytest.mark.parametrize("name", ["", "  ", "\x07", "\u200d", "\u3164", "\u0301"], ids=ascii)
def test_a_name_must_show_something(name):
    with pytest.raises(Refusal, match="name_empty"):
        clean_name(name)


@pytest.mark.parametrize(("clean", "most"), [(clean_name, 24), (clean_chat, 300)])
def test_text_has_a_longest_length(clean, most):
    assert clean("x" * most) == "x" * most
    with pytest.raises(Refusal, match="too_long"):
        clean("x" * (most + 1))


def test_a_key_ignores_case_spacing_and_spelling():
    assert {name_key(name) for name in ("Ana", "ana ", "Ａｎａ", "A\u200dna")} == {"ana"}
    assert name_key("Anä") != "ana"


@pytest.mark.parametrize(
    ("name", "double"),
    [
        *(("Ana", f"A{unseen}na") for unseen in "\u034f\ufe00\u180b\u17b4\U000e0100\u3164"),
        ("Ana", "\u0410n\u0430"),
        ("ana", "\u0391N\u0391"),
        ("Ian", "\u0406an"),
        ("Zoë", "Z\u03bf\u0451"),
        ("Bill", "BiII"),
        ("Ana Li", "Ana\u2800Li"),
        ("Вера", "Bepa"),
    ],
    ids=ascii,
)
def test_names_that_look_alike_are_one_name_at_a_table(name, double):
    world = World()
    world.join(name)
    assert world.join(double, secret=b"another").refusals == ["name_taken"]


@pytest.mark.parametrize(
    "names", [("Ana", "Anä"), ("Ali", "All"), ("Mamie", "Marnie"), ("Иван", "Иоан"), ("علی", "عمر")]
)
def test_names_that_look_different_are_different(names):
    assert not look_alike(*names)


def test_a_stored_table_with_two_such_names_still_tells_them_apart():
    state = TableState(members=[Member("Ana", token="one"), Member("A\u034fna", token="other")])
    members = Members(FakeClock(), state)
    assert members.proven_by("A\u034fna", "other", False).name == "A\u034fna"
    assert members.proven_by("Ana", "one", False).name == "Ana"
