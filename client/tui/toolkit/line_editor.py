"""One line of typed text, edited as a shell's line is."""

import re
import unicodedata
from collections.abc import Callable
from itertools import accumulate

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from wcwidth import iter_graphemes, strip_sequences

from kinapa.client.tui.toolkit import palette, text_width
from kinapa.client.tui.toolkit.canvas import Canvas, Rect
from kinapa.client.tui.toolkit.keys import LAM_ALEF
from kinapa.protocol.text import printable

# Given the graphemes on one side of the cursor, nearest first, how many of them a key covers.
Reach = Callable[[list[str]], int]


def _one(graphemes: list[str]) -> int:
    return 1


def _word(graphemes: list[str], within: Callable[[str], bool] = str.isalnum) -> int:
    """Buffer's own words end at any letter that is not ASCII."""
    inside = [within(grapheme[0]) for grapheme in graphemes]
    return next((n for n in range(1, len(inside)) if inside[n - 1] and not inside[n]), len(inside))


def _to_space(graphemes: list[str]) -> int:
    return _word(graphemes, lambda char: not char.isspace())


_BACK, _ON = -1, 1
_MOVES: dict[str, tuple[int, Reach]] = {
    **dict.fromkeys(["left", "c-b"], (_BACK, _one)),
    **dict.fromkeys(["right", "c-f"], (_ON, _one)),
    **dict.fromkeys(["alt-b", "alt-left", "c-left"], (_BACK, _word)),
    **dict.fromkeys(["alt-f", "alt-right", "c-right"], (_ON, _word)),
    **dict.fromkeys(["home", "c-a", "c-home"], (_BACK, len)),
    **dict.fromkeys(["end", "c-e", "c-end"], (_ON, len)),
}
_DELETIONS: dict[str, tuple[int, Reach]] = {
    "backspace": (_BACK, _one),
    **dict.fromkeys(["delete", "c-d"], (_ON, _one)),
    **dict.fromkeys(["alt-backspace", "c-backspace"], (_BACK, _word)),
    **dict.fromkeys(["alt-d", "alt-delete", "c-delete"], (_ON, _word)),
    "c-w": (_BACK, _to_space),
    "c-u": (_BACK, len),
    "c-k": (_ON, len),
}
_BREAKS = re.compile(r"[\t-\r\x85\u2028\u2029]+")


class LineEditor:
    def __init__(self, most: int, suggestion: str = "") -> None:
        self._most = most
        self._buffer = Buffer(document=Document(suggestion))
        self._suggested = bool(suggestion)  # so typing replaces it
        self._cut = ""  # what Ctrl-Y puts back
        self._cutting = False  # cuts in a row are put back together

    @property
    def text(self) -> str:
        return self._buffer.text

    def clear(self) -> None:
        self._buffer.text, self._suggested = "", False

    def press(self, key: str) -> None:
        if len(key) == 1:
            self._insert(unicodedata.normalize("NFKC", key) if key == LAM_ALEF else key)
        elif key == "c-y":
            self._insert(self._cut)
        elif key in _MOVES:
            self._buffer.cursor_position += self._distance(*_MOVES[key])
            self._suggested = self._cutting = False
        elif key in _DELETIONS:
            self._delete(*_DELETIONS[key])

    def paste(self, text: str) -> None:
        lines = _BREAKS.split(strip_sequences(text[: 16 * self._most]))
        self._insert(" ".join(filter(None, lines)))

    def draw(self, canvas: Canvas, line: Rect, label: str) -> None:
        x = canvas.put(line.x, line.y, label, palette.KEY, line.w)
        document, room = self._buffer.document, line.right - x
        graphemes = [*iter_graphemes(self.text), " "]
        cursor = len(list(iter_graphemes(document.text_before_cursor)))
        columns = [0, *accumulate(map(text_width.width, graphemes))]
        # Scrolled so that some of what follows the cursor shows too.
        hidden = max(0, min(columns[cursor + 1] - room * 3 // 4, columns[-1] - room))
        style = palette.CHOSEN if self._suggested else palette.PLAIN
        for index, grapheme in enumerate(graphemes):
            if hidden <= columns[index] and columns[index + 1] <= hidden + room:
                shown = palette.LOWERED if index == cursor else style
                canvas.put(x + columns[index] - hidden, line.y, grapheme, shown)

    def _distance(self, direction: int, reach: Reach) -> int:
        document = self._buffer.document
        side = document.text_after_cursor if direction == _ON else document.text_before_cursor
        graphemes = list(iter_graphemes(side))[::direction]
        return direction * sum(map(len, graphemes[: reach(graphemes)]))

    def _delete(self, direction: int, reach: Reach) -> None:
        count, earlier = abs(self._distance(direction, reach)), self._cut if self._cutting else ""
        if direction == _ON:
            cut = earlier + self._buffer.delete(count)
        else:
            cut = self._buffer.delete_before_cursor(count) + earlier
        self._suggested, self._cutting = False, reach is not _one
        if self._cutting and cut:
            self._cut = cut

    def _insert(self, text: str) -> None:
        if not (text := printable(text)):
            return
        if self._suggested:
            self.clear()
        room, self._cutting = self._most - len(self.text), False
        ends = accumulate(map(len, iter_graphemes(text)))
        self._buffer.insert_text(text[: max((end for end in ends if end <= room), default=0)])
