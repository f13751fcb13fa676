"""Each release's commands, flags and printed lines, and the files that it left in a folder."""

import hashlib
import json
import re
import shutil
import socket
import sqlite3
import ssl
from contextlib import closing

import pytest

from tests.release import ours
from tests.release.recordings import RELEASES, contains, read_output, releases_with
from tests.release.wire import frame, unframe

TABLE = (
    "--players 5 --bots 1 --bot-level hard --dummy --window 0.5 --pause 0 --turn-time 0"
    " --memory-aid --wins 2 --minutes 9 --rounds 4 --league Midi --code plum"
)
USAGES = [(release, usage) for release in RELEASES for usage in release.load("usages.jsonl")]
COMMANDS = [
    (release, command)
    for release in RELEASES
    for command in dict.fromkeys(row["command"] for row in release.load("commands.jsonl"))
]
BOT = """
from kinapa.bot import Bot

class Mine(Bot):
    def move(self, view, legal):
        assert view.seats[view.seat_of(self.player)].cards
        return self.rng.choice(legal)

    def answer(self, view, question):
        return [seat for seat in question.seats if question.number and seat not in question.raised]
"""


@pytest.fixture(params=RELEASES)
def release(request):
    return request.param


@pytest.fixture
def folder(release, tmp_path, monkeypatch):
    folder = shutil.copytree(release.folder / "folder", tmp_path / "server")
    for name in filter(release.has, ("games.db", "marks.db", "record.json", "export.json")):
        shutil.copy(release.folder / name, folder)
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def run(folder, capsys):
    def run(command, status=0, data=folder):
        assert ours.main([*command.split(), "--data-dir", str(data)]) == status
        run.text, run.errors = capsys.readouterr()
        return [] if "--markdown" in command else read_output(command, run.text)

    return run


@pytest.mark.parametrize(("release", "usage"), USAGES)
def test_the_flags_are_still_taken(usage, folder):
    ours.parse(usage.split())


@pytest.mark.parametrize(("flag", "status"), [("--version", 0), ("--help", 0), ("--no-such", 2)])
def test_the_exit_status(flag, status):
    with pytest.raises(SystemExit) as ended:
        ours.main([flag])
    assert ended.value.code == status


def check_printed(release, command, lines):
    rows = [row for row in release.load("commands.jsonl") if row["command"] == command]
    assert len(lines) == rows[0]["of"]
    for row in rows:
        assert contains(lines[row["index"]], row["line"])
        if "--csv" in command:  # a spreadsheet knows a column by its place
            assert list(lines[row["index"]])[: len(row["line"])] == list(row["line"])


@pytest.mark.parametrize(("release", "command"), COMMANDS)
def test_a_command_prints_what_it_did(release, command, run, folder):
    shutil.copy(release.folder / "settings.json", folder)  # its name signs a new mark
    check_printed(release, command, run(command))


@pytest.mark.parametrize("release", releases_with("export.json"))
def test_an_export_is_written_as_it_was(release, run, folder):
    run("export ours.json --json")
    assert contains(json.loads((folder / "ours.json").read_bytes()), release.load("export.json"))


@pytest.mark.parametrize("release", releases_with("export.json"))
def test_an_export_brings_a_whole_league_to_an_empty_folder(release, run, tmp_path):
    export, empty = release.load("export.json"), tmp_path / "empty"
    added = {"games": len(export["games"]), "marks": len(export["marks"]), "known": 0}
    assert contains(run("import export.json --json", data=empty), [added])
    for command in ("history --json", "league Midi marks --json", "league Midi champions --json"):
        check_printed(release, command, run(command, data=empty))


@pytest.mark.parametrize("release", releases_with("marks.db"))
@pytest.mark.parametrize("command", ["ladder", "history"])
def test_markdown_is_a_table(command, run):
    run(f"{command} --league Midi --markdown")
    _, rule, *rows = run.text.partition("\n\n")[0].splitlines()
    assert re.fullmatch(r"\|( ---:? \|)+", rule)
    assert len(rows) == len(run(f"{command} --league Midi --json"))


def test_every_setting_is_read_and_outlasts_a_change(release, folder):
    shutil.copy(release.folder / "settings.json", folder)
    released = release.load("settings.json") | {"name": "Bo"}
    del released["version"]
    assert contains(ours.settings(folder, name="Bo"), released)
    assert contains(json.loads((folder / "settings.json").read_bytes()), released | {"version": 1})


def test_a_saved_game_replays_and_an_illegal_move_is_named(release, run, folder):
    record = release.load("record.json")
    [line] = run(f"history --json --save {record['id']} --output saved.json")
    assert contains(json.loads((folder / line["path"]).read_bytes()), record)
    assert run(f"replay {record['id'][:6]} --json") == run("replay saved.json --json")
    record["moves"][1:] = [{"ask": 99, "raised": []}]
    (folder / "bad.json").write_text(json.dumps(record))
    assert len(run("replay bad.json --json", status=1)) == 2
    assert "move 2" in run.errors


