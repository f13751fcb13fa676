"""The tutorial, on the real table screen."""

from collections.abc import Callable, Hashable

from kinapa.client.presenter.tutorial import Coach
from kinapa.client.tui.screens.table import Room
from kinapa.client.tui.toolkit.canvas import Canvas
from kinapa.client.tui.toolkit.dialogs import Choice
from kinapa.client.tui.toolkit.scenes import Shell
from kinapa.client.tui.toolkit.widgets import Hint, Item


class Classroom(Room):
    def __init__(self, shell: Shell, name: str, on_done: Callable[[], None] = lambda: None) -> None:
        """`on_done` is called only if the tutorial is played to its end."""
        self._coach = coach = Coach(shell.clock, name)

        def on_end(room: Room) -> None:
            shell.close(room)
            if coach.done:
                on_done()

        super().__init__(shell, coach.session, on_end)
        coach.on_lesson = lambda: shell.on_change()
        coach.begin()

    @property
    def prompt(self) -> Hashable:
        return super().prompt, self._coach.waiting, self._coach.lesson

    def title(self, canvas: Canvas) -> str:
        done = round(10 * self._coach.progress)
        return self.texts("tutorial") + " " + "█" * done + "░" * (10 - done)

    def draw_game(self, canvas: Canvas) -> list[Hint]:
        _, coach = self.texts, self._coach
        if self.board.story.suspense:
            return self.board.draw(canvas, _("Every hand is up, yet somebody has the card…"))
        hints = self.board.draw(canvas, _(coach.lesson))
        if not coach.waiting:
            return hints
        recap = [Hint("r", _("who lied?"), "r")] if self.session.over else []
        return [Hint(_("Enter"), _("go on"), "enter"), *recap]

    def menu(self) -> Choice:
        _ = self.texts
        leave = Item(_("Leave the tutorial"), self.close, "l")
        return Choice(_, _("Menu"), lambda: [Item(_("Back to the table"), lambda: None), leave])

    def command(self, key: str) -> None:
        if key not in ("enter", " "):
            super().command(key)
        elif self.board.story.suspense:
            self.board.story.skip()
        else:
            self._coach.go_on()
