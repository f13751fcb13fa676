"""Real clients and servers on a fake clock, with all that passes between them written down.

A conversation's first line has the server's options and archive, and the games that chance deals.
Each later line is one thing that happened at a client: `join`, `connect`, `cut`, `input`,
`request`, `report` or `output`.

Where a table can move, a line also names the `server` that it concerns. There a client `closes` a
connection, and a client or a server `finds` another server and gets its `reply` to a `browse`.
"""

import json
from functools import partial
from types import SimpleNamespace

from tests.release import ours
from tests.release.recordings import PORT, Rigged, address_of, keys_of, secret_of
from tests.release.wire import frame, unframe

DELAY = 0.0005


class Conversation:
    """One with a single server, which has no owner."""

    def __init__(self, options, games=(), archive=()):
        self.clock = ours.FakeClock()
        self.lines = [{"options": options, "games": games, "archive": archive}]
        self.unrecorded = set()  # of these people only the requests are kept, to save room
        self.servers = {}
        self.serve()

    def serve(self):
        self.start_server(None)

    def start_server(self, name, kept_in=None, **server):
        header = self.lines[0]
        self.servers[name] = ours.server(
            ours.MachineClock(self.clock, 500),
            Rigged(header["games"]),
            header["options"],
            kept_in or ours.archive_of(header["archive"]),
            **server,
        )

    def note(self, who, **what):
        if who not in self.unrecorded or what.keys() & {"connect", "request", "cut", "closes"}:
            self.lines.append({"at": self.clock.now(), "who": who, **what})

    def connect(self, who, receive, on_close, server=None):
        """A client's wire to the only server, or to the one on this person's laptop."""
        note = partial(self.note, who, server=server) if server else partial(self.note, who)
        closed = False

        def send(data):
            for request in unframe(data):
                note(request=request)
            self.clock.call_later(DELAY, lambda: peer.receive(data))

        def arrive(data):
            if not closed:
                for report in unframe(data):
                    note(report=report)
                receive(data)

        def close():
            nonlocal closed
            if server:
                closed = True
                note(closes=True)
            self.clock.call_later(DELAY, peer.close)

        note(connect=True)
        wire = SimpleNamespace(
            write=lambda data: self.clock.call_later(DELAY, lambda: arrive(data)),
            close=lambda: self.clock.call_later(DELAY, on_close),
        )
        accept = self.servers[server]
        peer = accept(wire, address_of(who)) if server else accept(wire)
        return SimpleNamespace(write=send, close=close)

    def ask(self, who, request, server=None):
        """One request, on a connection of its own."""
        self.connect(who, lambda data: None, lambda: None, server).write(frame(request))
        self.clock.advance(0.1)

    def play(self, clients, record, until=None, in_count=lambda: None):
        """Make the record's moves by input lines alone."""
        game, end = clients[0].reports["deal"]["game"], until or len(record["moves"])
        while (step := clients[0].last["position"]["step"]) < end:
            if clients[0].reports["deal"]["game"] != game:  # a party's next game has begun
                break
            kind, value, *rest = record["moves"][step]
            emperor = next(client for client in clients if client.last["position"]["legal"])
            legal = [move for move in emperor.last["position"]["legal"] if move[kind] == value]
            if kind == "ask":
                fitting = [move for move in legal if set(move["raised"]) <= set(rest[0])]
                emperor.type(max(fitting, key=lambda move: len(move["raised"])))
                in_count()
                for client in clients:
                    if raised := [s for s in client.last["window"]["seats"] if s in rest[0]]:
                        client.type({"raised": raised})
                self.clock.advance(0.3)
            else:
                player = rest[0] if kind == "crown" else None
                emperor.type(next(move for move in legal if move.get("player") == player))


class HostedConversation(Conversation):
    """One at a table that can move. Each person's laptop can serve it, and Ana's does at first."""

    def __init__(self, options, games=(), stores=None, kept_in=None):
        self.offline = set()  # laptops that reach no other
        self._stores, self._kept_in, self._found = stores or {}, kept_in, set()
        super().__init__(options, games)

    def serve(self, name="Ana"):
        probe = partial(self.probe, f"server of {name}", name, {"server": name})
        store = self._stores.get(name)
        self.start_server(name, self._kept_in, store=store, probe=probe, **keys_of(name))

    def probe(self, who, laptop, more, fingerprint, answer):
        def hear(data):
            [reply] = unframe(data)
            if (found := (who, fingerprint, data)) not in self._found:
                self._found.add(found)
                self.note(who, finds=fingerprint, reply=reply, **more)
            answer(address_of(fingerprint), PORT, reply)

        if fingerprint in self.servers and not self.offline & {laptop, fingerprint}:
            wire = SimpleNamespace(
                write=lambda data: self.clock.call_later(DELAY, lambda: hear(data)),
                close=lambda: self.clock.call_later(DELAY, peer.close),
            )
            peer = self.servers[fingerprint](wire, address_of(laptop))
            peer.receive(frame({"type": "browse", "version": 1}))


class Client:
    """A `join --json`. It keeps the `last` line and the last of the `reports` of each type."""

    def __init__(self, talk, name, archive=(), **ticket):
        self.talk, self.name, self.last, self.reports = talk, name, {}, {}
        ticket["name"] = name
        talk.note(name, join=ticket, archive=archive)
        self.session, self._read = ours.json_client(
            talk.clock, ticket, ours.archive_of(archive), self._print
        )
        self.token = f"token of {name}".ljust(16, ".")
        self.connect()

    def receive(self, data):
        self.reports |= {report["type"]: report for report in unframe(data)}
        self.session.receive(data)

    def connect(self):
        self.wire = self.talk.connect(self.name, self.receive, self.session.disconnect)
        ours.connect(self.session, self.wire, self.token)
        self.talk.clock.advance(0.2)

    def cut(self):
        self.talk.note(self.name, cut=True)
        self.session.disconnect()
        self.talk.clock.advance(0.2)

    def type(self, line):
        self.talk.note(self.name, input=line)
        self._read(json.dumps(line).encode())
        self.talk.clock.advance(0.03)

    def request(self, kind, **fields):
        """Send what only the screens do, and so has no input line."""
        self.wire.write(frame({"type": kind, **fields}))
        self.talk.clock.advance(0.03)

    def _print(self, text):
        line = json.loads(text)
        self.last[line["type"]] = line
        if line["type"] not in ("position", "table") or self.name == "Bo":  # the longest lines
            self.talk.note(self.name, output=line)


class HostedClient(Client):
    """It goes wherever its table has moved to, when it is told to connect."""

    link = None

    def connect(self):
        talk, name = self.talk, self.name
        if not self.link:
            probe = partial(talk.probe, name, name, {})
            self.link = ours.MovingLink(
                self.session, name, secret_of(name), PORT, name == "Ana", probe
            )
        server = self.link.destination or "Ana"
        if server not in talk.servers:
            talk.serve(server)
        self.wire = talk.connect(name, self.receive, self.session.disconnect, server)
        self.link.connect(self.wire, self.token, server, address_of(server), PORT)
        talk.clock.advance(0.2)
