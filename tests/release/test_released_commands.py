"""The release's commands, flags and printed lines, and the files that it left in a data folder."""

import gzip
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
from tests.release.recordings import RELEASE, contains, in_order, json_lines, load
from tests.release.wire import Decoder, frame, unframe

COMMON = "--data-dir data --lang fr --ascii"
TABLE = (
    "--players 5 --bots 1 --bot-level hard --dummy --window 0.5 --pause 0 --turn-time 0"
    " --memory-aid --wins 2 --minutes 9 --rounds 4 --league Midi --code plum"
)
SERVER = f"--bind 127.0.0.1 --port 0 --ssh-port 0 {TABLE}"
USAGES = [
    "",
    "--plain",
    f"host --name Ana --watch --json {SERVER}",
    "host --plain --party --bind localhost --bot-level easy",
    "join",
    "join 127.0.0.1:7457 --name Ana --table den --code plum --watch --json",
    "join 127.0.0.1 --bot mybot.py --games 2 --plain",
    f"serve --until-idle {SERVER}",
    "serve --party --bot-level normal",
    "learn --name Ana --plain",
    "discover --json",
    "arena easy normal hard mybot.py --games 5 --seed 1 --dummy --json",
    "ladder --league Midi --json",
    "history --save 5b00 --output game.json --json",
    "replay game.json --as 1 --json",
]
PRINTED = load("commands.jsonl")
FACTS = load("folder.json")
SERVER_FILE, GATEWAY_FILE = load("folder/server.json"), load("folder/gateway.json")
BOT = """
from kinapa.bot import Bot

class Mine(Bot):
    def move(self, view, legal):
        assert view.seats[view.seat_of(self.player)].cards
        return self.rng.choice(legal)

    def answer(self, view, question):
        return [seat for seat in question.seats if question.number and seat not in question.raised]
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    folder = shutil.copytree(RELEASE / "folder", tmp_path / "server")
    for name in ("games.db", "record.json"):
        shutil.copy(RELEASE / name, folder)
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def run(folder, capsys):
    def run(command, status=0):
        assert ours.main([*command.split(), "--data-dir", str(folder)]) == status
        out, run.errors = capsys.readouterr()
        return json_lines(out)

    return run


@pytest.mark.parametrize("usage", USAGES)
def test_the_flags_are_still_taken(usage, folder):
    ours.parse(f"{usage} {COMMON}".split())


@pytest.mark.parametrize(("flag", "status"), [("--version", 0), ("--help", 0), ("--no-such", 2)])
def test_the_exit_status(flag, status):
    with pytest.raises(SystemExit) as ended:
        ours.main([flag])
    assert ended.value.code == status


@pytest.mark.parametrize("command", dict.fromkeys(row["command"] for row in PRINTED))
def test_a_command_prints_what_it_did(command, run):
    lines = in_order(command, run(command))
    for row in (row for row in PRINTED if row["command"] == command):
        assert len(lines) == row["of"]
        assert contains(lines[row["index"]], row["line"])


def test_a_saved_game_replays_and_an_illegal_move_is_named(run, folder):
    record = load("record.json")
    [line] = run(f"history --json --save {record['id']} --output saved.json")
    assert contains(json.loads((folder / line["path"]).read_bytes()), record)
    assert run(f"replay {record['id'][:6]} --json") == run("replay saved.json --json")
    record["moves"][1:] = [{"ask": 99, "raised": []}]
    (folder / "bad.json").write_text(json.dumps(record))
    assert len(run("replay bad.json --json", status=1)) == 2
    assert "move 2" in run.errors


def test_discover(run, monkeypatch):
    reports = [event.get("report", {}) for event in load("conversations/lobby.jsonl")]
    reply = next(report for report in reports if report.get("type") == "tables")
    ours.pretend_to_find(monkeypatch, "a689", "192.0.2.7", 7457, reply)
    line = {"address": "192.0.2.7:7457", "server": "a689", "party": False, **reply["tables"][0]}
    assert contains(run("discover --json"), [line])


def test_arena_with_a_bot_of_the_release(programs, tmp_path):
    (tmp_path / "mine.py").write_text(BOT)
    arena = programs.run("arena", tmp_path / "mine.py", "easy", "--games", 2, "--seed", 7, "--json")
    [result] = map(json.loads, arena.lines)
    assert contains(result, {"games": 2, "fouls": [0, 0], "seed": 7})
    first, second = result["wins"]
    assert first + second + result["unfinished"] == 2


def test_the_keys_prove_the_same_seats(folder):
    assert ours.token(folder, SERVER_FILE["fingerprint"], "Zoé") == FACTS["token"]
    assert ours.guest_code(folder, b"a public key") == FACTS["seat_code"]


def test_a_running_release_is_found_by_its_files(folder):
    assert contains(ours.run_files(folder), [SERVER_FILE, GATEWAY_FILE])


def test_a_checkpoint_gives_the_same_ladder_as_the_games_alone(run, folder):
    database = gzip.decompress((folder / "games.db.gz").read_bytes())
    (folder / "games.db").write_bytes(database)
    with closing(sqlite3.connect(folder / "games.db")) as db, db:
        assert db.execute("DELETE FROM ladders").rowcount
    afresh = run("ladder --json")
    (folder / "games.db").write_bytes(database)
    assert run("ladder --json") == afresh
    assert contains(in_order("ladder", afresh), FACTS["ladder"])


def greet(port):
    """Say the release's hello over TLS. Gives the server's fingerprint and its first roster."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    hello = {"type": "hello", "version": 1, "name": "Zoé", "token": FACTS["token"], "code": "plum"}
    with (
        context.wrap_socket(socket.create_connection(("127.0.0.1", port), timeout=30)) as link,
        link.makefile("rb") as stream,
    ):
        fingerprint = hashlib.sha256(link.getpeercert(binary_form=True)).hexdigest()
        link.sendall(frame(hello))
        while head := stream.read(4):
            [report] = unframe(head + stream.read(int.from_bytes(head, "big")))
            if report["type"] == "roster":
                return fingerprint, Decoder(load("wire.json")).report(report)
    pytest.fail("the server hung up")


def test_serve_and_join_in_a_folder_of_the_release(programs, folder):
    server = programs.serve("--ssh-port", "0", *TABLE.split())
    port = int(re.fullmatch(r"listening on 127\.0\.0\.1:(\d+)\n", server.next_line())[1])
    ssh = re.fullmatch(r"ssh on 127\.0\.0\.1:(\d+) as (\S+)\n", server.next_line())
    assert ssh[2] == GATEWAY_FILE["alias"]

    # A released `host` that shares the folder reads these.
    for name, released, bound in [("server", SERVER_FILE, port), ("gateway", GATEWAY_FILE, ssh[1])]:
        written = json.loads((folder / f"{name}.json").read_bytes())
        fresh = {key: written[key] for key in released.keys() & {"pid", "password"}}
        assert contains(written, released | fresh | {"port": int(bound)})

    client = programs.join(server.address, "Bo", "--code", "plum")
    assert "Bo" in client.expect("lobby")["players"]
    fingerprint, roster = greet(port)
    assert fingerprint == SERVER_FILE["fingerprint"]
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
