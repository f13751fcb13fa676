"""What differs in the one-file executable, and on Windows."""

import os
import subprocess
import sys

import pytest

from kinapa.launch import hosting
from tests.support.processes import KINAPA, TIMEOUT


@pytest.mark.parametrize("before", [None, "/opt/lib"])
def test_the_executables_child_needs_nothing_that_its_parent_unpacked(monkeypatch, before):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(subprocess, "Popen", lambda command, env, **_: (command, env))
    monkeypatch.setenv("LD_LIBRARY_PATH", "/tmp/_MEI1")
    monkeypatch.setenv("LD_LIBRARY_PATH_ORIG", before or "")
    if not before:
        monkeypatch.delenv("LD_LIBRARY_PATH_ORIG")
    command, env = hosting.start_detached(["serve"], 1)
    assert command == [sys.executable, "serve"]
    assert env["PYINSTALLER_RESET_ENVIRONMENT"] == "1"
    assert env.get("LD_LIBRARY_PATH") == before


def test_a_pipe_gets_utf_8_whatever_the_code_page():
    env = {name: value for name, value in os.environ.items() if name != "PYTHONIOENCODING"}
    env |= {"PYTHONUTF8": "0", "LANG": "C.UTF-8"}
    command = [*KINAPA, "--lang", "fr", "--help"]
    assert "mémoire".encode() in subprocess.check_output(command, env=env, timeout=TIMEOUT)


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_pipe_that_nobody_reads_is_no_error(tmp_path, unbuffered):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        done = subprocess.run(
            [*KINAPA, "--data-dir", tmp_path],
            input=b"", stdout=pipe, stderr=subprocess.PIPE, timeout=TIMEOUT,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
        )  # fmt: skip
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a double click opens a terminal")
@pytest.mark.parametrize(
    ("frozen", "desktop", "stdin", "arguments", "wants_browser"),
    [
        (True, {"DISPLAY": ":0"}, subprocess.DEVNULL, [], True),
        (True, {"WAYLAND_DISPLAY": "wayland-0"}, subprocess.DEVNULL, [], True),
        (True, {}, subprocess.DEVNULL, [], False),
        (True, {"DISPLAY": ":0"}, subprocess.PIPE, [], False),
        (True, {"DISPLAY": ":0"}, subprocess.DEVNULL, ["--plain"], False),
        (False, {"DISPLAY": ":0"}, subprocess.DEVNULL, [], False),
    ],
)
def test_only_a_double_click_with_no_terminal_opens_the_browser_unasked(
    frozen, desktop, stdin, arguments, wants_browser
):
    code = (
        f"import sys; sys.frozen = {frozen}\n"
        "from kinapa.launch.frozen import opened_without_terminal\n"
        "print(opened_without_terminal())"
    )
    env = {name: value for name, value in os.environ.items() if "DISPLAY" not in name} | desktop
    command = [sys.executable, "-c", code, *arguments]
    assert subprocess.check_output(command, stdin=stdin, env=env, text=True) == f"{wants_browser}\n"
