"""The tutorial, on the real table screen."""

from collections.abc import Callable, Hashable

from kinapa.client.presenter.tutorial import Tutorial
from kinapa.client.session import Session
from kinapa.client.tui.screens.table import TableScreen
from kinapa.client.tui.toolkit.canvas import Canvas
from kinapa.client.tui.toolkit.dialogs import Choice
from kinapa.client.tui.toolkit.scenes import Scenes
from kinapa.client.tui.toolkit.widgets import Hint, Item


class TutorialScreen(TableScreen):
    def __init__(
        self, scenes: Scenes, name: str, on_done: Callable[[], None] = lambda: None
    ) -> None:
        """`on_done` is called only if the tutorial is played to its end."""
        self._lessons = lessons = Tutorial(scenes.clock, name)

        def on_end(table: TableScreen) -> None:
            scenes.close(table)
            if lessons.done:
                on_done()

        super().__init__(scenes, lessons.session, on_end)
        lessons.on_lesson = lambda: scenes.on_change()
        lessons.begin()

    @property
    def prompt(self) -> Hashable:
        return super().prompt, self._lessons.waiting, self._lessons.lesson

    def title(self, canvas: Canvas) -> str:
        done = round(10 * self._lessons.progress)
        return self.texts("tutorial") + " " + "█" * done + "░" * (10 - done)

    def draw_game(self, canvas: Canvas) -> list[Hint]:
        _, lessons = self.texts, self._lessons
        if self.board.timeline.suspense:
            return self.board.draw(canvas, _("Every hand is up, yet somebody has the card…"))
        hints = self.board.draw(canvas, _(lessons.lesson))
        if not lessons.waiting:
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
        elif self.board.timeline.suspense:
            self.board.timeline.skip()
        else:
            self._lessons.go_on()


def table_screen(
    scenes: Scenes, session: Session, on_end: Callable[[TableScreen], None]
) -> TableScreen:
    """A table's screen, from whose lobby the tutorial can be taken."""
    table = TableScreen(scenes, session, on_end)
    table.open_tutorial = lambda on_done: scenes.open(
        TutorialScreen(scenes, session.details.name, on_done)
    )
    return table
