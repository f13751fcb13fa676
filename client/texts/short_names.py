"""Shorter spellings of names, for narrow places, in which no two people read the same."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count

from kinapa.client.texts.spelling import fold

LENGTHS = (18, 14, 11, 9, 7, 6, 5, 4)  # These are in letters, and count the ellipsis.


@lru_cache(maxsize=32)
def short_names(names: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    """Gives each name's shorter spellings, longest first. A front takes the first that fits."""
    folded = {name: fold(name) for name in names}
    owners = {spelling: name for name, spelling in folded.items()}
    spellings = {}
    for name in folded:
        letters = _letters(name)
        others = [other for key, other in folded.items() if key != name]
        alike = [other for other in others if other[:1] == folded[name][:1]]
        shorter = []
        for length in (length for length in LENGTHS if length < len(letters)):
            free = (it for it in _best_first(letters, length, alike) if _claim(owners, it, name))
            shorter.append(next(free))
        if shorter:
            spellings[name] = tuple(shorter)
    return spellings


def _claim(owners: dict[str, str], spelling: str, name: str) -> bool:
    return owners.setdefault(fold(spelling), name) == name


def _best_first(letters: Sequence[str], length: int, others: Sequence[str]) -> Iterator[str]:
    """Gives first those spellings that could be no other name's, and last a number."""
    for start, later in _cuts(letters, length):
        first, second = fold(start), fold(later)
        if not any(name.startswith(first) and second in name[len(first) :] for name in others):
            yield f"{start}…{later}"
    # This name is part of another, as Alex is of Alexa, so its end must tell them apart.
    yield f"{letters[0]}…{''.join(letters[2 - length :])}"
    for number in map(str, count(2)):
        yield "".join(letters[: max(1, length - len(number))]) + number


def _cuts(letters: Sequence[str], length: int) -> Iterator[tuple[str, str]]:
    """Gives a name's start with nothing, then with a later word, then with any later letters."""
    yield "".join(letters[: length - 1]).rstrip(), ""
    room = length - 2
    words = [at for at in range(2, len(letters)) if not letters[at - 1][0].isalnum()]
    for at in (*words, *range(len(letters) - room, 1, -1)):
        later = "".join(letters[at : at + room]).strip()
        yield "".join(letters[: max(1, min(at, length - 1 - len(later)))]).rstrip(), later


def _letters(name: str) -> list[str]:
    """Keeps each accent with its letter, and the parts of a joined emoji together."""
    letters: list[str] = []
    for char in name:
        attached = unicodedata.category(char).startswith("M") or char == "\u200d"
        if letters and (attached or letters[-1].endswith("\u200d")):
            letters[-1] += char
        else:
            letters.append(char)
    return letters
