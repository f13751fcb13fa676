"""The timeline tells a table's news: it keeps the log, and shows each move as timed moments."""

import dataclasses
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat

from msgspec.structs import replace

from kinapa.client.presenter.core.description import LogLine
from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.presenter.game.last_turn import LastTurn
from kinapa.client.session import Change, News, Session
from kinapa.client.texts.brief import narrate_with_short_lines
from kinapa.client.texts.names import Names
from kinapa.client.texts.narration import Sentence, Telling, narrate
from kinapa.client.texts.people import notice_line, roster_news
from kinapa.client.texts.recap import ratings_line, score_sentences
from kinapa.engine.cards import pair
from kinapa.engine.view import ObjectView, View
from kinapa.protocol import messages
from kinapa.protocol.clock import Alarm
from kinapa.protocol.durations import pauses_of
from kinapa.protocol.messages import Position
from kinapa.protocol.text import printable

LOG_LINES = 200
# A move's last moment gets this many seconds even at a table with no pauses, unless play goes on.
SHORTEST_LAST_MOMENT = 0.6
# Somebody who has just come skips a moment that has fewer seconds left than this.
SHORTEST_REMAINDER = 0.3

# During these moments the table looks as it did before the move, so as not to reveal the outcome.
_BEFORE_THE_OUTCOME = {"hands", "verdict", "look", "denial", "liar", "suspense", "flip"}
_UNSAID = Sentence("")  # the short line of a sentence that a listener can do without


class Timeline:
    """A timeline plays the moments of each move in turn, and logs them as they begin."""

    def __init__(self, presenter: Presenter, session: Session, still: bool = False) -> None:
        """With `still`, as in a replay, a move's last moment stays until the next move."""
        self._presenter, self._session, self._still = presenter, session, still
        self._texts = presenter.texts
        self._logs = {discreet: deque[LogLine](maxlen=LOG_LINES) for discreet in (False, True)}
        self._game = ""
        self._position: Position | None = None
        self._roster: messages.Roster | None = None
        self._coming: deque[tuple[Telling, float]] = deque()  # each with its seconds
        self._after_move: list[Sentence] = []
        self._alarm = Alarm(session.clock)
        self._past: messages.Past | None = None
        self._last_turn = LastTurn()
        # Missed moves are logged under these serials. A front that reads the log aloud has already
        # said a higher one, and so skips them.
        self._silent_serials: Sequence[int] = range(-LOG_LINES, 0)
        self.before: Position | None = None  # the position one move earlier, if it was seen
        # This roster lags until a move has been told, so that the score does not reveal a win.
        self.standings: messages.Roster | None = None
        self.moment: Telling | None = None
        self.last: Telling | None = None  # the moment that is on, or else the last one
        self.start = self.end = 0.0  # of that moment, on the server's clock

    @property
    def pending(self) -> bool:
        """This is true while more moments of the current move are yet to be shown."""
        return any(telling.kind for telling, _ in self._coming)

    @property
    def shown(self) -> Position | None:
        """The position to draw leaves out whatever its moments have yet to reveal."""
        now, before, kind = self._position, self.before, self.moment and self.moment.kind
        if not now or not before or self._still or kind in (None, "turn_over"):
            return now
        if kind in _BEFORE_THE_OUTCOME:
            return replace(before, turn=now.turn or before.turn)
        return _with_last_pair(before, now) if now.view.phase == "over" else now

    def log(self, discreet: bool) -> tuple[LogLine, ...]:
        return tuple(self._logs[discreet])

    def last_turn(self, discreet: bool) -> list[str]:
        """The last turn is told in full, apart from what players must remember."""
        sentences = self._last_turn.sentences(bool(self._position and self._position.aid))
        return [text for sentence in sentences if (text := printable(sentence.shown(discreet)))]

    def add(self, sentence: Sentence, brief: Sentence | None = None) -> None:
        """A sentence joins both logs: the usual one, and the one that hides the reader's cards."""
        serial, memory_aid = self._presenter.next_serial(), self._position and self._position.aid
        for discreet, log in self._logs.items():
            kept = said = printable(sentence.shown(discreet))
            if sentence.lasting is not None and not (sentence.lasting and memory_aid):
                kept = printable(Sentence(sentence.lasting).shown(discreet))
            short = printable(brief.shown(discreet)) if brief else None
            log.append(
                LogLine(serial, kept, sentence.tone, "" if said == kept else said, brief=short)
            )

    def say(self, lines: Iterable[str]) -> None:
        """These lines are only read aloud, for those who cannot see the table."""
        for line in lines:
            self.add(Sentence(line, lasting=""))

    def skip(self) -> None:
        """The move's remaining moments are logged at once, and none is shown."""
        self.hold()
        while self._coming:
            self._begin_moment()
        self.moment = None

    def hold(self) -> None:
        """The current moment stays on show until `resume` is called."""
        self._alarm.clear()

    def resume(self) -> None:
        """The moment that was held starts again from its beginning."""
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
                self._past, self._silent_serials = None, ()
            case messages.Roster():
                before, self._roster = self._roster or news, news
                table_news = roster_news(before, news, session.details.name, _)
                if self.pending and self._position and self._position.view.phase == "over":
                    self._after_move += table_news  # "Bo is ready" would give the win away.
                else:
                    for sentence in table_news:
                        self.add(sentence)
                latest = news.match.latest_scores
                scored = latest and _figures(latest) != _figures(before.match.latest_scores)
                lines = score_sentences(session, _) if scored else ()
                self._add_after_move(Sentence(line, lasting="") for line in lines)
            case Change.COUNT_OPENED:
                self.skip()
            case Change.RATED if line := ratings_line(session, _):
                self._add_after_move([Sentence(line)])
            case messages.Notice() if notice := notice_line(news, _):
                for_another = news.facts.get("name") != (session.welcome and session.welcome.name)
                self.add(notice, _UNSAID if news.code == "time_ran_out" and for_another else None)
            case messages.Over(abandoned=True):
                self.skip()
                self.add(Sentence(_("This game was abandoned.")))
            case messages.Welcome() if self._roster:
                self._silent_serials = [self._presenter.next_serial() for _line in range(LOG_LINES)]
                self.say([_("The link is back.")])

    def _add_after_move(self, sentences: Iterable[Sentence]) -> None:
        """These sentences follow from a move, so they are logged once it has been told."""
        self._after_move += sentences
        if not self._coming:
            self.standings = self._roster
            while self._after_move:
                self.add(self._after_move.pop(0))

    def _tell(self, position: Position) -> None:
        """A new position's move is cut into moments, and the first one begins."""
        session, names = self._session, Names.at(self._session, self._texts)
        if not session.deal or not names or not session.roster:
            return
        last = self._position if self._game == session.deal.game else None
        if last and (last.step, last.view) == (position.step, position.view):
            self._position = position  # The server sends it again after a reconnection.
            return
        self.skip()
        self._game, self._position, self.last = session.deal.game, position, None
        self.before = last if last and last.step == position.step - 1 else None
        if not last:
            self._last_turn = LastTurn()
        self._log_past(names, position.step, last.step if last else -1)
        if not last:
            self.say(names.opening(position.step))
            if names.teams:
                self.add(Sentence(names.teams_in_words(), "strong"))
        # A replay has no counts and no hurry, so it is always told in full.
        told = narrate(names) if self._still else narrate_with_short_lines(names)
        left = session.until(position.ready_at)
        people = enumerate(map(session.person, session.deal.players))
        bots = [player for player, person in people if person and person.bot]
        durations = [
            pauses * session.roster.options.pause for pauses in pauses_of(position.view, bots)
        ]
        if not self._still and (self._past or not self.before):
            # The reader has arrived in the middle of this move, so its first moments are over.
            passed = _moments_over(durations, left, SHORTEST_REMAINDER if position.step else 0.05)
            if passed == len(durations) and (durations or left <= 0.05):
                passed = len(told)  # What is only logged has no duration, and is over too.
            for sentence in _lasting_sentences(told[:passed]):
                self.add(sentence)
            self._last_turn.note(told[:passed])
            told, durations = told[passed:], durations[passed:]
            if durations and position.step:
                durations[0] = min(durations[0], left - sum(durations[1:]))
        self._coming = deque(
            zip(told, chain(_fit_durations(durations, left), repeat(0.0)), strict=False)
        )
        self._next_moment()

    def _log_past(self, names: Names, step: int, known: int) -> None:
        """The moves that the reader missed, after step `known` and before `step`, are logged."""
        views: Sequence[View] = self._past.views if self._past else ()
        missed = views[max(0, len(views) - (step - known - 1)) :]
        told = [t for view in missed for t in narrate(dataclasses.replace(names, view=view))]
        self._last_turn.note(told)
        lines = list(
            zip(
                reversed(self._silent_serials),
                reversed(list(_lasting_sentences(told))),
                strict=False,
            )
        )
        if not lines:
            return
        for discreet, log in self._logs.items():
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
        self._last_turn.note([telling])
        for index, sentence in enumerate(telling.logged):
            self.add(sentence, _UNSAID if telling.brief and index else telling.brief)
        self._add_after_move(())


