"""Every catalogue is whole, and each reader gets their language."""

import ast
import json
import re
from functools import cache
from gettext import GNUTranslations

import pytest

from kinapa.cli.arguments import parse
from kinapa.client.texts import Texts, language_of
from kinapa.client.texts.names import card_word
from kinapa.client.texts.refusals import SENTENCES
from kinapa.client.tui.toolkit import art, text_width
from scripts import translate

FRENCH = Texts("fr")
FRENCH_PO = translate.CATALOGUES / "fr.po"
extracted = cache(translate.extract)
every_catalogue = pytest.mark.parametrize(
    "po", sorted(translate.CATALOGUES.glob("*.po")), ids=lambda po: po.stem
)


@cache
def calls():
    """Every call in the product whose first argument is a literal text, by its function's name."""
    found = []
    for folder in ("client", "engine", "kinapa", "protocol", "server", "storage"):
        for path in (translate.ROOT / folder).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.Call) and node.args:
                    name = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
                    found += [(name, text) for text in literals(node.args[0])]
    return found


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


@every_catalogue
def test_every_message_is_translated_with_the_same_placeholders(po):
    assert list(translate.faults(translate.build(extracted(), translate.read(po), {}))) == []


@pytest.mark.parametrize(
    ("english", "french", "fault"),
    [
        ("Hi {name}", [], "untranslated"),
        (("{n} cat", "{n} cats"), ["{n} chat", ""], "untranslated"),
        ("Hi {name}", ["Salut {nom}"], "placeholders differ"),
        ("bad: %(value)r", ["non %r"], "placeholders differ"),
    ],
)
def test_a_faulty_translation_is_reported(english, french, fault):
    message = translate.English(english)
    catalogue = translate.build({message}, translate.read(FRENCH_PO), {message.key: french})
    assert [line.split(":")[0] for line in translate.faults(catalogue)] == [fault]


@every_catalogue
def test_the_compiled_catalogue_is_not_stale(po):
    with po.with_suffix(".mo").open("rb") as file:
        entries = GNUTranslations(file)._catalog
    compiled = {}
    for key, text in entries.items():
        singular = key if isinstance(key, str) else key[0]
        compiled.setdefault(singular.replace("\x04", "|"), []).append(text)
    del compiled[""]
    written = translate.translations(translate.read(po))
    assert compiled == written, "run: python -m scripts.translate"


def test_every_way_of_calling_the_translator_is_extracted():
    translators = r"NP?_|_|_?texts|[np]gettext|phrase"
    called = {text for name, text in calls() if re.fullmatch(translators, name)}
    first_arguments = {context or translate.forms(text)[0] for text, context in extracted()}
    assert called == first_arguments


def test_no_message_names_its_context_after_a_bar():
    assert [english for english in extracted() if "|" in str(english.text)] == []


def test_every_refusal_has_a_sentence():
    codes = {
        text for name, text in calls() if name in ("Refusal", "StorageFault", "Refused", "Goodbye")
    }
    assert len(codes) > 50
    assert codes - SENTENCES.keys() == set()


def test_french_punctuation_stays_with_its_word():
    french = translate.translations(translate.read(FRENCH_PO))
    texts = [text for forms in french.values() for text in forms]
    loose = r" [?!:;»]|« |[^\xa0][?!;»]|[^\xa0]:( |$)|«[^\xa0]|[“”]"
    assert [text for text in texts if re.search(loose, text)] == []


def test_french_fits_the_cards_and_the_large_letters():
    assert max(text_width.width(card_word(card, FRENCH)) for card in ("1a", "1s", "2a", "2s")) <= 6
    for letter in "".join((FRENCH("LIAR!") + FRENCH("BRAVO!")).split()):
        assert art.large(letter) != art.large(" ")


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({}, "en"),
        ({"LANG": "fr_FR.UTF-8"}, "fr"),
        ({"LANG": "fr_BE@euro", "LC_ALL": "", "LANGUAGE": ""}, "fr"),
        ({"LANG": "fr_FR", "LC_MESSAGES": "en_GB"}, "en"),
        ({"LC_MESSAGES": "en_GB", "LC_ALL": "fr_CA"}, "fr"),
        ({"LANG": "fr_FR", "LC_ALL": "C"}, "en"),
        ({"LC_ALL": "en_US", "LANGUAGE": "br:fr:en"}, "fr"),
        ({"LANG": "fr_CH", "LANGUAGE": "de"}, "fr"),
        ({"LANG": "frr_DE"}, "en"),
        ({"LANG": "../fr"}, "en"),
    ],
)
def test_the_locale_names_the_language(environment, language):
    assert language_of(environment) == language


@pytest.mark.parametrize(
    ("argv", "kept", "locale", "language"),
    [
        ("learn", "", "fr", "fr"),
        ("learn", "en", "fr", "en"),
        ("learn", "fr", "en", "fr"),
        ("--lang EN learn", "fr", "fr", "en"),
        ("learn --lang=fr", "en", "en", "fr"),
        ("learn", "klingon", "fr", "fr"),
        ("learn", ["fr"], "en", "en"),
        ("replay game.json", "", "fr", "fr"),
        ("replay game.json --json", "fr", "fr", "en"),
        ("replay game.json --json --lang fr", "", "en", "fr"),
    ],
)
def test_the_flag_beats_the_settings_which_beat_the_locale(
    argv, kept, locale, language, tmp_path, monkeypatch
):
    monkeypatch.setenv("LANGUAGE", locale)
    (tmp_path / "settings.json").write_text(json.dumps({"language": kept}))
    assert parse([*argv.split(), "--data-dir", str(tmp_path)])[1].language == language


@pytest.mark.parametrize(
    ("argv", "said"),
    [
        ("--help", "usage : kinapa"),
        ("host --help", "options de la table :"),
        ("join --help", "afficher cette aide"),
        ("replay", "il manque ces arguments : FICHIER. Essayez « kinapa replay --help »."),
        ("host --bots x", "argument --bots : valeur de type int incorrecte : 'x'"),
        ("host --bots", "il manque sa valeur"),
        ("dance", "choix incorrect : 'dance'"),
        ("--what", "arguments inconnus : --what"),
    ],
)
def test_help_and_usage_errors_come_in_french(argv, said, capsys):
    with pytest.raises(SystemExit):
        parse(["--lang", "fr", *argv.split()])
    assert said in " ".join("".join(capsys.readouterr()).split())


def test_a_process_speaks_the_language_of_its_locale(programs, monkeypatch):
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.setenv("LANG", "fr_FR.UTF-8")
    cases = translate.ROOT / "tests" / "engine" / "cases"
    program = programs.run("replay", cases / "whole-game-4.json")
    assert program.wait() == 0
    assert program.lines[-1].endswith(" gagne la partie.\n")
