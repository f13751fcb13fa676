import asyncio
import contextlib
from ipaddress import IPv4Interface
from types import SimpleNamespace

from kinapa.protocol import multicast


def test_work_starts_afresh_after_a_sleep_and_after_a_link_returns(monkeypatch):
    link = [IPv4Interface("192.0.2.1/24")]
    machine = SimpleNamespace(date=0, links=link)
    steps = [(1, link), (600, link), (601, link), (602, []), (603, link), (604, link)]
    begun = []

    async def sleep(_):
        if not steps:
            raise asyncio.CancelledError
        machine.date, machine.links = steps.pop(0)

    async def begin(stack, work, hosts):
        begun.append(machine.date)
        return True

    monkeypatch.setattr(multicast, "_begin", begin)  # so nothing is sent
    monkeypatch.setattr(multicast, "discovery_is_on", lambda: True)
    monkeypatch.setattr(multicast, "own_interfaces", lambda: machine.links)
    monkeypatch.setattr(multicast, "time", SimpleNamespace(time=lambda: machine.date))
    monkeypatch.setattr(asyncio, "sleep", sleep)
    with contextlib.suppress(asyncio.CancelledError):
        asyncio.run(multicast.on_each_network(None, "::"))
    assert begun == [0, 600, 603]
