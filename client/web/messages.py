"""What a page and its gateway say to each other, as JSON.

The gateway serves the page, so both are of one release and these messages may change freely.
"""

from typing import Annotated, Any, Literal

import msgspec

from kinapa.client.texts import known_language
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
    knows_teams: bool = False
    seasons_seen: tuple[str, ...] = ()
    seat: str = ""  # a seat code that was typed in, with the gateway's signature


class _Message(msgspec.Struct, frozen=True):
    pass


# From the page


class PageHello(_Message, frozen=True, tag="hello"):
    key: Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{32}$")]
    name: str = ""
    code: str = ""
    language: str = ""  # The browser's languages, best first, with commas between them.
    watch: bool = False
    resumes: bool = False  # The page lost its last socket without a goodbye, and was not reloaded.
    learning: bool = False  # The page was showing the tutorial.
    settings: Preferences = Preferences()

    @property
    def chosen_language(self) -> str:
        """Gives the language in the preferences, or else the browser's best that we speak."""
        wanted = (self.settings.language, *self.language.split(","))
        return next(filter(None, map(known_language, wanted)), "")


class Act(_Message, frozen=True, tag="act"):
    offer: str
    text: str = ""
    code: str = ""  # the join code, which the form sends along with the name
    id: str = ""  # The page wants this back, to know that the act arrived.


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


class HandAnswer(_Message, frozen=True, tag="answered"):
    """Gives the hand's answer as the gateway has it, so that the page can tell if a tap came."""

    count: str
    raised: bool


class Heard(_Message, frozen=True, tag="heard"):
    """Names the last act that the gateway has taken from this guest, on any socket."""

    id: str


class HeirPages(msgspec.Struct, frozen=True):
    name: str
    pages: tuple[str, ...]  # Their gateway would serve the page at one of these addresses.


class HeirList(_Message, frozen=True, tag="heirs"):
    """Tells the page where to look for the table, should this gateway fall silent."""

    table: str  # This is the id that the table keeps wherever it is served.
    heirs: tuple[HeirPages, ...]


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
    final: bool = False  # Nothing is left to connect to.


GatewayMessage = (
    Labels | Show | HandAnswer | Heard | HeirList | PagePing | Alive | ClockReset | Keep | Bye
)
