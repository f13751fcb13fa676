"""What `serve` and `host` say of a database that they cannot use, and who can read their files."""

import asyncio
import sqlite3
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from kinapa.engine.refusal import Refusal
from kinapa.launch.hosting import OwnServer
from kinapa.server.store import Store
from tests.support.processes import wait_until

NO_MORE_PAGES = """
import sqlite3
def connect(*arguments, real=sqlite3.connect, **options):
    db = real(*arguments, **options)
    db.execute("PRAGMA max_page_count = 1")
    return db
sqlite3.connect = connect
"""


def make_newer(path):
    Store(path).close()
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")


@pytest.mark.parametrize("cause", ["is damaged", "newer Kinapa", "disk is full"])
def test_serve_and_host_name_the_cause_and_leave_the_file(programs, cause):
    path = programs.root / "server" / "server.db"
    path.parent.mkdir()
    if cause == "is damaged":
        path.write_bytes(b"SQLite format 3\0" + b"\xff" * 5000)
    elif cause == "newer Kinapa":
        make_newer(path)
    else:
        with closing(sqlite3.connect(path)) as db:
            db.execute("PRAGMA journal_mode = WAL")
        programs.prepare(NO_MORE_PAGES)
    before = path.read_bytes()
    for start in (programs.serve, lambda: programs.host("Ana", folder="server")):
        program = start()
        assert program.wait() == 1
        [sentence] = program.errors
        assert cause in sentence
        assert str(path) in sentence
        assert path.read_bytes() == before


@pytest.mark.parametrize(("free", "code"), [(0, "disk_full"), (10**9, "server_failed")])
def test_a_server_that_dies_unheard_is_not_given_an_old_reason(tmp_path, monkeypatch, free, code):
    (tmp_path / "server.log").write_text("kinapa: Port 7457 is in use.\n")
    mute = [sys.executable, "-S", "-c", "raise SystemExit(1)"]
    monkeypatch.setattr("kinapa.launch.hosting.start_detached", lambda *_: subprocess.Popen(mute))
    monkeypatch.setattr("shutil.disk_usage", lambda folder: SimpleNamespace(free=free))
    with pytest.raises(Refusal, match=code):
        asyncio.run(OwnServer(tmp_path, "127.0.0.1", 0).reach())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")
def test_every_file_is_its_owners_alone(programs):
    host = programs.host("Ana", "--players", 2, "--bots", 1)
    host.expect("position")
    modes = {path.name: path.stat().st_mode & 0o777 for path in host.folder.iterdir()}
    secret = {"client.key", "server.pem", "server.db", "server.db-wal", "server.db-shm"}
    assert secret <= modes.keys()
    assert set(modes.values()) == {0o600}
    assert host.folder.stat().st_mode & 0o777 == 0o700


def test_a_server_that_cannot_be_revived_is_tried_once_and_says_why(tmp_path):
    make_newer(tmp_path / "server.db")
    server = OwnServer(tmp_path, "127.0.0.1", 0)
    with pytest.raises(Refusal, match="database_newer"):
        wait_until(lambda: asyncio.run(server.revive("fingerprint")))
    assert (tmp_path / "server.log").read_text("utf-8").count("newer Kinapa") == 1
