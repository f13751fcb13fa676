"""A game's page, for a table, the tutorial and a replay alike."""

import dataclasses
import math
from collections.abc import Callable

from kinapa.client.presenter.core.description import GamePage, Moment, Offer, Text, TurnInfo
from kinapa.client.presenter.core.dialogs import Reading
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.presenter.game import results, scores
from kinapa.client.presenter.game.answers import Answers
from kinapa.client.presenter.game.chat import ChatPresenter
from kinapa.client.presenter.game.motion import transfers
from kinapa.client.presenter.game.picker import Picker
from kinapa.client.presenter.game.pieces import Pieces, card_info, object_columns
from kinapa.client.presenter.game.timeline import Timeline
from kinapa.client.session import Change, News, Session
from kinapa.client.texts import brief, prompts
from kinapa.client.texts.names import Names
from kinapa.engine.cards import Card
from kinapa.engine.moves import Move
from kinapa.protocol import messages
from kinapa.protocol.messages import Count, Position

HURRY = 10  # With so few seconds left for a move, the timer turns red.


class GamePresenter:
    def __init__(self, presenter: Presenter, session: Session, still: bool = False) -> None:
        """With `still`, as in a replay, nothing moves and nobody is awaited."""
        self._presenter, self._session, self._texts = presenter, session, presenter.texts
        self._still = still
        self.timeline = Timeline(presenter, session, still)
        self.chat = ChatPresenter(presenter, session)
        self.answers = Answers(session)
        self.endings = results.Endings(session, presenter.texts)
        self._picker: Picker | None = None
        self._pointer: Move | None = None  # This is the Emperor's, if that is somebody else.
        self._new_cards: set[Card] = set()

    @property
    def discreet(self) -> bool:
        return self._presenter.settings.chosen.discreet and not self._still

    @property
    def call(self) -> str:
        _, count = self._texts, self._session.count
        if self.answers.awaited and count:
            return _("KINAPA {number}?", number=count.number)
        roster = self._session.roster
        held = self.timeline.pending or (roster and self._session.details.name in roster.reading)
        return _("Your turn") if self._session.legal and not held else ""

    @property
    def shows_result(self) -> bool:
        return bool(self._session.over and not self.timeline.moment)

    @property
    def has_page(self) -> bool:
        session, timeline = self._session, self.timeline
        return bool(session.deal and session.position and timeline.shown and timeline.standings)

    def hear(self, news: News) -> None:
        session = self._session
        for part in (self.timeline, self.chat, self.answers, self.endings):
            part.hear(news)
        match news:
            case messages.Position() if names := Names.at(session, self._texts):
                self._picker = Picker(session, names, self.answers) if news.legal else None
                self._pointer = None
                self._note_new_cards(names)
            case messages.Pointing(step, move) if (
                session.position and session.position.step == step
            ):
                self._pointer = move
            case Change.COUNT_OPENED:
                self._new_cards = set()

    def page(self, draft: Draft) -> GamePage | None:
        _, session, timeline = self._texts, self._session, self.timeline
        position, shown, names = session.position, timeline.shown, Names.at(session, _)
        if not session.deal or not position or not shown or not names or not timeline.standings:
            return None
        # In a pause, Enter is for resuming.
        can_move = session.legal and not timeline.pending and not timeline.standings.paused_by
        picker = self._picker if can_move else None
        pieces = Pieces(
            draft,
            session,
            shown,
            dataclasses.replace(names, view=shown.view),
            timeline,
            self.answers,
            self.chat,
            picker,
            None if timeline.pending or names.holds(names.view.emperor) else self._pointer,
            self._new_cards,
            self.discreet,
        )
        happened, prompt, hint = self._words(position, names, picker)
        seconds, options = self._seconds_left(draft, position), timeline.standings.options
        turn = picker.turn(draft) if picker else None
        return GamePage(
            session.deal.game,
            tuple(pieces.seats()),
            tuple(pieces.objects()),
            object_columns(len(shown.view.objects)),
            tuple(pieces.hand()),
            tuple(pieces.hand_spoken()),
            happened,
            prompt,
            hint,
            watching=self._watching() if names.held is None else "",
            wins_needed=options.wins_needed
            if timeline.standings.first and not options.party
            else 0,
            reserve=None if self._still else self.answers.reserve(draft, pieces.names),
            timer=None if seconds is None else self._timer(seconds),
            timer_spoken="" if seconds is None else prompts.time_left(seconds, _),
            brief_prompt=self._brief_prompt(position, names, turn),
            deadline=None if seconds is None else position.deadline,
            turn=turn,
            count=self.answers.count(draft, names, self.discreet),
            moment=self._moment(draft, position),
            transfers=() if self._still else tuple(transfers(timeline, names, self.discreet)),
            result=self.endings.current_result() if self.shows_result else None,
            scores=scores.party_scores(session, timeline.standings, _),
            tables=tuple(scores.party_tables(session, _)) if names.held is None else (),
        )

    def last_turn_offer(self, draft: Draft, show: Callable[[Reading], None]) -> Offer:
        """It has no key, since a screen keeps its log on show."""
        _ = self._texts

        def tell() -> None:
            lines = self.timeline.last_turn(self.discreet) or [_("No turn has been played yet.")]
            show(Reading(_("Last turn"), map(Text, lines)))

        return draft.offer("last_turn", _("Last turn"), tell)

    def _note_new_cards(self, names: Names) -> None:
        before, held = self.timeline.before, names.held
        if before and held is not None and before.view.seat_of(names.you) == held:
            self._new_cards |= set(names.hand) - set(before.view.seats[held].cards)
        elif not self._session.position or self._session.position.step == 0 or before:
            self._new_cards = set()

    def _words(
        self, position: Position, names: Names, picker: Picker | None
    ) -> tuple[Text, Text, Text]:
        """Gives what happened, who is awaited, and a hint."""
        _, session, timeline = self._texts, self._session, self.timeline
        if session.count and self.answers.opened:
            hint = "" if self.discreet else prompts.answer_hint(session.count, names)
            question = Text(prompts.question(session.count, names), "heading")
            return question, self._my_answer(session.count, names), Text(hint)
        prompt, hint = Text(), ""
        if hold_up := prompts.hold_up(session, _):
            prompt = Text(hold_up, "warning")
        elif readers := prompts.readers(session, _):
            prompt = Text(readers, "strong")
        elif picker:
            prompt, hint = Text(picker.prompt(), "wanted"), picker.hint(self.discreet)
        elif timeline.moment or self._still:
            pass  # The moment has the reader's attention.
        elif session.over:
            prompt = Text(prompts.after_game(session, _), "strong")
        elif session.move_sent or session.count:
            prompt = Text(_("One moment…"), "quiet")
        else:
            prompt = Text(prompts.awaited(position, names, choosing=False), "strong")
        return self._happened(), prompt, Text(hint)

    def _brief_prompt(self, position: Position, names: Names, turn: TurnInfo | None) -> str | None:
        """A listener is told their own choices and why a game stops, but not who is awaited."""
        _, session = self._texts, self._session
        if session.count and self.answers.opened:
            return ""
        if (
            self._still
            or session.over
            or prompts.hold_up(session, _)
            or prompts.readers(session, _)
        ):
            return None
        if not turn:
            return ""
        keys = [move.words[0] for move in turn.moves if not move.offer.closed]
        return brief.choices(position, names, keys)

    def _happened(self) -> Text:
        """Gives a moment's headline once it has passed. A flipped object is not told again."""
        last = self.timeline.last
        if not last or self.timeline.moment or self._session.over:
            return Text()
        sentence = last.headline._replace(text=last.headline.lasting or last.headline.text)
        return Text(sentence.shown(self.discreet), sentence.tone)

    def _my_answer(self, count: Count, names: Names) -> Text:
        _, session, guess = self._texts, self._session, self.answers.guess
        answer = prompts.my_answer(count, session.answer, names)
        if guess is not None:
            answer = _("Your guess: {name}.", name=names.seat(guess))
        if not session.counting:
            return Text((_("Time is up.") + " " + answer).strip(), "strong" if answer else "quiet")
        if answer:
            return Text(answer, "good" if session.answer or guess is not None else "wanted")
        if self.answers.may_guess(names):
            return Text(_("Guess who has the {number}.", number=count.number), "wanted")
        return Text(_("The others are answering."), "quiet")

    def _watching(self) -> str:
        _ = self._texts
        if self._still:
            return _("All cards are open. “Eyes” shows one player's view.")
        if self._session.details.watch:
            return _("You are watching, and see what everybody sees.")
        if self._session.me and self._session.me.sits_out:
            return _("You are sitting out.")
        return _("You are watching this game, and will have your turn at the next.")

    def _seconds_left(self, draft: Draft, position: Position) -> int | None:
        session, deadline = self._session, position.deadline
        if deadline is None or session.count or session.over or session.lost_at:
            return None
        if self.timeline.pending or (self.timeline.moment and not session.legal):
            return None
        left = max(0.0, session.until(deadline))
        draft.stale_in(left % 1 or min(left, 1))
        return math.ceil(min(left, deadline - position.ready_at) - 1e-6)

    def _timer(self, seconds: int) -> Text:
        _ = self._texts
        return Text(_("{seconds} s", seconds=seconds), "bad" if seconds <= HURRY else "quiet")

    def _moment(self, draft: Draft, position: Position) -> Moment | None:
        _, timeline, telling = self._texts, self.timeline, self.timeline.moment
        if not telling or not telling.kind:
            return None
        hidden, skip = self.discreet and telling.private, None
        if self._session.legal and timeline.pending:
            skip = draft.offer("skip", _("go on"), timeline.skip, "enter", subject=position.step)
        return Moment(
            telling.kind,
            timeline.start,
            timeline.end,
            telling.headline.shown(self.discreet),
            telling.detail,
            "" if self.discreet else telling.aside,
            telling.large,
            telling.headline.tone,
            telling.seat,
            telling.object,
            tuple(card_info(None if hidden else card, _) for card in telling.cards),
            skip,
        )
