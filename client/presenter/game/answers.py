"""The reader's part in a count: their hand, their reserve, or else a guess."""

import contextlib
from functools import partial

from kinapa.client.presenter.core.description import AnswerInfo, CountInfo, Offer
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.session import Change, News, Session
from kinapa.client.texts import brief, prompts
from kinapa.client.texts.names import Names
from kinapa.client.texts.narration import object_key
from kinapa.engine import cards
from kinapa.engine.refusal import Refusal
from kinapa.protocol import messages

BEATS = 3  # in a count


class Answers:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.opened = False  # A count has opened, and its answers are yet to be shown.
        self.guess: int | None = None

    @property
    def reserve_up(self) -> bool:
        return self._session.reserve_up

    @property
    def awaited(self) -> bool:
        count = self._session.count
        return bool(self._session.counting and count and count.seats)

    def hear(self, news: News) -> None:
        if isinstance(news, messages.Position | messages.Count):
            self.opened = False
            self.guess = news.guess if isinstance(news, messages.Count) else None
        elif news is Change.COUNT_OPENED:
            self.opened = True
            self._answer_for_reserve()

    def turn_reserve(self, up: bool) -> None:
        self._session.turn_reserve(up)
        self._answer_for_reserve()

    def _answer_for_reserve(self) -> None:
        position, count = self._session.position, self._session.count
        if not position or not count:
            return
        for seat in count.seats:
            if position.view.seats[seat].reserve:
                self._set(seat, self.reserve_up)

    def count(self, draft: Draft, names: Names, discreet: bool) -> CountInfo | None:
        _, session, count = names.texts, self._session, self._session.count
        if not count:
            return None
        held, holding, answer = names.held, "", None
        has_it = bool(cards.held_of(count.number, names.hand))
        if held not in (None, names.view.emperor) and not discreet:
            holding = _("in your hand") if has_it else _("not in your hand")
        if held is not None and held in count.seats:
            raised = held in session.answer
            answer = AnswerInfo(
                held,
                _("your hand"),
                raised,
                _("UP") if raised else _("DOWN"),
                draft.offer("raise", _("raise"), partial(self._set, held, True), subject=self._id),
                draft.offer(
                    "lower", _("hand down"), partial(self._set, held, False), subject=self._id
                ),
                _("(a bluff)") if raised and has_it and not discreet else "",
            )
        end = count.start + count.length
        return CountInfo(
            self._id,
            "open" if session.counting else "closed" if self.opened else "coming",
            count.number,
            count.start,
            end,
            BEATS,
            prompts.who_asks(names),
            holding,
            answer,
            brief.count_opening(count, names, discreet),
        )

    def reserve(self, draft: Draft, names: Names) -> AnswerInfo | None:
        _ = names.texts
        for index, seat in enumerate(names.view.seats):
            if seat.reserve and seat.player == names.you and not self._session.over:
                raised = self.reserve_up and not seat.foxes
                closed = _("Your reserve has a Fox, so it stays down.") if seat.foxes else ""
                up, down = (partial(self.turn_reserve, way) for way in (True, False))
                return AnswerInfo(
                    index,
                    _("your reserve"),
                    raised,
                    _("UP") if raised else _("DOWN"),
                    draft.offer("reserve_up", _("raise the reserve"), up, "r", closed=closed),
                    draft.offer("reserve_down", _("lower the reserve"), down, "r"),
                    _("(a Fox)") if seat.foxes else "",
                    _("Your reserve is set to answer"),
                )
        return None

    def may_guess(self, names: Names) -> bool:
        session = self._session
        free = session.counting and not self.awaited and not names.holds(names.view.emperor)
        television = session.details.watch and session.details.via
        return free and not television and session.supports("guesses")

    def guess_offer(self, draft: Draft, names: Names, seat: int) -> Offer | None:
        _ = names.texts
        if not self.may_guess(names) or seat in (names.view.emperor, names.held):
            return None
        label, guess = _("guess {name}", name=names.seat(seat)), partial(self._guess, seat)
        return draft.offer("guess", label, guess, object_key(seat), subject=f"{self._id}/{seat}")

    @property
    def _id(self) -> str:
        deal, count = self._session.deal, self._session.count
        return f"{deal and deal.game}/{count and count.count}"

    def _guess(self, seat: int) -> None:
        with contextlib.suppress(Refusal):
            self._session.guess(seat)
            self.guess = seat

    def _set(self, seat: int, raised: bool) -> None:
        others = [other for other in self._session.answer if other != seat]
        with contextlib.suppress(Refusal):  # The count may end as the player taps.
            self._session.raise_seats([*others, seat] if raised else others)
