"""`kinapa serve`"""

import asyncio
import logging
from argparse import Namespace

from kinapa.client.texts import Texts
from kinapa.protocol.address import Address
from kinapa.protocol.options import Options
from kinapa.server.process import serve
from kinapa.storage.run_files import claim


def run(args: Namespace, texts: Texts) -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    gate = None
    if args.ssh_port is not None:
        from kinapa.launch.hosting import open_gate

        claim(args.data_dir, patience=0.5).release()  # no door is opened to another's server
        gate = asyncio.run(open_gate(args.data_dir, args.bind, args.ssh_port))

    def on_ready(address: Address) -> None:
        print(f"listening on {address}", flush=True)
        if gate:
            print(f"ssh on {Address(address.host, gate.port)} as {gate.alias}", flush=True)

    serve(args.data_dir, args.bind, args.port, args.options or Options(), args.until_idle, on_ready)
