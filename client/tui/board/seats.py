"""Each seat: its player, its cards, its pairs, its Sheep and Foxes, and its answer."""

from kinapa.client.texts.names import kind_index
from kinapa.client.tui.board.snapshot import Snapshot, card_style, key_style
from kinapa.client.tui.toolkit import art, palette, text_width
from kinapa.client.tui.toolkit.canvas import DOUBLE, ROUND, Canvas, Rect, Span
from kinapa.engine.cards import Card, is_animal, number_of
from kinapa.engine.events import Looked


def draw_seat(canvas: Canvas, area: Rect, snapshot: Snapshot, index: int) -> None:
    emperor = index == snapshot.view.emperor
    canvas.box(area, palette.GOLD if emperor else palette.FAINT, DOUBLE if emperor else ROUND)
    offered, pointed = snapshot.offer(canvas, area, "seats", index)
    inside = area.inset(1, 1)

    mark, tag = answer_mark(snapshot, index), _tag(snapshot, index)
    room = inside.w - text_width.width(mark[0])
    player = snapshot.view.seats[index].player
    name = snapshot.names.seat(index) if player is None else snapshot.names.player(player)
    title = [
        (f"{index + 1} ", key_style(pointed) if offered else palette.FAINT),
        (
            text_width.fit(name, room - 2 - text_width.width(tag[0])),
            palette.CHOSEN if pointed else "bold",
        ),
        tag,
    ]
    canvas.spans(inside.x, area.y, title, room)
    canvas.put(inside.x + room, area.y, *mark)
    canvas.spans(inside.x, area.bottom - 1, tokens(snapshot, index, inside.w), inside.w)

    x = inside.x
    shown = seat_cards(snapshot, index)
    crowded = 4 * len(shown) > inside.w + 1
    for card in shown:
        if inside.h > 1:
            _draw_upright(canvas, Rect(x, inside.y, 4, 3), card)
            x += min(5, (inside.w + 1) // len(shown))
        else:
            text, style = card_span(card)
            x = canvas.put(x, inside.y, (card or text[1:]) if crowded else text, style)
            x += not crowded or sum(len(other or "▒▒") + 1 for other in shown) <= inside.w + 1
    for number in snapshot.view.seats[index].pairs:
        x = canvas.put(x, inside.y + inside.h // 2, f"★{number}", palette.GOOD) + 1


def seat_cards(snapshot: Snapshot, index: int) -> list[Card | None]:
    """The cards to draw, None for a back. For a moment, those of a reserve that was looked at."""
    seat, aid = snapshot.view.seats[index], snapshot.position.aid
    if snapshot.discreet and snapshot.view.phase != "over":
        seen = seat.face_up
    else:
        seen = seat.cards
        for event in snapshot.position.view.events:
            if (
                isinstance(event, Looked)
                and event.seat == index
                and (snapshot.timeline.looking or aid)
            ):
                return list(event.cards)
    return [*seen, *[None] * (seat.count - len(seen))]


def card_span(card: Card | None) -> Span:
    return (f"{card:>3}", card_style(card)) if card else ("▒▒▒", palette.BACK)


def tokens(snapshot: Snapshot, index: int, room: int) -> list[Span]:
    _, seat = snapshot.names.texts, snapshot.view.seats[index]
    spans = [(" " + _("Sheep"), palette.SHEEP)] if seat.sheep else []
    if seat.foxes:
        spans.append((" " + _("Fox") + f"×{seat.foxes}", palette.FOX))
    if index == snapshot.view.emperor:
        crown = "♛ " + _("EMPEROR")
        fits = text_width.width(crown + "".join(text for text, _style in spans)) <= room
        spans.insert(0, (crown if fits else "♛ ", palette.CROWN))
    return spans


def answer_mark(snapshot: Snapshot, index: int) -> Span:
    turn, count, chooser = snapshot.position.turn, snapshot.session.count, snapshot.chooser
    raised = turn.raised if turn else ()
    down = turn.down if turn else ()
    if count and snapshot.session.counting:
        raised = count.raised
    elif chooser and chooser.signal:
        raised, down = (chooser.signal, ()) if chooser.signalling else ((), chooser.signal)
    if snapshot.view.phase == "over" or index not in (*raised, *down):
        return "", ""
    return (" ▲ ", palette.RAISED) if index in raised else (" ▼ ", palette.BOLD)


def _tag(snapshot: Snapshot, index: int) -> Span:
    _, seat = snapshot.names.texts, snapshot.view.seats[index]
    if seat.player is None:
        return "", ""
    person = snapshot.session.person(snapshot.names.players[seat.player])
    if seat.reserve:
        return " " + _("reserve"), palette.FAINT
    if person and person.away:
        return " " + (_("away·bot") if person.stood_in else _("away")), palette.BAD
    if person and person.poor_link:
        return " " + _("lag"), palette.GOLD
    if seat.player == snapshot.session.you:
        return " " + _("you"), palette.KEY
    return (" " + _("bot"), palette.FAINT) if person and person.bot else ("", "")


def _draw_upright(canvas: Canvas, area: Rect, card: Card | None) -> None:
    if card is None:
        canvas.fill(area, "▒", palette.BACK)
    else:
        canvas.fill(area, " ", card_style(card))
        canvas.put(area.x, area.y, str(number_of(card)), f"{card_style(card)} bold")
        canvas.centre(area, area.y + 1, art.TINY_CARDS[kind_index(card)], card_style(card))
        canvas.put(area.right - 1, area.y + 2, "a" if is_animal(card) else "s", card_style(card))
