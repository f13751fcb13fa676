"""The tutor leads a learner through a scripted game, on an ordinary session. It does no I/O."""

from collections.abc import Callable

from kinapa.client.playback import Playback
from kinapa.client.texts.lessons import BOTS, Chapter
from kinapa.engine.legal import choice_in
from kinapa.engine.moves import Ask
from kinapa.engine.record import Record
from kinapa.protocol import messages
from kinapa.protocol.clock import Alarm, Clock

LEARNER = 0
BOT_THINKING_SECONDS = 1.0


class Tutor:
    """A tutor stands in for the server: it plays the bots, and accepts only scripted moves."""

    def __init__(self, clock: Clock, name: str, chapter: Chapter, window: float) -> None:
        """A count that the learner answers lasts `window` seconds."""
        self._steps = chapter.steps
        moves = tuple(step.move for step in chapter.steps if step.move)
        record = Record((name, *BOTS)[: chapter.setup.players], chapter.setup, moves)
        bots = frozenset({1, 2, 3})
        self._playback = Playback(clock, record, bots, self._handle_request, chapter.teams)
        self.session = self._playback.session
        self.lesson = ""  # in English, since it is translated when it is shown
        self.serial = 0  # It counts the lessons, so that a repeated nudge is said again.
        self.waiting = False  # whether the learner must call `go_on`
        self.done = False
        self.on_lesson: Callable[[], object] = lambda: None
        self._window, self._alarm = window, Alarm(clock)
        self._index = 0
        self._count_again = False

    @property
    def progress(self) -> float:
        return self._index / (len(self._steps) - 1)

    def begin(self) -> None:
        self._playback.begin(LEARNER)
        self._show(0)

    def go_on(self) -> None:
        if not self.waiting:
            return
        self.waiting = False
        if self._index == len(self._steps) - 1:
            self.done = True
        elif self._count_again:
            self._play()
        else:
            self._index += 1
            self._show(self._playback.step)

    @property
    def _learners_move(self) -> bool:
        mover = self._playback.states[self._playback.step].mover
        return mover == LEARNER and self._steps[self._index].move is not None

    def _show(self, position_step: int) -> None:
        step, playback = self._steps[self._index], self._playback
        playback.step = position_step
        position = playback.position(position_step, awaited=self._learners_move)
        self.session.hear(position)
        if position.view.phase == "over":
            playback.finish()
        self.waiting = not step.move
        if step.say:
            self._say(step.say)
        if isinstance(step.move, Ask) and not self._learners_move:
            self._play()
        elif step.move and not self._learners_move:
            self._alarm.at(position.ready_at + BOT_THINKING_SECONDS, self._play)

    def _play(self) -> None:
        move, self._count_again = self._steps[self._index].move, False
        if self.session.ended:
            return
        if isinstance(move, Ask):
            length = 2.0 if self._learners_move else self._window
            self._playback.count(move, length)
            self._alarm.after(length + 0.05, lambda: self._check_answer(move))
        else:
            self._advance()

    def _check_answer(self, ask: Ask) -> None:
        if (LEARNER in self.session.answer) == (LEARNER in ask.raised):
            self._advance()
        else:
            self.waiting = self._count_again = True
            self._nudge()

    def _advance(self) -> None:
        if not self.session.ended:
            self._index += 1
            self._show(self._playback.step + 1)

    def _handle_request(self, request: messages.Request) -> None:
        if isinstance(request, messages.Say):
            self.session.hear(messages.Chat(self.session.details.name, request.text))
        elif isinstance(request, messages.Play):
            state, whole = self._playback.states[self._playback.step], self._steps[self._index].move
            move = whole and choice_in(state, whole)
            if self._learners_move and request.move == move:
                self._play()
            else:
                self._nudge()

    def _nudge(self) -> None:
        """The position is sent again with a hint, after the learner strays from the script."""
        self.session.hear(self._playback.position(self._playback.step, self._learners_move))
        self._say(self._steps[self._index].nudge or self.lesson)

    def _say(self, lesson: str) -> None:
        self.lesson, self.serial = lesson, self.serial + 1
        self.on_lesson()
