"""Boxes that lie over a screen until they are answered or dismissed."""

from collections.abc import Callable, Sequence

from kinapa.client.texts import Texts
from kinapa.client.texts.refusals import explain
from kinapa.client.tui.toolkit import palette, text_width
from kinapa.client.tui.toolkit.canvas import Canvas, Rect
from kinapa.client.tui.toolkit.scenes import Scene
from kinapa.client.tui.toolkit.widgets import Field, Hint, Item, Menu, draw_dialog, draw_hints
from kinapa.engine.refusal import Refusal

WIDTH = 56


class Dialog(Scene):
    """Its owner shows it until it is `done`."""

    def __init__(self, texts: Texts) -> None:
        self.texts = texts
        self.done = False

    def hints(self) -> list[Hint]:
        _ = self.texts
        return [Hint(_("Esc"), _("back"), "escape")]

    def frame(self, canvas: Canvas, title: str, width: int, height: int) -> Rect:
        canvas.fill(Rect(0, canvas.area.h - 1, canvas.area.w, 1))
        canvas.on_click(Rect(0, canvas.area.h - 1, canvas.area.w, 1), lambda: None)
        draw_hints(canvas, 1, canvas.area.h - 1, self.hints())
        return draw_dialog(canvas, title, width, height)


class Choice(Dialog):
    """A menu that closes when an item is used, unless the item is a setting."""

    def __init__(self, texts: Texts, title: str, items: Callable[[], Sequence[Item]]) -> None:
        super().__init__(texts)
        self._title = title
        self._menu = Menu(lambda: [self._closing(item) for item in items()])

    def hints(self) -> list[Hint]:
        _ = self.texts
        return [Hint("↑↓", _("choose")), Hint(_("Enter"), _("do it"), "enter"), *super().hints()]

    def draw(self, canvas: Canvas) -> None:
        count = len(self._menu.items())
        inside = self.frame(canvas, self._title, WIDTH, count + 4)
        rows = max(1, min(count, inside.h - 4))
        self._menu.draw(canvas, Rect(inside.x, inside.y + 1, inside.w, rows))
        if chosen := self._menu.chosen:
            canvas.paragraph(inside, inside.y + rows + 2, chosen.about, palette.FAINT)

    def press(self, key: str) -> None:
        if not self._menu.press(key) and key == "escape":
            self.done = True

    def _closing(self, item: Item) -> Item:
        def act() -> None:
            self.done = True
            if item.act:
                item.act()

        return item._replace(act=act) if item.act else item


class TextDialog(Dialog):
    """Asks for a line of text. If `accept` refuses it, the reason shows and the text stays."""

    def __init__(
        self, texts: Texts, title: str, about: str, field: Field, accept: Callable[[str], object]
    ) -> None:
        super().__init__(texts)
        self._title, self._about, self._field, self._accept = title, about, field, accept
        self._error = ""

    def hints(self) -> list[Hint]:
        _ = self.texts
        return [Hint(_("Enter"), _("confirm"), "enter"), *super().hints()]

    def draw(self, canvas: Canvas) -> None:
        lines = len(text_width.wrap(self._about, min(WIDTH, canvas.area.w - 4)))
        inside = self.frame(canvas, self._title, WIDTH, lines + 5)
        y = canvas.paragraph(inside, inside.y + 1, self._about) + 1
        self._field.draw(canvas, Rect(inside.x, y, inside.w, 1), "► ")
        canvas.paragraph(inside, y + 1, self._error, palette.BAD)

    def press(self, key: str) -> None:
        if key == "enter":
            try:
                self._accept(self._field.text)
                self.done = True
            except Refusal as why:
                self._error = explain(why, self.texts)
        elif key == "escape":
            self.done = True
        else:
            self._field.press(key)

    def paste(self, text: str) -> None:
        self._field.paste(text)


class Page(Dialog):
    """Text to read, as paragraphs with a style each."""

    def __init__(self, texts: Texts, title: str, paragraphs: Sequence[tuple[str, str]]) -> None:
        super().__init__(texts)
        self._title, self._paragraphs = title, paragraphs
        self._top = self._hidden = 0

    def hints(self) -> list[Hint]:
        _ = self.texts
        scroll = [Hint("↑", _("back up"), "pageup"), Hint("↓", _("more"), "pagedown")]
        return [*(scroll if self._hidden else []), *super().hints()]

    def draw(self, canvas: Canvas) -> None:
        width = min(92, canvas.area.w - 4)
        lines = [
            (line, style)
            for text, style in self._paragraphs
            for line in text_width.wrap(text, width) or [""]
        ]
        self._hidden = max(0, len(lines) - (canvas.area.h - 4))
        self._top = max(0, min(self._top, self._hidden))
        inside = self.frame(canvas, self._title, width, len(lines))
        for y, (line, style) in enumerate(lines[self._top :][: max(0, inside.h)], inside.y):
            canvas.put(inside.x, y, line, style)
        if self._top < self._hidden:
            canvas.put(inside.right - 4, inside.bottom, " ▼ ", palette.KEY)

    def press(self, key: str) -> None:
        steps = {"up": -1, "down": 1, "pageup": -8, "pagedown": 8}
        if key in steps:
            self._top = max(0, min(self._top + steps[key], self._hidden))
        elif key.lower() in ("escape", "enter", "q", "?", ",", "r"):
            self.done = True
