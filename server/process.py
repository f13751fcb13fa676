"""A server as a process: the real clock, chance, disk and network, put together."""

import asyncio
import contextlib
import gc
import logging
import os
from collections.abc import Callable, Collection, Coroutine, Sequence
from functools import partial
from pathlib import Path
from random import SystemRandom
from typing import Any, cast, get_args

from twisted.internet import asyncioreactor
from twisted.logger import STDLibLogObserver, globalLogBeginner

from kinapa.engine.refusal import Refusal
from kinapa.protocol.address import DEFAULT_PORT, Address, is_loopback, reachable_hosts
from kinapa.protocol.clock import Clock, LoopClock
from kinapa.protocol.options import DEFAULT_TABLE, Options
from kinapa.server.awake import stay_awake
from kinapa.server.net import connection
from kinapa.server.net.announce import announce
from kinapa.server.net.tls import Certificate
from kinapa.server.services import Probe, Services
from kinapa.server.store import Store
from kinapa.server.table.people.attendance import DESERTED_AFTER
from kinapa.server.tables import Tables
from kinapa.storage.archive import Archive
from kinapa.storage.open_files import allow_many_open_files
from kinapa.storage.run_files import (
    GatewayRole,
    ServerInfo,
    claim,
    read_gateway_info,
    read_server_info,
    write_server_info,
)

IDLE_AFTER = 180.0
IDLE_CHECK = 15.0
GATEWAY_CHECK = 1.0

log = logging.getLogger(__name__)


def serve(
    folder: Path,
    bind: str,
    ports: Sequence[int],
    defaults: Options,
    *,
    flags: Collection[str],
    owner_secret: str,
    probe: Probe,
    until_idle: bool,
    on_ready: Callable[[Address], None],
    reopen: Callable[[GatewayRole, int], Coroutine[Any, Any, None]],
) -> None:
    """Run until a signal comes or, with `until_idle`, until nobody has been here for a while."""
    lock = claim(folder, timeout=0.5)
    with (
        contextlib.closing(Store(folder / "server.db")) as store,
        contextlib.closing(Archive(folder)) as archive,
    ):
        certificate = Certificate(folder / "server.pem")
        loop = asyncio.SelectorEventLoop()  # the reactor refuses Windows' default loop
        reactor = _install_reactor(loop)
        gc.freeze()  # Otherwise each full collection stalls the tables to search the imports.
        clock = LoopClock(loop)
        allow_many_open_files()

        addresses: list[str] = []

        def watch() -> None:
            """The gateways and this machine's addresses, which every roster holds."""
            before = dict(gateways), list(addresses)
            addresses[:] = (Address(host, bound).shortest for host in reachable_hosts(bind))
            gateways.clear()
            gateways.update({r: info for r in roles if (info := read_gateway_info(folder, r))})
            if (gateways, addresses) != before:
                for table in tables.by_name.values():
                    table.send_roster()
            for role in before[0].keys() - gateways.keys():
                reopening[role] = loop.create_task(reopen(role, before[0][role].port))
            clock.call_later(GATEWAY_CHECK, watch)

        services = Services(
            clock,
            SystemRandom(),
            store,
            addresses.copy,
            archive,
            fingerprint=certificate.fingerprint,
            owner_secret=owner_secret,
            probe=probe,
        )
        tables = Tables(services, defaults, flags, lists_empty=not until_idle)
        gateways, roles = services.gateways, get_args(GatewayRole)
        if tables.by_name[DEFAULT_TABLE].state.options.code and "code" not in flags:
            log.info('the join code that was last set is in force; --code "" removes it')
        reopening: dict[GatewayRole, asyncio.Task[None]] = {}
        bound = _listen(reactor, tables, certificate, bind, _ports_to_try(folder, ports))
        watch()
        info = ServerInfo(bind, bound, certificate.fingerprint, os.getpid(), until_idle)
        write_server_info(folder, info)
        stay_awake(clock, partial(has_visitors, tables))
        if until_idle:
            stop_when_idle(clock, tables, reactor.stop)

        def say_ready() -> None:
            try:
                on_ready(Address(bind, bound))
            except OSError:  # of the output, which is named on the way out
                reactor.stop()

        reactor.callWhenRunning(say_ready)
        announcing = loop.create_task(announce(bind, bound, certificate.fingerprint))
        reactor.run()
        for task in (tasks := asyncio.all_tasks(loop) | {announcing}):
            task.cancel()
        loop.run_until_complete(asyncio.wait(tasks, timeout=1))  # the announcer says goodbye
    lock.release()


def has_visitors(tables: Tables) -> bool:
    """Whether anybody on another machine is at a table, through a gateway or not."""
    return any(peer.handler and not is_loopback(peer.host) for peer in tables.peers)


def stop_when_idle(clock: Clock, tables: Tables, stop: Callable[[], None], idle: float = 0) -> None:
    # Counted in checks, so that the time for which a laptop slept is left out.
    idle = 0 if tables.occupied else idle
    playing = any(table.state.playing for table in tables.by_name.values())
    places_kept = any(t.members.people and not t.state.playing for t in tables.by_name.values())
    if idle > (DESERTED_AFTER + IDLE_CHECK if playing else IDLE_AFTER) and not places_kept:
        log.info("nobody is here; stopping")
        stop()
    else:
        clock.call_later(IDLE_CHECK, lambda: stop_when_idle(clock, tables, stop, idle + IDLE_CHECK))


def _install_reactor(loop: asyncio.AbstractEventLoop) -> Any:
    asyncio.set_event_loop(loop)
    asyncioreactor.install(loop)
    logging.getLogger("twisted").setLevel(logging.WARNING)
    globalLogBeginner.beginLoggingTo([cast(Any, STDLibLogObserver())], redirectStandardIO=False)
    from twisted.internet import reactor

    return reactor


def _ports_to_try(folder: Path, asked: Sequence[int]) -> list[int]:
    """The last port used comes first, since that is where players will look after a restart."""
    if any(asked):
        return list(asked)
    if last := read_server_info(folder):
        return [last.port, 0]
    return [0] if asked else [DEFAULT_PORT, 0]


def _listen(
    reactor: Any, tables: Tables, certificate: Certificate, bind: str, ports: list[int]
) -> int:
    listen = partial(
        connection.listen, reactor, tables.services.clock, tables.connect, certificate, bind
    )
    for port in ports[:-1]:
        with contextlib.suppress(Refusal):
            return listen(port)
    return listen(ports[-1])
