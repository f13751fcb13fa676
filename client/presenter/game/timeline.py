"""A table's news as it is told: the log, and the moments that each move gets."""

import dataclasses
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat

from msgspec.structs import replace

from kinapa.client.presenter.core.description import LogLine
from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.session import Change, News, Session
from kinapa.client.texts.names import Names
from kinapa.client.texts.narration import Sentence, Telling, narrate, unkept_line
from kinapa.client.texts.people import notice_line, roster_news
from kinapa.client.texts.recap import ratings_line, score_sentences
from kinapa.engine.cards import pair
from kinapa.engine.view import ObjectView, View
from kinapa.protocol import messages
from kinapa.protocol.clock import Alarm
from kinapa.protocol.durations import pauses_of
from kinapa.protocol.messages import Position
from kinapa.protocol.text import printable

SHORTEST = 0.6  # for a move's last moment, even at a table with no pauses, unless play goes on
LOG_LINES = 200
GLIMPSE = 0.3  # a moment with less left than this has passed, for somebody who has just come

# During these the table still looks as it did before the move, or it would give the outcome away.
_BEFORE = {"hands", "verdict", "look", "denial", "liar", "suspense", "flip"}


class Timeline:
    def __init__(self, presenter: Presenter, session: Session, still: bool = False) -> None:
        """With `still`, as in a replay, a move's main moment is up until the next move."""
        self._presenter, self._session, self._still = presenter, session, still
        self._texts = presenter.texts
        self._logs = {discreet: deque[LogLine](maxlen=LOG_LINES) for discreet in (False, True)}
        self._game = ""
        self._position: Position | None = None
        self._roster: messages.Roster | None = None
        self._coming: deque[tuple[Telling, float]] = deque()  # each with its seconds
        self._afterwards: list[Sentence] = []
        self._alarm = Alarm(session.clock)
        self._past: messages.Past | None = None
        # For lines that are not to be said: serials below one that fronts have already said.
        self._old_serials: Sequence[int] = range(-LOG_LINES, 0)
        self.before: Position | None = None  # one move earlier, if that was seen
        self.standings: messages.Roster | None = None  # which lag until the move has been told
        self.moment: Telling | None = None
        self.last: Telling | None = None  # the moment that is on, or else the last one
        self.start = self.end = 0.0  # of that, on the server's clock

    @property
    def pending(self) -> bool:
        """Whether more of this move is yet to be told."""
        return any(telling.kind for telling, _ in self._coming)

    @property
    def shown(self) -> Position | None:
        """The position, but for what has yet to be told."""
        now, before, kind = self._position, self.before, self.moment and self.moment.kind
        if not now or not before or self._still or kind in (None, "turn_over"):
            return now
        if kind in _BEFORE:
            return replace(before, turn=now.turn or before.turn)
        return _with_last_pair(before, now) if now.view.phase == "over" else now

    def log(self, discreet: bool) -> tuple[LogLine, ...]:
        return tuple(self._logs[discreet])

    def add(self, sentence: Sentence) -> None:
        serial, remembers = self._presenter.next_serial(), self._position and self._position.aid
        for discreet, log in self._logs.items():
            kept = said = printable(sentence.shown(discreet))
            if sentence.lasting is not None and not (sentence.lasting and remembers):
                kept = printable(Sentence(sentence.lasting).shown(discreet))
            log.append(LogLine(serial, kept, sentence.tone, "" if said == kept else said))

    def say(self, lines: Iterable[str]) -> None:
        """Only to those who cannot see the table."""
        for line in lines:
            self.add(Sentence(line, lasting=""))

    def skip(self) -> None:
        """Go to the end of the move: the player wants to get on, or the game has."""
        self.hold()
        while self._coming:
            self._begin_moment()
        self.moment = None

    def hold(self) -> None:
        self._alarm.clear()

    def resume(self) -> None:
        """The moment that was held starts again."""
        if self.moment:
            seconds, self.start = self.end - self.start, self._session.server_now()
            self.end = self.start + seconds
            self._alarm.after(seconds, self._end_moment)

    def hear(self, news: News) -> None:
        _, session = self._texts, self._session
        match news:
            case messages.Past():
                self._past = news
            case messages.Position():
                self._tell(news)
                self._past, self._old_serials = None, ()
            case messages.Roster():
                before, self._roster = self._roster or news, news
                for sentence in roster_news(before, news, _):
                    self.add(sentence)
                scored = news.match.scores and news.match.scores != before.match.scores
                lines = score_sentences(session, _) if scored else ()
                self._add_last(Sentence(line, lasting="") for line in lines)
            case Change.COUNT_OPENED:
                self.skip()
            case Change.RATED if line := ratings_line(session, _):
                self._add_last([Sentence(line)])
            case messages.Notice() if notice := notice_line(news, _) or unkept_line(news, _):
                self.add(notice)
            case messages.Over(abandoned=True):
                self.skip()
                self.add(Sentence(_("This game was abandoned.")))
            case messages.Welcome() if self._roster:
                self._old_serials = [self._presenter.next_serial() for _line in range(LOG_LINES)]
                self.say([] if self._session.renaming else [_("The link is back.")])

    def _add_last(self, sentences: Iterable[Sentence]) -> None:
        """What follows from a move is not told before the move is."""
        self._afterwards += sentences
        if not self._coming:
            self.standings = self._roster
            while self._afterwards:
                self.add(self._afterwards.pop(0))

    def _tell(self, position: Position) -> None:
        session, names = self._session, Names.at(self._session, self._texts)
        if not session.deal or not names or not session.roster:
            return
        last = self._position if self._game == session.deal.game else None
        if last and (last.step, last.view) == (position.step, position.view):
            self._position = position  # sent again after a reconnection
            return
        self.skip()
        self._game, self._position, self.last = session.deal.game, position, None
        self.before = last if last and last.step == position.step - 1 else None
        self._log_past(names, position.step, last.step if last else -1)
        if not last:
            self.say(names.opening(position.step))
        told, left = narrate(names), session.until(position.ready_at)
        people = enumerate(map(session.person, session.deal.players))
        bots = [player for player, person in people if person and person.bot]
        wanted = [
            pauses * session.roster.options.pause for pauses in pauses_of(position.view, bots)
        ]
        if not self._still and (self._past or not self.before):
            passed = _passed(wanted, left, GLIMPSE if position.step else 0.05)
            passed = len(told) if passed == len(wanted) and (wanted or left <= 0.05) else passed
            for sentence in _lasting(told[:passed]):
                self.add(sentence)
            told, wanted = told[passed:], wanted[passed:]
            if wanted and position.step:
                wanted[0] = min(wanted[0], left - sum(wanted[1:]))
        self._coming = deque(zip(told, chain(_fitted(wanted, left), repeat(0.0)), strict=False))
        self._next_moment()

    def _log_past(self, names: Names, step: int, known: int) -> None:
        """The moves before this step and after the last that is known here."""
        views: Sequence[View] = self._past.views if self._past else ()
        missed = views[max(0, len(views) - (step - known - 1)) :]
        told = [t for view in missed for t in narrate(dataclasses.replace(names, view=view))]
        lines = list(zip(reversed(self._old_serials), reversed(list(_lasting(told))), strict=False))
        for discreet, log in self._logs.items() if lines else ():
            old = (LogLine(n, printable(line.shown(discreet)), line.tone) for n, line in lines)
            merged = sorted([*log, *old], key=lambda message: message.serial)
            self._logs[discreet] = deque(merged, maxlen=LOG_LINES)

    def _next_moment(self) -> None:
        self.moment = None
        while self._coming:
            self._begin_moment()
            if self.moment and self.end > self.start and not self._still:
                self._alarm.after(self.end - self.start, self._end_moment)
                return

    def _end_moment(self) -> None:
        self._next_moment()
        self._presenter.refresh()

    def _begin_moment(self) -> None:
        telling, seconds = self._coming.popleft()
        self.last, self.start = telling, self._session.server_now()
        self.moment, self.end = telling if telling.kind else None, self.start + seconds
        for sentence in telling.logged:
            self.add(sentence)
        self._add_last(())


