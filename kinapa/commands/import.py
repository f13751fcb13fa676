"""`kinapa import`"""

import json
import time
from argparse import Namespace

from kinapa.client.history.import_files import read_file
from kinapa.client.history.importing import merge
from kinapa.client.history.one_shot import opened
from kinapa.client.texts import Texts


def run(args: Namespace, texts: Texts) -> None:
    _ = texts
    files = [read_file(path, time.time()) for path in args.files]
    with opened(args.data_dir) as archive:
        added = merge(archive, files)._asdict()
    told = _("New games: {games}. New marks: {marks}. Already here: {known}.", **added)
    print(json.dumps(added) if args.json else told)
