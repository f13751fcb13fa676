"""Whatever a file holds, it is read, ignored or refused in a sentence."""

import json
from pathlib import Path
from random import Random

import pytest

from kinapa.client.history.import_files import read_file
from kinapa.client.history.importing import merge
from kinapa.client.history.one_shot import opened
from kinapa.client.settings import Settings
from kinapa.client.texts import Texts
from kinapa.client.texts.refusals import explain
from kinapa.engine.refusal import Refusal
from kinapa.storage.run_files import last_gateway_info, read_server_info, run_file
from tests.support import arbitrary

TESTS = Path(__file__).parent.parent
ODD = [*arbitrary.TEXTS, *arbitrary.NUMBERS, 99999, 1e308, float("nan"), "\ud800", "a..b"]
seeds = pytest.mark.parametrize("seed", range(3))


def changed(value, rng):
    """The same, but for one part at any depth."""
    if value and isinstance(value, dict | list) and rng.random() < 0.9:
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value = value.copy()
        if rng.random() < 0.1:
            del value[key]
        else:
            value[key] = changed(value[key], rng)
        return value
    odd = rng.choice([*ODD, None, True, [], {}])
    return rng.choice((odd, odd, odd, [odd], {"name": odd}))


def versions(source, path, seed):
    rng, sound = Random(seed), json.loads((TESTS / source).read_bytes())
    for _ in range(100):
        data = bytearray(json.dumps(changed(sound, rng)).encode())
        if rng.random() < 0.2:
            at = rng.randrange(len(data))
            data[at : at + rng.choice((0, 1, 9999))] = rng.choice((b"", b"\xff", b"[" * 9999))
        path.write_bytes(data)
        yield


@seeds
def test_any_settings(seed, tmp_path):
    for _ in versions("fixtures/1.0/settings.json", tmp_path / "settings.json", seed):
        try:
            Settings(tmp_path).choose(bell=True)
        except Refusal as why:
            assert "settings.json" in explain(why, Texts())
        else:
            assert Settings(tmp_path).chosen.bell


@seeds
def test_any_server_file(seed, tmp_path):
    for _ in versions("fixtures/1.0/folder/server.json", tmp_path / "server.json", seed):
        if info := read_server_info(tmp_path):
            assert 0 < info.port < 65536 and 0 < info.pid < 2**31
            assert info.bind.isprintable() and info.bind.encode("idna")


@seeds
@pytest.mark.parametrize("role", ["ssh", "web"])
def test_any_gateway_file(seed, role, tmp_path):
    for _ in versions("fixtures/1.0/folder/gateway.json", run_file(tmp_path, role, "json"), seed):
        if info := last_gateway_info(tmp_path, role):
            assert 0 < info.port < 65536 and 0 < info.pid < 2**31
            assert info.alias.isprintable() and not set(info.alias) & set(' $`"')


@seeds
@pytest.mark.parametrize("source", ["commands/export-1.json", "fixtures/1.0/record.json"])
def test_any_imported_file(seed, source, tmp_path):
    path = tmp_path / "given.json"
    with opened(tmp_path) as archive:
        for _ in versions(source, path, seed):
            try:
                merge(archive, [read_file(path, 2e9)])
            except Refusal as why:
                assert "given.json" in explain(why, Texts())
