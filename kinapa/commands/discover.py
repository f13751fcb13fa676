"""`kinapa discover`"""

import json
import sys
from argparse import Namespace

from kinapa.client.net.discovery import search_network
from kinapa.client.texts import Texts, people
from kinapa.client.texts.refusals import explain
from kinapa.engine.view import spell
from kinapa.launch.loop import run_loop
from kinapa.launch.sessions import Sessions


def run(args: Namespace, texts: Texts) -> None:
    servers = [server for server in run_loop(search_network()) if server.tables or server.trouble]
    for fingerprint, address, tables, _trouble in servers:
        for table in tables:
            if args.json:
                print(json.dumps({"address": str(address), **spell(table), "server": fingerprint}))
            else:
                title = people.table_title(table, address, texts)
                print(f"{address}  {title} ({people.table_state(table, texts)})")
    troubles = [server.trouble for server in servers if server.trouble]
    for why in troubles if servers else [Sessions(args.data_dir).why_no_table()]:
        print(f"kinapa: {explain(why, texts)}", file=sys.stderr)
