"""Tables and the people at them, in sentences."""

from collections.abc import Iterator

from kinapa.client.session import Session
from kinapa.client.texts import Texts
from kinapa.protocol.address import Address, parse_address
from kinapa.protocol.messages import Listing, Person, Roster
from kinapa.protocol.options import DEFAULT_TABLE
from kinapa.protocol.text import printable


def table_title(listing: Listing, address: Address, _: Texts) -> str:
    if listing.table != DEFAULT_TABLE:
        return printable(listing.table)
    if listing.first:
        return _("{name}'s table", name=printable(listing.first))
    return _("Table at {address}", address=address.shortest)


def table_state(listing: Listing, _: Texts) -> str:
    parts = [
        _.ngettext("{n} person", "{n} people", listing.people) if listing.people else _("empty"),
        _.ngettext("{n} bot", "{n} bots", listing.bots) * bool(listing.bots),
        _("party") * listing.party,
        _("playing") * listing.playing,
        _("code") * listing.locked,
    ]
    return ", ".join(filter(None, parts))


def comings_and_goings(before: Roster, after: Roster, _: Texts) -> Iterator[str]:
    """What changed between two rosters."""
    known = {person.name: person for person in before.people}
    for person in after.people:
        if not person.bot:
            yield from _news_of(known.get(person.name), person, _)
    if after.options.party and after.deals != before.deals and after.playing:
        match = after.match
        yield (
            _("The final begins.") if match.final else _("Round {round} begins.", round=match.round)
        )
    if before.paused_by and not after.paused_by and after.playing:
        yield _("The game goes on.")
    if after.first and after.first != before.first:
        yield _("{name} now has the table's controls.", name=after.first)


def _news_of(was: Person | None, now: Person, _: Texts) -> Iterator[str]:
    if not was:
        yield _("{name} has arrived.", name=now.name)
        return
    if now.stood_in and not was.stood_in:
        yield _("A bot stands in for {name}.", name=now.name)
    elif now.away and not was.away:
        yield _("{name} is away.", name=now.name)
    elif was.away and not now.away:
        yield _("{name} is back.", name=now.name)


def proposers(before: Roster, after: Roster) -> set[str]:
    """Who has just voted to abandon the game."""
    was, now = ({p.name for p in roster.people if p.abandons} for roster in (before, after))
    return now - was


def ssh_command(session: Session, _: Texts) -> str:
    """The alias keeps SSH calm when another laptop hosts at yesterday's address."""
    roster, welcome = session.roster, session.welcome
    if not roster or not roster.ssh or not welcome or not welcome.addresses:
        return ""
    (port, alias), host = roster.ssh, parse_address(welcome.addresses[0]).host
    return f"ssh -p {port} -o HostKeyAlias={printable(alias)} " + _("NAME") + f"@{host}"
