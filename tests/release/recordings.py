"""Reading what `record.py` wrote, and comparing with it in a way that allows additions."""

import csv
import gzip
import io
import json
from functools import cached_property
from pathlib import Path
from random import Random

from tests.release.wire import Decoder

FIXTURES = Path(__file__).parents[1] / "fixtures"
# Wording and the rating method may change, so only the types of these fields are compared.
FREE = {"message", "rating", "change", "rank", "provisional"}
PORT = 7457


class Release:
    """One folder of `fixtures`. Tests that name it show its version in their ids."""

    def __init__(self, name):
        self.__name__, self.folder = name, FIXTURES / name

    @cached_property
    def decoder(self):
        return Decoder(self.load("wire.json"))

    def has(self, name):
        return (self.folder / name).exists()

    def names_in(self, subfolder):
        return sorted({path.name.partition(".")[0] for path in self.folder.glob(f"{subfolder}/*")})

    def load(self, name):
        text = (self.folder / name).read_text(encoding="utf-8")
        return json_lines(text) if name.endswith(".jsonl") else json.loads(text)

    def unpack(self, name, path):
        path.write_bytes(gzip.decompress((self.folder / name).read_bytes()))
        return path


RELEASES = [Release(path.name) for path in sorted(FIXTURES.glob("*.*/"))]
CONVERSATIONS = [(r, name) for r in RELEASES for name in r.names_in("conversations")]


def releases_with(name):
    return [release for release in RELEASES if release.has(name)]


def address_of(name):
    """Where somebody's laptop is. In the recordings, their name is also its fingerprint."""
    return f"192.0.2.{ord(name[0])}"


def secret_of(name):
    return f"secret of {name}"


def keys_of(name):
    """What sets the server on somebody's laptop apart from the others."""
    return {"address": address_of(name), "fingerprint": name, "owner_secret": secret_of(name)}


class RecordedProbe:
    """Answers for other servers as the release's did, from the moment that they did."""

    def __init__(self, clock):
        self._clock, self._waiting, self._replies = clock, {}, {}

    def __call__(self, fingerprint, answer):
        if reply := self._replies.get(fingerprint):
            self._clock.call_later(0, lambda: answer(address_of(fingerprint), PORT, reply))
        else:
            self._waiting[fingerprint] = answer

    def find(self, fingerprint, reply):
        self._replies[fingerprint] = reply
        if answer := self._waiting.pop(fingerprint, None):
            answer(address_of(fingerprint), PORT, reply)


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def read_output(command, text):
    """A command's lines as objects, without what depends on the machine or the day."""
    lines = list(csv.DictReader(io.StringIO(text))) if "--csv" in command else json_lines(text)
    words = command.split()
    if words[0] == "ladder":
        # A ladder's order may change with the rating method, and with who is provisional.
        return sorted(lines, key=lambda line: line["name"])
    if words[0] == "export":
        return [line | {"path": Path(line["path"]).name} for line in lines]
    if words[0] == "league" and words[2] not in ("marks", "champions"):
        # A new mark is dated now, and its id follows from that.
        return [
            line | {key: type(line[key]).__name__ for key in ("id", "date", "time")}
            for line in lines
        ]
    return lines


def contains(actual, expected):
    """Whether `actual` equals `expected`, but for extra fields at any depth."""
    if type(actual) is not type(expected):
        return False
    if isinstance(expected, dict):
        return expected.keys() <= actual.keys() and all(
            type(actual[key]) is type(value) if key in FREE else contains(actual[key], value)
            for key, value in expected.items()
        )
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(map(contains, actual, expected))
    return actual == expected


class Rigged(Random):
    """Chance that deals and draws as these records do, however much else is asked of it."""

    def __init__(self, records):
        super().__init__(0)
        self._orders, self._draws = [], []
        for record in records:
            setup = record["setup"]
            deck = [card for cards in zip(*setup["deal"], strict=True) for card in cards]
            self._orders += [deck, setup["objects"]]
            self._draws += [move[2] for move in record["moves"] if move[0] == "draw"]

    def shuffle(self, things):
        if self._orders and set(things) == set(self._orders[0]):
            things[:] = self._orders.pop(0)

    def sample(self, things, k):
        return list(things)[:k]

    def choice(self, things):
        return self._draws.pop(0) if self._draws and self._draws[0] in things else things[0]
