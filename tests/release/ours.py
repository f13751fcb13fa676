"""All that these tests take from Kinapa's private modules. When code moves, only this changes."""

import json
from pathlib import Path

import msgspec

from kinapa.arguments import parse
from kinapa.cli import main
from kinapa.client.history.sync import ArchiveSync
from kinapa.client.jsonl import JsonFront
from kinapa.client.net.discovery import FoundServer
from kinapa.client.net.identity import load_secret, token_for
from kinapa.client.presenter.guest import seat_code
from kinapa.client.session import JoinDetails, Session
from kinapa.client.texts import Texts
from kinapa.protocol.address import Address
from kinapa.protocol.messages import VERSION, FinishedGame, Report, Request
from kinapa.protocol.multicast import SERVICE
from kinapa.protocol.options import Options
from kinapa.server.services import Services
from kinapa.server.store import Store
from kinapa.server.tables import Tables
from kinapa.storage.archive import Archive, id_of
from kinapa.storage.run_files import claim, read_gateway_info, read_server_info
from tests.support.clock import FakeClock, MachineClock
from tests.support.games import Kind, bot_game

__all__ = ["SERVICE", "VERSION", "FakeClock", "MachineClock", "Report", "Request", "main", "parse"]


def archive_of(entries, folder=None):
    archive = Archive(folder)
    for entry in entries:
        archive.add(msgspec.convert(entry, FinishedGame))
    return archive


def game_id(entry):
    return id_of(msgspec.convert(entry, FinishedGame))


def played_game(players, seed):
    """A record as it crosses the wire."""
    return json.loads(msgspec.json.encode(bot_game(Kind(players, players == 3), seed)))


def server(clock, chance, options, archive):
    """A function that takes a new connection's wire, and gives what has `receive` and `close`."""
    services = Services(clock, chance, Store(None), lambda: ["192.0.2.7"], archive)
    tables = Tables(services, Options(**options))
    return lambda wire: tables.connect(wire, "192.0.2.1")


def json_client(clock, ticket, archive, write):
    """The session of `join --json`, and the function that takes its input lines."""
    session = Session(clock, JoinDetails(**ticket))
    front = JsonFront(session, Texts(), write)
    session.listeners.append(ArchiveSync(session, lambda: archive).hear)
    return session, front.read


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


def run_files(folder: Path):
    """What is read from server.json and gateway.json while their writers run."""
    with claim(folder, 0), claim(folder, 0, "gateway"):
        return msgspec.to_builtins([read_server_info(folder), read_gateway_info(folder)])
