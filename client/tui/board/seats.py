"""Each seat, in three lines of words: its player; its crown or answer, and Sheep; its pairs."""

from kinapa.client.presenter.core.description import Bubble, SeatInfo
from kinapa.client.tui.board.cards import card_span
from kinapa.client.tui.board.layout import SeatPlace
from kinapa.client.tui.board.pieces import answer_span, draw_pointer, key_of, key_span
from kinapa.client.tui.toolkit import palette, text_width
from kinapa.client.tui.toolkit.canvas import Canvas, Rect, Span
from kinapa.client.tui.toolkit.intents import TakeOffer
from kinapa.client.tui.toolkit.lines import line_width
from kinapa.client.tui.toolkit.theme import badge
from kinapa.client.tui.toolkit.widgets import span

_MOST_PIPS = 5
_LEAST_NAME = 5  # This many columns are left to a name, whatever else its line has to say.
_FACES = {"laugh": ":D", "gasp": ":O", "doubt": ":/", "clap": "\\o/", "hurry": ">>", "phew": "^^'"}


def draw_seat(canvas: Canvas, place: SeatPlace, seat: SeatInfo, wins_needed: int) -> None:
    area, bubble = place.area, seat.bubble
    if canvas.painted:
        canvas.fill(area, " ", "bg:raised" if canvas.light else "bg:panel")
    if bubble and place.bubble:
        text, style = _bubble_span(canvas, bubble, place.bubble.w)
        canvas.put(place.bubble.x, place.bubble.y, text, style)
    _draw_title(canvas, area._replace(h=1), seat, wins_needed, None if place.bubble else bubble)
    _draw_standing(canvas, Rect(area.x, area.y + 1, area.w, 1), seat)
    _draw_pairs_and_cards(canvas, Rect(area.x, area.y + 2, area.w, 1), seat)
    draw_pointer(canvas, area, seat.choice, seat.pointed)
    if seat.guess and not seat.guess.closed:
        canvas.on_click(area, TakeOffer(seat.guess.id))


def badge_of(canvas: Canvas, seat: SeatInfo) -> tuple[str, str]:
    if seat.badge is None:
        return "", canvas.theme.muted if canvas.painted else "ansibrightblack"
    return badge(seat.badge, canvas)


def seat_key(seat: SeatInfo) -> str:
    return seat.guess.key if seat.guess and not seat.guess.closed else key_of(seat.choice)


def seat_name(canvas: Canvas, seat: SeatInfo, room: int) -> str:
    """A reserve's title is shortened so that its owner can still be told."""
    title = seat.title
    if text_width.width(title) <= room or seat.name not in title:
        return text_width.fit(title, room)
    if seat.reserve and seat.tag and not title.startswith(seat.name):
        title = f"{seat.name} · {seat.tag.text}"
    rest = title.removeprefix(seat.name)
    name = canvas.short_name(seat.name, max(min(room, _LEAST_NAME), room - text_width.width(rest)))
    return text_width.fit(name + rest, room)


def status_span(canvas: Canvas, seat: SeatInfo) -> Span:
    """The Emperor gives no answer, so one place serves for the crown, an answer and a guess."""
    if seat.emperor:
        return f" ♛ {seat.emperor} ", f"{palette.CROWN} bold"
    if seat.guessed:
        return " ? ", palette.CHOSEN
    if seat.raised is None:
        return "", ""
    return answer_span(canvas, seat.raised, seat.answer.upper())


def fox_word(seat: SeatInfo) -> str:
    return f"{seat.fox}×{seat.foxes}" if seat.foxes else ""


def pair_slots(seat: SeatInfo) -> list[Span]:
    """There is a slot for each pair that a win takes."""
    laid = [(f"[{number}]", f"{palette.RAISED} bold") for number in seat.pairs]
    return laid + [("[ ]", palette.FAINT)] * (seat.pairs_to_win - len(laid))


def open_cards(seat: SeatInfo, margin: str = "") -> list[Span]:
    """The reader's own are left out, since their hand shows them."""
    spans: list[Span] = []
    for card in seat.cards:
        if card.kind and not seat.held:
            text, style = card_span(card)
            spans += [(" ", ""), (margin + text.strip() + margin, style)]
    return spans


