"""The parts of a description that any page can have."""

from typing import Literal

from msgspec import Struct

from kinapa.client.texts.narration import Tone

# A player's part in a count.
CountMark = Literal["asked", "bluff", "caught", "honest"]
Badge = int  # from 0 to 7: a person's colour and emblem, the same on every screen


class Part(Struct, frozen=True, omit_defaults=True):
    pass


class Text(Part, frozen=True):
    text: str = ""
    tone: Tone = "plain"


class LogLine(Part, frozen=True):
    """A line of the log, or a notice. A later one has a higher serial."""

    serial: int
    text: str  # what stays on show; nothing, for what is only worth saying aloud
    tone: Tone = "plain"
    spoken: str = ""  # what is said once, as it happens, if that differs
    author: str = ""  # of a line of chat, which `text` then leaves out
    badge: Badge | None = None
    brief: str | None = None  # what is said in place of both by ear, if that differs; may be empty


class Offer(Part, frozen=True):
    """An action. Its id names what it was offered for, so it does nothing once that has passed."""

    id: str
    name: str  # the same whenever this kind of action is offered, such as "start"
    label: str
    key: str = ""  # a character, or a name such as "enter"
    about: str = ""
    closed: str = ""  # why it cannot be done now. It is not shown, but can still be asked for.
    value: str = ""  # a setting's. It is shown even if the setting is closed.
    previous: str = ""  # the id that steps a setting back; `id` steps it on


class Row(Part, frozen=True):
    cells: tuple[str, ...]
    mine: bool = False
    about: str = ""  # shown while the row is selected
    offers: tuple[Offer, ...] = ()  # the first is what picking the row does
    badge: Badge | None = None
    marks: tuple[CountMark, ...] = ()  # in a picture, one for each cell after the first
    person: str = ""  # the name with which one of its cells ends, and which may be shortened


class Grid(Part, frozen=True):
    headings: tuple[str, ...]
    rows: tuple[Row, ...]
    words: int = 1  # so many columns are words, and the rest figures
    legend: tuple[tuple[str, str], ...] = ()  # a heading or a mark, and what it means
    badges: tuple[Badge, ...] = ()  # in a picture, one for each heading after the first


class Field(Part, frozen=True):
    submit: Offer  # takes the text
    most: int  # characters that are worth typing or pasting
    suggestion: str = ""
    error: str = ""


class Dialog(Part, frozen=True):
    """It lies over the page, and has the player's attention. Any of its parts may be empty."""

    id: str
    title: str
    cancel: Offer
    paragraphs: tuple[Text, ...] = ()
    grid: Grid | None = None
    items: tuple[Offer, ...] = ()
    field: Field | None = None


class Bar(Part, frozen=True):
    """It stands on any page until it is answered or has passed, and holds nothing up."""

    id: str  # the same while it tells of the same thing, even if its text counts down
    text: str
    offers: tuple[Offer, ...] = ()  # they are among the commands too


class Plot(Part, frozen=True):
    """A figure over time."""

    values: tuple[float, ...]
    first: str  # the labels of its two ends
    last: str
    spoken: str  # for a front that draws nothing


class StandingsPanel(Part, frozen=True):
    """A league's ladder, beside a page."""

    heading: str
    grid: Grid
    note: str
