"""The commands by which others join: as the lobby shows them, and as people paste them back."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import parse_qs, quote, urlsplit

from msgspec.structs import replace

from kinapa.client.presenter.core.description import Invitation
from kinapa.client.session import Session
from kinapa.client.texts import Texts
from kinapa.client.texts.shell import join_command, program, safe_address, shell_word
from kinapa.protocol.address import Address, is_loopback, parse_address
from kinapa.protocol.messages import Roster, Welcome
from kinapa.protocol.options import DEFAULT_TABLE
from kinapa.protocol.text import clean_name, printable

LONGEST_COMMAND = 74  # what one line of the lobby holds at 80 columns

_ALIAS = re.compile(r"[A-Za-z0-9][A-Za-z0-9-]{0,23}")
_QUOTES = "\"'`“”‘’«»"
_FLAG = re.compile(
    r"""(?:--|[\u2013\u2014])(\w+)[= ]\s*(?:"([^"]*)"|“([^”]*)”|«([^»]*)»|'([^']*)'|([^\s`]+))"""
)


class Pasted(NamedTuple):
    address: Address
    table: str = DEFAULT_TABLE
    code: str = ""


def invitations_for(session: Session, _: Texts) -> list[Invitation]:
    """Gives the ways to join. A watcher's screen hides the code once somebody has been removed."""
    welcome, roster = session.welcome, session.roster
    assert welcome and roster
    on_show_to_all = session.details.watch and (session.details.via or not session.has_controls)
    if not (on_show_to_all and roster.has_barred and roster.options.code):
        return list(invitations(welcome, roster, _))
    without_code = replace(roster, options=replace(roster.options, code=""))
    ask = _("Ask a player at this table for its join code.")
    return [replace(way, note=ask) for way in invitations(welcome, without_code, _)]


def invitations(welcome: Welcome, roster: Roster, _: Texts) -> Iterator[Invitation]:
    """An invitation with no command says in words what no command could hold."""
    if not (addresses := _addresses(welcome)):
        return
    first, *others = addresses
    command, apart = _command(first, welcome.table, roster.options.code, _)
    note = _("Or they open Kinapa, and pick this table on its home screen.")
    if is_loopback(first.host):
        note = _("That address works on this machine only. Is it on a network?")
    elif command == program():
        note = ""
    elif others:
        listed = ", ".join(address.shortest for address in others)
        # A small screen drops notes, and a colleague on a VPN cannot join without this.
        apart.append(_("Other addresses: {addresses}.", addresses=listed))
    if phones := _phones_invitation(welcome, roster, _):
        yield phones
    yield Invitation(_("Others join with:"), command, note)
    yield from (Invitation(words, "") for words in apart)
    if roster.ssh and 0 < roster.ssh[0] < 65536:
        command, *shorter = _ssh_commands(*roster.ssh, _("NAME") + f"@{first.host}")
        yield Invitation(_("Guests:"), command, shorter=tuple(shorter))


def _ssh_commands(port: int, alias: str, target: str) -> Iterator[str]:
    """Gives the whole command, and then ever shorter ones that lead to the same table.

    The alias keeps SSH from raising an alarm when another laptop hosts at yesterday's address. The
    interval makes it give up on a host that has vanished.
    """
    ssh, interval = f"ssh -p {port}", "-oServerAliveInterval=15"
    if _ALIAS.fullmatch(alias):
        short_alias = alias.removeprefix("kinapa-") or alias
        yield f"{ssh} -o HostKeyAlias={alias} {target} {interval}"
        yield f"{ssh} -oHostKeyAlias={short_alias} {target} {interval}"
        yield f"{ssh} -oHostKeyAlias={short_alias} {target}"
    else:
        yield f"{ssh} {target} {interval}"
    yield f"{ssh} {target}"


def _addresses(welcome: Welcome) -> list[Address]:
    return [address for text in welcome.addresses if (address := safe_address(text))]


