"""All that these tests take from Kinapa's private modules. When code moves, only this changes."""

import json
from pathlib import Path

import msgspec

from kinapa.cli import main
from kinapa.cli.arguments import parse
from kinapa.client.history.sync import ArchiveSync
from kinapa.client.jsonl import JsonFront
from kinapa.client.net.discovery import FoundServer
from kinapa.client.net.identity import load_secret, owner_secret, token_for
from kinapa.client.presenter.entry.guest import seat_code
from kinapa.client.session import JoinDetails, Session
from kinapa.client.settings import Settings
from kinapa.client.texts import Texts
from kinapa.protocol.address import Address
from kinapa.protocol.messages import (
    VERSION,
    FinishedGame,
    Mark,
    Report,
    Request,
    Volunteer,
    Welcome,
)
from kinapa.protocol.multicast import SERVICE
from kinapa.protocol.options import Options
from kinapa.server.services import Services
from kinapa.server.store import Store
from kinapa.server.tables import Tables
from kinapa.storage.archive import Archive, id_of
from kinapa.storage.run_files import claim, read_gateway_info, read_server_info
from tests.support.clock import FakeClock, MachineClock
from tests.support.games import Kind, bot_game

__all__ = [
    "SERVICE",
    "VERSION",
    "FakeClock",
    "MachineClock",
    "Report",
    "Request",
    "Store",
    "main",
    "owner_secret",
    "parse",
    "token_for",
]


def archive_of(entries, folder=None):
    """An archive with these games and marks, each as it crosses the wire."""
    archive = Archive(folder)
    for entry in entries:
        if "record" in entry:
            archive.add(msgspec.convert(entry, FinishedGame))
        else:
            archive.marks.add([msgspec.convert(entry, Mark)])
    return archive


def option_defaults():
    return msgspec.structs.asdict(Options())


def stored_options(store):
    (table,) = store.load()
    return msgspec.structs.asdict(table.options)


def game_id(entry):
    return id_of(msgspec.convert(entry, FinishedGame))


def played_game(players, seed):
    """A record as it crosses the wire."""
    return json.loads(msgspec.json.encode(bot_game(Kind(players, players == 3), seed)))


def server(clock, chance, options, archive, store=None, address="192.0.2.7", probe=None, **keys):
    """A function that takes a new connection's wire, and gives what has `receive` and `close`.

    The `keys` are its `fingerprint` and its `owner_secret`.
    """
    services = Services(
        clock,
        chance,
        store or Store(None),
        lambda: [address],
        archive,
        probe=_adapt_probe(probe),
        **keys,
    )
    tables = Tables(services, Options(**options))
    return lambda wire, host="192.0.2.1": tables.connect(wire, host)


def _adapt_probe(probe):
    """The tests' probe takes a fingerprint, and answers with a host, a port and a `tables`."""

    def ask(heir, answer, reached=None):
        def hear(host, port, report):
            for listing in msgspec.convert(report, Report).tables:
                answer(Address(host, port), listing)

        if probe:
            probe(heir.fingerprint, hear)

    return ask


def json_client(clock, ticket, archive, write):
    """The session of `join --json`, and the function that takes its input lines."""
    session = Session(clock, msgspec.convert(ticket, JoinDetails))
    front = JsonFront(session, Texts(), write)
    session.listeners.append(ArchiveSync(session, lambda: archive).hear)
    return session, front.read


def connect(session, wire, token, owner_secret=""):
    session.connect(wire, lambda name: token, owner_secret)


class MovingLink:
    """Does for a session what `launch.link` does, with no network: it volunteers, and follows."""

    def __init__(self, session, fingerprint, secret, port, hosting, probe):
        self._session, self._fingerprint, self._secret = session, fingerprint, secret
        self._offer = Volunteer(fingerprint, (port,))
        self.probe = _adapt_probe(probe)
        self._follower = session.follower
        self._follower.attach(self, hosting)
        session.listeners.append(self._hear)

    @property
    def destination(self):
        """The fingerprint of the server that it would connect to, or "" before it knows one."""
        return self._fingerprint if self._follower.hosting else self._follower.server.fingerprint

    def connect(self, wire, token, fingerprint, host, port):
        self._follower.note_connection(fingerprint, Address(host, port))
        connect(self._session, wire, token, self._secret if self._follower.hosting else "")

    def change_server(self):
        """The tests choose when it connects again, so there is no attempt to give up."""

    def _hear(self, news):
        if isinstance(news, Welcome) and not self._session.details.watch:
            self._follower.volunteer(self._offer)


def pretend_to_find(monkeypatch, fingerprint, host, port, report):
    """Have `discover` find one server, which gave this reply, with no network."""

    async def search_network():
        tables = msgspec.convert(report, Report).tables
        return [FoundServer(fingerprint, Address(host, port), tables)]

    monkeypatch.setattr("kinapa.commands.discover.search_network", search_network)


def token(folder: Path, fingerprint, name):
    return token_for(load_secret(folder), fingerprint, name)


def guest_code(folder: Path, public_key):
    return seat_code(load_secret(folder, "gateway.key"), public_key)


def settings(folder: Path, **changes):
    """What is chosen in a folder after these changes, by the names that its file uses."""
    kept = Settings(folder)
    kept.choose(**changes)
    return msgspec.to_builtins(kept.chosen)


def run_files(folder: Path):
    """What is read from server.json, gateway.json and web.json while their writers run."""
    with claim(folder, 0), claim(folder, 0, "ssh"), claim(folder, 0, "web"):
        found = {
            "gateway": read_gateway_info(folder, "ssh"),
            "web": read_gateway_info(folder, "web"),
        }
        return msgspec.to_builtins(found | {"server": read_server_info(folder)})
