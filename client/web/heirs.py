"""Where a page should look for its table, if the host's laptop falls silent."""

from functools import lru_cache

from kinapa.client.session.search import page_ports_for
from kinapa.client.texts.shell import safe_address
from kinapa.client.web import messages
from kinapa.protocol.address import Address, is_loopback
from kinapa.protocol.messages import Heir, Roster
from kinapa.protocol.text import printable


def heirs_message(roster: Roster) -> messages.HeirList | None:
    return _message(roster.lineage.id, roster.heirs) if roster.lineage and roster.heirs else None


@lru_cache(maxsize=1)  # Every guest's description asks for the same one.
def _message(table: str, heirs: tuple[Heir, ...]) -> messages.HeirList:
    return messages.HeirList(table, tuple(map(_pages_of, heirs)))


def _pages_of(heir: Heir) -> messages.HeirPages:
    hosts = [address.host for host in heir.hosts if (address := safe_address(host))]
    pages = (
        f"http://{Address(host, port)}/"
        for host in hosts
        for port in page_ports_for(heir.fingerprint, is_loopback(host))
    )
    return messages.HeirPages(printable(heir.name), tuple(pages))
