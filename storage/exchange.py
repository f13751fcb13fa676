"""What both ends of a league's exchange do: compare holdings, take games in, and keep quiet."""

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
    """For each bucket, named by the first digit of its ids, a hash of them. They come sorted."""
    return {
        bucket: hashlib.sha256("".join(held).encode()).hexdigest()[:16]
        for bucket, held in groupby(ids, key=lambda game: game[0])
    }


def differing(ours: Mapping[str, str], theirs: Mapping[str, str]) -> str:
    return "".join(s for s in "0123456789abcdef" if ours.get(s) != theirs.get(s))


def take_in_marks(archive: Archive, marks: Iterable[Mark], today: float) -> Refusal | None:
    """Keep the sound ones. Gives why another was left out."""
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
    """Keep a game from another folder, if it replays and is of this league."""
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
    """A few of the games wanted, which are struck off. No other league's game is ever given."""
    entries: list[FinishedGame] = []
    for _ in range(min(len(wanted), limits.LEAGUE_BATCH)):
        entry = archive.entry(wanted.popleft())
        if entry and entry.about.league and name_key(entry.about.league) == name_key(league):
            entries.append(entry)
            if sum(len(entry.record.moves) for entry in entries) > limits.LEAGUE_MOVES // 2:
                break
    return tuple(entries)
