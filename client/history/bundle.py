"""An export holds an archive's games and marks in one file, which this module writes."""

import json
from pathlib import Path
from typing import NamedTuple

from kinapa.client.history.export import spell_game, spell_mark, write_new
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.storage.archive import Archive
from kinapa.storage.folder import file_errors
from kinapa.storage.marks import teams_mark

FORMAT, VERSION = "kinapa-export", 1
MAX_MIB = 64
MAX_BYTES = MAX_MIB * 1024 * 1024


class Exported(NamedTuple):
    games: int
    marks: int
    # What is dated in the future is left out, because an import would refuse the whole file.
    left_out: int


def write_export(archive: Archive, league: str, path: Path, today: float) -> Exported:
    latest = today + limits.CLOCKS_DIFFER
    held, marked = archive.latest(league=league), archive.marks.of(league).values()
    if league and not held and not marked:
        raise Refusal("league_unknown", league=league)
    entries = (archive.entry(game.id) for game in reversed(held) if game.about.date <= latest)
    games = [json.dumps(spell_game(entry), ensure_ascii=False) for entry in entries if entry]
    marks = [json.dumps(spell_mark(m), ensure_ascii=False) for m in marked if m.date <= latest]
    # Release 1.1 drops a game's `teams` as it imports, but keeps a league's marks for the others.
    in_teams = (it for it in held if it.teams and it.about.league and it.about.date <= latest)
    team_marks = (spell_mark(teams_mark(game.id, game.about)) for game in in_teams)
    lines = [*marks, *(json.dumps(mark, ensure_ascii=False) for mark in team_marks)]
    head = f'{{"format": "{FORMAT}/{VERSION}",\n'
    data = f'{head}"games": {_json_array(games)},\n"marks": {_json_array(lines)}}}\n'.encode()
    if len(data) > MAX_BYTES:
        raise Refusal("export_too_large", mib=MAX_MIB)
    with file_errors(path):
        if not write_new(path, data):
            raise Refusal("file_exists", path=str(path))
    return Exported(len(games), len(marks), len(held) + len(marked) - len(games) - len(marks))


def _json_array(lines: list[str]) -> str:
    return "[\n" + ",\n".join(lines) + "\n]"
