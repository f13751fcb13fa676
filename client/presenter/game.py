"""A game's page, for a table, the tutorial and a replay alike."""

import contextlib
import math
from dataclasses import replace
from functools import partial

from kinapa.client.presenter import results
from kinapa.client.presenter.description import AnswerInfo, CountInfo, GamePage, Moment, Text
from kinapa.client.presenter.draft import Draft
from kinapa.client.presenter.picker import Picker
from kinapa.client.presenter.pieces import Pieces
from kinapa.client.presenter.presenter import Presenter
from kinapa.client.presenter.timeline import Timeline
from kinapa.client.session import Change, News, Session
from kinapa.client.texts import prompts
from kinapa.client.texts.names import Names
from kinapa.client.texts.recap import Recap
from kinapa.engine.refusal import Refusal
from kinapa.protocol import messages
from kinapa.protocol.messages import Count, Position

HURRY = 10  # seconds left for a move


class GamePresenter:
    def __init__(self, presenter: Presenter, session: Session, still: bool = False) -> None:
        """With `still`, as in a replay, nothing moves and nobody is awaited."""
        self._presenter, self._session, self._texts = presenter, session, presenter.texts
        self._still = still
        self.timeline = Timeline(presenter, session, still)
        self.recap: Recap | None = None  # of the last game that ended
        self._picker: Picker | None = None
        self._count_opened = False  # and its answers are yet to be shown

    @property
    def answering(self) -> bool:
        count = self._session.count
        return bool(self._session.counting and count and count.seats)

    @property
    def discreet(self) -> bool:
        return self._presenter.settings.chosen.discreet and not self._still

    @property
    def call(self) -> str:
        _, count = self._texts, self._session.count
        if self.answering and count:
            return _("KINAPA {number}?", number=count.number)
        return _("Your turn") if self._session.legal else ""

    def hear(self, news: News) -> None:
        session = self._session
        match news:
            case messages.Position():
                names, self._picker, self._count_opened = (
                    Names.at(session, self._texts),
                    None,
                    False,
                )
                if news.legal and names and session.deal:
                    self._picker = Picker(session.deal.game, news, names, session.play)
            case messages.Over():
                self.recap = Recap(news.record, self._texts)
            case messages.Count():
                self._count_opened = False
            case Change.COUNT_OPENED:
                self._count_opened = True
        self.timeline.hear(news)

    def page(self, draft: Draft) -> GamePage | None:
        session, timeline = self._session, self.timeline
        position, names = session.position, Names.at(session, self._texts)
        if not session.deal or not position or not names:
            return None
        picker = self._picker if session.legal and not timeline.suspense else None
        shown = (
            replace(names, view=timeline.before) if timeline.suspense and timeline.before else names
        )
        pieces = Pieces(
            draft, session, position, shown, timeline, picker, self.discreet, self._still
        )
        happened, prompt, hint = self._words(position, names, picker)
        seconds = self._seconds_left(draft, position)
        return GamePage(
            session.deal.game,
            tuple(pieces.seats()),
            tuple(pieces.objects()),
            tuple(pieces.hand()),
            tuple(pieces.hand_spoken()),
            happened,
            prompt,
            hint,
            watching=self._watching() if names.held is None else "",
            timer=None if seconds is None else self._timer(seconds),
            timer_spoken="" if seconds is None else prompts.time_left(seconds, self._texts),
            deadline=None if seconds is None else position.deadline,
            turn=picker.turn(draft) if picker else None,
            count=self._count(draft, session.count, names) if session.count else None,
            moment=self._moment(draft, position, names),
            transfers=tuple(pieces.transfers()),
            result=results.result(session, self.recap, names) if self.shows_result else None,
            scores=results.party_scores(session, self._texts),
        )

    @property
    def shows_result(self) -> bool:
        return bool(self._session.over and not self.timeline.moment)

    def _words(
        self, position: Position, names: Names, picker: Picker | None
    ) -> tuple[Text, Text, Text]:
        """What happened, who is awaited, and a hint."""
        _, session = self._texts, self._session
        if session.count and self._count_opened:
            hint = "" if self.discreet else prompts.answer_hint(session.count, names)
            question = Text(prompts.question(session.count, names), "heading")
            return question, self._my_answer(session.count, names), Text(hint)
        prompt, hint = Text(), ""
        if hold_up := prompts.hold_up(session, _):
            prompt = Text(hold_up, "warning")
        elif self.timeline.suspense or self._still:
            pass
        elif session.over:
            prompt = Text(prompts.after_game(session, _) if self.shows_result else "", "strong")
        elif picker:
            prompt, hint = Text(picker.prompt(), "wanted"), picker.hint(self.discreet)
        elif session.moved or session.count:
            prompt = Text(_("One moment…"), "quiet")
        else:
            prompt = Text(prompts.awaited(position, names, choosing=False), "strong")
        return self._happened(), prompt, Text(hint)

    def _happened(self) -> Text:
        """A flipped object is told only during its moment."""
        said = [
            sentence._replace(text=sentence.lasting)
            if sentence.lasting and not self.timeline.moment
            else sentence
            for sentence in self.timeline.sentences
            if sentence.tone != "strong" and (sentence.lasting is None or sentence.public is None)
        ]
        text = " ".join(sentence.shown(self.discreet) for sentence in said)
        return Text(text, said[0].tone if said else "plain")

    def _my_answer(self, count: Count, names: Names) -> Text:
        _, session = self._texts, self._session
        answer = prompts.my_answer(count, session.answer, names)
        if not session.counting:
            return Text((_("Time is up.") + " " + answer).strip(), "strong" if answer else "quiet")
        if not answer:
            return Text(_("The others are answering."), "quiet")
        return Text(answer, "good" if session.answer else "wanted")

    def _watching(self) -> str:
        _ = self._texts
        if self._still:
            return _("All cards are open. Press v to see the game through one player's eyes.")
        if self._session.details.watch:
            return _("You are watching, and see what everybody sees.")
        return _("You are watching this game, and will have your turn at the next.")

    def _seconds_left(self, draft: Draft, position: Position) -> int | None:
        session, deadline = self._session, position.deadline
        if (
            deadline is None
            or session.count
            or session.over
            or session.lost_at
            or self.timeline.suspense
        ):
            return None
        left = max(0.0, session.until(deadline))
        draft.stale_in(left % 1 or min(left, 1))
        return math.ceil(min(left, deadline - position.ready_at) - 1e-6)

    def _timer(self, seconds: int) -> Text:
        _ = self._texts
        return Text(_("{seconds} s", seconds=seconds), "bad" if seconds <= HURRY else "quiet")

    def _count(self, draft: Draft, count: Count, names: Names) -> CountInfo:
        session = self._session
        subject = f"{session.deal and session.deal.game}/{count.count}"
        seats = sorted(count.seats, key=lambda seat: not names.holds(seat))
        return CountInfo(
            subject,
            "open" if session.counting else "closed" if self._count_opened else "coming",
            count.number,
            count.start,
            count.start + count.length,
            tuple(self._answer(draft, f"{subject}/{seat}", seat, names) for seat in seats),
        )

    def _answer(self, draft: Draft, subject: str, seat: int, names: Names) -> AnswerInfo:
        _, raised = self._texts, seat in self._session.answer
        return AnswerInfo(
            seat,
            names.holds(seat),
            _("your hand") if names.holds(seat) else _("reserve"),
            raised,
            _("UP") if raised else _("DOWN"),
            draft.offer("raise", _("raise"), partial(self._set, seat, True), subject=subject),
            draft.offer("lower", _("hand down"), partial(self._set, seat, False), subject=subject),
        )

    def _set(self, seat: int, raised: bool) -> None:
        others = [other for other in self._session.answer if other != seat]
        with contextlib.suppress(Refusal):  # the count ended under the player's finger
            self._session.raise_seats([*others, seat] if raised else others)

    def _moment(self, draft: Draft, position: Position, names: Names) -> Moment | None:
        _, kind, turn = self._texts, self.timeline.moment, position.turn
        if not kind:
            return None
        headline = detail = ""
        if kind == "liar" and turn and turn.liar is not None:
            headline, liar = _("LIAR!"), names.seat(turn.liar)
            detail = _("{name} raised, and had the {number}.", name=liar, number=turn.number)
        elif kind == "win" and position.view.winner is not None:
            headline = _("BRAVO!")
            detail = _("{name} wins the game.", name=names.player(position.view.winner))
        skip = None
        if self._session.legal:
            skip = draft.offer(
                "skip", _("go on"), self.timeline.skip, "enter", subject=position.step
            )
        return Moment(kind, self.timeline.began, headline, detail, skip)
