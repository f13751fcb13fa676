"""A data folder that is shared, copied, on a Windows share, or being read by another program."""

import asyncio
import json
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from kinapa.engine.refusal import Refusal
from kinapa.launch import hosting
from kinapa.storage.folder import write_private
from kinapa.storage.run_files import claim
from kinapa.storage.unwritable import sqlite_uri

HINT = {"bind": "127.0.0.1", "port": 7457, "fingerprint": "ab", "pid": 4194305}


@pytest.mark.parametrize(("machine", "code"), [("far", "folder_shared"), ("", "folder_held")])
def test_a_folder_held_elsewhere_is_named(tmp_path, monkeypatch, machine, code):
    async def nobody(*_, **__):
        raise Refusal("not_connected")

    monkeypatch.setattr(hosting, "race", nobody)
    monkeypatch.setattr(hosting, "REWRITING" if machine else "STARTING", 0)
    (tmp_path / "server.json").write_text(json.dumps(HINT | {"machine": machine}))
    with claim(tmp_path, 0), pytest.raises(Refusal, match=code):
        asyncio.run(hosting.OwnServer(tmp_path, None, None).reach())


@pytest.mark.parametrize("odd", [{"port": 99999}, {"port": 99999, "machine": "far"}])
def test_a_senseless_hint_is_ignored(programs, odd):
    (programs.root / "server").mkdir()
    (programs.root / "server/server.json").write_text(json.dumps(HINT | odd))
    programs.host("Ana", "--players", 2, "--bots", 1, folder="server").expect("position")


def test_windows_paths_have_no_host_in_their_uri():
    assert sqlite_uri(PureWindowsPath(r"\\nas\a b\g.db")) == "file:////nas/a%20b/g.db"
    assert sqlite_uri(PureWindowsPath(r"C:\é#\g.db")) == "file:///C:/%C3%A9%23/g.db"


def test_sqlite_opens_the_uri(tmp_path):
    path = tmp_path / "é #%41.db"
    with closing(sqlite3.connect(sqlite_uri(path), uri=True)) as db:
        db.execute("CREATE TABLE t (x)")
    assert path.exists()


def test_a_file_that_is_being_read_is_replaced_a_moment_later(tmp_path, monkeypatch):
    refusals, replace = [PermissionError()] * 2, Path.replace

    def busy(draft, path):
        if refusals:
            raise refusals.pop()
        replace(draft, path)

    monkeypatch.setattr(Path, "replace", busy)
    write_private(tmp_path / "file", b"new")
    assert (tmp_path / "file").read_bytes() == b"new"


def test_children_are_told_the_hosts_language(tmp_path, monkeypatch):
    monkeypatch.delenv("KINAPA_LANG", raising=False)
    monkeypatch.setattr("subprocess.Popen", lambda *_, env, **__: env)
    (tmp_path / "settings.json").write_text('{"language": "fr"}')
    (child := hosting.Child(tmp_path, "ssh")).start([])
    assert child.process["KINAPA_LANG"] == "fr"