def _lasting(told: Iterable[Telling]) -> Iterator[Sentence]:
    """Once moments have passed, what was only to be remembered is not shown again."""
    for sentence in (sentence for telling in told for sentence in telling.logged):
        if sentence.lasting != "":
            yield Sentence(sentence.lasting) if sentence.lasting else sentence


def _passed(wanted: list[float], left: float, least: float) -> int:
    """How many of a move's moments are over, with so long left of them all."""
    return sum(left - sum(wanted[index + 1 :]) <= least for index in range(len(wanted)))


def _fitted(wanted: list[float], left: float) -> list[float]:
    """A slow link, or an older server, leaves the moments less time than they want."""
    share = min(1.0, max(0.0, left) / sum(wanted)) if sum(wanted) else 0.0
    return [
        *(seconds * share for seconds in wanted[:-1]),
        *(max(SHORTEST, last) for last in wanted[-1:]),
    ]


def _with_last_pair(before: Position, now: Position) -> Position:
    """A game's last position shows everything, which is kept for a moment of its own."""
    view, emperor = before.view, now.view.emperor
    was, laid = view.seats[emperor], now.view.seats[emperor].pairs
    cards = tuple(card for card in was.cards if card not in pair(laid[-1]))
    seat = replace(now.view.seats[emperor], cards=cards)
    seats = (*view.seats[:emperor], seat, *view.seats[emperor + 1 :])
    objects = tuple(place if place.pair else ObjectView(None, None) for place in now.view.objects)
    return replace(before, view=replace(view, seats=seats, objects=objects))
