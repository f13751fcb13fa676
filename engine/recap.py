"""Who lied: each count of a game, set beside the cards that were really held."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from kinapa.engine import cards
from kinapa.engine.events import Flipped, Laid
from kinapa.engine.moves import Ask
from kinapa.engine.record import Record, replay
from kinapa.engine.state import State


class Deception(NamedTuple):
    """A seat raised while it held the card: a `bluff`, unless it was `caught`.

    A hand that stayed down is none, since a record cannot tell that choice from silence.
    """

    kind: Literal["bluff", "caught"]
    seat: int
    player: int | None  # the dummy's are nobody's


class PastCount(NamedTuple):
    step: int  # that of the position which shows the answers
    ask: Ask
    before: State
    deceptions: tuple[Deception, ...]


class Tally(NamedTuple):
    bluffs: int = 0  # tried
    unseen: int = 0  # got away with
    unused: int = 0  # Each tally in a released `games.db` has a third number, which must be read.


def past_counts(record: Record, states: Iterable[State] | None = None) -> list[PastCount]:
    """Pass the record's `states` if it has already been replayed."""
    steps = zip(record.moves, pairwise(states or replay(record)), strict=True)
    return [
        PastCount(step, move, before, tuple(_deceptions(move, before, after)))
        for step, (move, (before, after)) in enumerate(steps, 1)
        if isinstance(move, Ask)
    ]


def tallies(counts: Iterable[PastCount], players: int) -> list[Tally]:
    kinds: list[list[str]] = [[] for _ in range(players)]
    for count in counts:
        for deception in count.deceptions:
            if deception.player is not None:
                kinds[deception.player].append(deception.kind)
    return [Tally(len(own), own.count("bluff")) for own in kinds]


def best_liars(tallied: Sequence[Tally]) -> list[int]:
    """Those who got away with the most bluffs and, among them, were caught least."""
    marks = [(tally.unseen, -tally.bluffs) for tally in tallied]
    return [player for player, mark in enumerate(marks) if mark[0] and mark == max(marks)]


def best_bluff(counts: Iterable[PastCount]) -> tuple[PastCount, int] | None:
    """With its seat: the latest by a player who saw their cards, and best if it saved the game."""
    bluffs = [
        (count, deception.seat)
        for count in counts
        for deception in count.deceptions
        if deception.kind == "bluff" and count.before.seats[deception.seat].holder is not None
    ]

    def worth(bluff: tuple[PastCount, int]) -> tuple[int, int]:
        state = bluff[0].before
        return len(state.seats[state.emperor].pairs), bluff[0].step

    return max(bluffs, key=worth, default=None)


def recalls(states: Iterable[State]) -> Counter[int]:
    """For each player, the pairs that they laid on an object that had been shown before."""
    shown, recalled = set[int](), Counter[int]()
    for state in states:
        match state.events:
            case [Flipped(index), Laid(), *_] if index in shown:
                recalled[state.mover] += 1
            case [Flipped(index), *_]:
                shown.add(index)
    return recalled


def _deceptions(ask: Ask, before: State, after: State) -> Iterator[Deception]:
    assert after.turn
    for index, seat in enumerate(before.seats):
        if cards.held_of(ask.number, seat.cards) and index in after.turn.raised:
            yield Deception("caught" if index == after.turn.liar else "bluff", index, seat.player)
