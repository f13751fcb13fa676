"""The cards in the player's hand, and the objects in the middle."""

from kinapa.client.texts.names import card_word, kind_index
from kinapa.client.texts.narration import object_key
from kinapa.client.tui.board.snapshot import Snapshot, card_style, key_style
from kinapa.client.tui.toolkit import art, palette
from kinapa.client.tui.toolkit.canvas import DOUBLE, Canvas, Rect
from kinapa.engine import cards
from kinapa.engine.cards import Card, Object
from kinapa.engine.events import Flipped


def draw_hand(canvas: Canvas, places: list[Rect], snapshot: Snapshot) -> None:
    _ = snapshot.names.texts
    if snapshot.held is None:
        area = Rect(places[0].x + 1, places[0].y, places[-1].right - places[0].x - 2, places[0].h)
        canvas.paragraph(area, area.y + 1, _watching(snapshot), palette.FAINT)
        return
    seat = snapshot.view.seats[snapshot.held]
    for index, (card, area) in enumerate(zip(seat.cards, places, strict=False)):
        exposed = card in seat.face_up
        paired = cards.twin(card) in seat.cards and not snapshot.discreet
        canvas.box(area, palette.FOX if exposed else palette.GOOD if paired else palette.PLAIN)
        offered, pointed = snapshot.offer(canvas, area, "cards", index)
        if offered:
            canvas.centre(area, area.y, f" {object_key(index)} ", key_style(pointed))
        if exposed or paired:
            word, style = (_("seen"), palette.FOX) if exposed else (_("pair"), palette.GOOD)
            canvas.centre(area.inset(1, 0), area.bottom - 1, word, style)
        if snapshot.discreet and not exposed:
            canvas.fill(area.inset(1, 1), "▒", palette.BACK)
        else:
            _draw_face(canvas, area.inset(1, 1), card, card_word(card, _))


def draw_object(canvas: Canvas, area: Rect, snapshot: Snapshot, index: int) -> None:
    thing, pair = shown_object(snapshot, index), snapshot.view.objects[index].pair
    flipping = _flipping(snapshot, index)
    if flipping:
        canvas.box(area, palette.GOOD if pair else palette.GOLD, DOUBLE)
    else:
        canvas.box(area, palette.GOOD if pair else palette.FAINT)
    offered, pointed = (
        (False, False) if flipping else snapshot.offer(canvas, area, "objects", index)
    )
    label = f" {object_key(index)} "
    canvas.centre(area, area.y, label, key_style(pointed) if offered else palette.FAINT)

    inside = area.inset(1, 1)
    if not thing or not (
        flipping or pair or (snapshot.view.objects[index].object and _open(snapshot))
    ):
        canvas.fill(inside, "▒", palette.BACK)
        if thing:  # remembered for the player
            canvas.centre(inside, inside.y + inside.h // 2, f" {thing} ", palette.PLAIN)
        return
    kind = cards.numbers_on(thing)[0] // 2
    canvas.fill(inside, " ", palette.OBJECT)
    picture = art.LARGE_OBJECTS[kind] if inside.h > 2 else [art.SMALL_OBJECTS[kind]]
    for y, line in enumerate(picture, inside.y):
        canvas.centre(inside, y, line, palette.OBJECT)
    if pair:
        canvas.fill(Rect(inside.x, inside.bottom - 1, inside.w, 1), " ", palette.RAISED)
        canvas.centre(inside, inside.bottom - 1, f"{pair}★{pair}", palette.RAISED)
    else:
        canvas.centre(inside, inside.bottom - 1, thing, f"{palette.OBJECT} bold")


def shown_object(snapshot: Snapshot, index: int) -> Object | None:
    """A flipped object shows for its moment only, unless the table has the memory aid."""
    place, aid = snapshot.view.objects[index], snapshot.position.aid
    if place.object and (place.pair or _flipping(snapshot, index) or _open(snapshot)):
        return place.object
    return aid.objects[index] if aid else None


def _open(snapshot: Snapshot) -> bool:
    """Whether all is on show, as at the end of a game, and no flip is having its moment."""
    staged = snapshot.timeline.beat[0] == "flip" and not snapshot.note
    return not staged and all(place.object for place in snapshot.view.objects)


def _flipping(snapshot: Snapshot, index: int) -> bool:
    flips = (event.index for event in snapshot.view.events if isinstance(event, Flipped))
    return snapshot.timeline.beat[0] == "flip" and index in flips


def _draw_face(canvas: Canvas, inside: Rect, card: Card, word: str) -> None:
    style = card_style(card)
    canvas.fill(inside, " ", style)
    canvas.put(inside.x, inside.y, str(cards.number_of(card)), f"{style} bold")
    picture = (art.LARGE_CARDS if inside.h > 3 else art.SMALL_CARDS)[kind_index(card)]
    for y, line in enumerate(picture, inside.y + 1):
        canvas.centre(inside, y, line, style)
    canvas.centre(inside, inside.bottom - 1, word, style)


def _watching(snapshot: Snapshot) -> str:
    _ = snapshot.names.texts
    if snapshot.note:
        return _("All cards are open. Press v to see the game through one player's eyes.")
    if snapshot.session.details.watch:
        return _("You are watching, and see what everybody sees.")
    return _("You are watching this game, and will have your turn at the next.")
