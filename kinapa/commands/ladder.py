"""`kinapa ladder`"""

import json
import sys
from argparse import Namespace

from kinapa.client.history.one_shot import opened
from kinapa.client.history.sheets import as_csv, as_markdown, markdown_text
from kinapa.client.texts import Texts, listings
from kinapa.client.texts.columns import columns
from kinapa.client.texts.league import lead, margin_meaning
from kinapa.commands.report import reporting
from kinapa.storage.archive import Archive
from kinapa.storage.ladder import Ladder, read_ladder
from kinapa.storage.seasons import titles
from kinapa.storage.steps import finish

FIELDS = "name", "games", "wins", "rating", "provisional", "bluffs", "unseen", "margin"
LATEST_CHAMPIONS = 10


def run(args: Namespace, texts: Texts) -> None:
    league = args.of_league or ""
    with opened(args.data_dir, league) as archive, reporting(args):
        ladder = read_ladder(archive, league, args.season)
        if not ladder.rows:
            why = listings.why_no_ladder(archive, league, texts)
            print(why, file=sys.stderr if args.json or args.csv or args.markdown else sys.stdout)
        rows = [[rank, *(getattr(row, field) for field in FIELDS)] for rank, row in ladder.ranks]
        if args.json:
            for row in rows:
                print(json.dumps(dict(zip(("rank", *FIELDS), row, strict=True))))
        elif args.csv:
            print(as_csv([("rank", *FIELDS), *rows]), end="")
        elif rows or (league and archive.count(league)):
            _show(archive, league, ladder, args.markdown, texts)


def _show(archive: Archive, league: str, ladder: Ladder, markdown: bool, _: Texts) -> None:
    def table(cells: list[tuple[str, ...]], left: int) -> str:
        if markdown:
            return as_markdown(cells, left).rstrip()
        return "\n".join(columns(cells[0], cells[1:], left))

    title = listings.ladder_title(archive.spelling(league), _)
    notes = [f"{title} · {listings.ladder_basis(ladder, league, archive.marks.met(league), _)}"]
    if ladder.rows:
        notes += filter(None, [lead(ladder.standings(), _), f"± {margin_meaning(_)}"])
    if any(row.provisional for row in ladder.rows.values()):
        notes.append(listings.provisional_note(_))
    parts = [table(list(listings.ladder_cells(ladder, _)), 2)] if ladder.rows else []
    parts += map(markdown_text, notes) if markdown else ["\n".join(notes)]
    if league and (roll := finish(titles(archive, league, most=LATEST_CHAMPIONS))):
        parts.append(table(list(listings.title_cells(roll, _)), 3))
    print(*parts, sep="\n\n")
