"""What a page and its gateway say to each other, as JSON.

The gateway serves the page, so both are of one release and these messages may change freely.
"""

from typing import Annotated, Any, Literal

import msgspec

from kinapa.engine.refusal import Refusal
from kinapa.protocol.messages import Time


class Preferences(msgspec.Struct, frozen=True):
    """The browser keeps these, and brings them back in its hello."""

    language: str = ""
    mute: bool = False
    discreet: bool = False
    sound: bool = True
    vibration: bool = True
    awake: bool = False
    theme: Literal["", "light", "dark"] = ""
    knows_reserves: bool = False
    knows_dummy: bool = False
    seat: str = ""  # a seat code that was typed in, with the gateway's signature


class _Message(msgspec.Struct, frozen=True):
    pass


# From the page


class PageHello(_Message, frozen=True, tag="hello"):
    key: Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{32}$")]
    name: str = ""
    code: str = ""
    language: str = ""  # the browser's, which a language in the preferences overrides
    watch: bool = False
    resumes: bool = False  # The page lost its last socket without a goodbye, and was not reloaded.
    settings: Preferences = Preferences()


class Act(_Message, frozen=True, tag="act"):
    offer: str
    text: str = ""
    code: str = ""  # the join code, which the form sends along with the name


class PagePong(_Message, frozen=True, tag="pong"):
    at: Time


class Final(_Message, frozen=True, tag="final"):
    """Says that a count has ended on the page's clock, so its answer will not change."""

    count: str


PageMessage = PageHello | Act | PagePong | Final
_DECODER = msgspec.json.Decoder(PageMessage)


def decode(data: str | bytes) -> PageMessage:
    try:
        message: PageMessage = _DECODER.decode(data)
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        raise Refusal("page_malformed") from None
    return message


# From the gateway


class Labels(_Message, frozen=True, tag="labels"):
    language: str
    labels: dict[str, str]


class Show(_Message, frozen=True, tag="show"):
    """Carries the fields of the description that differ from what this socket was last sent."""

    changed: Annotated[
        dict[str, Any], msgspec.Meta(extra_json_schema={"someFieldsOf": "Description"})
    ]
    shift: float  # seconds by which the description's times are ahead of the server's clock


class PagePing(_Message, frozen=True, tag="ping"):
    at: float
    heard: tuple[tuple[float, float], ...]


class Alive(_Message, frozen=True, tag="alive"):
    """Tells the page that its socket works, while no pings come from the server."""


class ClockReset(_Message, frozen=True, tag="clock"):
    """Tells the page to estimate the server's clock afresh, since the server may have restarted."""


class Keep(_Message, frozen=True, tag="keep"):
    """Gives the browser what to store, and to bring back in its next hello."""

    name: str
    code: str
    settings: Preferences


class Bye(_Message, frozen=True, tag="bye"):
    text: str
    again: bool  # whether the page should reconnect by itself
    link: str = ""  # the table's new page, if it has moved. Its scheme is always http.


GatewayMessage = Labels | Show | PagePing | Alive | ClockReset | Keep | Bye
