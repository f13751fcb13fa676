"""The game as it is told on screen: the log, and the moment that each move gets."""

from collections import deque
from collections.abc import Iterator
from typing import Literal

from kinapa.client.session import Change, News, Session
from kinapa.client.texts import Texts
from kinapa.client.texts.names import Names
from kinapa.client.texts.narration import Sentence, narrate, notice_line
from kinapa.client.texts.people import comings_and_goings, proposers
from kinapa.client.texts.recap import ratings_line
from kinapa.engine import events
from kinapa.engine.view import View
from kinapa.protocol import messages

Beat = Literal["reveal", "liar", "flip", "win"]

SHORTEST = 0.8  # even at a table with no pauses, unless play goes on
LOOK = 5.0
LOG_LINES = 200


class Timeline:
    def __init__(self, session: Session, texts: Texts) -> None:
        self._session, self._texts, self._clock = session, texts, session.clock
        self._log: deque[tuple[float, Sentence]] = deque(maxlen=LOG_LINES)
        self._told: tuple[str, int] | None = None
        self._view: View | None = None
        self._roster: messages.Roster | None = None
        self.before: View | None = None  # the view one move earlier, if it was seen
        self.began = 0.0
        self._lines: list[tuple[float, Sentence]] = []
        self._beats: list[tuple[Beat, float, float]] = []
        session.listeners.append(self._hear)

    @property
    def log(self) -> list[Sentence]:
        now = self._clock.now()
        return [line for shown_at, line in self._log if shown_at <= now]

    @property
    def beat(self) -> tuple[Beat | None, float]:
        """The part of the moment that is on, and for how long it has been."""
        now = self._clock.now()
        on = ((beat, now - start) for beat, start, end in self._beats if start <= now < end)
        return next(on, (None, now - self.began))

    @property
    def suspense(self) -> bool:
        """Whether a lie is yet to come out."""
        return self.beat[0] == "reveal" and self._beats[-1][0] == "liar"

    @property
    def looking(self) -> bool:
        return self._clock.now() - self.began < LOOK

    def latest(self) -> Iterator[Sentence]:
        """What the last move showed. A flipped object is told only during its moment."""
        now, beat = self._clock.now(), self.beat[0]
        for shown_at, line in self._lines:
            if shown_at > now or line.tone == "turn" or line.public == line.lasting is not None:
                continue
            if any(beat == "liar" and shown_at < start <= now for beat, start, _ in self._beats):
                continue
            yield line._replace(text=line.lasting) if line.lasting and not beat else line

    def next_change(self) -> float | None:
        now = self._clock.now()
        moments = [end for *_, end in self._beats] + [self.began + LOOK]
        return min((moment - now for moment in moments if moment > now), default=None)

    def skip(self) -> None:
        """Go to the end of the moment: the player wants to get on."""
        now = self._clock.now()
        self._beats = [(beat, min(start, now), min(end, now)) for beat, start, end in self._beats]
        self._lines = [(min(shown_at, now), line) for shown_at, line in self._lines]
        self._log = deque(((min(at, now), line) for at, line in self._log), maxlen=LOG_LINES)

    def add(self, line: Sentence) -> None:
        self._log.append((self._clock.now(), line))

    def _hear(self, news: News) -> None:
        _ = self._texts
        match news:
            case messages.Position():
                self._tell(news)
            case messages.Roster():
                before, self._roster = self._roster or news, news
                for text in comings_and_goings(before, news, self._texts):
                    self.add(Sentence(text))
                for name in proposers(before, news):
                    text = _("{name} proposes to abandon this game.", name=name)
                    self.add(Sentence(text + " " + _("To agree, open the menu.")))
            case Change.RATED:
                self.add(Sentence(ratings_line(self._session, _)))
            case messages.Chat(name, text):
                self.add(Sentence(_("{name}: {text}", name=name, text=text), "chat"))
            case messages.Notice() if line := notice_line(news, self._texts):
                self.add(line)

    def _tell(self, position: messages.Position) -> None:
        deal, names = self._session.deal, Names.at(self._session, self._texts)
        if not deal or not names:
            return
        view = position.view
        if self._told == (deal.game, position.step) and view == self._view:
            return  # sent again after a reconnection
        self.skip()
        self.before = self._view if self._told == (deal.game, position.step - 1) else None
        self._told, self._view = (deal.game, position.step), view
        self.began = shown_at = self._clock.now()
        self._beats = self._plan(view, self._session.until(position.ready_at))
        self._lines = []
        for event in view.events:
            if isinstance(event, events.Demanded) and self._beats[-1][0] == "liar":
                shown_at = self._beats[-1][1]
            for line in narrate(event, names):
                self._lines.append((shown_at, line))
                if line.lasting is None or (line.lasting and position.aid):
                    self._log.append((shown_at, line))
                elif line.lasting:
                    self._log.append((shown_at, Sentence(line.lasting)))

    def _plan(self, view: View, pause: float) -> list[tuple[Beat, float, float]]:
        kinds = {type(event) for event in view.events}
        known: list[tuple[type, Beat]] = [
            (events.Answered, "reveal"),
            (events.Lied, "liar"),
            (events.Flipped, "flip"),
            (events.Won, "win"),
        ]
        beats = [beat for kind, beat in known if kind in kinds]
        each = max(SHORTEST, pause / max(1, len(set(beats) - {"win"})))
        starts = [self.began + each * index for index in range(len(beats))]
        return [(beat, start, start + each) for beat, start in zip(beats, starts, strict=True)]


class Stills(Timeline):
    """In a replay, the last moment of a move stays up until the next is asked for."""

    @property
    def beat(self) -> tuple[Beat | None, float]:
        return self._beats[-1][0] if self._beats else None, LOOK

    @property
    def looking(self) -> bool:
        return True

    def _plan(self, view: View, pause: float) -> list[tuple[Beat, float, float]]:
        return [(beat, self.began, self.began) for beat, *_ in super()._plan(view, pause)]