def _page_address(welcome: Welcome, roster: Roster) -> Address | None:
    if roster.web and (addresses := _addresses(welcome)):
        return Address(addresses[0].host, roster.web)
    return None


def _command(address: Address, table: str, code: str, _: Texts) -> tuple[str, list[str]]:
    """Gives the command, and sentences for what it leaves out."""
    command, apart = join_command(address), []
    if table != DEFAULT_TABLE:
        # Without its table, `join` would sit at another one.
        command = _with_flag(command, "table", table) or program()
    if command == program():
        apart.append(_("Then they pick the table: {table}", table=printable(table)))
    elif code and (whole := _with_flag(command, "code", code)):
        return whole, apart
    if code:
        apart.append(_("They are asked for the join code: {code}", code=printable(code)))
    return command, apart


def _with_flag(command: str, flag: str, value: str) -> str | None:
    word = shell_word(value)
    longer = f"{command} --{flag} {word}"
    cells = sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in longer)
    return longer if word and cells <= LONGEST_COMMAND else None


def _phones_invitation(welcome: Welcome, roster: Roster, _: Texts) -> Invitation | None:
    if not (address := _page_address(welcome, roster)):
        return None
    code = roster.options.code
    link = f"http://{address}/" + (f"?code={quote(code, safe='')}" if code else "")
    note = _("Same Wi-Fi. If it has no internet, turn mobile data off.")
    if is_loopback(address.host):
        if roster.lineage and roster.lineage.epoch:
            return None  # Whoever took the table over has no network, and did not ask for phones.
        note = _("That address works on this machine only. Is it on a network?")
    if code:
        note = _("Join code: {code}.", code=printable(code)) + " " + note
    return Invitation(_("Phones: scan, or open"), str(address), note, _qr_rows(link))


def television_link(welcome: Welcome, roster: Roster) -> str:
    """Gives the address of the view for a television, or nothing until phones are invited."""
    if not (address := _page_address(welcome, roster)):
        return ""
    code = f"&code={quote(roster.options.code, safe='')}" if roster.options.code else ""
    return f"http://{address}/?watch{code}"


@lru_cache(maxsize=4)
def _qr_rows(link: str) -> tuple[str, ...]:
    import segno  # few lobbies need it

    return tuple("".join(map(str, row)) for row in segno.make_qr(link, error="L").matrix)


def read_invitation(text: str) -> Pasted:
    """Reads an address alone, or a command or a link with whatever was copied around it."""
    text = " ".join(unicodedata.normalize("NFKC", printable(text)).split())
    flags = _flags(text)
    words = [word.strip(_QUOTES + "<>(),;").rstrip(".") for word in _FLAG.sub("", text).split()]
    if link := next((word for word in words if "://" in word), None):
        # Its port is a gateway's, not the game's.
        host, _, query = link.partition("://")[2].partition("?")
        host = parse_address(host.partition("/")[0]).host
        return Pasted(
            Address(host), code=parse_qs(urlsplit(f"?{query}").query).get("code", [""])[0]
        )
    if "ssh" in words:
        target = next((word for word in reversed(words) if "@" in word), words[-1])
        return Pasted(parse_address(target.rpartition("@")[2]))
    if after := [place + 1 for place, word in enumerate(words[:-1]) if word.lower() == "join"]:
        words = words[after[-1] :][:1]
    address = parse_address(" ".join(words) or text)
    return Pasted(address, clean_name(flags.get("table", DEFAULT_TABLE)), flags.get("code", ""))


def read_flag(text: str, flag: str) -> str:
    """Gives a value as it was typed, or else that of this flag in a pasted command or link."""
    text = printable(text).strip()
    if "://" in text and flag == "code":
        return read_invitation(text).code
    return _flags(text).get(flag, text)


def _flags(text: str) -> dict[str, str]:
    return {name.lower(): "".join(values) for name, *values in _FLAG.findall(text)}
