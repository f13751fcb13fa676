"""The seats, the objects and the reader's hand, as they are to be shown at one instant."""

from collections.abc import Iterator
from dataclasses import dataclass

from kinapa.client.presenter.description import (
    Among,
    CardInfo,
    CardKind,
    Choice,
    ObjectInfo,
    Place,
    SeatInfo,
    Text,
    Transfer,
)
from kinapa.client.presenter.draft import Draft
from kinapa.client.presenter.picker import Picker
from kinapa.client.presenter.timeline import LOOK, Timeline
from kinapa.client.session import Session
from kinapa.client.texts import Texts
from kinapa.client.texts.names import Names, card_word, kind_index
from kinapa.client.texts.narration import object_key
from kinapa.client.texts.prompts import known_object
from kinapa.engine import cards, events
from kinapa.engine.cards import Card
from kinapa.protocol.messages import Position

TRANSFER_SECONDS = 0.5
_KINDS: tuple[CardKind, ...] = ("cat", "basket", "dog", "kennel")
_BACK = CardInfo()


def card_info(
    card: Card | None, _: Texts, mark: Text | None = None, choice: Choice | None = None
) -> CardInfo:
    if not card:
        return CardInfo(choice=choice) if choice else _BACK
    kind = _KINDS[kind_index(card)]
    return CardInfo(card, cards.number_of(card), kind, card_word(card, _), mark, choice)


@dataclass(frozen=True)
class Pieces:
    draft: Draft
    session: Session
    position: Position
    names: Names  # its view is the position's, or the one before while a lie is yet to come out
    timeline: Timeline
    picker: Picker | None
    discreet: bool  # the reader's cards are hidden from their neighbour
    still: bool

    def hand(self) -> Iterator[CardInfo]:
        _, held = self.names.texts, self.names.held
        if held is None:
            return
        seat = self.names.view.seats[held]
        for index, card in enumerate(seat.cards):
            choice = self._choice("cards", index)
            if card in seat.face_up:
                yield card_info(card, _, Text(_("seen"), "bad"), choice)
            elif self.discreet:
                yield card_info(None, _, choice=choice)
            else:
                paired = cards.twin(card) in seat.cards
                yield card_info(card, _, Text(_("pair"), "good") if paired else None, choice)

    def hand_spoken(self) -> Iterator[str]:
        _, names, aid = self.names.texts, self.names, self.position.aid
        if names.held is None or self.discreet:
            return
        yield _("Your cards: {cards}.", cards=names.cards(names.view.seats[names.held].cards))
        if aid and aid.reserve:
            yield _("Your reserve, as you last saw it: {cards}.", cards=names.cards(aid.reserve))

    def seats(self) -> Iterator[SeatInfo]:
        _, names = self.names.texts, self.names
        for index, seat in enumerate(names.view.seats):
            raised = self._raised(index)
            yield SeatInfo(
                names.seat(index) if seat.player is None else names.player(seat.player),
                tuple(card_info(card, _) for card in self._seat_cards(index)),
                names.seat_in_words(index),
                title=names.seat(index),
                tag=self._tag(index),
                held=names.holds(index),
                emperor=_("EMPEROR") if index == names.view.emperor else "",
                sheep=_("Sheep") if seat.sheep else "",
                fox=_("Fox") if seat.foxes else "",
                foxes=seat.foxes,
                pairs=seat.pairs,
                raised=raised,
                answer="" if raised is None else _("up") if raised else _("down"),
                choice=self._choice("seats", index),
            )

    def objects(self) -> Iterator[ObjectInfo]:
        """A flipped object shows for its moment only, unless the table has the memory aid."""
        view, aid, in_flip = self.names.view, self.position.aid, self.timeline.moment == "flip"
        flips = [event.index for event in view.events if isinstance(event, events.Flipped)]
        all_open = all(place.object for place in view.objects) and (self.still or not in_flip)
        for index, place in enumerate(view.objects):
            flipping = in_flip and index in flips
            face_up = bool(place.pair or flipping or all_open)
            thing = place.object if face_up else aid.objects[index] if aid else None
            yield ObjectInfo(
                object_key(index),
                self._object_in_words(index),
                thing,
                picture=cards.numbers_on(thing)[0] // 2 if thing else 0,
                face_up=face_up,
                flipping=flipping,
                pair=place.pair,
                choice=self._choice("objects", index),
            )

    def transfers(self) -> Iterator[Transfer]:
        _, view, start = self.names.texts, self.names.view, self.timeline.began
        left = self.session.until(start + TRANSFER_SECONDS)
        if left <= 0 or self.still or self.timeline.suspense or not self.timeline.before:
            return
        self.draft.stale_in(left)
        emperor, end = Place("seats", view.emperor), start + TRANSFER_SECONDS

        def face(card: Card | None) -> CardInfo:
            return card_info(None if self.discreet else card, _)

        for event in view.events:
            match event:
                case events.Drawn(seat, card) | events.Demanded(seat, card):
                    yield Transfer(face(card), Place("seats", seat), emperor, start, end)
                case events.Given(seat, card):
                    yield Transfer(face(card), emperor, Place("seats", seat), start, end)
                case events.Laid(index, number) if self.timeline.moment == "flip":
                    animal = cards.pair(number)[0]
                    yield Transfer(face(animal), emperor, Place("objects", index), start, end)
                case events.Crowned(seat, by):
                    yield Transfer(None, Place("seats", by), Place("seats", seat), start, end)

    def _choice(self, among: Among, target: int) -> Choice | None:
        picker = self.picker
        return picker.choice(self.draft, target) if picker and picker.among == among else None

    def _seat_cards(self, index: int) -> list[Card | None]:
        """None for a back. For a moment, those of a reserve that was looked at."""
        view = self.names.view
        seat, hidden = view.seats[index], self.discreet and view.phase != "over"
        for event in () if hidden else self.position.view.events:
            if isinstance(event, events.Looked) and event.seat == index:
                left = self.session.until(self.timeline.began + LOOK)
                if left > 0 or self.still or self.position.aid:
                    self.draft.stale_in(left)
                    return list(event.cards)
        seen = seat.face_up if hidden else seat.cards
        return [*seen, *[None] * (seat.count - len(seen))]

    def _raised(self, seat: int) -> bool | None:
        turn, count, picker = self.position.turn, self.session.count, self.picker
        if count and self.session.counting:
            return True if seat in count.raised else None
        if picker and seat in picker.signal:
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
        if person and person.poor_link:
            return Text(_("lag"), "warning")
        if seat.player == self.session.you:
            return Text(_("you"), "wanted")
        return Text(_("bot"), "quiet") if person and person.bot else None

    def _object_in_words(self, index: int) -> str:
        _, key = self.names.texts, object_key(index)
        if pair := self.names.view.objects[index].pair:
            return _("Object {key} is covered by the pair of {number}.", key=key, number=pair)
        if known := known_object(self.position, index):
            return _("Object {key} is {object}.", key=key, object=known)
        return _("Object {key} is face down.", key=key)
