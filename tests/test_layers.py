"""The checks on the code's shape see the whole source, and fail when it is wrong."""

import ast
import re
import subprocess
import sys
from collections import Counter, defaultdict

import pytest

from kinapa.client.session import follower
from kinapa.server.state import presence
from kinapa.server.state.member import Member
from kinapa.server.state.table import TableState
from scripts.environment import ROOT, lay_out, packages

TYPE_ONLY = "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import {}\n"


def check_imports(folder):
    command = [sys.executable, "-m", "scripts.imports", str(folder)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")


def sources(*folders):
    return [path for folder in folders for path in (ROOT / folder).rglob("*.py")]


def test_every_file_is_checked(tmp_path):
    lay_out(tmp_path)
    result = check_imports(tmp_path)
    assert result.returncode == 0
    assert f"Analyzed {len(sources(*packages().values()))} files" in result.stdout


@pytest.mark.parametrize(
    ("file", "planted", "broken"),
    [
        ("server/state/member.py", TYPE_ONLY.format("kinapa.server.state.table"), "No circle"),
        (
            "client/presenter/game/chat.py",
            "import kinapa.client.presenter.table.bars\n",
            "The pres",
        ),
        ("engine/cards.py", "def late():\n    import kinapa.engine.rules\n", "No circle"),
        ("client/settings.py", "import kinapa.server.schema\n", "The packages"),
        ("client/plain/words.py", "import kinapa.client.tui.toolkit.art\n", "The client"),
    ],
)
def test_a_planted_import_fails_the_check(tmp_path, file, planted, broken):
    lay_out(tmp_path)
    with (tmp_path / "kinapa" / file).open("a", encoding="utf-8") as source:
        source.write(planted)
    result = check_imports(tmp_path)
    verdicts = [line for line in result.stdout.splitlines() if line.startswith(broken)]
    assert result.returncode == 1 and verdicts[0].endswith("BROKEN")


def imported(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield (node.module or "").partition(".")[0]


def test_nothing_imports_what_only_a_checkout_has():
    folders = {*packages().values(), "scripts", "tests"} - {"kinapa"}
    assert [path for path in sources(*packages().values()) if folders & {*imported(path)}] == []
    assert [path for path in sources("scripts") if "tests" in imported(path)] == []


def assignments(path):
    """Each attribute that a file sets, with the expression for the object that it is set on."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            yield ast.unparse(node.value), node.attr


def test_each_field_of_a_tables_state_has_one_writer():
    writers = defaultdict(set)
    for path in sources("server"):
        for owner, field in assignments(path):
            if owner.endswith("state") and field in TableState.__struct_fields__:
                writers[field].add(path.name)
            elif owner not in ("self", "self.saved") and field in Member.__struct_fields__:
                writers["any of a member's"].add(path.name)
    assert {field: files for field, files in writers.items() if len(files) > 1} == {}
    assert (writers["any of a member's"], writers["deals"]) == ({"members.py"}, {"deals.py"})


def test_nobody_writes_the_fields_of_a_session_or_its_parts():
    parts = "session", "follower", "local_count", "details"
    written = [
        f"{path.name}: {owner}.{field}"
        for path in sources("client", "kinapa")
        for owner, field in assignments(path)
        if owner.endswith(parts) and owner != "self.details"
    ]
    assert written == []


def test_no_two_classes_have_one_name():
    trees = (ast.parse(path.read_bytes()) for path in sources(*packages().values()))
    names = Counter(n.name for tree in trees for n in tree.body if isinstance(n, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize("transitions", [presence.TRANSITIONS, follower.TRANSITIONS])
def test_the_docs_draw_a_state_machine_as_it_is(transitions):
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    names = {state: getattr(state, "name", state) for state in transitions}
    drawn = {
        (start, step, end)
        for start, end, steps in re.findall(r"^ +(\w+) --> (\w+): (.*)$", page, re.MULTILINE)
        for step in steps.split(", ")
        if start in names.values()
    }
    assert drawn == {
        (names[start], step, names[end])
        for start, steps in transitions.items()
        for step, end in steps.items()
        if start != end
    }
