"""Records what a release says and stores, for the tests beside this file.

With a release's code checked out, `python -m tests.release.record 1.1` writes tests/fixtures/1.1,
and the tests find that folder by themselves. Never record a release with later code. To record an
earlier one again, copy this folder into a checkout of it, and fit `ours.py` to that code.
"""

import contextlib
import gzip
import json
import shutil
import sys
import tempfile
from pathlib import Path

from tests.release import ours, record_tables, scenarios
from tests.release import record_commands as commands
from tests.release.recordings import FIXTURES
from tests.release.scenarios import entry, short_game
from tests.release.wire import describe
from tests.support.processes import Programs

NO_PROCESS = 2**22 + 1  # above any pid, so that nothing can be signalled by mistake
FIRST_CONVERSATIONS = "two_players three_players four_players lobby league"
LATER_CONVERSATIONS = "lobby league onlookers reading marks party handover leaving_host inheritance"
TABLES = "owned party_in_round party_between_rounds moved inherited"


def rounded(value):
    return json.loads(json.dumps(value), parse_float=lambda text: round(float(text), 5))


def write_lines(path, values):
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = (json.dumps(value, separators=(",", ":"), ensure_ascii=False) for value in values)
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def write_rows(path, values):
    """Write one object, with a line for each of its fields."""
    rows = ",\n".join(f"{json.dumps(name)}: {json.dumps(value)}" for name, value in values.items())
    path.write_text(f"{{\n{rows}\n}}\n", encoding="utf-8")


def record_conversations(target, names):
    for name in names.split():
        talk = getattr(scenarios, name)()
        talk.clock.advance(0.2)
        write_lines(target / "conversations" / f"{name}.jsonl", rounded(talk.lines))


def record_wire(target):
    write_rows(target / "wire.json", describe(ours.Request, ours.Report))
    game = short_game(3)
    entries = [
        entry(game, 0.125),
        {"record": game, "about": {"bots": [2], "left": [0], "league": "Été"}},
    ]
    write_lines(target / "ids.jsonl", [{"id": ours.game_id(e), "entry": e} for e in entries])


def record_folder(target, scratch, *flags):
    """Keeps the files of a data folder that has served and played, and gives what they prove."""
    folder, kept = scratch / "server", target / "folder"
    with contextlib.closing(Programs(scratch)) as programs:
        server = programs.serve("--ssh-port", "0", *flags)
        programs.join(server.address, "Zoé", folder="server").expect("lobby")
    kept.mkdir(exist_ok=True)
    for path in [*folder.glob("*.key"), *folder.glob("*.pem")]:
        shutil.copyfile(path, kept / path.name)
    for path in folder.glob("*.json"):
        fields = json.loads(path.read_bytes())
        neutral = {"pid": NO_PROCESS, "machine": "laptop"}
        write_lines(kept / path.name, [{k: neutral.get(k, v) for k, v in fields.items()}])
    fingerprint = json.loads((kept / "server.json").read_bytes())["fingerprint"]
    return {
        "token": ours.token(folder, fingerprint, "Zoé"),
        "seat_code": ours.guest_code(folder, b"a public key"),
    }


def record_checkpoint(target, scratch):
    """Keeps an archive with enough rated games for a checkpoint, and gives its ladder."""
    games = [ours.played_game(4, seed) for seed in range(4)]
    entries = [entry(games[date % 4], date) for date in range(103)]
    ours.archive_of(entries, scratch / "ladder").close()
    ladder = commands.printed("ladder --json", scratch / "ladder")
    database = (scratch / "ladder" / "games.db").read_bytes()
    (target / "folder" / "games.db.gz").write_bytes(gzip.compress(database, mtime=0))
    return ladder


def record_first_release(target, scratch):
    """Its two databases, its record and its settings were kept from play, and are only read."""
    record_conversations(target, FIRST_CONVERSATIONS)
    write_lines(target / "usages.jsonl", commands.checked_usages(commands.FIRST_USAGES))
    write_lines(target / "commands.jsonl", commands.printed_rows(commands.FIRST_COMMANDS, target))
    facts = record_folder(target, scratch)
    write_lines(target / "folder.json", [facts | {"ladder": record_checkpoint(target, scratch)}])


def record_later_release(target, scratch):
    record_conversations(target, LATER_CONVERSATIONS)
    usages = commands.checked_usages(commands.FIRST_USAGES + commands.LATER_USAGES)
    write_lines(target / "usages.jsonl", usages)
    ids = commands.record_league(target, scratch)
    lines = [line.format(**ids) for line in commands.FIRST_COMMANDS + commands.LATER_COMMANDS]
    write_lines(target / "commands.jsonl", commands.printed_rows(lines, target))
    facts = record_folder(target, scratch, "--web-port", "0")
    write_lines(target / "folder.json", [facts | {"owner": ours.owner_secret(scratch / "server")}])
    for name in TABLES.split():
        told = record_tables.record_table(getattr(record_tables, name), target / "tables", scratch)
        write_rows(target / "tables" / f"{name}.json", rounded(told))


def main(version):
    target = FIXTURES / version
    target.mkdir(exist_ok=True)
    record_wire(target)
    record = record_first_release if version == "1.0" else record_later_release
    with tempfile.TemporaryDirectory() as scratch:
        record(target, Path(scratch))


if __name__ == "__main__":
    main(sys.argv[1])
