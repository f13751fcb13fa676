"""`kinapa replay`"""

import json
import re
from argparse import Namespace
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from kinapa.client.history.export import find
from kinapa.client.texts import Texts
from kinapa.client.texts.names import Names
from kinapa.client.texts.narration import narrate
from kinapa.engine.record import Record, replay
from kinapa.engine.refusal import Refusal
from kinapa.engine.teams import can_have_teams
from kinapa.engine.view import open_view, spell, view_for
from kinapa.launch.fronts import at_a_terminal, run_flow
from kinapa.storage.archive import FILE, Archive
from kinapa.storage.folder import file_errors
from kinapa.storage.json_file import read_json
from kinapa.storage.records import MAX_BYTES, read_record


def run(args: Namespace, texts: Texts) -> None:
    path = Path(args.file)
    record, bots, teams = _load(path, args.data_dir)
    with _renaming(path):
        if args.player is not None and not 0 <= args.player < len(record.players):
            raise Refusal("no_such_player", last=len(record.players) - 1, usage=True)
        if args.json or not at_a_terminal():
            _print(record, teams, args, texts)
            return
        deque(replay(record), maxlen=0)  # an illegal move is refused before a screen opens
    from kinapa.client.presenter.archive.replay import ReplayFlow

    run_flow(args, texts, lambda presenter: ReplayFlow(presenter, record, bots, args.player, teams))


def _load(path: Path, folder: Path) -> tuple[Record, tuple[int, ...], bool]:
    """Gives a game, which of its players were bots, and whether they played in teams."""
    with file_errors(path):
        if re.fullmatch("[0-9a-fA-F]{1,16}", str(path)) and not path.is_file():
            with closing(Archive(folder if (folder / FILE).exists() else None)) as archive:
                entry = find(archive, str(path))
            return entry.record, entry.about.bots, entry.teams
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    with _renaming(path):
        record, fields = read_record(data), read_json(data, MAX_BYTES)
    players, bots = range(len(record.players)), fields.get("bots")
    teams = fields.get("teams") is True and can_have_teams(record.setup)
    return record, tuple(p for p in players if isinstance(bots, list) and p in bots), teams


def _print(record: Record, teams: bool, args: Namespace, texts: Texts) -> None:
    for state in replay(record):
        view = open_view(state) if args.player is None else view_for(state, args.player)
        if args.json:
            print(json.dumps(spell(view)))
            continue
        for telling in narrate(Names(texts, record.players, view, args.player, teams)):
            for sentence in telling.logged:
                print(sentence.shown(discreet=False))


@contextmanager
def _renaming(path: Path) -> Iterator[None]:
    try:
        yield
    except Refusal as why:
        raise Refusal(why.code, **why.facts, file=str(path)) from None
