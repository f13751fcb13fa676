"""The picker turns a pick of a card, a seat or an object into a move that the server offers."""

from functools import partial

from kinapa.client.presenter.core.description import Among, Choice, Offer, TurnInfo
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.game.answers import Answers
from kinapa.client.session import Session
from kinapa.client.texts import prompts
from kinapa.client.texts.names import Names
from kinapa.client.texts.narration import object_key
from kinapa.client.texts.refusals import explain
from kinapa.engine.cards import number_of, twin
from kinapa.engine.moves import Ask, Crown, Draw, Flip, Give, Move, spell_move
from kinapa.engine.refusal import Refusal
from kinapa.protocol.clock import Alarm

# The pointer is sent at most this often, so that a held arrow key stays under the request limit.
POINTER_GAP = 0.1
_AMONG: dict[str, Among] = {"draw": "seats", "crown": "seats", "flip": "objects"}


class Picker:
    """A picker serves one position. Its targets are indexes of cards, seats or objects."""

    def __init__(self, session: Session, names: Names, answers: Answers) -> None:
        assert session.deal and session.position
        self._session, self._names, self._answers = session, names, answers
        self._position, self._view, self._hand = session.position, names.view, names.hand
        self._subject = f"{session.deal.game}/{session.position.step}"
        self.among = _AMONG.get(self._view.phase, "cards")
        # The signal is the reserve or the dummy, which the Emperor may raise while asking.
        signals = (move.raised for move in self._position.legal if isinstance(move, Ask))
        self.signal = next(filter(None, signals), ())
        self._dummy_up = False
        self._crowned_dummy: int | None = None  # its seat, while its next player is chosen
        self._pointer = min(self._legal_targets(), key=self._risk)
        self._pointer_alarm = Alarm(session.clock)
        self._pointer_sent_at = -POINTER_GAP

    @property
    def signalling(self) -> bool:
        """This is true if the Emperor's reserve or the dummy is set to answer with a raise."""
        return self._answers.reserve_up if self._signals_reserve else self._dummy_up

    @property
    def _signals_reserve(self) -> bool:
        return any(self._view.seats[seat].reserve for seat in self.signal)

    def turn(self, draft: Draft) -> TurnInfo:
        _, position = self._names.texts, self._position
        verbs = {"ask": _("ask"), "draw": _("draw"), "give": _("give"), "flip": _("flip")}
        offered = (*position.legal, *(closed.move for closed in position.closed))
        back = None
        if self._crowned_dummy is not None:
            back = draft.offer("unname", _("back"), self._go_back, "escape", subject=self._subject)
        return TurnInfo(
            self._subject,
            self.among,
            verbs.get(self._view.phase) or _("crown"),
            tuple(self._whole_move(draft, move) for move in offered),
            tuple(dict.fromkeys(map(self._explain, prompts.closed_reasons(position)))),
            self._signal_offer(draft),
            back,
        )

    def choice(self, draft: Draft, target: int) -> Choice | None:
        """The choice says what picking a target does. It is None if no move concerns it."""
        move = self._move_at(target)
        closed, subject = self._why_not(move), f"{self._subject}/{self._crowned_dummy}/{target}"
        if move not in self._position.legal and not closed:
            return None
        key = object_key(target)
        label = prompts.move_label(move, self._position, self._names)
        pick = partial(self._pick, target)
        offer = draft.offer("pick", label, pick, key, subject=subject, closed=closed)
        words = (str(number_of(self._hand[target])),) if self.among == "cards" else ()
        if closed:
            return Choice(offer, words=words)
        point = draft.register("point", subject, lambda _: self._point(target))
        whole = None if self._needs_player(move) else spell_move(move)
        return Choice(offer, point, target == self._pointer, whole, words)

    def prompt(self) -> str:
        _ = self._names.texts
        if self._crowned_dummy is not None:
            return _("Name the player who takes the dummy's seat, and the crown with it.")
        return prompts.awaited(self._position, self._names, choosing=True)

    def hint(self, discreet: bool) -> str:
        _, names = self._names.texts, self._names
        if self.signal and self.signalling:
            return _("{seat} will answer UP, as you set it.", seat=names.seats(self.signal))
        if self.signal:
            return _("{seat} will answer DOWN, as you set it.", seat=names.seats(self.signal))
        if self._view.phase == "flip":
            return "" if discreet else prompts.flip_hint(names)
        if self._view.phase == "ask":
            return _("Ask for a card that you hold singly, to make a pair.")
        if self._view.phase == "draw":
            return _("One card at random, from a seat that is down.")
        reasons = prompts.closed_reasons(self._position) if self._crowned_dummy is None else []
        return self._explain(reasons[0]) if reasons else ""

    def _whole_move(self, draft: Draft, move: Move) -> Choice:
        """This offers a complete move, with the words that choose it in plain mode.

        A card is chosen by its own number, to ask as to give. An object keeps the same number all
        game, so that players can remember it.
        """
        legal = self._position.legal
        words = [str(legal.index(move) + 1)] if move in legal else []
        match move:
            case Ask(number, raised):
                words = [f"{number}+" if raised else str(number)]
            case Flip(index):
                words = [str(index + 1), object_key(index)]
            case Give(card):
                # Of a pair whose cards may both be given, the number takes the first.
                second = Give(twin(card)) in legal[: legal.index(move) if move in legal else 0]
                words = [card] if second else [str(number_of(card)), card]
        label = prompts.move_label(move, self._position, self._names)
        subject, closed = f"{self._subject}/{move}", self._why_not(move)
        offer = draft.offer(
            "move", label, partial(self._session.play, move), subject=subject, closed=closed
        )
        return Choice(offer, move=None if closed else spell_move(move), words=tuple(words))

    def _signal_offer(self, draft: Draft) -> Offer | None:
        _, subject = self._names.texts, self._subject
        if not self.signal:
            return None
        if self.signalling:
            return draft.offer(
                "signal_down", _("set it down"), self._toggle_signal, "down", subject=subject
            )
        return draft.offer("signal_up", _("raise it"), self._toggle_signal, "up", subject=subject)

    def _toggle_signal(self) -> None:
        if self._signals_reserve:
            self._answers.turn_reserve(not self.signalling)
        else:
            self._dummy_up = not self._dummy_up

    def _point(self, target: int) -> None:
        self._pointer = target
        if self.among != "cards":  # Pointing at a card would show the others what it is.
            self._pointer_alarm.at(self._pointer_sent_at + POINTER_GAP, self._send_pointer)

    def _send_pointer(self) -> None:
        session = self._session
        self._pointer_sent_at = session.clock.now()
        if session.legal is self._position.legal and session.supports("pointing"):
            session.point(self._move_at(self._pointer))

    def _risk(self, target: int) -> int:
        """This ranks targets, so that the pointer starts where a hasty Enter does least harm."""
        match self._move_at(target):
            case Ask() | Give():
                return twin(self._hand[target]) in self._hand
            case Crown(seat, None) if self._view.seats[seat].player == self._names.you:
                return -1
            case Crown(seat):
                return len(self._view.seats[seat].pairs)
        return 0

    def _pick(self, target: int) -> None:
        move = self._move_at(target)
        if self._needs_player(move):
            self._crowned_dummy = target
            self._pointer = self._legal_targets()[0]
        else:
            self._pointer = target
            self._session.play(move)

    def _go_back(self) -> None:
        assert self._crowned_dummy is not None
        self._pointer, self._crowned_dummy = self._crowned_dummy, None

    def _needs_player(self, move: Move) -> bool:
        """This is true if the move crowns the dummy, whose next player is yet to be chosen."""
        return isinstance(move, Crown) and move.player is not None and self._crowned_dummy is None

    def _legal_targets(self) -> list[int]:
        things = {"cards": self._hand, "seats": self._view.seats, "objects": self._view.objects}
        targets = range(len(things[self.among]))
        return [target for target in targets if self._move_at(target) in self._position.legal]

    def _why_not(self, move: Move) -> str:
        for closed in self._position.closed:
            if closed.move == move:
                return self._explain(Refusal(closed.code, **closed.facts))
        if self._crowned_dummy is not None and move not in self._position.legal:
            return self._explain(Refusal("crown_needs_player"))
        return ""

    def _explain(self, why: Refusal) -> str:
        return explain(why, self._names.texts, self._names, cite=False)

    def _move_at(self, target: int) -> Move:
        match self._view.phase:
            case "ask":
                return Ask(number_of(self._hand[target]), self.signal if self.signalling else ())
            case "give":
                return Give(self._hand[target])
            case "draw":
                return Draw(target)
            case "flip":
                return Flip(target)
        if self._crowned_dummy is not None:
            return Crown(self._crowned_dummy, self._view.seats[target].player)
        offered = [*self._position.legal, *(closed.move for closed in self._position.closed)]
        crowns = (move for move in offered if isinstance(move, Crown) and move.seat == target)
        return next(crowns, Crown(target))
