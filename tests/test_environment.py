"""The environment that play.py makes, with pip left out, and a start with no home folder."""

import shutil
import subprocess
import sys

import pytest

from kinapa.cli.arguments import parse
from scripts.environment import ROOT

WITHOUT_PIP = """
import subprocess, sys
from scripts import environment as e
def run(command, advice):
    if "venv" in command:
        subprocess.check_call([*command, "--without-pip"])
    elif "offline" in sys.argv:
        sys.exit(advice)
e._run = run
subprocess.check_call([e.prepare(), "-I", "-c", "import kinapa.engine"])
"""


def start(clone, *how):
    command = [sys.executable, "-c", WITHOUT_PIP, *how]
    return subprocess.run(command, cwd=clone, capture_output=True, text=True)


@pytest.fixture
def clone(tmp_path):
    clone = tmp_path / "clone"
    for folder in ("kinapa", "engine", "scripts"):
        shutil.copytree(ROOT / folder, clone / folder)
    for file in ("play.py", "pyproject.toml"):
        shutil.copy(ROOT / file, clone)
    assert start(clone).returncode == 0
    return clone


def test_a_moved_clone_starts_offline_with_no_pth_file(clone):
    done = start(clone.rename(clone.with_name("moved é")), "offline")
    assert (done.returncode, done.stderr) == (0, "")


def test_another_python_installs_again_and_a_failure_changes_nothing(clone):
    [stamp] = clone.glob(".venv/[Ll]ib/**/kinapa/installed.*")
    older = stamp.rename(stamp.with_name("installed.cpython-310.txt"))
    assert "Check the internet" in start(clone, "offline").stderr
    assert older.exists()
    assert start(clone).returncode == 0
    assert stamp.exists() and not older.exists()


def test_no_home_folder_needs_a_data_folder(monkeypatch, capsys, tmp_path):
    def no_home(*_, **__):
        raise RuntimeError

    monkeypatch.setattr("platformdirs.user_data_path", no_home)
    assert parse(["serve", "--data-dir", str(tmp_path)])[0].data_dir == tmp_path
    with pytest.raises(SystemExit):
        parse(["serve", "--lang", "en"])
    assert "no home folder" in capsys.readouterr().err
