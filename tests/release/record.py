"""Records what a release says and stores, for the tests beside this file.

To record another release, check it out and run `python -m tests.release.record N`, which writes to
tests/fixtures/N. Then run the tests on that folder too: `recordings.RELEASE` names the folder.
Never record a release again with later code.

A conversation's first line has the server's options and archive, and the games that chance deals.
Each later line is one thing that happened at a client: `join`, `connect`, `cut`, `input`,
`request`, `report` or `output`.
"""

import contextlib
import gzip
import io
import json
import shutil
import sys
import tempfile
from functools import cache
from pathlib import Path
from types import SimpleNamespace

from tests.release import ours
from tests.release.recordings import FIXTURES, Rigged, in_order, json_lines
from tests.release.wire import describe, frame, unframe
from tests.support.processes import Programs

DELAY = 0.0005
QUICK = {"window": 0.2, "pause": 0.0}
NO_PROCESS = 2**22 + 1  # above any pid, so that nothing can be signalled by mistake
COMMANDS = [
    "replay record.json --json",
    "replay record.json --json --as 1",
    "history --json",
    "ladder --json",
    "ladder --json --league Midi",
]


class Conversation:
    def __init__(self, options, games=(), archive=()):
        self.clock = ours.FakeClock()
        self.lines = [{"options": options, "games": games, "archive": archive}]
        clock = ours.MachineClock(self.clock, 500)
        self.accept = ours.server(clock, Rigged(games), options, ours.archive_of(archive))

    def note(self, who, **what):
        self.lines.append({"at": self.clock.now(), "who": who, **what})

    def connect(self, who, receive, on_close):
        """A client's wire to the server."""

        def send(data):
            for request in unframe(data):
                self.note(who, request=request)
            self.clock.call_later(DELAY, lambda: peer.receive(data))

        def arrive(data):
            for report in unframe(data):
                self.note(who, report=report)
            receive(data)

        self.note(who, connect=True)
        peer = self.accept(
            SimpleNamespace(
                write=lambda data: self.clock.call_later(DELAY, lambda: arrive(data)),
                close=lambda: self.clock.call_later(DELAY, on_close),
            )
        )
        return SimpleNamespace(write=send, close=lambda: self.clock.call_later(DELAY, peer.close))

    def ask(self, who, request):
        """One request, on a connection of its own."""
        self.connect(who, lambda data: None, lambda: None).write(frame(request))
        self.clock.advance(0.1)

    def play(self, clients, record, until=None):
        """Make the record's moves by input lines alone."""
        while (step := clients[0].last["position"]["step"]) < (until or len(record["moves"])):
            kind, value, *rest = record["moves"][step]
            emperor = next(client for client in clients if client.last["position"]["legal"])
            legal = [move for move in emperor.last["position"]["legal"] if move[kind] == value]
            if kind == "ask":
                fitting = [move for move in legal if set(move["raised"]) <= set(rest[0])]
                emperor.type(max(fitting, key=lambda move: len(move["raised"])))
                for client in clients:
                    if raised := [s for s in client.last["window"]["seats"] if s in rest[0]]:
                        client.type({"raised": raised})
                self.clock.advance(0.3)
            else:
                player = rest[0] if kind == "crown" else None
                emperor.type(next(move for move in legal if move.get("player") == player))


class Client:
    def __init__(self, talk, name, archive=(), **ticket):
        self.talk, self.name, self.last = talk, name, {}
        ticket["name"] = name
        talk.note(name, join=ticket, archive=archive)
        self.session, self._read = ours.json_client(
            talk.clock, ticket, ours.archive_of(archive), self._print
        )
        self.connect()

    def connect(self):
        self.wire = self.talk.connect(self.name, self.session.receive, self.session.disconnect)
        self.session.connect(self.wire, f"token of {self.name}".ljust(16, "."))
        self.talk.clock.advance(0.2)

    def cut(self):
        self.talk.note(self.name, cut=True)
        self.session.disconnect()
        self.talk.clock.advance(0.2)

    def type(self, line):
        self.talk.note(self.name, input=line)
        self._read(json.dumps(line).encode())
        self.talk.clock.advance(0.03)

    def configure(self, **options):
        """Only the screens send this, so it has no input line."""
        self.wire.write(frame({"type": "configure", "options": options}))
        self.talk.clock.advance(0.03)

    def _print(self, text):
        line = json.loads(text)
        self.last[line["type"]] = line
        if line["type"] not in ("position", "table") or self.name == "Bo":  # the longest lines
            self.talk.note(self.name, output=line)


@cache
def short_game(players):
    """The shortest of some games that has every kind of move, and several seats raised early on."""

    def is_varied(game):
        moves = game["moves"]
        choice = any(move[0] == "ask" and len(move[2]) > 1 for move in moves[:3])
        return choice and len({move[0] for move in moves}) == 5

    games = (ours.played_game(players, seed) for seed in range(200))
    return min(filter(is_varied, games), key=lambda game: len(game["moves"]))


def entry(record, date, league=""):
    return {"record": record, "about": {"date": 1.7e9 + date, "league": league}}


def two_players():
    """With the memory aid, a reconnection, and a rematch that is abandoned."""
    game = short_game(2)
    talk = Conversation(QUICK | {"players": 2, "memory_aid": True}, [game, game | {"moves": []}])
    ana, bo = clients = [Client(talk, name) for name in game["players"]]
    talk.play(clients, game, until=3)
    bo.cut()
    bo.connect()
    talk.play(clients, game)
    for client, agree in [(bo, True), (bo, False), (ana, True), (bo, True)]:
        client.type({"start": agree})
    for client in clients:
        client.type({"abandon": True})
    return talk


