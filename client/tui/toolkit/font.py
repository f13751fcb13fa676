"""Large letters and digits, as rows of dots in which "#" is ink."""

import unicodedata
from functools import lru_cache

Dots = tuple[str, ...]

_LETTERS = {
    "A": ".##. #..# #### #..# #..#",
    "B": "###. #..# ###. #..# ###.",
    "C": ".### #... #... #... .###",
    "D": "###. #..# #..# #..# ###.",
    "E": "### #.. ##. #.. ###",
    "F": "### #.. ##. #.. #..",
    "G": ".### #... #.## #..# .##.",
    "H": "#..# #..# #### #..# #..#",
    "I": "# # # # #",
    "J": "..# ..# ..# #.# .#.",
    "K": "#..# #.#. ##.. #.#. #..#",
    "L": "#.. #.. #.. #.. ###",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#..# ##.# #.## #..# #..#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "###. #..# ###. #... #...",
    "Q": ".##. #..# #..# #.#. .#.#",
    "R": "###. #..# ###. #.#. #..#",
    "S": ".### #... .##. ...# ###.",
    "T": "### .#. .#. .#. .#.",
    "U": "#..# #..# #..# #..# .##.",
    "V": "#...# #...# #...# .#.#. ..#..",
    "W": "#...# #...# #.#.# ##.## #...#",
    "X": "#...# .#.#. ..#.. .#.#. #...#",
    "Y": "#...# .#.#. ..#.. ..#.. ..#..",
    "Z": "#### ...# .##. #... ####",
    "0": "### #.# #.# #.# ###",
    "1": ".# ## .# .# .#",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# .#. .#. .#.",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "!": "# # # . #",
    "?": "###. ...# .##. .... .#..",
    "-": ".. .. ## .. ..",
    "_": "... ... ... ... ###",
    ".": ". . . . #",
    ",": ". . . # #",
    ":": ". # . # .",
    "'": "# # . . .",
    " ": ". . . . .",
}
_MEDIUM = {
    "0": ".###. ##.## ##.## ##.## ##.## ##.## .###.",
    "1": ".## ### .## .## .## .## .##",
    "2": "####. ...## ...## .###. ##... ##... #####",
    "3": "####. ...## ...## .###. ...## ...## ####.",
    "4": "##.## ##.## ##.## ##### ...## ...## ...##",
    "5": "##### ##... ####. ...## ...## ...## ####.",
    "6": ".###. ##... ####. ##.## ##.## ##.## .###.",
    "7": "##### ...## ...## ..##. .##.. .##.. .##..",
    "8": ".###. ##.## ##.## .###. ##.## ##.## .###.",
    "9": ".###. ##.## ##.## ##.## .#### ...## .###.",
    "-": ".. .. .. ## .. .. ..",
}
_BOLD = {
    "0": ".#####. ####### ##...## ##...## ##...## ##...## ##...## ##...## ####### .#####.",
    "1": "..## .### #### ..## ..## ..## ..## ..## ..## ..##",
    "2": ".#####. ####### ##...## .....## ...#### .#####. ####... ##..... ####### #######",
    "3": ".#####. ####### ##...## .....## ..####. ..##### .....## ##...## ####### .#####.",
    "4": "...###. ..####. .##.##. ##..##. ##..##. ####### ####### ....##. ....##. ....##.",
    "5": "####### ####### ##..... ######. ####### .....## .....## ##...## ####### .#####.",
    "6": ".#####. ####### ##..... ######. ####### ##...## ##...## ##...## ####### .#####.",
    "7": "####### ####### .....## ....### ...###. ...##.. ..###.. ..##... ..##... ..##...",
    "8": ".#####. ####### ##...## ##...## .#####. ####### ##...## ##...## ####### .#####.",
    "9": ".#####. ####### ##...## ##...## ##...## ####### .###### .....## ####### .#####.",
    "-": "... ... ... ... ### ### ... ... ... ...",
    "?": ".#####. ####### ##...## .....## ...#### ..####. ..##... ....... ..##... ..##...",
}


def spelled(text: str) -> str:
    """In the capitals that there are, without accents. Nothing if some letter has none."""
    parts = unicodedata.normalize("NFKD", text.upper().replace("Œ", "OE").replace("’", "'"))
    plain = "".join(char for char in parts if not unicodedata.combining(char))
    return plain if set(plain) <= set(_LETTERS) else ""


def small(text: str) -> Dots:
    """Five dots tall."""
    return _joined(spelled(text), _LETTERS)


@lru_cache(maxsize=256)
def largest(text: str, width: int, height: int) -> Dots:
    """In so many dots at most. No rows, if even the smallest letters do not fit."""
    text = spelled(text)
    sizes = [_joined(text, face) for face in (_BOLD, _MEDIUM) if set(text) <= set(face)]
    best = sizes[0] if sizes else small(text)
    if not best:
        return ()
    larger = [enlarged(best, times) for times in (4, 3, 2) if len(best) * times <= height]
    fitting = (
        dots
        for dots in (*larger, *sizes, small(text))
        if len(dots) <= height and len(dots[0]) <= width
    )
    return next(fitting, ())


@lru_cache(maxsize=256)
def enlarged(dots: Dots, times: int) -> Dots:
    return tuple("".join(dot * times for dot in row) for row in dots for _ in range(times))


@lru_cache(maxsize=256)
def two_toned(dots: Dots, rows: int) -> Dots:
    """The ink of so many rows from the top becomes "+"."""
    return tuple(row.replace("#", "+") for row in dots[:rows]) + dots[rows:]


def _joined(text: str, face: dict[str, str]) -> Dots:
    glyphs = [face[char].split() for char in text]
    return tuple(".".join(parts) for parts in zip(*glyphs, strict=True))