def test_discover(release, run, monkeypatch):
    reports = [event.get("report", {}) for event in release.load("conversations/lobby.jsonl")]
    reply = next(report for report in reports if report.get("type") == "tables")
    ours.pretend_to_find(monkeypatch, "a689", "192.0.2.7", 7457, reply)
    line = {"address": "192.0.2.7:7457", "server": "a689", "party": False, **reply["tables"][0]}
    if lineage := line.get("lineage"):
        line["lineage"] = {"id": lineage[0], "epoch": lineage[1]}
    assert contains(run("discover --json"), [line])


def test_arena_with_a_bot_of_the_release(programs, tmp_path):
    (tmp_path / "mine.py").write_text(BOT)
    arena = programs.run("arena", tmp_path / "mine.py", "easy", "--games", 2, "--seed", 7, "--json")
    [result] = map(json.loads, arena.lines)
    assert contains(result, {"games": 2, "fouls": [0, 0], "seed": 7})
    first, second = result["wins"]
    assert first + second + result["unfinished"] == 2


def test_the_keys_prove_the_same_seats(release, folder):
    facts, server = release.load("folder.json"), release.load("folder/server.json")
    assert ours.token(folder, server["fingerprint"], "Zoé") == facts["token"]
    assert ours.guest_code(folder, b"a public key") == facts["seat_code"]


def run_files(release):
    paths = release.folder.glob("folder/*.json")
    return {path.stem: json.loads(path.read_bytes()) for path in paths}


def test_a_running_release_is_found_by_its_files(release, folder):
    assert contains(ours.run_files(folder), run_files(release))


@pytest.mark.parametrize("release", releases_with("folder/games.db.gz"))
def test_a_checkpoint_gives_the_same_ladder_as_the_games_alone(release, run, folder):
    release.unpack("folder/games.db.gz", folder / "games.db")
    with closing(sqlite3.connect(folder / "games.db")) as db, db:
        assert db.execute("DELETE FROM ladders").rowcount
    afresh = run("ladder --json")
    release.unpack("folder/games.db.gz", folder / "games.db")
    assert run("ladder --json") == afresh
    assert contains(afresh, release.load("folder.json")["ladder"])


def greet(release, port):
    """Say the release's hello over TLS. Gives the server's fingerprint and its first roster."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    facts = release.load("folder.json")
    hello = {"type": "hello", "version": 1, "name": "Zoé", "token": facts["token"]}
    # The folder's owner needs no join code.
    hello |= {"owner": facts["owner"]} if "owner" in facts else {"code": "plum"}
    with (
        context.wrap_socket(socket.create_connection(("127.0.0.1", port), timeout=30)) as link,
        link.makefile("rb") as stream,
    ):
        fingerprint = hashlib.sha256(link.getpeercert(binary_form=True)).hexdigest()
        link.sendall(frame(hello))
        while head := stream.read(4):
            [report] = unframe(head + stream.read(int.from_bytes(head, "big")))
            if report["type"] == "roster":
                return fingerprint, release.decoder.report(report)
    pytest.fail("the server hung up")


def test_serve_and_join_in_a_folder_of_the_release(release, programs, folder):
    released = run_files(release)
    web = ["--web-port", "0"] if "web" in released else []
    server = programs.serve("--ssh-port", "0", *web, *TABLE.split())
    port = int(re.fullmatch(r"listening on 127\.0\.0\.1:(\d+)\n", server.next_line())[1])
    ssh = re.fullmatch(r"ssh on 127\.0\.0\.1:(\d+) as (\S+)\n", server.next_line())
    assert ssh[2] == released["gateway"]["alias"]
    ports = {"server": port, "gateway": int(ssh[1])}
    if web:
        ports["web"] = int(re.fullmatch(r"web on 127\.0\.0\.1:(\d+)\n", server.next_line())[1])

    # A released `host` that shares the folder reads these.
    for name, fields in released.items():
        written = json.loads((folder / f"{name}.json").read_bytes())
        fresh = {key: written[key] for key in fields.keys() & {"pid", "password", "machine"}}
        assert contains(written, fields | fresh | {"port": ports[name]})

    client = programs.join(server.address, "Bo", "--code", "plum")
    assert "Bo" in client.expect("lobby")["players"]
    fingerprint, roster = greet(release, port)
    assert fingerprint == released["server"]["fingerprint"]
    assert roster["options"] == {
        "players": 5,
        "bots": 1,
        "bot_level": "hard",
        "dummy": True,
        "window": 0.5,
        "pause": 0,
        "turn_time": 0,
        "memory_aid": True,
        "code": "plum",
        "wins": 2,
        "minutes": 9,
        "party": False,
        "rounds": 4,
        "league": "Midi",
    }
    assert client.quit() == 0
