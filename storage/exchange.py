"""Both ends of a league's exchange use these functions to compare, take and give what they hold."""

import hashlib
from collections import deque
from collections.abc import Iterable, Mapping
from itertools import groupby

from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.messages import FinishedGame, Mark
from kinapa.protocol.text import clean_name, name_key
from kinapa.storage.archive import Archive
from kinapa.storage.folder import StorageFault
from kinapa.storage.marks import check_mark


def digests(ids: Iterable[str]) -> dict[str, str]:
    """This hashes sorted ids by bucket. A bucket holds the ids that share a first digit."""
    return {
        bucket: hashlib.sha256("".join(held).encode()).hexdigest()[:16]
        for bucket, held in groupby(ids, key=lambda game: game[0])
    }


def differing(ours: Mapping[str, str], theirs: Mapping[str, str]) -> str:
    """This lists the digits of the buckets whose hashes differ."""
    return "".join(s for s in "0123456789abcdef" if ours.get(s) != theirs.get(s))


def take_in_marks(archive: Archive, marks: Iterable[Mark], today: float) -> Refusal | None:
    """This keeps the marks that are sound. If any is not, it returns the last reason why."""
    sound, trouble = [], None
    for mark in marks:
        try:
            check_mark(mark, today)
            sound.append(mark)
        except Refusal as why:
            trouble = why
    archive.marks.add(sound)
    return trouble


def take_in(archive: Archive, league: str, entry: FinishedGame, held: int, today: float) -> None:
    """This keeps a game from another folder, if it replays and belongs to this league."""
    if held >= limits.LEAGUE_GAMES:
        raise Refusal("league_full", most=limits.LEAGUE_GAMES)
    if entry.about.date > today + limits.CLOCKS_DIFFER:
        raise Refusal("league_game_unsound", exactly="dated_ahead")
    try:
        named = entry.about.league
        if clean_name(named) != named or name_key(named) != name_key(league):
            raise Refusal("field_malformed", field="league")
        if len(entry.record.moves) > limits.LEAGUE_MOVES:
            raise Refusal("too_many_moves", most=limits.LEAGUE_MOVES)
        archive.add(entry)
    except StorageFault:
        raise
    except Refusal:
        raise Refusal("league_game_unsound") from None


def batch(archive: Archive, league: str, wanted: deque[str]) -> tuple[FinishedGame, ...]:
    """This takes a few ids off `wanted` and gives their games, but never another league's."""
    entries: list[FinishedGame] = []
    for _ in range(min(len(wanted), limits.LEAGUE_BATCH)):
        entry = archive.entry(wanted.popleft())
        if entry and entry.about.league and name_key(entry.about.league) == name_key(league):
            entries.append(entry)
            if sum(len(entry.record.moves) for entry in entries) > limits.LEAGUE_MOVES // 2:
                break
    return tuple(entries)
