"""A language that the code has never heard of works from one catalogue, and nothing else."""

import codecs
import re
import shutil

import pytest
from msgspec.structs import replace

from kinapa.cli.arguments import parse
from kinapa.client import texts
from kinapa.client.plain import words
from kinapa.client.texts import Texts, in_every_language, language_of, listings
from kinapa.client.texts.lessons import CHAPTERS
from kinapa.client.texts.names import Names
from kinapa.client.texts.narration import narrate
from kinapa.engine.events import Given
from kinapa.engine.setup import opening
from kinapa.engine.view import open_view
from scripts import translate
from tests.support.person import at_table
from tests.support.reader import Reader
from tests.support.world import World

HEADER = r"""msgid ""
msgstr "Plural-Forms: nplurals=3; plural=(n == 1 ? 0 : n == 2 ? 1 : 2);\n"
"""
OWN_WORDS = {
    "the name of this language, in this language|English": ["Quxish"],
    "{n} game": ["{n} tol", "{n} tolu", "{n} toli"],
    "the dummy": ["ko dumo"],
    "You give {card} to the dummy.": ["Dumoka {card} tu dona."],
    "{name}: {text}": ["¡{name}! {text}"],
    "command|ready": ["parata, gotóva"],
    "command|wait": ["qui"],  # which is French for another command
}


def scrambled(text):
    """Rotate the letters, and leave the placeholders."""
    parts = re.split(r"(\{\w+\}|%(?:\(\w+\))?[rs])", text)
    parts[::2] = [codecs.encode(part, "rot13") for part in parts[::2]]
    return "".join(parts)


@pytest.fixture(scope="module")
def catalogues(tmp_path_factory):
    folder = tmp_path_factory.mktemp("catalogues")
    shutil.copy(translate.CATALOGUES / "fr.mo", folder)
    (folder / "qx.po").write_text(HEADER)
    messages, made_up = translate.extract(), {}
    for english in messages:
        singular, *plural = map(scrambled, translate.forms(english.text))
        made_up[english.key] = [singular, *plural, *plural]
    assert translate.update(folder / "qx.po", messages, made_up | OWN_WORDS) == []
    return folder


@pytest.fixture(autouse=True)
def with_quxish(catalogues, monkeypatch):
    monkeypatch.setattr(texts, "CATALOGUES", catalogues)


def test_the_preferences_offer_it_by_its_own_name():
    person = at_table(World(), "Ana")
    person.do("menu")
    person.do("preferences")
    offered = []
    for _ in range(2):
        person.do("language")
        offered.append(person.offer("language").value)
    assert offered == ["Français", "Quxish"]
    assert person.offer("done").label == scrambled("Done")
    assert person.presenter.settings.chosen.language == "qx"


def test_the_flag_and_the_locale_choose_it(tmp_path):
    assert parse(["learn", "--lang", "qx", "--data-dir", str(tmp_path)])[1].language == "qx"
    assert language_of({"LANG": "qx_ZZ.UTF-8"}) == "qx"


def test_it_has_its_own_plurals_and_contexts():
    _ = Texts("qx")
    assert [listings.game_count(n, _) for n in (1, 2, 5)] == ["1 tol", "2 tolu", "5 toli"]
    assert _.pgettext("league", "none") == scrambled("none")


def test_its_word_in_the_ssh_command_is_not_taken_for_a_name():
    assert in_every_language("NAME") == {"NAME", "NOM", scrambled("NAME")}


def names_at_three(language):
    view = open_view(opening(CHAPTERS["3"].setup))
    return Names(Texts(language), ("ana", "bo", "ko dumo"), view, view.seats[view.emperor].player)


def test_its_own_words_take_a_capital_and_a_players_name_does_not():
    names = names_at_three("qx")
    openings = [names.seat_in_words(seat).partition("!")[0] for seat in range(4)]
    assert openings == ["¡Lbh", "¡bo", "¡ko dumo", "¡Ko dumo"]


@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("en", "You give a card to the dummy."),
        ("fr", "Vous donnez une carte au BOT."),
        ("qx", "Dumoka n pneq tu dona."),
    ],
)
def test_the_dummy_has_a_sentence_of_its_own(language, said):
    names = names_at_three(language)
    view = replace(names.view, events=(Given(3, None),))
    (telling,) = narrate(Names(names.texts, names.players, view, names.you))
    assert telling.headline.text == said


def test_plain_mode_names_its_commands_and_obeys_them():
    world = World()
    Reader(world).sit("Ana")
    reader = Reader(world)
    reader.presenter.texts.choose("qx")
    reader.sit("Bo")
    assert "“parata”" in reader.text
    for line, ready in [("parata", True), ("qui", False), ("GOTOVA", True), ("attendre", False)]:
        reader.type(line, wait=2)
        assert reader.session.me.ready == ready, line
    assert "parata, qui" in reader.type(scrambled("help"))


def test_a_word_that_two_languages_share_means_what_the_readers_does():
    assert words.meaning("qui", Texts("qx")) == "wait"
    assert words.meaning("qui", Texts("fr")) == "who"
    assert words.meaning("parata", Texts("en")) == "ready"