def pips(canvas: Canvas, seat: SeatInfo, needed: int) -> str:
    """Games won are shown from the first one on, since empty pips would be taken for pairs."""
    if not needed or not seat.wins or seat.reserve:
        return ""
    if needed > _MOST_PIPS:
        return f"{seat.wins}/{needed}"
    won, to_win = "*o" if canvas.ascii_only else "●○"
    return (won * seat.wins).ljust(needed, to_win)


def _draw_title(
    canvas: Canvas, line: Rect, seat: SeatInfo, needed: int, bubble: Bubble | None
) -> None:
    emblem, colour = badge_of(canvas, seat)
    bar = f"fg:on_accent bg:{colour}" if canvas.painted else ""
    canvas.fill(line, " " if canvas.painted else "─", bar or f"fg:{colour}")
    key = key_span(canvas, seat_key(seat), bool(seat.choice and seat.choice.pointed))
    lead = (emblem if key[0] else f"{emblem} ".lstrip(), bar or f"fg:{colour}")
    room = line.w - line_width([key, lead])

    # What bears on the game may shorten the name. The rest gets only what the name leaves.
    notes: list[Span] = []
    if seat.foxes:
        notes.append((fox_word(seat), "bold fg:fox bg:panel" if bar else palette.FOX))
    alarming = seat.tag is not None and seat.tag.tone in ("bad", "warning")
    if alarming:
        text, style = span(seat.tag, " " if notes else "")
        text = text_width.fit(text, room - _LEAST_NAME - line_width(notes))
        notes.append((text, f"{style} bg:panel" if bar else style))
    name = seat_name(canvas, seat, room - line_width(notes) - bool(notes))
    spare = room - text_width.width(name) - line_width(notes) - 1
    tag = "" if alarming or seat.reserve else span(seat.tag)[0]
    if bubble:
        notes.insert(0, _bubble_span(canvas, bubble, spare))
    else:
        extras = [(pips(canvas, seat, needed), palette.GOLD), (tag, palette.FAINT)]
        if seat.tag and seat.tag.tone == "good":  # Who is a partner matters more than the score.
            extras = [(tag, palette.GOOD), extras[0]]
        for text, style in extras:
            if text and text_width.width(text) < spare:
                notes.insert(0, (f"{text} ", bar or style))
                spare -= text_width.width(text) + 1
    canvas.spans(line.x, line.y, [key, lead, (name, f"bold {bar}"), (" ", bar)], line.w)
    canvas.spans(line.right - line_width(notes), line.y, notes, line.w)


def _draw_standing(canvas: Canvas, line: Rect, seat: SeatInfo) -> None:
    status, sheep = status_span(canvas, seat), f" {seat.sheep} " if seat.sheep else ""
    if text_width.width(status[0] + sheep) > line.w:
        sheep = seat.sheep
    canvas.put(line.x, line.y, *status)
    canvas.put(line.right - text_width.width(sheep), line.y, sheep, f"{palette.OBJECT} bold")


def _draw_pairs_and_cards(canvas: Canvas, line: Rect, seat: SeatInfo) -> None:
    slots, style = pair_slots(seat), palette.BOLD if seat.pairs else palette.FAINT
    # Short of room, the margins go first, and then the word.
    for label, margin in ((f" {seat.pairs_label} ", " "), (seat.pairs_label, ""), ("", "")):
        pairs, cards = [(label, style), *slots], open_cards(seat, margin)
        if line_width([*pairs, *cards]) <= line.w:
            break
    canvas.spans(line.x, line.y, pairs, line.w)
    canvas.spans(line.right - line_width(cards), line.y, cards, line.w)


def _bubble_span(canvas: Canvas, bubble: Bubble, room: int) -> Span:
    text = f"{_FACES[bubble.reaction]} {bubble.text}" if bubble.reaction else bubble.text
    if text_width.width(text) + 2 <= room:
        text = f" {text} "
    paper = "#ffe787" if bubble.reaction else "#ffffff"
    style = f"bold fg:#262626 bg:{paper}" if canvas.painted else "bold reverse"
    return text_width.fit(text, room), style
