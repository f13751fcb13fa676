"""`kinapa league`"""

import json
import sys
import time
from argparse import Namespace

from kinapa.client.history.export import spell_mark
from kinapa.client.history.marking import Marker
from kinapa.client.history.one_shot import opened, retrying
from kinapa.client.settings import Settings, login_name
from kinapa.client.texts import Texts, listings
from kinapa.client.texts.columns import columns
from kinapa.client.texts.shell import program, shell_word
from kinapa.engine.refusal import Refusal
from kinapa.protocol.messages import Mark
from kinapa.storage.archive import Archive
from kinapa.storage.marks import mark_id
from kinapa.storage.marks_in_force import MarksInForce


def run(args: Namespace, texts: Texts) -> None:
    league = args.of_league
    with opened(args.data_dir) as archive:
        if not archive.count(league) and not archive.marks.count(league):
            raise Refusal("league_unknown", league=league)
        if args.action == "marks":
            _list_marks(MarksInForce(archive.marks.of(league)), args.json, texts)
        elif args.action == "champions":
            _list_champions(archive, league, args.json, texts)
        else:
            mark = retrying(lambda: _add(archive, args))
            print(json.dumps(spell_mark(mark)) if args.json else _told(mark, texts))


def _add(archive: Archive, args: Namespace) -> Mark:
    marker = Marker(archive, args.of_league, _author(args), time.time())
    if args.action == "merge":
        return marker.merge(args.person, args.into)
    add = {"season": marker.season, "strike": marker.strike, "undo": marker.undo}[args.action]
    return add(args.subject)


def _author(args: Namespace) -> str:
    return getattr(args, "name", "") or Settings(args.data_dir).chosen.name or login_name()


def _told(mark: Mark, _: Texts) -> str:
    league = shell_word(mark.league) or _("LEAGUE")
    command = f"{program()} league {league} undo {mark_id(mark)}"
    advice = _("This is the mark {id}. To undo it: {command}", id=mark_id(mark), command=command)
    return f"{listings.mark_sentence(mark, _)}\n{advice}"


def _list_marks(in_force: MarksInForce, as_json: bool, _: Texts) -> None:
    if not in_force.marks:
        print(listings.no_marks(_), file=sys.stderr if as_json else sys.stdout)
    elif as_json:
        for key, mark in in_force.marks.items():
            undoing = in_force.undone.get(key)
            undone = {"undone": undoing is not None, "undone_by": undoing and undoing.author}
            print(json.dumps(spell_mark(mark) | undone))
    else:
        headings, *cells = listings.mark_cells(in_force, _)
        print(*columns(headings, cells, left=3), sep="\n")


def _list_champions(archive: Archive, league: str, as_json: bool, _: Texts) -> None:
    if not (roll := listings.roll(archive, league)):
        print(_("This league has no champions yet."), file=sys.stderr if as_json else sys.stdout)
    elif as_json:
        for title in roll:
            print(json.dumps(title._asdict()))
    else:
        headings, *cells = listings.title_cells(roll, _)
        print(*columns(headings, cells, left=3), sep="\n")
