"""Which moves are open, and the rule that closes each of the others.

`objection` is the only statement of legality. The lists of choices are made by asking it.
"""

from collections.abc import Iterator, Sequence

import msgspec

from kinapa.engine import cards
from kinapa.engine.moves import Ask, Crown, Draw, Flip, Give, Move, kind_of
from kinapa.engine.refusal import Refusal
from kinapa.engine.state import State, Turn


class Question(msgspec.Struct, frozen=True):
    """An announcement, as one player hears it."""

    number: int
    raised: tuple[int, ...]  # the Emperor's open signal for a reserve or the dummy
    seats: tuple[int, ...]  # those that this player may raise


def legal_moves(state: State) -> tuple[Move, ...]:
    """The choices open to the Emperor's player."""
    return tuple(move for move in _candidates(state) if not objection(state, move))


def judged_moves(state: State) -> tuple[tuple[Move, ...], list[tuple[Move, Refusal]]]:
    """The open choices, and those that a player might expect and lacks, each with its reason."""
    judged = [(move, objection(state, move)) for move in _candidates(state)]
    return tuple(move for move, why in judged if not why), [(m, why) for m, why in judged if why]


def forced_move(state: State, legal: Sequence[Move] | None = None) -> Move | None:
    """The only choice, where everybody can see that there is only one."""
    if state.phase not in ("draw", "crown"):
        return None
    legal = legal_moves(state) if legal is None else legal
    return legal[0] if len(legal) == 1 else None


def question_for(state: State, ask: Ask, player: int | None) -> Question:
    answers = player is not None and player != state.mover
    seats = (i for i, s in enumerate(state.seats) if answers and s.player == player and not s.foxes)
    return Question(ask.number, ask.raised, tuple(seats))


def choice_in(state: State, move: Move) -> Move:
    """Gives the Emperor's part of a whole move: without the others' answers, or the card drawn."""
    if isinstance(move, Ask):
        return Ask(move.number, signal_in(state, move))
    return Draw(move.seat) if isinstance(move, Draw) else move


def signal_in(state: State, ask: Ask) -> tuple[int, ...]:
    """Gives those of a whole ask's raised seats that the Emperor answered for."""
    return tuple(seat for seat in ask.raised if state.seats[seat].player in (None, state.mover))


def check_choice(state: State, player: int | None, move: Move) -> None:
    """Refuse all but a legal choice. No refusal here depends on what the player cannot see."""
    if state.phase != "over" and player != state.mover:
        raise Refusal("not_your_turn", seat=state.emperor)
    if why := objection(state, move):
        raise why
    if isinstance(move, Draw) and move.card is not None:
        raise Refusal("draw_is_random", rule="3.2")
    if isinstance(move, Ask) and move.raised not in _signals(state):
        raise Refusal("signal_not_yours", rule="2.2")


def objection(state: State, move: Move) -> Refusal | None:
    """The rule that a move breaks, leaving aside the card that a draw gave."""
    if state.phase == "over":
        return Refusal("game_over", rule="4.5")
    if kind_of(move) != state.phase:
        return Refusal(f"awaiting_{state.phase}")
    if isinstance(move, Ask):
        return _against_ask(state, move)
    assert state.turn is not None
    match move:
        case Draw(seat) | Crown(seat) if not 0 <= seat < len(state.seats):
            return Refusal("no_such_seat", index=seat)
        case Draw(seat) if seat not in state.turn.down:
            return Refusal("draw_not_down", rule="3", seat=seat)
        case Give(card) if card not in state.seats[state.emperor].cards:
            return Refusal("give_unheld", rule="3.1", card=card[:8])
        case Give(card) if card == state.received:
            return Refusal("give_back", rule="3.1")
        case Flip(index) if not 0 <= index < len(state.objects):
            return Refusal("no_such_object", index=index)
        case Flip(index) if state.covers[index] is not None:
            return Refusal("flip_covered", rule="4.1")
        case Crown():
            return _against_heir(state, state.turn, move.seat) or _against_naming(state, move)
    return None


def _against_ask(state: State, ask: Ask) -> Refusal | None:
    if not cards.held_of(ask.number, state.seats[state.emperor].cards):
        return Refusal("ask_unheld", rule="2.1", number=ask.number)
    for seat in ask.raised:
        if not 0 <= seat < len(state.seats):
            return Refusal("no_such_seat", index=seat)
        if seat == state.emperor:
            return Refusal("emperor_raises", rule="2.2")
        if state.seats[seat].foxes:
            return Refusal("fox_raises", rule="2.2", seat=seat)
    return None


def _against_heir(state: State, turn: Turn, seat: int) -> Refusal | None:
    if seat not in turn.raised:
        return Refusal("crown_not_raised", rule="5.2", seat=seat)
    sheepless = [other for other in turn.raised if not state.seats[other].sheep]
    if turn.liar is not None and turn.liar in sheepless and seat != turn.liar:
        return Refusal("crown_liar_first", rule="5.2", seat=turn.liar)
    if sheepless and seat not in sheepless:
        return Refusal("crown_sheepless_first", rule="5.2", seat=seat, other=sheepless[0])
    return None


def _against_naming(state: State, crown: Crown) -> Refusal | None:
    if state.seats[crown.seat].player is not None:
        return None if crown.player is None else Refusal("crown_names_player", rule="8.4")
    if crown.player == state.mover or crown.player not in state.players:
        return Refusal("crown_needs_player", rule="8.4")
    return None


def _signals(state: State) -> list[tuple[int, ...]]:
    """Down, or raised for the Emperor's reserve (7.3) or the dummy (8.3)."""
    return [()] + [
        (index,)
        for index, seat in enumerate(state.seats)
        if seat.holder is None and seat.player in (None, state.mover)
    ]


def _candidates(state: State) -> Iterator[Move]:
    hand = state.seats[state.emperor].cards
    others = [seat for seat in range(len(state.seats)) if seat != state.emperor]
    match state.phase:
        case "ask":
            signals = _signals(state)
            for number in dict.fromkeys(map(cards.number_of, hand)):
                yield from (Ask(number, signal) for signal in signals)
        case "draw":
            yield from map(Draw, others)
        case "give":
            yield from map(Give, hand)
        case "flip":
            yield from map(Flip, range(len(state.objects)))
        case "crown":
            for seat in others:
                if state.seats[seat].player is None:
                    yield from (Crown(seat, p) for p in state.players if p != state.mover)
                else:
                    yield Crown(seat)
