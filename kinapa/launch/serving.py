"""A server in this process, with the gateway that it was asked for."""

import asyncio
import logging
from argparse import Namespace

from kinapa.protocol.address import Address
from kinapa.protocol.options import Options
from kinapa.server.process import serve
from kinapa.storage.run_files import claim


def run_server(args: Namespace) -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    gateway = None
    if args.ssh_port is not None:
        from kinapa.launch.hosting import open_gateway

        claim(args.data_dir, timeout=0.5).release()  # or guests would be let into another's server
        gateway = asyncio.run(open_gateway(args.data_dir, args.bind, args.ssh_port))

    def on_ready(address: Address) -> None:
        print(f"listening on {address}", flush=True)
        if gateway:
            print(f"ssh on {Address(address.host, gateway.port)} as {gateway.alias}", flush=True)

    serve(args.data_dir, args.bind, args.port, args.options or Options(), args.until_idle, on_ready)
