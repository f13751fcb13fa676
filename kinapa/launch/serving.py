"""A server in this process, with the gateways that it was asked for."""

import logging
from argparse import Namespace

from kinapa.client.net.identity import owner_secret
from kinapa.client.net.probe import Prober
from kinapa.engine.refusal import Refusal
from kinapa.launch.hosting import gateway_ports, open_gateway
from kinapa.launch.loop import run_loop
from kinapa.protocol.address import Address
from kinapa.protocol.options import Options
from kinapa.server.process import serve
from kinapa.storage.folder import make_folder
from kinapa.storage.run_files import GatewayRole, refuse_if_served

log = logging.getLogger(__name__)


def run_server(args: Namespace) -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    folder, ports = args.data_dir, gateway_ports(args)
    if ports:
        # Otherwise these gateways would let guests into a server that somebody else started.
        refuse_if_served(folder, timeout=0.5)
    gateways = {
        role: run_loop(open_gateway(folder, role, args.bind, port)) for role, port in ports.items()
    }

    def on_ready(address: Address) -> None:
        print(f"listening on {address}", flush=True)
        if ssh := gateways.get("ssh"):
            print(f"ssh on {Address(address.host, ssh.port)} as {ssh.alias}", flush=True)
        if web := gateways.get("web"):
            print(f"web on {Address(address.host, web.port)}", flush=True)
            log.info("the page is plain HTTP: others on this network could read hands and chat")

    async def reopen(role: GatewayRole, port: int) -> None:
        try:
            await open_gateway(folder, role, args.bind, port)
        except Refusal as why:
            log.error("cannot start a gateway again: %s %s", why.code, why.facts)

    make_folder(folder)
    serve(
        folder,
        args.bind,
        [] if args.port is None else [args.port, *args.spare_port],
        args.options or Options(),
        flags=args.flags,
        owner_secret=owner_secret(folder),
        probe=Prober(),
        until_idle=args.until_idle,
        on_ready=on_ready,
        reopen=reopen,
    )
