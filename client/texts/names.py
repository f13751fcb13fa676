"""What seats, players and cards are called."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from kinapa.client.texts import Phrase, Texts
from kinapa.client.texts.teams import line_up, team_name
from kinapa.engine.cards import Card, is_animal, number_of
from kinapa.engine.teams import in_teams, partners_of, team_of
from kinapa.engine.view import View
from kinapa.protocol.text import printable

if TYPE_CHECKING:  # or commands that never connect would wait for asyncio
    from kinapa.client.session import Session


def kind_index(card: Card) -> int:
    """Cat, basket, dog or kennel, from 0 to 3."""
    return 2 * (1 - number_of(card) % 2) + (not is_animal(card))


def card_word(card: Card, _: Texts) -> str:
    return (_("cat"), _("basket"), _("dog"), _("kennel"))[kind_index(card)]


def some_names(
    names: Sequence[str], _: Texts, most: int = 4, called: Callable[[str], str] = printable
) -> str:
    """Lists a few names, and counts the others, so that a crowd cannot fill a screen."""
    named = [called(name) for name in names]
    if len(named) > most:
        others = len(named) - most + 1
        named[most - 1 :] = [_.ngettext("{n} other", "{n} others", others)]
    return _.join(named)


@dataclass(frozen=True)
class Names:
    texts: Texts
    players: Sequence[str]
    view: View
    you: int | None
    teams: bool = False

    @classmethod
    def at(cls, session: "Session", texts: Texts) -> "Names | None":
        if (deal := session.deal) and session.position:
            return cls(texts, deal.players, session.position.view, deal.you, deal.teams)
        return None

    def player(self, index: int) -> str:
        return printable(self.players[index])

    def seat(self, index: int) -> Phrase:
        _, seat = self.texts, self.view.seats[index]
        if seat.player is None:
            return _.phrase("the dummy")
        if seat.player == self.you:
            return _.phrase("your reserve") if seat.reserve else _.phrase("you")
        name = self.player(seat.player)
        return _.phrase("{name}'s reserve", name=name) if seat.reserve else Phrase(name, name)

    def seats(self, indexes: Iterable[int]) -> Phrase:
        _ = self.texts
        first, *others = [self.seat(index) for index in indexes] or [_.phrase("nobody")]
        rest = [other.text for other in others]
        return Phrase(_.join([first.text, *rest]), _.join([first.capitalised, *rest]))

    def is_dummy(self, seat: int) -> bool:
        return self.view.seats[seat].player is None

    def is_partner(self, seat: int) -> bool:
        if not self.teams or self.you is None:
            return False
        return self.view.seats[seat].player in partners_of(self.you, len(self.players))

    def side(self, seat: int) -> str:
        """Gives "partner" for the reader's, and otherwise the name of the seat's team, if any."""
        _, player = self.texts, self.view.seats[seat].player
        if not self.teams or player is None:
            return ""
        return _("partner") if self.is_partner(seat) else team_name(team_of(player), _)

    def seat_to_choose(self, index: int) -> str:
        """A list of choices says which of them are partners."""
        _, name = self.texts, self.seat(index)
        return _("{name} (partner)", name=name) if self.is_partner(index) else str(name)

    def card(self, card: Card) -> str:
        _, number = self.texts, number_of(card)
        return (
            _("the cat {number}", number=number),
            _("the basket {number}", number=number),
            _("the dog {number}", number=number),
            _("the kennel {number}", number=number),
        )[kind_index(card)]

    def cards(self, cards: Iterable[Card]) -> str:
        return self.texts.join(map(self.card, cards))

    @property
    def held(self) -> int | None:
        """The seat that the reader has in hand."""
        return self.view.seat_of(self.you)

    @property
    def hand(self) -> tuple[Card, ...]:
        return () if self.held is None else self.view.seats[self.held].cards

    def holds(self, seat: int) -> bool:
        return self.held == seat

    def seat_in_words(self, index: int) -> str:
        _, seat = self.texts, self.view.seats[index]
        parts = [_("Emperor")] if index == self.view.emperor else []
        parts += filter(None, [self.side(index)])
        parts.append(_.ngettext("{n} card", "{n} cards", seat.count))
        if seat.sheep:
            parts.append(_("a Sheep"))
        if seat.foxes:
            parts.append(_.ngettext("{n} Fox", "{n} Foxes", seat.foxes))
        parts += [_("pair of {number} laid", number=number) for number in seat.pairs]
        if seat.face_up:
            parts.append(_("face up: {cards}", cards=self.cards(seat.face_up)))
        return _("{name}: {text}", name=self.seat(index), text=", ".join(parts))

    def opening(self, step: int) -> list[str]:
        """The table, for somebody who sees this game for the first time."""
        _, seats = self.texts, range(len(self.view.seats))
        if step:
            return list(map(self.seat_in_words, seats))
        return [_("A game begins. Seats: {seats}.", seats=self.seats(seats))]

    def teams_in_words(self) -> str:
        _, players = self.texts, range(len(self.players))
        called = [_("you") if player == self.you else self.player(player) for player in players]
        return line_up(in_teams(called), _)
