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
from kinapa.client.texts.league import season_lines
from kinapa.client.texts.shell import program, shell_word
from kinapa.client.texts.summary import spell_period, summary_lines
from kinapa.engine.refusal import Refusal
from kinapa.protocol.messages import Mark
from kinapa.storage.archive import Archive
from kinapa.storage.marks import mark_id
from kinapa.storage.marks_in_force import MarksInForce
from kinapa.storage.period import Period, summarise_period
from kinapa.storage.seasons import last_result, titles
from kinapa.storage.steps import finish


def run(args: Namespace, texts: Texts) -> None:
    league = args.of_league
    with opened(args.data_dir, league) as archive:
        if not archive.count(league) and not archive.marks.count(league):
            raise Refusal("league_unknown", league=league)
        if args.action == "marks":
            _list_marks(MarksInForce(archive.marks.of(league)), args.json, texts)
        elif args.action == "champions":
            _list_champions(archive, league, args.json, texts)
        elif args.action == "summary":
            _summarise(archive, league, args, texts)
        else:
            _tell(retrying(lambda: _add(archive, args)), archive, args.json, texts)


def _summarise(archive: Archive, league: str, args: Namespace, _: Texts) -> None:
    summary = finish(summarise_period(archive, league, Period.ending(time.time(), args.days)))
    print(
        json.dumps(spell_period(summary, _)) if args.json else "\n".join(summary_lines(summary, _))
    )


def _tell(mark: Mark, archive: Archive, as_json: bool, _: Texts) -> None:
    """A new season ends the one before, so that one's champion is named too."""
    ends_one = mark.kind == "season"
    result = finish(last_result(archive, mark.league)) if ends_one else None
    if as_json:
        champions = {"champions": result.champions if result else []} if ends_one else {}
        print(json.dumps(spell_mark(mark) | champions))
        return
    if result:
        print(*season_lines(result, _), "", sep="\n")
    print(_told(mark, _))


def _add(archive: Archive, args: Namespace) -> Mark:
    marker = Marker(archive, args.of_league, _author(args), time.time())
    if args.action == "merge":
        return marker.merge(args.person, args.into)
    add = {
        "season": marker.season,
        "until": marker.until,
        "strike": marker.strike,
        "undo": marker.undo,
    }
    return add[args.action](args.subject)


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
    if not (roll := finish(titles(archive, league))):
        print(_("This league has no champions yet."), file=sys.stderr if as_json else sys.stdout)
    elif as_json:
        for title in roll:
            print(json.dumps(title._asdict()))
    else:
        headings, *cells = listings.title_cells(roll, _)
        print(*columns(headings, cells, left=3), sep="\n")
