"""The tutorial, line by line."""

from kinapa.client.plain import words
from kinapa.client.plain.narrator import Write
from kinapa.client.plain.table import PlainTable
from kinapa.client.presenter.tutorial import Tutorial
from kinapa.client.session import Change, News
from kinapa.client.settings import Settings
from kinapa.client.texts import Texts
from kinapa.protocol.clock import Clock

WINDOW = 10.0  # time to hear the question read out
TOO_LATE = 1.0  # an Enter so soon after a count was meant for that count, and skips no lesson
_NEEDS_A_SERVER = {
    "start",
    "force",
    "ready",
    "wait",
    "bots",
    "set",
    "first",
    "remove",
    "pause",
    "resume",
    "abandon",
}


class PlainTutorial(PlainTable):
    def __init__(
        self, clock: Clock, name: str, texts: Texts, settings: Settings, write: Write
    ) -> None:
        self.lessons = Tutorial(clock, name, WINDOW)
        super().__init__(self.lessons.session, texts, settings, write, led=True)
        self._deaf_until = 0.0
        self.lessons.on_lesson = self._teach
        self.session.listeners.append(self._note_count)
        self.lessons.begin()

    def read(self, line: str) -> None:
        _, command = self._texts, words.split(line)[0]
        if command in _NEEDS_A_SERVER:
            self.narrator.say(
                _("Not in the tutorial. Type “{leave}” to end it.", **words.spoken(_))
            )
        elif self.lessons.waiting and not line.strip():
            if self.session.clock.now() >= self._deaf_until:
                self.lessons.go_on()
            else:
                self.narrator.say(_("Press Enter to go on."))
        elif command == "turn" or (self.lessons.waiting and line.strip()[:1].isdigit()):
            self._teach()
        else:
            super().read(line)

    def _teach(self) -> None:
        _ = self._texts
        self.narrator.say(_(self.lessons.lesson))
        if self.lessons.waiting:
            self.narrator.say(_("Press Enter to go on."))
        elif self.session.legal:
            self.narrator.say(_("Type the number of a choice, then Enter."))
            self.narrator.offer()

    def _note_count(self, news: News) -> None:
        if news is Change.COUNT_CLOSED and self.session.count and self.session.count.seats:
            self._deaf_until = self.session.clock.now() + TOO_LATE
