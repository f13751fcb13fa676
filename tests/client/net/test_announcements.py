"""What an announcement may hold."""

from ipaddress import IPv4Address, IPv4Interface
from random import Random

from zeroconf import ServiceInfo

from kinapa.client.net.discovery import read_announcement
from kinapa.protocol import limits
from kinapa.protocol.address import Address
from kinapa.protocol.multicast import SERVICE

OWN = [IPv4Interface("192.0.2.1/24")]
GOOD = b"ab" * 32


def read(text, hosts, port=7457):
    info = ServiceInfo(SERVICE, f"x.{SERVICE}", port, properties=text, addresses=hosts)
    return read_announcement(info, OWN)


def test_any_announcement_gives_a_fingerprint_and_a_few_addresses_or_nothing():
    chance, accepted = Random(1), 0
    special = [bytes(4), b"\xff" * 4, b"\x7f\0\0\1", b"\xe0\0\0\xfb", bytes(16)]
    for _ in range(500):
        noise = chance.randbytes(chance.randrange(200))
        text = chance.choice([noise, *({b"fingerprint": f} for f in (GOOD, noise, None, GOOD * 2))])
        hosts = [chance.randbytes(4) for _ in range(chance.randrange(40))] + special
        chance.shuffle(hosts)
        fingerprint, addresses = read(text, hosts, chance.choice([0, 1, 65535]))
        assert fingerprint == GOOD.decode() or (fingerprint, addresses) == ("", [])
        assert len(addresses) <= limits.FOUND_ADDRESSES
        assert all(a.port and IPv4Address(a.host).packed not in special for a in addresses)
        accepted += bool(addresses)
    assert accepted


def test_the_address_on_our_network_is_kept_among_many():
    hosts = [bytes([172, 17, n, 1]) for n in range(30)]
    hosts.insert(15, bytes([192, 0, 2, 9]))
    assert read({b"fingerprint": GOOD}, hosts)[1][0] == Address("192.0.2.9")
