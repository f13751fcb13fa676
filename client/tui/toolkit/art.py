"""The line drawings and large letters of a table that is not painted."""

from collections.abc import Sequence
from functools import lru_cache

from kinapa.client.tui.toolkit import font, text_width

Picture = Sequence[str]

CARD_KINDS = ("cat", "basket", "dog", "kennel")  # the order of the drawings
TINY_CARDS = ("^..^", "\\##/", "U..U", "/nn\\")
SMALL_CARDS = (["=^.^="], ["\\_#_/"], ["U'o'U"], ["/[n]\\"])
LARGE_CARDS = (
    [" |\\___/| ", "=| o o |=", "  \\_w_/ )", "  (_|_)/ "],
    ["  .---.  ", " /     \\ ", "(#######)", " \\#####/ "],
    ["  .---.  ", "/| o o |\\", "U \\_@_/ U", "    U    "],
    ["   /^\\   ", " /_____\\ ", " | .-. | ", " |_| |_| "],
)

# Ball, bone, fish, wool, bowl, bell, brush and mouse, for the objects 1-2 to 15-16.
SMALL_OBJECTS = ("(=)", "8==8", "><(°>", "@~~", "\\___/", "/_o_\\", "-=###", "~(_°>")
LARGE_OBJECTS = (
    [" .-+-. ", "(--+--)", " '-+-' "],
    ["       ", "(\\___/)", "(/'''\\)"],
    ["   _,_ ", "|>(  °>", "   '\"' "],
    [" .--.  ", "(//\\\\) ", " '--'~~"],
    ["  oOo  ", "\\=====/", " \\___/ "],
    ["  _n_  ", " /   \\ ", "/__o__\\"],
    ["       ", "o==####", "   ||||"],
    ["   _() ", " /'  °\\", "~'-----"],
)

FOX = (" /\\     /\\ ", "/  \\___/  \\", "\\ -.   .- /", " '.  |  .' ", "   '-v-'   ")
CROWN = (" o   o   o ", " |\\ / \\ /| ", " | V   V | ", " |_______| ")

SHEEP = ("  ,@@@@,   ", "(@@@@@(oo) ", " '@@@@'\\/  ", "  || ||    ")


@lru_cache(maxsize=128)
def large(text: str, stretch: int = 1) -> Picture:
    """Capitals five rows tall, each dot `stretch` columns wide, or plain text in other scripts."""
    if dots := font.small(text):
        return ["".join(("█" if dot == "#" else " ") * stretch for dot in row) for row in dots]
    blank = " " * text_width.width(text)
    return [blank, blank, text, blank, blank]
