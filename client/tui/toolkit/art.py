"""The drawings, and large letters."""

from collections.abc import Sequence
from functools import lru_cache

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

_HAND_UP = """
..#.#.#..
..#.#.#.#
..#.#.#.#
..#.#.#.#
#.#######
#########
.########
..######.
...####..
...####..
"""
_HAND_DOWN = """
.........
.........
.........
.........
.........
.........
..#####..
.#######.
#########
#.#.#.#.#
"""

_LETTERS = {
    "A": ".##. #..# #### #..# #..#",
    "B": "###. #..# ###. #..# ###.",
    "E": "### #.. ##. #.. ###",
    "G": ".### #... #.## #..# .##.",
    "I": "# # # # #",
    "K": "#..# #.#. ##.. #.#. #..#",
    "L": "#.. #.. #.. #.. ###",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#..# ##.# #.## #..# #..#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "###. #..# ###. #... #...",
    "R": "###. #..# ###. #.#. #..#",
    "S": ".## #.. .#. ..# ##.",
    "V": "#...# #...# #...# .#.#. ..#..",
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# .#. .#. .#.",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "!": "# # # . #",
    " ": ". . . . .",
}


@lru_cache(maxsize=128)
def large(text: str, stretch: int = 1) -> Picture:
    """Capitals five rows tall, each dot `stretch` columns wide."""
    glyphs = [_LETTERS.get(char, _LETTERS[" "]).split() for char in text.upper()]
    rows = (".".join(glyph[row] for glyph in glyphs) for row in range(5))
    return ["".join(("█" if dot == "#" else " ") * stretch for dot in row) for row in rows]


@lru_cache(maxsize=32)
def hand(height: float) -> Picture:
    """A hand that is down at 0 and fully raised at 1."""
    sunk = round(6 * (1 - height))
    rows = (["." * 9] * sunk + _HAND_UP.split())[:10] if height else _HAND_DOWN.split()
    return [
        "".join(
            " ▄▀█"[2 * (top == "#") + (low == "#")] for top, low in zip(upper, lower, strict=True)
        )
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]
