"""Words for the commands that we show, which bash, PowerShell and cmd must all read alike."""

import os
import re
import sys
import unicodedata

from kinapa.engine.refusal import Refusal
from kinapa.protocol.address import Address, parse_address

_HOST = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]*|[0-9A-Fa-f]*:[0-9A-Fa-f:.]+")
_HARMLESS_IN_QUOTES = " ._-'\u2019,:+#?"


def program() -> str:
    """How Kinapa was started here, and so how the others are likely to start it."""
    if getattr(sys, "frozen", False):
        return ".\\kinapa" if sys.platform == "win32" else "./kinapa"
    return "python play.py" if os.environ.get("KINAPA_LAUNCHER") == "play.py" else "kinapa"


def shell_word(text: str) -> str | None:
    """As one argument, or None if some shell would change it or it would be taken for a flag."""
    plain = [unicodedata.category(char)[0] in "LMN" for char in text]
    if not text or not plain[0] or text != " ".join(text.split()):
        return None
    if all(plain):
        return text
    harmless = all(ok or char in _HARMLESS_IN_QUOTES for ok, char in zip(plain, text, strict=True))
    return f'"{text}"' if harmless else None


def safe_address(text: str) -> Address | None:
    """An address that a server sent, if a command can hold it."""
    try:
        address = parse_address(text)
    except Refusal:
        return None
    return address if _HOST.fullmatch(address.host) else None


def join_command(address: Address) -> str:
    word = f'"{address.shortest}"' if ":" in address.host else address.shortest
    return f"{program()} join {word}"


def way_to_moved_table(sent: str) -> str:
    """Made again from the address alone, so that a server cannot dictate a command."""
    if link := re.fullmatch(r"http://(.*)/", sent):
        address = safe_address(link[1])
        return f"http://{address}/" if address else program()
    address = safe_address(sent.removeprefix("kinapa join ").strip('"'))
    return join_command(address) if address else program()
