"""Canvases written to a terminal, which is sent only what has changed."""

import base64
from collections.abc import Iterator
from functools import lru_cache
from itertools import compress, count, groupby
from operator import itemgetter, ne

from prompt_toolkit.output import ColorDepth, Output
from prompt_toolkit.styles import Attrs, Style

from kinapa.client.tui.toolkit import paint, palette, text_width
from kinapa.client.tui.toolkit.canvas import BLANK, Canvas, Span
from kinapa.client.tui.toolkit.colours import channels, nearest_of_256
from kinapa.protocol.text import printable

# Buttons only: prompt_toolkit would also ask for a report of every movement.
_MOUSE_ON, _MOUSE_OFF = "\x1b[?1000h\x1b[?1006h", "\x1b[?1006l\x1b[?1000l"
_SAVE_TITLE, _RESTORE_TITLE = "\x1b[22;0t", "\x1b[23;0t"
_BEGIN_FRAME, _END_FRAME = "\x1b[?2026h", "\x1b[?2026l"  # so that none is shown half drawn
# Every terminal answers the second question, so nobody waits for an answer to the first in vain.
_ASK_BACKGROUND = "\x1b]11;?\x1b\\\x1b[c"
_CODES = {"bold": "1", "italic": "3", "underline": "4"}
_LEAST_SKIP = 8  # unchanged cells that are worth moving the cursor over


class Display:
    def __init__(self, output: Output) -> None:
        self.gone = False  # as when its window has been closed
        self._output = output
        # Windows' kinds are told by name, since they cannot be imported elsewhere.
        self._kind = type(output).__name__
        self._takes_sequences = self._kind != "Win32Output"
        self._console_mouse = self._kind in ("Win32Output", "ConEmuOutput")
        self._rows: list[list[Span]] = []
        self._area = 0, 0
        self._depth, self._light, self._painted = 1, False, False
        self._pen = ""  # the style in force, on a painted canvas
        self._call: str | None = None

    @property
    def size(self) -> tuple[int, int]:
        rows, columns = self._output.get_size()
        # prompt_toolkit keeps back a column, which only a console that must wrap needs.
        return columns + 1 if self._kind == "Windows10_Output" else columns, rows

    @property
    def resized(self) -> bool:
        return self.size != self._area

    def enter(self) -> None:
        output = self._output
        output.enter_alternate_screen()
        output.disable_autowrap()
        output.enable_bracketed_paste()
        output.reset_cursor_key_mode()
        output.hide_cursor()
        if self._console_mouse:
            output.enable_mouse_support()
        if self._takes_sequences:
            output.write_raw(_MOUSE_ON + _SAVE_TITLE)
        self._call = None
        self.forget()

    def leave(self) -> None:
        output = self._output
        output.set_title("")
        if self._takes_sequences:
            # An error may have come between a frame's beginning and its end.
            output.write_raw(_END_FRAME + _MOUSE_OFF + _RESTORE_TITLE)
        if self._console_mouse:
            output.disable_mouse_support()
        output.reset_attributes()
        output.disable_bracketed_paste()
        output.enable_autowrap()
        output.quit_alternate_screen()
        output.show_cursor()
        self.flush()

    def can_be_asked(self, depth: int) -> bool:
        """Terminals that are simpler than an xterm may print a question, instead of answering."""
        term = getattr(self._output, "term", None) or ""
        return depth >= 8 or (depth > 1 and term.startswith(("xterm", "rxvt")))

    def ask_background(self) -> None:
        self._output.write_raw(_ASK_BACKGROUND)
        self.flush()

    def forget(self) -> None:
        """Have the next canvas written whole."""
        self._rows = []

    def call(self, call: str, bell: bool) -> None:
        """Call the player by the window's title and, if they like, by the bell."""
        if call != self._call:
            self._call = call
            self._output.set_title(f"* {printable(call)} - Kinapa" if call else "Kinapa")
            self.flush(bell=bell and bool(call))

    def copy(self, text: str) -> None:
        """Asks the terminal to put this on its clipboard, which works across SSH too (OSC 52)."""
        if self._takes_sequences:
            self._output.write_raw(f"\x1b]52;c;{base64.b64encode(text.encode()).decode()}\x07")
            self.flush()

    def prepare(self, canvas: Canvas, depth: int) -> None:
        """`flush` then shows it, in one write. `depth` is in bits of colour."""
        width, height = area = canvas.area.w, canvas.area.h
        look = area, depth, canvas.light, canvas.painted
        anew = not self._rows or look != (self._area, self._depth, self._light, self._painted)
        if not anew and self._rows == canvas.rows:
            return
        if self._takes_sequences:
            self._output.write_raw(_BEGIN_FRAME)
        if anew:
            self._area, self._depth, self._light, self._painted = look
            self._rows, self._pen = [[BLANK] * width] * height, ""
            self._output.reset_attributes()
            self._output.erase_screen()
        for y, (old, new) in enumerate(zip(self._rows, canvas.rows, strict=True)):
            if old != new:
                self._rewrite(y, old, new)
        self._rows = canvas.rows
        if self._takes_sequences:
            self._output.write_raw(_END_FRAME)

    def _rewrite(self, y: int, old: list[Span], new: list[Span]) -> None:
        if not text_width.is_certain("".join(map(itemgetter(0), old + new))):
            self._write(0, y, new)  # all of it, since a grapheme may have spilled over others
            return
        for start, stop in _changes(old, new):
            if self._painted:
                self._paint(start, y, new[start:stop])
            else:
                self._write(start, y, new[start:stop])

    def _paint(self, x: int, y: int, cells: list[Span]) -> None:
        """As `_write`, but quicker, for cells of a certain width."""
        parts, pen, depth = [f"\x1b[{y + 1};{x + 1}H"], self._pen, self._depth
        for char, style in cells:
            if style != pen:
                parts.append(_change_of_pen(pen, style, depth))
                pen = style
            parts.append(char)
        self._pen = pen
        self._output.write_raw("".join(parts))

    def _write(self, x: int, y: int, cells: list[Span]) -> None:
        self._move(x, y)
        for style, run in groupby(cells, itemgetter(1)):
            self._set_style(style)
            chars = [char for char, _ in run]
            if text_width.is_certain(text := "".join(chars)):
                self._output.write(text)
            else:
                self._write_singly(x, y, chars)
            x += len(chars)

    def _set_style(self, style: str) -> None:
        if self._painted:
            self._output.write_raw(_change_of_pen(self._pen, style, self._depth))
            self._pen = style
        else:
            depth = ColorDepth.DEPTH_4_BIT if self._depth > 1 else ColorDepth.DEPTH_1_BIT
            self._output.set_attributes(_attributes(style, self._light), depth)

    def _write_singly(self, x: int, y: int, chars: list[str]) -> None:
        """A terminal may draw a grapheme narrower or wider than we think, and nothing shifts."""
        for column, char in enumerate(chars, x):
            if text_width.is_certain(char):
                self._output.write(char)
                continue
            width = text_width.width(char)
            self._output.write(" " * width)
            self._move(column, y)
            self._output.write(char)
            self._move(column + width, y)

    def _move(self, x: int, y: int) -> None:
        first = 1 if self._takes_sequences else 0
        self._output.cursor_goto(y + first, x + first)

    def flush(self, bell: bool = False) -> None:
        try:
            if bell:
                self._output.bell()
            self._output.flush()
        except OSError:
            self.gone = True