def three_players():
    """With the dummy, a pause, and refused moves."""
    game = short_game(3)
    talk = Conversation(QUICK, [game])
    ana, bo, _ = clients = [Client(talk, name) for name in game["players"]]
    ana.type({"start": True})
    for line in ({"flip": 0}, {"raised": [1]}, {"start": True}, {"pause": True}, {"pause": False}):
        bo.type(line)
    talk.play(clients, game)
    return talk


def four_players():
    game = short_game(4)
    talk = Conversation(QUICK | {"players": 4, "wins": 1}, [game])
    talk.play([Client(talk, name) for name in game["players"]], game)
    return talk


def lobby():
    talk = Conversation({"code": "plum"})
    ana, bo, cy = (Client(talk, name, code="plum") for name in ("Ana", "Bo", "Cy"))
    Client(talk, "Zoé", code="plum", watch=True)
    Client(talk, "Eli", code="pear")
    ana.configure(code="plum", window=5.0, turn_time=0.0, bot_level="hard", wins=2)
    bo.configure(code="plum")
    bo.type({"say": "ça\x1b va"})
    bo.type({"start": True})
    bo.type({"nonsense": 1})
    talk.ask("browser", {"type": "browse", "version": 1})
    talk.ask(
        "impostor", {"type": "hello", "version": 1, "name": "Bo", "token": "x" * 16, "code": "plum"}
    )
    ana.type({"remove": "Nobody"})
    ana.type({"remove": cy.name})
    bo.type({"leave": True})
    return talk


def league():
    """Each end has a game that the other lacks."""
    ours_only, theirs, both = (entry(short_game(4), date, "Midi") for date in range(3))
    talk = Conversation({"league": "Midi"}, archive=[theirs, both])
    Client(talk, "Ana", archive=[ours_only, both])
    Client(talk, "Bo")
    return talk


def rounded(value):
    return json.loads(json.dumps(value), parse_float=lambda text: round(float(text), 5))


def write_lines(path, values):
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = (json.dumps(value, separators=(",", ":"), ensure_ascii=False) for value in values)
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def printed(command, folder):
    with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()) as out:
        assert ours.main([*command.split(), "--data-dir", "."]) == 0
    return json_lines(out.getvalue())


def record_commands(target, scratch):
    for name in ("games.db", "record.json"):
        shutil.copy(target / name, scratch)
    rows = {}
    for command in COMMANDS:
        lines = in_order(command, printed(command, scratch))
        for index, line in enumerate(lines):
            # Views are long, so one is kept for each series of events.
            kind = str([event["type"] for event in line["events"]]) if "events" in line else index
            row = {"command": command, "index": index, "of": len(lines), "line": line}
            rows.setdefault((command, kind), row)
    write_lines(target / "commands.jsonl", rows.values())


def record_folder(target, scratch):
    """A data folder that has served, played, and rated enough games for a checkpoint."""
    folder, kept = scratch / "server", target / "folder"
    with contextlib.closing(Programs(scratch)) as programs:
        server = programs.serve("--ssh-port", "0")
        programs.join(server.address, "Zoé", folder="server").expect("lobby")
    games = [ours.played_game(4, seed) for seed in range(4)]
    entries = [entry(games[date % 4], date) for date in range(103)]
    ours.archive_of(entries, scratch / "ladder").close()
    ladder = in_order("ladder", printed("ladder --json", scratch / "ladder"))
    kept.mkdir(exist_ok=True)
    database = (scratch / "ladder" / "games.db").read_bytes()
    (kept / "games.db.gz").write_bytes(gzip.compress(database, mtime=0))
    for name in ("client.key", "server.pem", "gateway.key", "gateway.pem"):
        shutil.copyfile(folder / name, kept / name)
    for name in ("server.json", "gateway.json"):
        write_lines(kept / name, [json.loads((folder / name).read_bytes()) | {"pid": NO_PROCESS}])
    fingerprint = json.loads((kept / "server.json").read_bytes())["fingerprint"]
    facts = {
        "token": ours.token(folder, fingerprint, "Zoé"),
        "seat_code": ours.guest_code(folder, b"a public key"),
        "ladder": ladder,
    }
    write_lines(target / "folder.json", [facts])


def record_schema(target):
    schema = describe(ours.Request, ours.Report)
    rows = ",\n".join(f"{json.dumps(name)}: {json.dumps(kind)}" for name, kind in schema.items())
    (target / "wire.json").write_text(f"{{\n{rows}\n}}\n", encoding="utf-8")


def main(target):
    for scenario in (two_players, three_players, four_players, lobby, league):
        talk = scenario()
        talk.clock.advance(0.2)
        write_lines(target / "conversations" / f"{scenario.__name__}.jsonl", rounded(talk.lines))
    record_schema(target)
    game = short_game(3)
    entries = [
        entry(game, 0.125),
        {"record": game, "about": {"bots": [2], "left": [0], "league": "Été"}},
    ]
    write_lines(target / "ids.jsonl", [{"id": ours.game_id(e), "entry": e} for e in entries])
    with tempfile.TemporaryDirectory() as scratch:
        record_commands(target, Path(scratch))
        record_folder(target, Path(scratch))


if __name__ == "__main__":
    main(FIXTURES / sys.argv[1])
