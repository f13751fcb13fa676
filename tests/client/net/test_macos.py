"""What macOS is known to report, played back on any system."""

import asyncio
import errno
import sys

import ifaddr
import pytest

from kinapa.client.net.connection import connect, routing_fault
from kinapa.client.texts import Texts
from kinapa.client.texts.refusals import explain
from kinapa.engine.refusal import Refusal
from kinapa.protocol.address import EVERYWHERE, LOOPBACK, Address, reachable_hosts


def test_a_denied_connection_names_the_permission_only_on_a_mac(monkeypatch):
    async def denied(*_):
        raise OSError(errno.EHOSTUNREACH, "No route to host")

    async def advice(platform):
        with monkeypatch.context() as patch, pytest.raises(Refusal) as refused:
            patch.setattr(asyncio.get_running_loop(), "sock_connect", denied)
            patch.setattr(sys, "platform", platform)
            await connect(Address(LOOPBACK), timeout=60)
        return explain(refused.value, Texts())

    assert "Local Network" in asyncio.run(advice("darwin"))
    assert "Local Network" not in asyncio.run(advice("linux"))


@pytest.mark.parametrize(
    ("number", "code"),
    [(errno.EHOSTDOWN, "no_route"), (errno.ENETDOWN, "no_network"), (errno.ETIMEDOUT, None)],
)
def test_a_host_or_a_network_that_is_down_is_not_blamed_on_a_firewall(number, code):
    assert routing_fault(number, "darwin") == code


@pytest.mark.parametrize(
    "name", ["utun3", "bridge100", "vmenet0", "ipsec0", "feth466", "vnic0", "awdl0", "llw0"]
)
def test_the_wifi_comes_before_a_macs_tunnels_and_bridges(monkeypatch, name):
    hosts = {"lo0": LOOPBACK, name: "10.211.55.2", "en0": "192.168.1.20"}
    adapters = [ifaddr.Adapter(n, n, [ifaddr.IP(host, 24, n)]) for n, host in hosts.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert reachable_hosts(EVERYWHERE) == ["192.168.1.20", "10.211.55.2"]
