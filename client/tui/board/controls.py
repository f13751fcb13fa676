"""What the keys mean during a game, and the hints that say so."""

from kinapa.client.presenter.core.description import (
    AnswerInfo,
    CardInfo,
    Choice,
    GamePage,
    ObjectInfo,
    Offer,
    SeatInfo,
    TurnInfo,
)
from kinapa.client.texts import Texts
from kinapa.client.tui.board.count import reserve_key, turned
from kinapa.client.tui.board.layout import row_count
from kinapa.client.tui.toolkit.intents import Intent, MovePointer, TakeOffer
from kinapa.client.tui.toolkit.widgets import Hint, key_hint

_ARROWS = ("left", "right", "up", "down", "tab")


def open_answer(page: GamePage) -> AnswerInfo | None:
    return page.count.answer if page.count and page.count.state == "open" else None


def read_key(page: GamePage, key: str) -> Intent | None:
    if (answer := open_answer(page)) and key in (" ", "enter", "up", "down"):
        return TakeOffer((answer.down if key == "down" else answer.up).id)
    if page.reserve and key and key == reserve_key(page.reserve):
        return turned(page.reserve)
    if guess := next((guess for guess in _guesses(page) if guess.key == key), None):
        return TakeOffer(guess.id)
    if page.turn:
        return _read_turn(page, page.turn, key)
    skip = page.moment and page.moment.skip
    return TakeOffer(skip.id) if skip and key == "enter" else None


def neighbour(page: GamePage, key: str) -> Choice | None:
    """Where an arrow or a digit takes the pointer."""
    if not page.turn:
        return None
    things = _things(page, page.turn)
    choices = {i: it.choice for i, it in enumerate(things) if it.choice and it.choice.point}
    at = next((index for index, choice in choices.items() if choice.pointed), None)
    if at is None:
        return None
    if key.isdigit():
        ending = [i for i in choices if str(page.hand[i].number).endswith(key)]
        return choices[min(ending, key=lambda i: (i <= at, i), default=at)]
    columns = len(things)
    if page.turn.among != "cards":
        columns = -(-columns // row_count(len(page.seats)))
    other_row = [index for index in choices if index // columns != at // columns]
    if key in ("up", "down") and other_row:
        return choices[min(other_row, key=lambda i: abs(i % columns - at % columns))]
    order, step = list(choices), -1 if key in ("left", "up") else 1
    return choices[order[(order.index(at) + step) % len(order)]]


def key_hints(page: GamePage, _: Texts) -> list[Hint]:
    hints = _turn_hints(page, page.turn, _) if page.turn else []
    if open_answer(page):
        hints = [Hint(_("Space or ↑"), _("raise"), "up"), Hint("↓", _("hand down"), "down")]
    elif guesses := _guesses(page):
        hints = [Hint(_listed([guess.key for guess in guesses]), _("guess who has it"))]
    elif not page.turn and page.moment and page.moment.skip:
        hints = [key_hint("enter", page.moment.skip.label, _)]
    if page.reserve and (key := reserve_key(page.reserve)):
        hints.append(key_hint(key, page.reserve.label, _))
    return hints


def _turn_hints(page: GamePage, turn: TurnInfo, _: Texts) -> list[Hint]:
    hints = [Hint("←→", _("choose"), "right"), key_hint("enter", turn.verb, _)]
    if turn.signal:
        hints.append(key_hint(_signal_key(turn.signal), turn.signal.label, _))
    if turn.back:
        hints.append(key_hint("escape", _("back"), _))
    keys = [choice.offer.key for choice in _choices(page, turn) if not choice.offer.closed]
    return [*hints, Hint(_listed(keys), _("at once"))]


def _listed(keys: list[str]) -> str:
    return " ".join(keys) if len(keys) <= 5 else f"{keys[0]}-{keys[-1]}"


def _guesses(page: GamePage) -> list[Offer]:
    return [seat.guess for seat in page.seats if seat.guess and not seat.guess.closed]


def _read_turn(page: GamePage, turn: TurnInfo, key: str) -> Intent | None:
    if turn.signal and key in ("up", "down"):
        return TakeOffer(turn.signal.id) if key == _signal_key(turn.signal) else None
    if turn.back and key == "escape":
        return TakeOffer(turn.back.id)
    # Among cards a digit is likelier meant as a number than as a place, so it only points.
    if key in _ARROWS or (turn.among == "cards" and key.isdigit()):
        return MovePointer(turn.id, key)
    for choice in _choices(page, turn):
        if key == choice.offer.key or (key == "enter" and choice.pointed):
            return TakeOffer(choice.offer.id)
    return None


def _signal_key(signal: Offer) -> str:
    return "up" if signal.name == "signal_up" else "down"


def _things(page: GamePage, turn: TurnInfo) -> tuple[CardInfo | SeatInfo | ObjectInfo, ...]:
    if turn.among == "cards":
        return page.hand
    return page.seats if turn.among == "seats" else page.objects


def _choices(page: GamePage, turn: TurnInfo) -> list[Choice]:
    return [thing.choice for thing in _things(page, turn) if thing.choice]
