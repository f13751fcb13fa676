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
from kinapa.client.tui.board.layout import seat_columns
from kinapa.client.tui.toolkit.intents import Intent, MovePointer, TakeOffer, TypeNumber
from kinapa.client.tui.toolkit.widgets import Hint, key_hint

_ARROWS = ("left", "right", "up", "down", "tab")
_DIGITS = tuple("0123456789")


def open_answer(page: GamePage) -> AnswerInfo | None:
    return page.count.answer if page.count and page.count.state == "open" else None


def read_key(page: GamePage, key: str, typed: TypeNumber | None = None) -> Intent | None:
    """`typed` is the start of a card's number, if the player has just typed one."""
    if (answer := open_answer(page)) and key in (" ", "enter", "up", "down"):
        return TakeOffer((answer.down if key == "down" else answer.up).id)
    if page.reserve and key and key == reserve_key(page.reserve):
        return turned(page.reserve)
    if guess := next((guess for guess in _guesses(page) if guess.key == key), None):
        return TakeOffer(guess.id)
    if page.turn:
        return _read_turn(page, page.turn, key, _digits(page.turn, typed))
    skip = page.moment and page.moment.skip
    return TakeOffer(skip.id) if skip and key == "enter" else None


def neighbour(page: GamePage, key: str) -> Choice | None:
    """Gives the choice to which an arrow takes the pointer."""
    if not page.turn:
        return None
    things = _things(page, page.turn)
    choices = {i: it.choice for i, it in enumerate(things) if it.choice and it.choice.point}
    at = next((index for index, choice in choices.items() if choice.pointed), None)
    if at is None:
        return None
    a_row = {"seats": seat_columns(len(things)), "objects": page.object_columns}
    columns = a_row.get(page.turn.among, len(things))
    if key in ("up", "down") and (nearest := _in_next_row(list(choices), at, columns, key)) != at:
        return choices[nearest]
    order, step = list(choices), -1 if key in ("left", "up") else 1
    return choices[order[(order.index(at) + step) % len(order)]]


def cards_beginning(page: GamePage, digits: str) -> list[Choice]:
    """Gives the choices of the cards whose number begins so, the likeliest to be meant first."""
    choices = [card.choice for card in page.hand if card.choice]
    return sorted(
        (choice for choice in choices if choice.words[0].startswith(digits)),
        key=lambda choice: (
            choice.words[0] != digits,
            bool(choice.offer.closed),
            not choice.pointed,
        ),
    )


def may_go_on(page: GamePage, digits: str) -> bool:
    """This is true if another digit could make a number that is in play at this table."""
    return 0 < int(digits) * 10 <= len(page.objects)


def key_hints(page: GamePage, typed: TypeNumber | None, _: Texts) -> list[Hint]:
    hints = _turn_hints(page, page.turn, _digits(page.turn, typed), _) if page.turn else []
    if answer := open_answer(page):
        hints = [Hint(_("Space or ↑"), _("raise your hand"), "up")]
        if answer.raised:
            hints = [Hint("↓", _("lower your hand"), "down")]
    elif guesses := _guesses(page):
        hints = [Hint(_listed([guess.key for guess in guesses]), _("guess who has it"))]
    elif not page.turn and page.moment and page.moment.skip:
        hints = [key_hint("enter", page.moment.skip.label, _)]
    if (reserve := page.reserve) and (key := reserve_key(reserve)):
        hints.append(key_hint(key, (reserve.down if reserve.raised else reserve.up).label, _))
    return hints


def _turn_hints(page: GamePage, turn: TurnInfo, digits: str, _: Texts) -> list[Hint]:
    choices = [choice for choice in _choices(page, turn) if not choice.offer.closed]
    pointed = next((choice.offer.label for choice in choices if choice.pointed), turn.verb)
    if digits:
        return [Hint(f"{digits}_", _("type the next digit")), key_hint("enter", pointed, _)]
    keys = [choice.offer.key for choice in choices]
    if turn.among == "cards" and all(card.kind for card in page.hand):
        keys = list(dict.fromkeys(choice.words[0] for choice in choices))
    hints = [Hint(_listed(keys), turn.verb), Hint("←→", _("choose"), "right")]
    hints.append(key_hint("enter", pointed if turn.among == "cards" else turn.verb, _))
    if turn.signal and not page.reserve:  # A reserve has a key of its own.
        hints.append(key_hint(_signal_key(turn.signal), turn.signal.label, _))
    if turn.back:
        hints.append(key_hint("escape", _("back"), _))
    return hints


def _in_next_row(places: list[int], at: int, columns: int, key: str) -> int:
    """Gives the nearest place in the row above or below. The rows go round."""
    rows, step = max(places) // columns + 1, -1 if key == "up" else 1

    def distance(place: int) -> tuple[int, int]:
        rows_away = (place // columns - at // columns) * step % rows
        return rows_away or rows, abs(place % columns - at % columns)

    return min(places, key=distance)


def _listed(keys: list[str]) -> str:
    return " ".join(keys) if len(keys) <= 5 else f"{keys[0]}-{keys[-1]}"


def _guesses(page: GamePage) -> list[Offer]:
    return [seat.guess for seat in page.seats if seat.guess and not seat.guess.closed]


def _digits(turn: TurnInfo, typed: TypeNumber | None) -> str:
    return typed.digits if typed and typed.turn == turn.id else ""


def _read_turn(page: GamePage, turn: TurnInfo, key: str, digits: str) -> Intent | None:
    if turn.signal and key in ("up", "down"):
        return TakeOffer(turn.signal.id) if key == _signal_key(turn.signal) else None
    if turn.back and key == "escape":
        return TakeOffer(turn.back.id)
    if key in _ARROWS:
        return MovePointer(turn.id, key)
    if turn.among == "cards" and key in _DIGITS:
        choices = cards_beginning(page, digits + key)
        if choices and all(choice.words[0] == digits + key for choice in choices):
            return TakeOffer(choices[0].offer.id)
        return TypeNumber(turn.id, digits + key)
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
