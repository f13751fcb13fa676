"""Parts that several screens share."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from kinapa.client.texts import Texts
from kinapa.client.tui.toolkit import palette, text_width
from kinapa.client.tui.toolkit.canvas import Action, Canvas, Rect
from kinapa.client.tui.toolkit.keys import as_command
from kinapa.protocol.text import printable


class Hint(NamedTuple):
    """A key and what it does. A click on the hint presses `sends`."""

    label: str
    does: str
    sends: str = ""


def draw_hints(canvas: Canvas, x: int, y: int, hints: Sequence[Hint], style: str = "") -> None:
    for hint in hints:
        if x + text_width.width(f"{hint.label} {hint.does}") > canvas.area.w:
            return
        end = canvas.put(x, y, hint.label, f"{style} bold" if style else palette.KEY)
        end = canvas.put(end, y, f" {hint.does}", style)
        if hint.sends:
            canvas.on_click(Rect(x, y, end - x, 1), hint.sends)
        x = end + 2


def draw_banner(canvas: Canvas, title: str, hints: Sequence[Hint] = ()) -> None:
    canvas.fill(Rect(0, 0, canvas.area.w, 1), style=palette.BANNER)
    needed = sum(text_width.width(f"{hint.label} {hint.does}") + 2 for hint in hints)
    start = max(9, canvas.area.w - needed + 1)
    x = canvas.put(1, 0, "KINAPA  ", f"{palette.BANNER} bold")
    canvas.put(x, 0, title, palette.BANNER, start - x - 2)
    draw_hints(canvas, start, 0, hints, palette.BANNER)


def draw_dialog(canvas: Canvas, title: str, width: int, height: int) -> Rect:
    """Clear a framed space in the middle of the screen, and return its inside."""
    frame = canvas.area.inset(0, 1).centred(width + 4, height + 2)
    canvas.on_click(canvas.area.inset(0, 1), "escape")
    canvas.on_click(frame, lambda: None)
    canvas.fill(frame)
    canvas.box(frame, palette.CURSOR)
    canvas.put(frame.x + 2, frame.y, f" {title} ", palette.BOLD, frame.w - 4)
    return frame.inset(2, 1)


class Item(NamedTuple):
    label: str
    act: Action | None = None
    key: str = ""
    value: str = ""
    adjust: Callable[[int], object] | None = None  # by -1 or 1
    about: str = ""

    @property
    def live(self) -> bool:
        return bool(self.act or self.adjust)


def switch(_: Texts, label: str, on: bool, flip: Action, about: str, key: str = "") -> Item:
    value = _("yes") if on else _("no")
    return Item(label, key=key, value=value, adjust=lambda step: flip(), about=about)


def draw_columns(
    canvas: Canvas,
    area: Rect,
    headings: Sequence[str],
    rows: Sequence[Sequence[object]],
    me: str | None = None,
) -> None:
    """Names on the left and figures on the right. The row that starts with `me` stands out."""
    lines = [list(map(str, line)) for line in (headings, *rows)][: area.h]
    widths = [max(map(text_width.width, column)) + 1 for column in zip(*lines, strict=True)][1:]
    for y, (name, *figures) in enumerate(lines, area.y):
        style = palette.FAINT if y == area.y else palette.KEY if name == me else palette.PLAIN
        x = area.right - sum(widths)
        canvas.put(area.x, y, name, style, x - area.x)
        for figure, width in zip(figures, widths, strict=True):
            x += width
            canvas.put(x - text_width.width(figure), y, figure, style)


class Menu:
    """A list that is asked for its items afresh each time, so that it is never out of date."""

    def __init__(self, items: Callable[[], Sequence[Item]]) -> None:
        self.items = items
        self.cursor = 0
        self._labels: list[str] = []
        self._steered = False

    @property
    def chosen(self) -> Item | None:
        items = self.items()
        return items[self._settle(items)] if items else None

    def draw(self, canvas: Canvas, area: Rect) -> None:
        items = self.items()
        cursor = self._settle(items)
        top = max(0, min(cursor - area.h // 2, len(items) - area.h))
        for index, item in list(enumerate(items))[top : top + max(0, area.h)]:
            self._draw_item(canvas, Rect(area.x, area.y + index - top, area.w, 1), index, item)

    def press(self, key: str) -> bool:
        """Whether the key meant something here."""
        items, key = self.items(), as_command(key)
        live = [index for index, item in enumerate(items) if item.live]
        if not live:
            return False
        item = items[self._settle(items)]
        place = live.index(self.cursor)
        self._steered |= key in ("up", "down", "tab", "pageup", "pagedown")
        if key in ("up", "down", "tab"):
            self.cursor = live[(place + (-1 if key == "up" else 1)) % len(live)]
        elif key in ("pageup", "pagedown"):
            self.cursor = live[max(0, min(len(live) - 1, place + (-8 if key == "pageup" else 8)))]
        elif key in ("left", "right") and item.adjust:
            item.adjust(-1 if key == "left" else 1)
        elif key == "enter":
            self._use(self.cursor, item)
        elif direct := [index for index in live if items[index].key == key]:
            before = self.cursor, self._steered  # a direct key leaves Enter's meaning alone
            self._use(direct[0], items[direct[0]])
            self.cursor, self._steered = before
        else:
            return False
        return True

    def _use(self, index: int, item: Item, step: int = 1) -> None:
        self.cursor, self._steered = index, True
        if item.act:
            item.act()
        elif item.adjust:
            item.adjust(step)

    def _settle(self, items: Sequence[Item]) -> int:
        """Once steered, the cursor stays with its item as others come and go."""
        live = [index for index, item in enumerate(items) if item.live] or [0]
        before, self._labels = self._labels, [item.label for item in items]
        if before and before != self._labels:
            if not self._steered:
                self.cursor = 0
            elif (label := before[min(self.cursor, len(before) - 1)]) in self._labels:
                self.cursor = self._labels.index(label)
        if self.cursor not in live:
            self.cursor = min(live, key=lambda index: abs(index - self.cursor))
        return self.cursor

    def _draw_item(self, canvas: Canvas, line: Rect, index: int, item: Item) -> None:
        chosen = item.live and index == self.cursor
        style = palette.CHOSEN if chosen else palette.PLAIN if item.live else palette.FAINT
        value = text_width.fit(item.value, line.w * 2 // 3)
        value = f"◄ {value} ►" if item.adjust else value
        start = line.right - text_width.width(value) - 1
        canvas.fill(line, style=style if chosen else "")
        canvas.put(line.x, line.y, "►" if chosen else " ", style)
        if item.live:
            canvas.put(line.x + 2, line.y, item.key, style if chosen else palette.KEY)
            canvas.on_click(line, lambda: self._use(index, item))
        canvas.put(line.x + 4, line.y, item.label, style, start - line.x - 5)
        canvas.put(start, line.y, value, style)
        if item.adjust:
            canvas.on_click(Rect(start - 1, line.y, 3, 1), lambda: self._use(index, item, -1))


class Field:
    """One line of typed text."""

    def __init__(self, most: int, text: str = "") -> None:
        self.text = text
        self._most = most
        self._suggested = bool(text)  # so typing replaces it

    def press(self, key: str) -> None:
        if len(key) == 1:
            self.paste(key)
            return
        self._suggested = False
        if key == "backspace":
            self.text = self.text[:-1]

    def paste(self, text: str) -> None:
        kept, self._suggested = "" if self._suggested else self.text, False
        self.text = (kept + printable(text[: 4 * self._most]))[: self._most]

    def draw(self, canvas: Canvas, line: Rect, label: str) -> None:
        x = canvas.put(line.x, line.y, label, palette.KEY)
        shown = self.text
        while shown and text_width.width(shown) >= line.right - x:
            shown = shown[1:]
        x = canvas.put(x, line.y, shown, palette.CHOSEN if self._suggested else palette.PLAIN)
        canvas.put(x, line.y, " ", palette.LOWERED)
