"""`kinapa export`"""

import json
import sys
import time
from argparse import Namespace

from kinapa.client.history.bundle import write_export
from kinapa.client.history.one_shot import opened
from kinapa.client.texts import Texts
from kinapa.protocol.text import printable


def run(args: Namespace, texts: Texts) -> None:
    _, path = texts, str(args.file.absolute())
    with opened(args.data_dir) as archive:
        done = write_export(archive, args.of_league or "", args.file, time.time())
    if done.left_out:
        warning = _("Left out, as dated in the future: {count}.", count=done.left_out)
        print(warning, file=sys.stderr)
    if args.json:
        print(json.dumps({"path": path} | done._asdict()))
    else:
        print(_("Games: {games}. Marks: {marks}.", games=done.games, marks=done.marks))
        print(_("Saved as {path}", path=printable(path)))
