"""Sixteen colours on the terminal's own background, so that dark and light both read well.

Nothing depends on colour alone: each style has an attribute, a glyph or a word beside it.
"""

PLAIN = ""
BOLD = "bold"
FAINT = "dim"
KEY = "bold fg:ansicyan"
TITLE = "bold fg:ansimagenta"
GOOD = "bold fg:ansigreen"
BAD = "bold fg:ansired"
GOLD = "bold fg:ansiyellow"
BACK = "fg:ansibrightblue"
CURSOR = "bold fg:ansicyan"
CHAT = "fg:ansimagenta"

# Chips are reversed, so that they stand out without colour too.
BANNER = "reverse fg:ansiblue bg:ansiwhite"
CHOSEN = "reverse fg:ansicyan bg:ansiblack"
CROWN = "reverse fg:ansiyellow bg:ansiblack"
RAISED = "reverse fg:ansigreen bg:ansiblack"
LOWERED = "reverse"
ALERT = "reverse bold fg:ansired bg:ansiwhite"

ANIMAL = "fg:ansired bg:ansiwhite"
SHELTER = "fg:ansiblue bg:ansiwhite"
OBJECT = "fg:ansiblack bg:ansiwhite"
SHEEP = "bold"
FOX = "bold fg:ansired"

TONES = {
    "plain": PLAIN,
    "quiet": FAINT,
    "strong": BOLD,
    "heading": TITLE,
    "wanted": KEY,
    "good": GOOD,
    "bad": BAD,
    "warning": GOLD,
    "chat": CHAT,
}
LESSON = "bold fg:ansimagenta"

_ON_LIGHT = {KEY: "bold fg:ansiblue", GOLD: "bold fg:ansimagenta", BACK: "fg:ansiblue"}


def on_light(style: str) -> str:
    """Some pale themes have a yellow and a cyan that hardly show."""
    return _ON_LIGHT.get(style, style)
