"""`kinapa history`"""

import json
import sys
from argparse import Namespace
from contextlib import closing

from kinapa.client.history.export import find, save, spell_summary
from kinapa.client.texts import Texts, listings
from kinapa.launch.fronts import run_flow, screen_is_wanted
from kinapa.storage.archive import Archive


def run(args: Namespace, texts: Texts) -> None:
    _ = texts
    with closing(Archive(args.data_dir)) as archive:
        if args.save is not None:
            path = str(save(find(archive, args.save), args.output))
            print(json.dumps({"path": path}) if args.json else _("Saved as {path}", path=path))
        elif screen_is_wanted(args):
            from kinapa.client.presenter.listings import HistoryFlow

            run_flow(args, texts, lambda presenter: HistoryFlow(presenter, archive))
        elif not args.json:
            print(*listings.game_lines(archive.latest(), _), sep="\n")
        elif games := archive.latest():
            print(*(json.dumps(spell_summary(game)) for game in games), sep="\n")
        else:
            print(listings.no_games(_), file=sys.stderr)
