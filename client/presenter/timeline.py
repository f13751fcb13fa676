"""A table's news as it is told: the log, and the moments that each move gets."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from kinapa.client.presenter.description import Message, MomentKind
from kinapa.client.presenter.presenter import Presenter
from kinapa.client.session import Change, News, Session
from kinapa.client.texts.names import Names
from kinapa.client.texts.narration import Sentence, narrate, notice_line
from kinapa.client.texts.people import roster_news
from kinapa.client.texts.recap import ratings_line, score_sentences
from kinapa.engine import events
from kinapa.engine.view import View
from kinapa.protocol import messages
from kinapa.protocol.clock import Alarm
from kinapa.protocol.text import printable

SHORTEST = 0.8  # even at a table with no pauses, unless play goes on
LOOK = 5.0  # for which the cards of a reserve stay up
LOG_LINES = 200

_KINDS: dict[type, MomentKind] = {
    events.Answered: "hands",
    events.Flipped: "flip",
    events.Won: "win",
}


class Part(NamedTuple):
    """So much of a move as is told at once."""

    kind: MomentKind | None
    sentences: list[Sentence]


class Timeline:
    def __init__(self, presenter: Presenter, session: Session, still: bool = False) -> None:
        """With `still`, as in a replay, a move's last moment is up until the next move."""
        self._presenter, self._session, self._still = presenter, session, still
        self._texts = presenter.texts
        self._logs = {discreet: deque[Message](maxlen=LOG_LINES) for discreet in (False, True)}
        self._told: tuple[str, int] | None = None
        self._view: View | None = None
        self._roster: messages.Roster | None = None
        self._parts: deque[Part] = deque()  # yet to come
        self._afterwards: list[Sentence] = []
        self._part_seconds = 0.0
        self._alarm = Alarm(session.clock)
        self.before: View | None = None  # the view one move earlier, if it was seen
        self.moment: MomentKind | None = None
        self.sentences: list[Sentence] = []  # of the part that is on, or else was last
        self.began = 0.0  # that part, on the server's clock

    @property
    def suspense(self) -> bool:
        """Whether a lie is yet to come out, so that the table must look as it did before."""
        return any(part.kind == "liar" for part in self._parts)

    def log(self, discreet: bool) -> tuple[Message, ...]:
        return tuple(self._logs[discreet])

    def add(self, sentence: Sentence) -> None:
        serial, remembers = self._presenter.next_serial(), self._has_memory_aid()
        for discreet, log in self._logs.items():
            said = printable(sentence.shown(discreet))
            kept = (
                said
                if sentence.lasting is None or (sentence.lasting and remembers)
                else sentence.lasting
            )
            log.append(Message(serial, kept, sentence.tone, "" if said == kept else said))

    def say(self, lines: Iterable[str]) -> None:
        """Only to those who cannot see the table."""
        for line in lines:
            self.add(Sentence(line, lasting=""))

    def skip(self) -> None:
        """Go to the end of the move: the player wants to get on, or the game has."""
        self._alarm.clear()
        while self._parts:
            self._begin_part()
        self.moment = None

    def stop(self) -> None:
        self._alarm.clear()

    def hear(self, news: News) -> None:
        _ = self._texts
        match news:
            case messages.Position():
                self._tell(news)
            case messages.Roster():
                before, self._roster = self._roster or news, news
                for sentence in roster_news(before, news, _):
                    self.add(sentence)
                if news.match.scores and news.match.scores != before.match.scores:
                    self._add_last(
                        Sentence(line, lasting="") for line in score_sentences(self._session, _)
                    )
            case Change.COUNT_OPENED:
                self.skip()
            case Change.RATED:
                self._add_last([Sentence(ratings_line(self._session, _))])
            case messages.Chat(name, text):
                self.add(Sentence(_("{name}: {text}", name=name, text=text), "chat"))
            case messages.Notice() if notice := notice_line(news, _):
                self.add(notice)
            case messages.Over(abandoned=True):
                self.add(Sentence(_("This game was abandoned.")))
            case messages.Welcome() if self._roster:
                self.say([_("The link is back.")])

    def _add_last(self, sentences: Iterable[Sentence]) -> None:
        """What follows from a move is not told before the move is."""
        self._afterwards += sentences
        while self._afterwards and not self._parts:
            self.add(self._afterwards.pop(0))

    def _has_memory_aid(self) -> bool:
        return bool(self._session.position and self._session.position.aid)

    def _tell(self, position: messages.Position) -> None:
        session, view = self._session, position.view
        names = Names.at(session, self._texts)
        if not session.deal or not names:
            return
        game = session.deal.game
        if self._told == (game, position.step) and view == self._view:
            return  # sent again after a reconnection
        self.skip()
        if not self._told or self._told[0] != game:
            self.say(names.opening(position.step))
        self.before = self._view if self._told == (game, position.step - 1) else None
        self._told, self._view = (game, position.step), view
        self._parts = deque(_parts(names))
        timed = sum(part.kind != "win" for part in self._parts)
        self._part_seconds = session.until(position.ready_at) / max(1, timed)
        self._next_part()

    def _next_part(self) -> None:
        self.moment = None
        if self._parts:
            self._begin_part()
        while self._still and self._parts:
            self._begin_part()
        if self.moment and not self._still:
            seconds = self._part_seconds if self.suspense else max(SHORTEST, self._part_seconds)
            self._alarm.after(seconds, self._end_part)

    def _end_part(self) -> None:
        self._next_part()
        self._presenter.refresh()

    def _begin_part(self) -> None:
        self.moment, self.sentences = self._parts.popleft()
        self.began = self._session.server_now()
        for sentence in self.sentences:
            self.add(sentence)
        self._add_last(())


def _parts(names: Names) -> list[Part]:
    told, parts = names.view.events, list[Part]()
    for event in told:
        kind = _KINDS.get(type(event))
        if isinstance(event, events.Demanded) and events.Lied(event.seat) in told:
            kind = "liar"
        if kind or not parts:
            parts.append(Part(kind, []))
        parts[-1].sentences.extend(narrate(event, names))
    return parts
