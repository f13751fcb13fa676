"""The line on which a player types chat. Its text outlives a count, and being closed."""

from kinapa.client.texts import Texts
from kinapa.client.tui.board.board import Board
from kinapa.client.tui.toolkit.canvas import Canvas, Rect
from kinapa.client.tui.toolkit.widgets import Field
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits


class Chat:
    def __init__(self, board: Board, texts: Texts) -> None:
        self._board, self._texts = board, texts
        self.field = Field(limits.CHAT_CHARS)
        self.open = False

    def draw(self, canvas: Canvas, line: Rect) -> None:
        _ = self._texts
        keys = "↑↓ " + _("answer") if self._board.answering else _("Esc") + " " + _("back")
        self.field.draw(canvas, line, f"[{keys}] " + _("Say:") + " ")

    def press(self, key: str) -> None:
        """Letters and Space are text here, even during a count. Only the arrows answer."""
        if key in ("up", "down", "left", "right") and self._board.answering:
            self._board.press(key)
        elif key == "escape":
            self.open = False
        elif key == "enter":
            self.open = False
            self._say()
        else:
            self.field.press(key)

    def _say(self) -> None:
        try:
            if self.field.text.strip():
                self._board.session.say(self.field.text)
            self.field.text = ""
        except Refusal as why:
            self._board.complain(why)
