"""A position and its choices as the numbers that `hard` prices them from.

Each number is scaled to about 0 to 1. A change to any, or to their order, calls for new weights:
see docs/bots.md. A game of teams has networks of its own, and more numbers after the others.
"""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from operator import attrgetter, mul

from kinapa.engine import cards
from kinapa.engine.bots.forecast import forecast, team_forecast
from kinapa.engine.bots.memory import Memory
from kinapa.engine.bots.standing import Hand, Standing, hand_of, standings
from kinapa.engine.cards import Card
from kinapa.engine.legal import Question
from kinapa.engine.moves import Ask, Crown, Draw, Flip, Give, Move
from kinapa.engine.view import View

Features = tuple[float, ...]

_NOBODY = Standing()
_threat = attrgetter("threat")


class Situation:
    """One view, as one player's memory explains it."""

    def __init__(self, memory: Memory, view: View) -> None:
        memory.look(view)
        self._memory, self._objects, self._view = memory, memory.objects, view
        self._seats = range(len(view.seats))
        self._standings = standings(memory, view)
        self._held = memory.held_seat(view)
        self._cards = view.seats[self._held].cards
        self._pairs = cards.pairs_in(self._cards)
        self._rivals = [seat for seat in self._seats if memory.is_rival(view, seat)]
        self._partners = [seat for seat in self._seats if memory.is_partner(view, seat)]

    def position(self) -> Features:
        """What all the choices have in common."""
        view, seats, heirs = self._view, self._standings, self._heirs()
        spare = [seats[s] for s in self._seats if s != self._held and s not in self._rivals]
        waiting = [seats[seat] for seat in self._rivals if seat != view.emperor]
        other_heirs = [seats[s] for s in heirs if not self._is_mine(s) and s not in self._partners]
        sheepless = sum(not seat.sheep for seat in view.seats)
        return (
            any(seat.reserve for seat in view.seats),
            any(seat.player is None for seat in view.seats),
            len(view.seats) / 4 - 1,
            self._objects.share_known(),
            sheepless / 4,
            sheepless == 1,
            view.phase != "ask" and not heirs,
            any(map(self._is_mine, heirs)),
            any(view.seats[seat].player is None for seat in heirs),
            len(heirs) / 3,
            *self._hand(self._cards),
            *seats[self._held],
            *max(spare, key=_threat, default=_NOBODY),
            *(seats[view.emperor] if view.emperor in self._rivals else _NOBODY),
            *max(waiting, key=_threat, default=_NOBODY),
            *min(other_heirs, key=_threat, default=_NOBODY),
            *_blend(waiting, [(not rival.sheep) / 3 for rival in waiting]),
            *_blend(waiting, [rival.sheep / 3 for rival in waiting]),
            *(self._team_position(heirs) if self._partners else ()),
        )

    def _team_position(self, heirs: Collection[int]) -> Features:
        seats, emperor = self._standings, self._view.emperor
        waiting = [seats[seat] for seat in self._partners if seat != emperor]
        partner_heirs = [seats[seat] for seat in heirs if seat in self._partners]
        return (
            *(seats[emperor] if emperor in self._partners else _NOBODY),
            *max(partner_heirs, key=_threat, default=_NOBODY),
            *_blend(waiting, [(not partner.sheep) / 3 for partner in waiting]),
        )

    def _in_teams(self, *features: float) -> Features:
        return features if self._partners else ()

    def _team_forecast(self, number: int, settled: Mapping[int, bool]) -> Features:
        return team_forecast(self._memory, self._view, number, settled) if self._partners else ()

    def move(self, move: Move) -> Features:
        match move:
            case Ask():
                return self._ask(move)
            case Draw(seat):
                return self._draw(seat)
            case Give(card):
                return self._give(card)
            case Flip(index):
                return self._flip_known(index) if index in self._objects.seen else self._new_flip
            case Crown():
                return self._crown(move)

    def answer(self, question: Question, up: Collection[int]) -> Features:
        """Raising bids for the crown. Staying down turns the Emperor's demand into a draw."""
        memory, view, number = self._memory, self._view, question.number
        settled = self._signal(question.raised) | {seat: seat in up for seat in question.seats}
        odds, holders = forecast(memory, view, number, settled), memory.holders(view, number)
        hand_up, reserve_up = self._held in up, any(seat != self._held for seat in up)
        in_hand = bool(cards.held_of(number, self._cards))
        in_reserve = sum(holders[s] for s in self._seats if s != self._held and self._is_mine(s))
        return (
            *odds,
            hand_up,
            reserve_up,
            in_hand,
            in_hand * hand_up,
            in_reserve,
            in_reserve * reserve_up,
            self._objects.finds(number),
            self._objects.finds(number) * odds.pair,
            holders[view.emperor],
            bool(question.raised),
            sum(bool(view.seats[s].foxes) for s in self._seats if s != view.emperor) / 2,
            *self._team_forecast(number, settled),
            *self._in_teams(
                sum(holders[seat] for seat in self._partners if seat != view.emperor),
                odds.pair * (view.emperor in self._partners),
                hand_up * in_hand * (view.emperor in self._partners),
            ),
        )

    def _ask(self, ask: Ask) -> Features:
        memory, number = self._memory, ask.number
        holders = memory.holders(self._view, number)
        return (
            *forecast(memory, self._view, number, self._signal(ask.raised)),
            number in self._pairs,
            self._objects.finds(number, after=[other for other in self._pairs if other != number]),
            self._objects.finds(number),
            self._objects.is_safe(number),
            bool(ask.raised),
            max(holders.values()),
            sum(odds for seat, odds in holders.items() if seat not in self._rivals),
            *_blend(self._standings, holders.values()),
            *self._team_forecast(number, self._signal(ask.raised)),
        )

    def _draw(self, seat: int) -> Features:
        """Any card that makes a pair will do, not only the one asked for."""
        memory, share = self._memory, 3 / self._view.seats[seat].count
        twins = {card: share * memory.odds(cards.twin(card), seat) for card in self._cards}
        finds = [self._objects.finds(cards.number_of(card), after=self._pairs) for card in twins]
        return (
            sum(twins.values()),
            sum(map(mul, twins.values(), finds)),
            seat not in self._rivals,
            *self._standings[seat],
        )

    def _give(self, card: Card) -> Features:
        memory, kept = self._memory, [other for other in self._cards if other != card]
        # It is unknown only if a view was missed.
        receiver = self._held if memory.exchanged_with is None else memory.exchanged_with
        finds = self._objects.finds(cards.number_of(card), after=cards.pairs_in(kept))
        makes_a_pair = memory.odds(cards.twin(card), receiver)
        for_a_partner = makes_a_pair * (receiver in self._partners)
        return (
            finds,
            makes_a_pair,
            finds * makes_a_pair,
            receiver not in self._rivals,
            *self._hand(kept),
            *self._standings[receiver],
            *self._in_teams(for_a_partner, finds * for_a_partner),
        )

    def _flip_known(self, index: int) -> Features:
        fitting = [n for n in self._pairs if cards.object_for(n) == self._objects.seen[index]]
        laid = fitting[:1]  # 4.2
        kept = [card for card in self._cards if cards.number_of(card) not in laid]
        last_known = any(not self._objects.is_safe(number) for number in laid)
        return False, len(laid), last_known, 0, 0, *self._hand(kept, laid), *self._in_teams(0)

    @cached_property
    def _new_flip(self) -> Features:
        """A new object is shown to the rivals too."""
        memory = self._memory
        leaders = [seat for seat in self._rivals if self._view.seats[seat].pairs]
        lays = helps_me = helps_leaders = helps_partners = 0.0
        for card in memory.places:
            number = cards.number_of(card)
            odds = self._objects.turns_up(number)
            if number in self._pairs:
                lays += odds / 2
            elif not self._objects.known(number):
                helps_me += odds * memory.odds(card, self._held)
                helps_leaders += odds * sum(memory.odds(card, seat) for seat in leaders)
                helps_partners += odds * sum(memory.odds(card, seat) for seat in self._partners)
        hand = self._hand(self._cards)
        return True, lays, False, helps_me, helps_leaders, *hand, *self._in_teams(helps_partners)

    def _crown(self, crown: Crown) -> Features:
        # Whoever is named for the dummy leaves their own seat, and all that lies there (8.4).
        left, partner = self._view.seat_of(crown.player), crown.seat in self._partners
        return (
            self._is_mine(crown.seat),
            left is not None,
            *self._standings[crown.seat],
            *(_NOBODY if left is None else self._standings[left]),
            *self._in_teams(partner, partner * self._standings[crown.seat].threat),
        )

    def _heirs(self) -> Collection[int]:
        """The seats that may be crowned at the end of this turn (5.2)."""
        raised = () if self._view.phase == "ask" else self._memory.raised
        sheepless = [seat for seat in raised if not self._view.seats[seat].sheep]
        return [seat for seat in sheepless if seat == self._memory.liar] or sheepless or raised

    def _signal(self, raised: Collection[int]) -> dict[int, bool]:
        """The open answer of the dummy or of the Emperor's reserve."""
        seats = self._view.seats
        owners = None, seats[self._view.emperor].player
        return {seat: seat in raised for seat in self._seats if seats[seat].player in owners}

    def _hand(self, held: Collection[Card], laid: Collection[int] = ()) -> Hand:
        return hand_of(self._memory, self._view, held, laid)

    def _is_mine(self, seat: int) -> bool:
        return self._view.seats[seat].player == self._memory.player


def _blend(standings: Iterable[Standing], shares: Iterable[float]) -> Features:
    columns = zip(_NOBODY, *standings, strict=True)
    weights = (0, *shares)
    return tuple(sum(map(mul, column, weights)) for column in columns)
