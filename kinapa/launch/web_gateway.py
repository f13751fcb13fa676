"""The browsers' gateway as a process. Counts pass through it, so it keeps its priority."""

import contextlib
import logging
from pathlib import Path

from kinapa.client.net.connection import tables_of
from kinapa.client.presenter.entry.guest import GuestServices
from kinapa.client.web.gateway import WebGateway
from kinapa.engine.refusal import Refusal
from kinapa.launch.gateways import GatewayProcess
from kinapa.protocol.address import DEFAULT_WEB_PORT
from kinapa.protocol.messages import Listing
from kinapa.protocol.options import DEFAULT_TABLE
from kinapa.storage.run_files import last_gateway_info

# The wait for a server that has gone is short, since pages reconnect by themselves.
SERVER_WAIT = 10


def run_web_gateway(folder: Path, bind: str, port: int | None) -> None:
    process = GatewayProcess(folder, "web")
    # Otherwise any stranger could fill the log with bad requests.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)

    async def ask_server() -> Listing | None:
        with contextlib.suppress(Refusal):
            tables = await tables_of(await process.reach()) or ()
            return next((listed for listed in tables if listed.table == DEFAULT_TABLE), None)
        return None

    async def serve(services: GuestServices) -> None:
        # The last port comes first: open pages reconnect to it, and browsers store keys by port.
        last = last_gateway_info(folder, "web")
        usual = [last.port] if last else [DEFAULT_WEB_PORT] if port is None else []
        gateway = WebGateway(services, ask_server)
        server = await process.listen(gateway.listen, bind, [port] if port else [*usual, 0])
        await process.stay(server.sockets[0].getsockname()[1], "", gateway.sockets, SERVER_WAIT)

    process.run(serve)
