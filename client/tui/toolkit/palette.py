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

# An xterm draws these three on white with a contrast of 2 to 1, and less when they are bold.
_ON_LIGHT = {
    "fg:ansicyan": "fg:ansiblue",
    "fg:ansiyellow": "fg:ansimagenta",
    "fg:ansigreen": "fg:ansiblue",
    "fg:ansibrightblue": "fg:ansiblue",
    "fg:ansibrightred": "fg:ansired",
    "fg:ansibrightmagenta": "fg:ansimagenta",
}


def on_light(style: str) -> str:
    """Gives a style that reads on a pale background. A chip brings its own, and stays as it is."""
    words = style.split()
    if any(word.startswith("bg:") for word in words):
        return style
    return " ".join(_ON_LIGHT.get(word, word) for word in words)
