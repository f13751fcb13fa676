"""The docs' commands, flags, words, paths and links are those of the product."""

import inspect
import json
import re
import shlex
from typing import get_args

import pytest

from kinapa.cli.arguments import parse
from kinapa.client.jsonl import JsonFront
from kinapa.client.plain import words
from kinapa.client.texts import Texts
from kinapa.engine.events import Event
from kinapa.protocol.options import Options
from scripts.environment import ROOT

PAGES = {
    path: path.read_text(encoding="utf-8") for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))
}
MANUAL = "\n".join(PAGES.values())
every_page = pytest.mark.parametrize("path", sorted(PAGES), ids=lambda path: path.name)


def page(name):
    return PAGES[ROOT / "docs" / name]


def quoted(text):
    return re.findall(r"`([^`\n]+)`", text)


def help_of(capsys, *command):
    with pytest.raises(SystemExit):
        parse(["--lang=en", *command, "--help"])
    return capsys.readouterr().out


def commands(capsys):
    return re.findall(r"^    (\w+)", help_of(capsys).partition("COMMAND\n")[2], re.MULTILINE)


def flags(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text))


def test_every_command_is_in_the_docs(capsys):
    listed = commands(capsys)
    assert "host" in listed
    assert [name for name in listed if f"kinapa {name}" not in MANUAL] == []


def test_every_flag_is_in_the_docs(capsys):
    offered = flags("".join(help_of(capsys, name) for name in commands(capsys)))
    assert "--web-port" in offered
    assert offered - flags(MANUAL) == set()


@every_page
def test_each_example_is_a_command_that_kinapa_takes(path):
    for line in re.findall(r"^kinapa( [^|>\n]*)", PAGES[path], re.MULTILINE):
        args, _ = parse(shlex.split(line, comments=True))
        assert args.command


def test_the_table_of_options_has_each_flag_that_sets_one(capsys):
    table = page("playing.md").partition("## Table options")[2].partition("\n## ")[0]
    first_cells = " ".join(re.findall(r"^\|([^|]*)", table, re.MULTILINE))
    as_flags = {"--" + name.replace("_", "-") for name in Options.__struct_fields__}
    assert flags(first_cells) == as_flags & flags(help_of(capsys, "host"))


def test_the_protocol_lists_every_option():
    sentence = page("protocol.md").partition("`options` may hold")[2].partition("\n\n")[0]
    assert set(quoted(sentence)) == set(Options.__struct_fields__)


@pytest.mark.parametrize(("language", "column"), [("en", 1), ("fr", 2)])
def test_plain_mode_lists_every_command_and_no_other(language, column):
    rows = page("plain.md").partition("\n## Commands")[2].splitlines()
    cells = " ".join(row.split("|")[column] for row in rows if row.startswith("| `"))
    typed = [example.split()[0] for example in quoted(cells) if not example.startswith("/")]
    switches = {"on", "off"}  # These only follow another word.
    listed = {words.meaning(word, Texts(language)) for word in typed}
    assert listed == set(words.spellings(language)) - switches


def anchors(text):
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@every_page
def test_each_link_leads_to_a_file_and_a_heading(path):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[path]):
        target = (path.parent / file).resolve() if file else path
        assert target.exists(), file
        assert not anchor or anchor in anchors(PAGES[target]), f"{file}#{anchor}"


@every_page
def test_each_source_file_that_is_named_exists(path):
    source = r"(engine|protocol|storage|server|client|kinapa|scripts|tests)/[\w/]*(\.py|\.js)?"
    named = [text for text in quoted(PAGES[path]) if re.fullmatch(source, text)]
    assert [name for name in named if not (ROOT / name).exists()] == []


def table_after(name, heading):
    """Gives the cells of each row of the table that has this heading."""
    rows = page(name).partition(heading)[2].partition("\n\n")[0].splitlines()[2:]
    return [row.strip("|").split("|") for row in rows]


def test_scripting_lists_every_event_with_its_fields():
    rows = table_after("scripting.md", "| type | fields | what happened |")
    listed = {quoted(row[0])[0]: tuple(quoted(row[1])) for row in rows}
    assert listed == {it.__struct_config__.tag: it.__struct_fields__ for it in get_args(Event)}


def test_scripting_lists_every_line_that_is_written_and_every_one_that_is_read():
    source = inspect.getsource(JsonFront)
    written = table_after("scripting.md", "| `type` | fields | sent |")
    assert {quoted(row[0])[0] for row in written} == set(re.findall(r'_line\(\s*"(\w+)"', source))
    read = [quoted(row[0]) for row in table_after("scripting.md", "| line | effect |")]
    orders = {
        key
        for examples in read
        for example in examples
        if example[0] == "{"
        for key in json.loads(example)
    }
    assert orders == set(re.findall(r'elif "(\w+)" in order', source))
