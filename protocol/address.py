"""Addresses as people type them, and this machine's own."""

import ipaddress
import re
from pathlib import Path
from typing import NamedTuple

from kinapa.engine.refusal import Refusal
from kinapa.protocol.text import printable

DEFAULT_PORT, DEFAULT_SSH_PORT, DEFAULT_WEB_PORT = 7457, 7458, 7459
LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"

_ADDRESS = re.compile(r"(?:\[(?P<v6>[\w:.%]+)\]|(?P<host>[\w.-]+))(?::(?P<port>\d{1,5}))?")
_VIRTUAL = re.compile(
    r"docker|br-|bridge|veth|virbr|vmnet|vbox|lxc|lxd|cni|podman|tun|tap|wg|zt|tailscale|ppp"
    r"|virtual|vmware|vpn|wireguard|vmenet|ipsec|feth|vnic|awdl|llw",
    re.IGNORECASE,
)


class Address(NamedTuple):
    host: str
    port: int = DEFAULT_PORT

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def shortest(self) -> str:
        return str(self).removesuffix(f":{DEFAULT_PORT}")


def parse_address(text: str) -> Address:
    found = _ADDRESS.fullmatch(text.strip()) if len(text) < 300 else None
    port = int(found["port"] or DEFAULT_PORT) if found else 0
    if not found or not 0 < port < 65536:
        raise Refusal("bad_address", address=printable(text[:60]))
    return Address(found["v6"] or found["host"], port)


def unmapped(host: str) -> str:
    """An IPv4 address as itself, where a socket bound to `::` reports it as `::ffff:a.b.c.d`."""
    return host.removeprefix("::ffff:") if "." in host else host


def is_everywhere(bind: str) -> bool:
    try:
        return ipaddress.ip_address(bind).is_unspecified
    except ValueError:
        return False


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(unmapped(host)).is_loopback
    except ValueError:
        return host == "localhost"


def own_interfaces() -> list[ipaddress.IPv4Interface]:
    """This machine's live addresses: real networks first, then VPNs and container bridges."""
    import ifaddr  # its ctypes takes a while to load

    dead = _dead_links()
    ranked: list[tuple[bool, bool, int, ipaddress.IPv4Interface]] = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if isinstance(ip.ip, str) and not is_loopback(ip.ip) and ip.nice_name not in dead:
                interface = ipaddress.IPv4Interface((ip.ip, ip.network_prefix))
                virtual = bool(_VIRTUAL.search(adapter.nice_name))
                ranked.append((virtual, interface.is_link_local, len(ranked), interface))
    return [interface for *_, interface in sorted(ranked)]


def _dead_links() -> set[str]:
    """Interfaces that are down or have no carrier, and Linux's bridges with nothing on them."""
    import psutil

    try:
        links = psutil.net_if_stats()
    except OSError:  # one went away as it was read, or the system will not say
        return set()
    return {name for name, link in links.items() if not link.isup or _is_empty_bridge(name)}


def _is_empty_bridge(name: str) -> bool:
    try:
        return not any(Path("/sys/class/net", name, "brif").iterdir())
    except OSError:
        return False


def reachable_hosts(bind: str) -> list[str]:
    """The addresses at which a server bound to `bind` can be reached, likeliest first."""
    if not is_everywhere(bind):
        return [bind]
    return [str(interface.ip) for interface in own_interfaces()] or [LOOPBACK]
