"""What both ends of a league's exchange do: compare holdings, take games in, and keep quiet."""

import hashlib
from collections import deque
from collections.abc import Callable, Iterable
from itertools import groupby

from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.clock import Alarm, Clock
from kinapa.protocol.messages import Entry
from kinapa.protocol.text import clean_name, name_key
from kinapa.storage.archive import Archive

CHORE_GAP, BUSY_GAP = 0.005, 0.05


def digests(ids: Iterable[str]) -> dict[str, str]:
    """For each shelf, named by the first digit of its ids, a hash of them. They come sorted."""
    return {
        shelf: hashlib.sha256("".join(held).encode()).hexdigest()[:16]
        for shelf, held in groupby(ids, key=lambda game: game[0])
    }


def take_in(archive: Archive, league: str, entry: Entry, held: int) -> None:
    """Keep a game from another folder, if it replays and is of this league."""
    if held >= limits.LEAGUE_GAMES:
        raise Refusal("league_full", most=limits.LEAGUE_GAMES)
    try:
        named = entry.about.league
        if clean_name(named) != named or name_key(named) != name_key(league):
            raise Refusal("field_malformed", field="league")
        if len(entry.record.moves) > limits.LEAGUE_MOVES:
            raise Refusal("too_many_moves", most=limits.LEAGUE_MOVES)
        archive.add(entry)
    except Refusal as why:
        if "path" in why.facts:  # our own disk's fault
            raise
        raise Refusal("league_game_unsound") from None


def parcel(archive: Archive, league: str, wanted: deque[str]) -> tuple[Entry, ...]:
    """A few of the games wanted, which are struck off. No other league's game is ever given."""
    entries: list[Entry] = []
    for _ in range(min(len(wanted), limits.LEAGUE_PARCEL)):
        entry = archive.entry(wanted.popleft())
        if entry and entry.about.league and name_key(entry.about.league) == name_key(league):
            entries.append(entry)
            if sum(len(entry.record.moves) for entry in entries) > limits.LEAGUE_MOVES // 2:
                break
    return tuple(entries)


class Chores:
    """Small jobs, done one at a time with room between them, and never while `busy`."""

    def __init__(
        self, clock: Clock, busy: Callable[[], bool], on_trouble: Callable[[Refusal], None]
    ) -> None:
        self._busy, self._on_trouble = busy, on_trouble
        self._queue: deque[Callable[[], object]] = deque()
        self._alarm = Alarm(clock)

    def add(self, chore: Callable[[], object]) -> None:
        if not self._queue:
            self._alarm.after(CHORE_GAP, self._work)
        self._queue.append(chore)

    def clear(self) -> None:
        self._queue.clear()
        self._alarm.clear()

    def _work(self) -> None:
        if self._busy():
            self._alarm.after(BUSY_GAP, self._work)
            return
        try:
            self._queue.popleft()()
        except Refusal as why:
            self._on_trouble(why)
        if self._queue:
            self._alarm.after(CHORE_GAP, self._work)
