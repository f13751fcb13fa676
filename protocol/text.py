"""Players' text stays text: nothing in it may move a cursor, ring a bell or reorder a line."""

import re
import unicodedata
from functools import cache, lru_cache

from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits

_UNPRINTABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}
_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in Persian and Indic scripts
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and symbols that draw nothing
# Unicode's default-ignorable characters, beyond those that `printable` removes.
_IGNORABLE = re.compile(
    r"[\u034f\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2065\ufe00-\ufe0f\ufff0-\ufff8"
    r"\U000e0000-\U000e0fff]"
)
_BLANKS = dict.fromkeys(map(ord, _FILLERS + "\U0001d159"), " ")
_ASCII_ALIKE = str.maketrans("I1|0", "lllO")


def printable(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(
        " " if char in "\t\n" else char
        for char in text
        if char in "\t\n" or char in _JOINERS or unicodedata.category(char) not in _UNPRINTABLE
    )


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing or Unicode spelling.

    Stored games, tokens and ids depend on it, so it must never change.
    """
    if name.isascii() and name.isprintable():  # This gives the same, ten times sooner.
        return " ".join(name.lower().split())
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    seen = (c for c in printable(folded) if c not in _JOINERS + _FILLERS + "\ufe0e\ufe0f")
    return " ".join("".join(seen).split())


def look_alike(one: str, other: str) -> bool:
    """Whether a reader could take one name for the other."""
    return any(a == b for a, b in zip(_looks(one), _looks(other), strict=True))


@lru_cache(maxsize=4096)
def _looks(name: str) -> tuple[str, str, str]:
    """Three forms, since I is both the capital of i and the double of l, which are unlike."""
    seen = _IGNORABLE.sub("", printable(name)).translate(_BLANKS)
    shapes = "".join(map(_shape, unicodedata.normalize("NFKD", seen)))
    shapes = " ".join(unicodedata.normalize("NFD", shapes).split())
    return name_key(name), name_key(shapes), shapes.translate(_ASCII_ALIKE)


def _shape(char: str) -> str:
    if char.isascii() or unicodedata.combining(char):  # so Latin names never load the table
        return char
    shape = _prototypes().get(char, char)
    return "I" if shape == "l" and char.isupper() else shape.replace("rn", "m")


@cache
def _prototypes() -> dict[str, str]:
    """For each character that Unicode calls confusable (UTS 39), the one that stands for it."""
    import json
    from importlib.resources import files

    table = json.loads((files("confusable_homoglyphs") / "confusables.json").read_bytes())
    # The table goes both ways: a prototype lists all its doubles, and a double only its prototype.
    pairs = ((char, alike[0]["c"]) for char, alike in table.items() if len(alike) == 1)
    return {
        char.strip("\u200e"): other.strip("\u200e")
        for char, other in pairs
        if len(table[other]) > 1 or (-len(other), other) < (-len(char), char)
    }


def clean_name(name: str) -> str:
    """The name of a player, a table or a league, as it will be shown."""
    name = _clean(name, limits.NAME_CHARS, "name_too_long")
    if all(unicodedata.category(char).startswith("M") for char in name_key(name)):
        raise Refusal("name_empty")
    return name


def clean_chat(text: str) -> str:
    if text := _clean(text, limits.CHAT_CHARS, "chat_too_long"):
        return text
    raise Refusal("chat_empty")


def _clean(text: str, most: int, too_long: str) -> str:
    if len(text) <= 4 * most:  # anything longer is refused unread
        text = " ".join(unicodedata.normalize("NFC", printable(text)).split())
    if len(text) > most:
        raise Refusal(too_long, most=most)
    return text
