"""A server in this process, with the gateways that it was asked for."""

import asyncio
import logging
from argparse import Namespace

from kinapa.engine.refusal import Refusal
from kinapa.launch.hosting import gateway_ports, open_gateway
from kinapa.protocol.address import Address
from kinapa.protocol.options import Options
from kinapa.server.process import serve
from kinapa.storage.run_files import claim

log = logging.getLogger(__name__)


def run_server(args: Namespace) -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    folder, ports = args.data_dir, gateway_ports(args)
    if ports:
        claim(folder, timeout=0.5).release()  # or guests would be let into another's server
    gateways = {
        role: asyncio.run(open_gateway(folder, role, args.bind, port))
        for role, port in ports.items()
    }

    def on_ready(address: Address) -> None:
        print(f"listening on {address}", flush=True)
        if ssh := gateways.get("gateway"):
            print(f"ssh on {Address(address.host, ssh.port)} as {ssh.alias}", flush=True)
        if web := gateways.get("web"):
            print(f"web on {Address(address.host, web.port)}", flush=True)
            log.info("the page is plain HTTP: others on this network could read hands and chat")

    async def reopen_web(port: int) -> None:
        try:
            await open_gateway(folder, "web", args.bind, port)
        except Refusal as why:
            log.error("cannot start the web gateway again: %s %s", why.code, why.facts)

    options = args.options or Options()
    serve(folder, args.bind, args.port, options, args.until_idle, on_ready, reopen_web)
