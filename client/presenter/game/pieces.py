"""The pieces of a game's page are its seats, its objects and the reader's hand."""

from collections.abc import Container, Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from kinapa.client.presenter.core.description import (
    Among,
    CardInfo,
    CardKind,
    Choice,
    ObjectInfo,
    SeatInfo,
    Text,
)
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.game.answers import Answers
from kinapa.client.presenter.game.badges import badge_in_game
from kinapa.client.presenter.game.chat import ChatPresenter
from kinapa.client.presenter.game.picker import Picker
from kinapa.client.presenter.game.timeline import Timeline
from kinapa.client.session import Session
from kinapa.client.texts import Texts
from kinapa.client.texts.names import Names, card_word, kind_index
from kinapa.client.texts.narration import object_key
from kinapa.client.texts.prompts import known_object
from kinapa.engine import cards
from kinapa.engine.cards import Card, Object
from kinapa.engine.moves import Crown, Draw, Flip, Move
from kinapa.engine.rules import PAIRS_TO_WIN
from kinapa.protocol.messages import Position

_KINDS: tuple[CardKind, ...] = ("cat", "basket", "dog", "kennel")
_BACK = CardInfo()


def card_info(
    card: Card | None, _: Texts, mark: Text | None = None, choice: Choice | None = None
) -> CardInfo:
    """This describes a card's face or, given None, its back."""
    if not card:
        return CardInfo(choice=choice) if choice else _BACK
    kind = _KINDS[kind_index(card)]
    return CardInfo(card, cards.number_of(card), kind, card_word(card, _), mark, choice)


