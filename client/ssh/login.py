"""A guest's way to the table. It is all that they have in place of a home screen."""

import hmac
import secrets
from collections.abc import Callable, Hashable
from dataclasses import replace

from kinapa.client.session import JoinDetails, Session
from kinapa.client.tui.screens.questions import join_code_entry, name_entry
from kinapa.client.tui.screens.table import TableScreen
from kinapa.client.tui.screens.tutorial import table_screen
from kinapa.client.tui.toolkit.canvas import Canvas
from kinapa.client.tui.toolkit.dialogs import Choice, Dialog, TextDialog
from kinapa.client.tui.toolkit.scenes import Scene, Scenes
from kinapa.client.tui.toolkit.widgets import Field, Item, draw_banner
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.text import clean_name

CODE_LENGTH = 6
_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"  # none that is easily taken for another


def seat_code(secret: bytes, key: bytes | None) -> str:
    """What proves a guest's seat: always the same for one SSH key, and by lot without a key."""
    lots = hmac.digest(secret, b"key/" + key, "sha256") if key else secrets.token_bytes(32)
    return "".join(_LETTERS[lot % len(_LETTERS)] for lot in lots[:CODE_LENGTH])


class Login(Scene):
    def __init__(
        self,
        scenes: Scenes,
        name: str,
        code: str,
        join: Callable[[JoinDetails, str], Session],
        may_guess: Callable[[], bool],
    ) -> None:
        """`join` takes a ticket and a seat code."""
        self._scenes, self._join, self._may_guess = scenes, join, may_guess
        self._details, self._code = JoinDetails(name), code
        self._dialog: Dialog | None = None

    @property
    def prompt(self) -> Hashable:
        return id(self._dialog)

    def begin(self) -> None:
        try:
            self._rename(clean_name(self._details.name))
        except Refusal:
            self._ask_name()

    def draw(self, canvas: Canvas) -> None:
        draw_banner(canvas, "")
        if self._dialog:
            self._dialog.draw(canvas)

    def press(self, key: str) -> None:
        if dialog := self._dialog:
            dialog.press(key)
            if dialog.done and dialog is self._dialog:
                self._scenes.quit()

    def paste(self, text: str) -> None:
        if self._dialog:
            self._dialog.paste(text)

    def _sit(self, code: str) -> None:
        self._dialog = None
        table = table_screen(
            self._scenes, self._join(replace(self._details), code), self._come_back
        )
        table.seat_code = code
        self._scenes.open(table)

    def _come_back(self, table: TableScreen) -> None:
        _, cause = self._scenes.texts, table.session.cause
        if cause and cause.code == "name_taken":
            mine = Item(_("It is my seat: I have its code"), self._ask_seat_code, "c")
            other = Item(_("Choose another name"), self._ask_name, "n")
            title = _("{name} is already at the table", name=self._details.name)
            self._dialog = Choice(_, title, lambda: [mine, other])
        elif entry := join_code_entry(_, cause, self._enter_with):
            self._dialog = entry
        else:
            self._scenes.failure = cause
            self._scenes.quit()
        self._scenes.close(table)

    def _ask_name(self) -> None:
        self._dialog = name_entry(self._scenes.texts, self._rename)

    def _ask_seat_code(self) -> None:
        _ = self._scenes.texts
        about = _("Type the six characters that the top line of your screen showed.")
        self._dialog = TextDialog(_, _("Seat code"), about, Field(limits.NAME_CHARS), self._claim)

    def _rename(self, name: str) -> None:
        self._details.name = name
        self._sit(self._code)

    def _enter_with(self, join_code: str) -> None:
        self._details.code = join_code
        self._sit(self._code)

    def _claim(self, typed: str) -> None:
        code = "".join(typed.split()).upper()
        if len(code) != CODE_LENGTH or not set(code) <= set(_LETTERS):
            raise Refusal("seat_code_malformed")
        if not self._may_guess():
            raise Refusal("too_many_guesses")
        self._sit(code)