def _changes(old: list[Span], new: list[Span]) -> Iterator[tuple[int, int]]:
    start, *others = compress(count(), map(ne, old, new))
    last = start
    for x in others:
        if x - last > _LEAST_SKIP:
            yield start, last + 1
            start = x
        last = x
    yield start, last + 1


@lru_cache(maxsize=16384)
def _change_of_pen(old: str, new: str, depth: int) -> str:
    """Only what differs is sent."""
    codes = []
    if not old or old[paint.ATTRIBUTES] != new[paint.ATTRIBUTES]:
        old, codes = "", ["0", *(_CODES[word] for word in new[paint.ATTRIBUTES].split())]
    for layer, part in ((38, paint.INK), (48, paint.PAPER)):
        if old[part] != new[part]:
            codes.append(f"{layer};{_colour_code(new[part], depth)}")
    return f"\x1b[{';'.join(codes)}m" if codes else ""


@lru_cache(maxsize=4096)
def _colour_code(colour: str, depth: int) -> str:
    return "2;{};{};{}".format(*channels(colour)) if depth > 8 else f"5;{nearest_of_256(colour)}"


@lru_cache(maxsize=4096)
def _attributes(style: str, light: bool) -> Attrs:
    if "ansiblack" in style:  # PuTTY and xterm draw bold black as a grey, which no chip sets off.
        style = style.replace("bold", "")
    return Style([]).get_attrs_for_style_str(palette.on_light(style) if light else style)
