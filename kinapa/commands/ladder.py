"""`kinapa ladder`"""

import json
import sys
from argparse import Namespace
from contextlib import closing

from kinapa.client.texts import Texts, listings
from kinapa.storage.archive import Archive
from kinapa.storage.ladder import read_ladder

FIELDS = "name", "games", "wins", "rating", "bluffs", "unseen"


def run(args: Namespace, texts: Texts) -> None:
    league = args.ladder_of or ""
    with closing(Archive(args.data_dir)) as archive:
        rows = read_ladder(archive, league).ranking
        if not rows:
            why = listings.why_no_ladder(archive, league, texts)
            print(why, file=sys.stderr if args.json else sys.stdout)
        elif args.json:
            for row in rows:
                print(json.dumps({field: getattr(row, field) for field in FIELDS}))
        else:
            print(*listings.ladder_lines(rows, texts), sep="\n")
