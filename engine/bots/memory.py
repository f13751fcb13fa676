"""All that a player with a perfect memory can tell of the cards, the objects and the others."""

from collections.abc import Collection

from kinapa.engine import cards, events
from kinapa.engine.bots.objects import Objects
from kinapa.engine.cards import Card
from kinapa.engine.view import View

EAGERNESS = 0.7  # how often a stranger raises
# The same, with the card and without: with no teams, when a partner asks, and when a rival does.
RAISES = {
    "alone": {True: 0.25, False: 0.9},
    "partner": {True: 0.1, False: 0.95},
    "rival": {True: 0.45, False: 0.5},
}
PRIOR_WEIGHT = 8  # that expectation weighs as much as this many of their answers
SPLITS_A_PAIR = 0.05  # how readily a card of a pair is given away, beside a single one
FAINTEST = 1e-9  # a guess never rules a seat out: only the rules do

_ABOUT_CARDS = (events.Answered, events.Looked, events.Demanded, events.Drawn, events.Given)

Places = dict[int, float]


class Memory:
    """`places[card]` has every seat where a card may be, with its odds.

    The odds are guesses. The seats are facts, as long as no view was missed. After a gap the view
    overrules what was remembered.
    """

    def __init__(self, player: int, partners: Collection[int] = ()) -> None:
        self.player, self.partners = player, partners
        self.places: dict[Card, Places] = {}
        self.objects = Objects()
        self.raised: tuple[int, ...] = ()  # at the last count
        self.liar: int | None = None  # caught at that count
        self.exchanged_with: int | None = None  # the seat that the Emperor last took a card from
        self._received: Card | None = None
        # For a player, who asked them and whether they held the card: raises, out of answers.
        self._answers: dict[tuple[int | None, str, bool], tuple[float, float]] = {}
        self._fitted: object = None  # what was in sight when the odds were last fitted to it

    def see(self, view: View) -> None:
        if not self.places:
            self.look(view)
        for event in view.events:
            self._note(view, event)
            if isinstance(event, _ABOUT_CARDS):
                self._fitted = None
        self.look(view)

    def look(self, view: View) -> None:
        """Take in what lies in sight, whatever led to it."""
        sight = [(seat.cards, seat.count, seat.pairs) for seat in view.seats]
        if sight != self._fitted:
            self._fitted = sight
            self._look_at_cards(view)
        self.objects.see(view)

    def _look_at_cards(self, view: View) -> None:
        if not self.places:
            self.places = {card: _anywhere(view) for card in cards.deck(len(view.seats))}
        for index, seat in enumerate(view.seats):
            for number in seat.pairs:
                for card in cards.pair(number):
                    self.places.pop(card, None)
            self._place(index, *seat.cards)
        for index, seat in enumerate(view.seats):
            if len(seat.cards) == seat.count:
                self._close(view, index, seat.cards)
        self._fit_counts(view)

    def held_seat(self, view: View) -> int:
        seat = view.seat_of(self.player)
        assert seat is not None, "every player always holds a seat"
        return seat

    def is_rival(self, view: View, seat: int) -> bool:
        return view.seats[seat].player not in (None, self.player, *self.partners)

    def is_partner(self, view: View, seat: int) -> bool:
        return view.seats[seat].player in self.partners

    def on_one_side(self, view: View, seat: int, other: int) -> bool:
        """This tells, in a game of teams, whether two seats are of the same team."""
        return self.is_rival(view, seat) == self.is_rival(view, other)

    def odds(self, card: Card, seat: int) -> float:
        return self.places.get(card, {}).get(seat, 0)

    def holders(self, view: View, number: int) -> Places:
        """Where the other card is, if the Emperor has one of this number."""
        animal, shelter = cards.pair(number)
        return _scaled(
            {
                seat: self.odds(animal, seat) * self.odds(shelter, view.emperor)
                + self.odds(shelter, seat) * self.odds(animal, view.emperor)
                for seat in range(len(view.seats))
            }
        )

    def raises(self, view: View, index: int, holding: bool) -> float:
        """The odds that a seat raises, from its player's answers so far."""
        seat = view.seats[index]
        if seat.foxes or seat.player is None:
            return 0
        holding = holding and not seat.reserve  # its owner answers without looking
        asker = self._asker(view, index)
        raised, answers = self._answers.get((seat.player, asker, holding), (0, 0))
        return (raised + PRIOR_WEIGHT * RAISES[asker][holding]) / (answers + PRIOR_WEIGHT)

    def eagerness(self, player: int | None) -> float:
        """How often a player raises, with the card or without."""
        counts = [count for (who, _, _), count in self._answers.items() if who == player]
        return (sum(up for up, _ in counts) + EAGERNESS) / (sum(of for _, of in counts) + 1)

    def _asker(self, view: View, seat: int) -> str:
        """This says what the Emperor is to a seat, since that changes how it answers."""
        if not self.partners:
            return "alone"
        return "partner" if self.on_one_side(view, seat, view.emperor) else "rival"

    def _fit_counts(self, view: View) -> None:
        """A seat's odds add up to its count: each card known there makes the rest less likely."""
        room = [float(seat.count) for seat in view.seats]
        guessed = [0.0] * len(room)
        for places in self.places.values():
            for seat, odds in places.items():
                if len(places) == 1:
                    room[seat] -= 1
                else:
                    guessed[seat] += odds
        for card, places in self.places.items():
            if len(places) > 1:
                self.places[card] = _scaled(
                    {s: max(FAINTEST, odds * room[s] / guessed[s]) for s, odds in places.items()}
                )

    def _note(self, view: View, event: events.Event) -> None:
        emperor = view.emperor
        match event:
            case events.Answered(number, raised):
                self.raised, self.liar = raised, None
                if events.Shown(emperor, number) in view.events:
                    self._place(emperor, *cards.pair(number))
                else:
                    self._weigh_answers(view, event)
                self._learn_habits(view, event)
            case events.Lied(seat):
                self.liar = seat
            case events.Looked(seat, seen):
                self._place(seat, *seen)
                self._close(view, seat, seen)
            case events.Demanded(seat, card):
                self.exchanged_with, self._received = seat, card
                self._place(emperor, card, cards.twin(card))
            case events.Drawn(seat, card):
                self.exchanged_with, self._received = seat, card
                if card:
                    self._place(emperor, card)
                else:
                    self._pass_unseen(seat, emperor, dict.fromkeys(self.places, 1))
            case events.Given(seat, card):
                if card:
                    self._place(seat, card)
                else:
                    self._pass_unseen(emperor, seat, self._likely_gifts(emperor))

    def _weigh_answers(self, view: View, answered: events.Answered) -> None:
        """The Emperor has exactly one of the two cards, and the answers hint at the other."""
        hints = dict.fromkeys(range(len(view.seats)), 1.0)
        for seat in self._answering(view):
            holding, lacking = self.raises(view, seat, True), self.raises(view, seat, False)
            if not view.seats[seat].foxes:
                up = seat in answered.raised
                hints[seat] = holding / lacking if up else (1 - holding) / (1 - lacking)
        emperor, pair = view.emperor, cards.pair(answered.number)
        before = {card: self.places.get(card, {}) for card in pair}
        away = {
            card: {seat: odds * hints[seat] for seat, odds in places.items() if seat != emperor}
            for card, places in before.items()
        }
        for card in pair:
            twin, places = cards.twin(card), {}
            if emperor in before[twin]:
                places = {seat: odds * before[twin][emperor] for seat, odds in away[card].items()}
            if emperor in before[card] and away[twin]:
                places[emperor] = before[card][emperor] * sum(away[twin].values())
            self.places[card] = _scaled(places) or _anywhere(view)

    def _learn_habits(self, view: View, answered: events.Answered) -> None:
        """An answer counts as a holder's by the odds that it was one."""
        demanded = {e.seat: 1.0 for e in view.events if isinstance(e, events.Demanded)}
        holders = demanded or self.holders(view, answered.number)
        for index in self._answering(view):
            seat = view.seats[index]
            if seat.foxes and events.Lied(index) not in view.events:
                continue
            held = 0 if seat.reserve else holders.get(index, 0)
            for holding, weight in ((True, held), (False, 1 - held)):
                case = seat.player, self._asker(view, index), holding
                raised, answers = self._answers.get(case, (0, 0))
                raised += weight * (index in answered.raised)
                self._answers[case] = raised, answers + weight

    def _answering(self, view: View) -> list[int]:
        """The seats for which somebody else chose a sealed answer."""
        silent = (None, self.player, view.seats[view.emperor].player)
        return [index for index, seat in enumerate(view.seats) if seat.player not in silent]

    def _likely_gifts(self, emperor: int) -> dict[Card, float]:
        return {
            card: 1 - (1 - SPLITS_A_PAIR) * self.odds(cards.twin(card), emperor)
            for card, places in self.places.items()
            if emperor in places and card != self._received  # 3.1
        }

    def _pass_unseen(self, source: int, target: int, weights: dict[Card, float]) -> None:
        """One of these cards changed seats, and the heavier ones are the likelier."""
        shares = {
            card: weight * self.places[card][source]
            for card, weight in weights.items()
            if source in self.places[card]
        }
        total = max(sum(shares.values()), 1e-3)
        for card, share in shares.items():
            places = self.places[card]
            moved = min(share / total, places[source])
            places[source] = max(places[source] - moved, FAINTEST)
            places[target] = places.get(target, FAINTEST) + moved

    def _place(self, seat: int, *known: Card) -> None:
        for card in known:
            self.places[card] = {seat: 1}

    def _close(self, view: View, seat: int, known: Collection[Card]) -> None:
        """This seat has no other cards than these."""
        for card, places in self.places.items():
            if seat in places and card not in known:
                rest = _anywhere(view) if len(places) == 1 else places
                rest.pop(seat, None)
                self.places[card] = _scaled(rest)


def _anywhere(view: View) -> Places:
    """Every seat that has cards out of sight."""
    hidden = {index: seat.count - len(seat.cards) for index, seat in enumerate(view.seats)}
    return _scaled({index: count for index, count in hidden.items() if count})


def _scaled(weights: Places) -> Places:
    """The same seats, with odds that add up to one."""
    total = sum(weights.values()) + FAINTEST * len(weights)
    return {seat: (weight + FAINTEST) / total for seat, weight in weights.items()}