def _lasting_sentences(told: Iterable[Telling]) -> Iterator[Sentence]:
    """The log of past moments leaves out what players must remember, such as a flipped object."""
    for sentence in (sentence for telling in told for sentence in telling.logged):
        if sentence.lasting != "":
            yield Sentence(sentence.lasting) if sentence.lasting else sentence


def _moments_over(durations: list[float], left: float, least: float) -> int:
    """This counts a move's moments that are over, when `left` seconds remain of them all."""
    return sum(left - sum(durations[index + 1 :]) <= least for index in range(len(durations)))


def _fit_durations(durations: list[float], left: float) -> list[float]:
    """The moments are shortened to fit `left`, which a slow link or an older server cuts."""
    share = min(1.0, max(0.0, left) / sum(durations)) if sum(durations) else 0.0
    return [
        *(seconds * share for seconds in durations[:-1]),
        *(max(SHORTEST_LAST_MOMENT, last) for last in durations[-1:]),
    ]


def _with_last_pair(before: Position, now: Position) -> Position:
    """The winning pair is added to the position before it.

    A game's last position shows every card and object, and that has a later moment of its own.
    """
    view, emperor = before.view, now.view.emperor
    was, laid = view.seats[emperor], now.view.seats[emperor].pairs
    cards = tuple(card for card in was.cards if card not in pair(laid[-1]))
    seat = replace(now.view.seats[emperor], cards=cards)
    seats = (*view.seats[:emperor], seat, *view.seats[emperor + 1 :])
    objects = tuple(place if place.pair else ObjectView(None, None) for place in now.view.objects)
    return replace(before, view=replace(view, seats=seats, objects=objects))


def _figures(scores: Iterable[messages.Score]) -> list[tuple[int, int]]:
    """This leaves the names out, since a change of name is no news of the score."""
    return [(score.wins, score.games) for score in scores]
