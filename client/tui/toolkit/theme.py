"""The painted look's colours, and each person's colour and emblem."""

from typing import NamedTuple, Protocol


class Theme(NamedTuple):
    """Each is `#rrggbb`. Those for text read well on the background, a panel and the felt."""

    background: str
    panel: str
    raised: str  # a stripe or a key on a panel
    line: str
    felt: str
    felt_shade: str  # a mat or a shadow on the felt
    felt_line: str
    rim: str  # the table's wooden edge
    ink: str
    muted: str
    key: str
    title: str
    good: str
    bad: str
    gold: str
    chat: str
    fox: str
    on_accent: str  # text on any of the colours from `key` to `fox`, or on a person's
    back: str  # of a card
    highlight: str = "#ffd160"  # a gold to write on, with `paper_ink`
    paper: str = "#fdf8ec"  # a card's face
    paper_ink: str = "#262626"
    animal: str = "#c8322f"
    shelter: str = "#1f5fb0"


_DARK = Theme(
    background="#11151c",
    panel="#1d232e",
    raised="#2b3342",
    line="#475266",
    felt="#0c4f47",
    felt_shade="#0a3530",
    felt_line="#2a8577",
    rim="#855a24",
    ink="#eceae4",
    muted="#a0acb8",
    key="#62d6e8",
    title="#ffaf87",
    good="#87dd8b",
    bad="#ff8080",
    gold="#ffd160",
    chat="#d7afff",
    fox="#ff9440",
    on_accent="#11151c",
    back="#5b84dc",
)
_LIGHT = Theme(
    background="#f3efe6",
    panel="#fffdf8",
    raised="#e6e1d5",
    line="#b3ac9c",
    felt="#b7dcbd",
    felt_shade="#d9f0d8",
    felt_line="#69aa84",
    rim="#b0875a",
    ink="#22262e",
    muted="#5c626b",
    key="#005f8c",
    title="#a3400c",
    good="#0b6623",
    bad="#b3161f",
    gold="#875a00",
    chat="#7030af",
    fox="#b34d00",
    on_accent="#ffffff",
    back="#3560b8",
)

# For each person: the emblem, its ASCII stand-in, and the colour on dark, on light and among 16.
_BADGES = (
    ("♥", "&", "#ff8787", "#b81d35", "ansired"),
    ("♠", "$", "#78b4ff", "#1457c0", "ansibrightblue"),
    ("★", "%", "#ffd75f", "#875f00", "ansiyellow"),
    ("♣", "@", "#8ddb7a", "#1c6b14", "ansigreen"),
    ("♦", "+", "#c9a0ff", "#6a2fc0", "ansimagenta"),
    ("✿", "~", "#ffab5e", "#b04a00", "ansibrightred"),
    ("■", "=", "#5fdcd7", "#00666b", "ansicyan"),
    ("♪", "!", "#ff9ad7", "#af1480", "ansibrightmagenta"),
)


class Look(Protocol):
    painted: bool
    light: bool
    ascii_only: bool


def theme(light: bool) -> Theme:
    return _LIGHT if light else _DARK


def badge(index: int, canvas: Look) -> tuple[str, str]:
    """A one-cell emblem, and a colour that can follow `fg:` or `bg:` on this canvas."""
    emblem, stand_in, on_dark, on_light, basic = _BADGES[index % len(_BADGES)]
    if canvas.painted:
        return emblem, on_light if canvas.light else on_dark
    return stand_in if canvas.ascii_only else emblem, basic
