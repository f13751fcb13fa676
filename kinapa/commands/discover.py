"""`kinapa discover`"""

import asyncio
import json
import sys
from argparse import Namespace

from kinapa.client.net.discovery import survey
from kinapa.client.texts import Texts, people
from kinapa.client.texts.refusals import explain
from kinapa.engine.view import spell
from kinapa.launch.sessions import Visits


def run(args: Namespace, texts: Texts) -> None:
    sightings = asyncio.run(survey())
    for fingerprint, address, tables, _trouble in sightings:
        for table in tables:
            if args.json:
                print(json.dumps({"address": str(address), **spell(table), "server": fingerprint}))
            else:
                title = people.table_title(table, address, texts)
                print(f"{address}  {title} ({people.table_state(table, texts)})")
    troubles = [sighting.trouble for sighting in sightings if sighting.trouble]
    for why in troubles if sightings else [Visits(args.data_dir).why_no_table()]:
        print(f"kinapa: {explain(why, texts)}", file=sys.stderr)
