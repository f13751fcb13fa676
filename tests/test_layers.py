"""The checks on the code's shape see the whole source, and fail when it is wrong."""

import ast
import subprocess
import sys

import pytest

from kinapa.server.table.members import Member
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
        ("server/table/members.py", TYPE_ONLY.format("kinapa.server.table.game"), "No circle"),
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


def assigned_on_others(path):
    """The attributes that a file sets on objects other than `self`."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        stored = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if stored and ast.unparse(node.value) not in ("self", "saved", "self.context"):
            yield node.attr


def test_members_and_tables_each_have_one_writer():
    fields = {*Member.__slots__, "options", "deals", "playing", "paused_by", "games", "barred"}
    writers = {path.name for path in sources("server") if fields & {*assigned_on_others(path)}}
    assert writers == {"members.py"}
