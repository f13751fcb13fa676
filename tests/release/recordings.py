"""Reading what `record.py` wrote, and comparing with it in a way that allows additions."""

import json
from pathlib import Path
from random import Random

FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASE = FIXTURES / "1.0"
CONVERSATIONS = sorted(path.stem for path in RELEASE.glob("conversations/*.jsonl"))
# Wording and the rating method may change, so only the types of these fields are compared.
FREE = {"message", "rating", "change"}


def load(name):
    text = (RELEASE / name).read_text(encoding="utf-8")
    return json_lines(text) if name.endswith(".jsonl") else json.loads(text)


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def in_order(command, lines):
    """A ladder's order may change with the rating method, and with who is provisional."""
    return sorted(lines, key=lambda line: line["name"]) if command.startswith("ladder") else lines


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

    def choice(self, things):
        return self._draws.pop(0) if self._draws and self._draws[0] in things else things[0]