def object_columns(objects: int) -> int:
    """Up to ten objects lie in two rows, and more in three."""
    return -(-objects // (2 if objects <= 10 else 3))


def picture_of(thing: Object) -> int:
    return cards.numbers_on(thing)[0] // 2


@dataclass(frozen=True)
class Pieces:
    """This class describes the pieces as they must look at one instant."""

    draft: Draft
    session: Session
    position: Position  # without what has yet to be told, like the view in `names`
    names: Names
    timeline: Timeline
    answers: Answers
    chat: ChatPresenter
    picker: Picker | None
    pointer: Move | None
    new_cards: Container[Card]
    discreet: bool  # whether the reader's cards are hidden from their neighbour

    def hand(self) -> Iterator[CardInfo]:
        _, hand, count = self.names.texts, self.names.hand, self.session.count
        asked = count.number if count and self.answers.opened else None
        face_up = {card for seat in self.names.view.seats for card in seat.face_up}
        for index, card in enumerate(hand):
            choice, mark, new = self._choice("cards", index), None, card in self.new_cards
            if self.discreet:
                yield card_info(card if card in face_up else None, _, choice=choice)
                continue
            if card in face_up:
                mark = Text(_("seen"), "bad")
            elif new:
                mark = Text(_("new"), "warning")
            elif cards.twin(card) in hand and not asked:  # A count marks only its number.
                mark = Text(_("pair"), "good")
            yield replace(
                card_info(card, _, mark, choice), lit=cards.number_of(card) == asked, new=new
            )

    def hand_spoken(self) -> Iterator[str]:
        _, names, aid = self.names.texts, self.names, self.position.aid
        if not names.hand or self.discreet:
            return
        yield _("Your cards: {cards}.", cards=names.cards(names.hand))
        if aid and aid.reserve:
            yield _("Your reserve, as you last saw it: {cards}.", cards=names.cards(aid.reserve))

    def seats(self) -> Iterator[SeatInfo]:
        _, names, standings = self.names.texts, self.names, self.timeline.standings
        wins = (
            {score.name: score.wins for score in standings.match.latest_scores} if standings else {}
        )
        for index, seat in enumerate(names.view.seats):
            raised, title = self._raised(index), names.seat(index)
            person = None if seat.player is None else names.players[seat.player]
            speaker = person if not seat.reserve else None
            yield SeatInfo(
                self._name(index),
                tuple(card_info(card, _) for card in self._seat_cards(index)),
                names.seat_in_words(index),
                PAIRS_TO_WIN,
                title=_("You") if names.holds(index) else title.capitalised,
                tag=self._tag(index),
                reserve=seat.reserve,
                held=names.holds(index),
                emperor=_("EMPEROR") if index == names.view.emperor else "",
                sheep=_("Sheep") if seat.sheep else "",
                fox=_("Fox") if seat.foxes else "",
                foxes=seat.foxes,
                pairs_label=_("pairs"),
                pairs=seat.pairs,
                raised=raised,
                answer="" if raised is None else _("up") if raised else _("down"),
                badge=None if seat.player is None else badge_in_game(seat.player, self.session),
                wins=wins.get(person or "", 0),
                bubble=self.chat.bubble(self.draft, speaker) if speaker else None,
                pointed=isinstance(self.pointer, Draw | Crown) and self.pointer.seat == index,
                guess=self.answers.guess_offer(self.draft, names, index),
                guessed=self.answers.guess == index,
                choice=self._choice("seats", index),
            )

    def objects(self) -> Iterator[ObjectInfo]:
        """Each object shows only while it is flipped, unless the table has the memory aid."""
        view, aid, moment = self.names.view, self.position.aid, self.timeline.moment
        flipped = moment.object if moment and moment.kind in ("flip", "lay") else None
        all_open = all(place.object for place in view.objects)
        for index, place in enumerate(view.objects):
            face_up = bool(place.pair or index == flipped or all_open)
            thing = aid.objects[index] if aid else None
            if face_up and self.session.position:
                thing = self.session.position.view.objects[index].object
            yield ObjectInfo(
                object_key(index),
                self._object_in_words(index),
                thing,
                picture=picture_of(thing) if thing else 0,
                face_up=face_up,
                flipping=index == flipped,
                pair=place.pair,
                pointed=self.pointer == Flip(index),
                choice=self._choice("objects", index),
            )

    def _name(self, index: int) -> str:
        _, player = self.names.texts, self.names.view.seats[index].player
        if player is None:
            return _("Dummy")
        return _("You") if player == self.names.you else self.names.player(player)

    def _choice(self, among: Among, target: int) -> Choice | None:
        picker = self.picker
        return picker.choice(self.draft, target) if picker and picker.among == among else None

    def _seat_cards(self, index: int) -> list[Card | None]:
        """This lists a seat's cards, with None for each one that is face down."""
        view = self.names.view
        seat, hidden = view.seats[index], self.discreet and view.phase != "over"
        seen = seat.face_up if hidden else seat.cards
        return [*seen, *[None] * (seat.count - len(seen))]

    def _raised(self, seat: int) -> bool | None:
        """This says whether a seat's hand shows as up or down, or gives None for neither."""
        turn, count, picker = self.position.turn, self.session.count, self.picker
        if count and self.session.counting:
            return True if seat in count.raised else None
        if picker and seat in picker.signal and not self.timeline.moment:
            return picker.signalling
        if not turn or self.names.view.phase == "over" or seat not in turn.raised + turn.down:
            return None
        return seat in turn.raised

    def _tag(self, index: int) -> Text | None:
        _, seat = self.names.texts, self.names.view.seats[index]
        if seat.player is None:
            return None
        person = self.session.person(self.names.players[seat.player])
        if seat.reserve:
            return Text(_("reserve"), "quiet")
        if person and person.away:
            return Text(_("away·bot") if person.stood_in else _("away"), "bad")
        if person and person.idle:
            return Text(_("idle·bot"), "warning")
        if person and person.poor_link:
            return Text(_("lag"), "warning")
        if side := self.names.side(index):
            return Text(side, "good" if self.names.is_partner(index) else "quiet")
        return Text(_("bot"), "quiet") if person and person.bot else None

    def _object_in_words(self, index: int) -> str:
        _, key = self.names.texts, object_key(index)
        if pair := self.names.view.objects[index].pair:
            return _("Object {key} is covered by the pair of {number}.", key=key, number=pair)
        if known := known_object(self.position, index):
            return _("Object {key} is {object}.", key=key, object=known)
        return _("Object {key} is face down.", key=key)
