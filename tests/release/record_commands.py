"""Records the command line: the flags that it takes, what it prints, and the files it reads."""

import contextlib
import io
import re
import shutil
import tempfile
from pathlib import Path
from unittest import mock

from tests.release import ours
from tests.release.conversation import HostedClient, HostedConversation
from tests.release.recordings import read_output
from tests.release.scenarios import QUICK, entry, short_game

COMMON = "--data-dir data --lang fr --ascii"
TABLE = (
    "--players 5 --bots 1 --bot-level hard --dummy --window 0.5 --pause 0 --turn-time 0"
    " --memory-aid --wins 2 --minutes 9 --rounds 4 --league Midi --code plum"
)
SERVER = f"--bind 127.0.0.1 --port 0 --ssh-port 0 {TABLE}"
FIRST_USAGES = [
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
LATER_USAGES = [
    "host --web-port 0",
    "serve --web-port 0",
    "ladder --league Midi --season Été --csv",
    "ladder --season all --markdown",
    "history --league Midi --csv",
    "history --markdown",
    "league Midi --name Bo --json merge Zoe Zoé",
    "league Midi merge Zoe Zoé --name Bo --json",
    "league Midi season Été --name Bo --json",
    "league Midi strike 5b00 --name Bo --json",
    "league Midi undo 5b00 --name Bo --json",
    "league Midi marks --name Bo --json",
    "league Midi champions --name Bo --json",
    "export all.json --league Midi --json",
    "import all.json game.json --json",
]
FIRST_COMMANDS = [
    "replay record.json --json",
    "replay record.json --json --as 1",
    "history --json",
    "ladder --json",
    "ladder --json --league Midi",
]
LATER_COMMANDS = [
    "history --json --league Midi",
    "history --csv",
    "ladder --json --league Midi --season first",
    "ladder --json --league Midi --season all",
    "ladder --csv --league Midi",
    "league Midi marks --json",
    "league Midi champions --json",
    "league Midi merge Di Cy --json",
    "league Midi season Hiver --json --name Bo",
    "league Midi strike {game} --json",
    "league Midi undo {mark} --json",
    "export all.json --json",
    "export midi.json --league Midi --json",
    "import export.json record.json --json",
]
SETTINGS = {"name": "Zoé", "address": "192.0.2.7:7457", "language": "fr"}
SWITCHED_ON = "bell", "mute", "discreet", "light", "ascii", "knows_reserves", "knows_dummy"
SWITCHED_OFF = "colour", "painted"


def printed(command, folder):
    with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()) as out:
        assert ours.main([*command.split(), "--data-dir", "."]) == 0
    return read_output(command, out.getvalue())


def checked_usages(usages):
    """The usages, once the release has taken each, and they hold all that its help lists."""
    plain = [usage.replace("--json", "--plain") for usage in usages if "--json" in usage]
    usages = [f"{usage} {COMMON}".strip() for usage in [*usages, *plain, "serve --plain"]]
    for usage in usages:
        ours.parse(usage.split())

    def check(words):
        with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.suppress(SystemExit):
            ours.main([*words, "--help"])
        listed = set(re.findall(r"^  (--[a-z-]+)", out.getvalue(), re.MULTILINE)) - {"--version"}
        alike = [usage.split() for usage in usages if set(words) <= set(usage.split())]
        assert alike and listed <= {word for usage in alike for word in usage}, words
        for command in re.findall(r"^    ([a-z]+)\b", out.getvalue(), re.MULTILINE):
            check([*words, command, "Midi"] if command == "league" else [*words, command])

    check([])
    return usages


def record_league(target, scratch):
    """Writes a league's files: a match and a party as they were played, and each kind of mark."""
    game, folder = short_game(4), scratch / "league"
    misspelt = game | {"players": ["Ana", "Bo", "Cy", "Dy"]}
    earlier = [entry(game, 0), entry(misspelt, 1, "Midi"), entry(game, 2, "Midi")]
    archive = ours.archive_of([*earlier, entry(game, 3, "Midi")], folder)

    def mark(date, command):
        with mock.patch("time.time", return_value=1.7e9 + date):
            printed(f"league Midi {command} --name Bo --json", folder)
        return printed("league Midi marks --json", folder)[-1]["id"]

    def play(date, games, **options):
        options |= QUICK | {"league": "Midi"}
        talk = HostedConversation(options, [game] * games, kept_in=archive)
        talk.clock.epoch = 1.7e9 + date
        clients = [HostedClient(talk, name) for name in game["players"]]
        clients[0].type({"start": True})
        for _ in range(games):
            talk.play(clients, game)
        talk.clock.advance(1)

    mark(10, "merge Dy Di")
    mark(20, f"strike {ours.game_id(earlier[2])}")
    mark(40, "undo " + mark(30, f"strike {ours.game_id(earlier[1])}"))
    mark(50, "season Été")
    play(100_000, 1, wins=1)
    play(200_000, 2, party=True, rounds=1)
    archive.close()
    switches = dict.fromkeys(SWITCHED_ON, True) | dict.fromkeys(SWITCHED_OFF, False)
    ours.settings(folder, **SETTINGS, **switches)
    printed(f"history --save {ours.game_id(earlier[1])} --output record.json --json", folder)
    printed("export export.json --json", folder)
    for name in ("games.db", "marks.db", "settings.json", "record.json", "export.json"):
        shutil.copyfile(folder / name, target / name)
    first_mark = printed("league Midi marks --json", folder)[0]["id"]
    return {"game": ours.game_id(earlier[1])[:8], "mark": first_mark[:8]}


def printed_rows(commands, target):
    """What each command prints in a fresh copy of the release's files."""
    rows = {}
    for command in commands:
        with tempfile.TemporaryDirectory() as scratch:
            lines = printed(command, shutil.copytree(target, Path(scratch) / "data"))
        for index, line in enumerate(lines):
            # Views are long, so one is kept for each series of events.
            kind = str([event["type"] for event in line["events"]]) if "events" in line else index
            row = {"command": command, "index": index, "of": len(lines), "line": line}
            rows.setdefault((command, kind), row)
    return rows.values()
