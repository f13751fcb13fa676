"""Canvases written to a terminal, which is sent only what has changed."""

from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from prompt_toolkit.output import ColorDepth, Output
from prompt_toolkit.styles import Attrs, Style

from kinapa.client.tui.toolkit import palette, text_width
from kinapa.client.tui.toolkit.canvas import BLANK, Canvas, Span
from kinapa.protocol.text import printable

# Buttons only: prompt_toolkit would also ask for a report of every movement.
_MOUSE_ON, _MOUSE_OFF = "\x1b[?1000h\x1b[?1006h", "\x1b[?1006l\x1b[?1000l"
_SAVE_TITLE, _RESTORE_TITLE = "\x1b[22;0t", "\x1b[23;0t"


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
        self._depth, self._light = ColorDepth.DEPTH_1_BIT, False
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
            output.write_raw(_MOUSE_OFF + _RESTORE_TITLE)
        if self._console_mouse:
            output.disable_mouse_support()
        output.reset_attributes()
        output.disable_bracketed_paste()
        output.enable_autowrap()
        output.quit_alternate_screen()
        output.show_cursor()
        self._flush()

    def forget(self) -> None:
        """Have the next canvas written whole."""
        self._rows = []

    def call(self, call: str, bell: bool) -> None:
        """Call the player by the window's title and, if they like, by the bell."""
        if call != self._call:
            self._call = call
            self._output.set_title(f"* {printable(call)} - Kinapa" if call else "Kinapa")
            self._flush(bell=bell and bool(call))

    def show(self, canvas: Canvas, colour: bool, light: bool) -> None:
        width, height = area = canvas.area.w, canvas.area.h
        depth = ColorDepth.DEPTH_4_BIT if colour else ColorDepth.DEPTH_1_BIT
        if not self._rows or (area, depth, light) != (self._area, self._depth, self._light):
            self._area, self._depth, self._light = area, depth, light
            self._rows = [[BLANK] * width] * height
            self._output.reset_attributes()
            self._output.erase_screen()
        for y, (old, new) in enumerate(zip(self._rows, canvas.rows, strict=True)):
            if old != new:
                start, stop = _to_rewrite(old, new)
                self._write(start, y, new[start:stop])
        self._rows = canvas.rows
        self._flush()

    def _write(self, x: int, y: int, cells: list[Span]) -> None:
        self._move(x, y)
        for style, run in groupby(cells, itemgetter(1)):
            self._output.set_attributes(_attributes(style, self._light), self._depth)
            chars = [char for char, _ in run]
            if text_width.is_certain(text := "".join(chars)):
                self._output.write(text)
            else:
                self._write_singly(x, y, chars)
            x += len(chars)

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

    def _flush(self, bell: bool = False) -> None:
        try:
            if bell:
                self._output.bell()
            self._output.flush()
        except OSError:
            self.gone = True


def _to_rewrite(old: list[Span], new: list[Span]) -> tuple[int, int]:
    """The columns that differ, or all if a grapheme may have spilled over its neighbours."""
    if not text_width.is_certain("".join(map(itemgetter(0), old + new))):
        return 0, len(new)
    columns = range(len(new))
    first = next(x for x in columns if old[x] != new[x])
    return first, next(x for x in reversed(columns) if old[x] != new[x]) + 1


@lru_cache(maxsize=4096)
def _attributes(style: str, light: bool) -> Attrs:
    return Style([]).get_attrs_for_style_str(palette.on_light(style) if light else style)
