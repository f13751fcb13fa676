"""Each seat: its player, its cards, its pairs, its Sheep and Foxes, and its answer."""

from kinapa.client.presenter.core.description import Bubble, SeatInfo
from kinapa.client.tui.board.cards import card_span, card_width, draw_back, draw_card
from kinapa.client.tui.board.figures import draw_figure, draw_large
from kinapa.client.tui.board.pieces import draw_pointer, key_of, key_span
from kinapa.client.tui.toolkit import palette, text_width
from kinapa.client.tui.toolkit.canvas import DOUBLE, ROUND, Canvas, Rect, Span
from kinapa.client.tui.toolkit.colours import blend
from kinapa.client.tui.toolkit.intents import TakeOffer
from kinapa.client.tui.toolkit.theme import badge
from kinapa.client.tui.toolkit.widgets import span

_MOST_PIPS = 5
_MARK = 3  # columns
_BACKS = "▒", "▆"  # as lines, and painted
_FACES = {"laugh": ":D", "gasp": ":O", "doubt": ":/", "clap": "\\o/", "hurry": ">>", "phew": "^^'"}


def draw_seat(canvas: Canvas, area: Rect, seat: SeatInfo, wins_needed: int) -> None:
    if canvas.painted:
        _draw_painted(canvas, area, seat, wins_needed)
    else:
        _draw_lines(canvas, area, seat, wins_needed)
    if seat.bubble:
        _draw_bubble(canvas, area, seat.bubble)
    draw_pointer(canvas, area, seat.choice, seat.pointed)
    if seat.guess and not seat.guess.closed:
        canvas.on_click(area, TakeOffer(seat.guess.id))


def badge_of(canvas: Canvas, seat: SeatInfo) -> tuple[str, str]:
    if seat.badge is None:
        return "", canvas.theme.muted if canvas.painted else "ansiwhite"
    return badge(seat.badge, canvas)


def seat_key(seat: SeatInfo) -> str:
    return seat.guess.key if seat.guess and not seat.guess.closed else key_of(seat.choice)


def tokens(seat: SeatInfo, room: int) -> list[Span]:
    """In words."""
    spans = [(f" {seat.sheep}", palette.SHEEP)] if seat.sheep else []
    if seat.foxes:
        spans.append((f" {seat.fox}×{seat.foxes}", palette.FOX))
    if seat.emperor:
        crown = f"♛ {seat.emperor}"
        fits = text_width.width(crown + "".join(text for text, _style in spans)) <= room
        spans.insert(0, (crown if fits else "♛ ", palette.CROWN))
    return spans


def answer_mark(seat: SeatInfo) -> Span:
    if seat.guessed:
        return " ? ", palette.CHOSEN
    if seat.raised is None:
        return "", ""
    return (" ▲ ", palette.RAISED) if seat.raised else (" ▼ ", palette.BOLD)


def pips(canvas: Canvas, seat: SeatInfo, needed: int) -> str:
    if not needed or seat.badge is None:
        return ""
    if needed > _MOST_PIPS:
        return f"{seat.wins}/{needed}"
    won, to_win = "*o" if canvas.ascii_only else "●○"
    return (won * seat.wins).ljust(needed, to_win)


def _draw_title(canvas: Canvas, line: Rect, seat: SeatInfo, needed: int) -> None:
    (emblem, colour), mark = badge_of(canvas, seat), answer_mark(seat)
    key = key_span(canvas, seat_key(seat), bool(seat.choice and seat.choice.pointed))
    lead, wins = emblem if key[0] else f"{emblem} ".lstrip(), pips(canvas, seat, needed)
    alarming = seat.tag is not None and seat.tag.tone in ("bad", "warning")
    styles = [f"fg:{colour}", palette.BOLD, span(seat.tag)[1], palette.GOLD]
    if canvas.painted:
        plain = f"fg:on_accent bg:{colour}"
        canvas.fill(line, " ", plain)
        styles = [plain, f"bold {plain}", f"{styles[2]} bg:panel" if alarming else plain, plain]
        lead = lead if key[0] or line.w < 20 else f" {lead}"
        mark = (mark[0], "bold bg:raised") if mark[1] == palette.BOLD else mark
        mark = mark if mark[0] else (" ", plain)
    room = line.w - text_width.width(key[0] + lead) - _MARK  # the same with or without an answer
    name, tag, wins = _fitted(seat, wins, room, alarming)
    spans = list(zip((lead, name, tag, wins), styles, strict=True))
    canvas.spans(line.x, line.y, [key, *spans[:3]], line.w - len(mark[0]))
    canvas.spans(line.right - len(wins) - len(mark[0]), line.y, [spans[3], mark], line.w)


def _fitted(seat: SeatInfo, wins: str, room: int, alarming: bool) -> tuple[str, str, str]:
    """The name, the tag and the wins. Short of room, whichever matters least gives way."""
    name, tag = seat.name, span(seat.tag, " ")[0]
    if seat.title.casefold() != name.casefold() and seat.tag and not alarming:
        # A reserve, whose owner's wins are on their other seat.
        if text_width.width(seat.title) <= room:
            return seat.title, "", ""
        wins = ""
    elif text_width.width(name + tag + wins) >= room:
        tag, wins = (tag, "") if alarming else ("", wins)
        if not seat.wins and text_width.width(name + wins) >= room:
            wins = ""
    return text_width.fit(name, max(3, room - text_width.width(tag + wins))), tag, wins


def _draw_painted(canvas: Canvas, area: Rect, seat: SeatInfo, needed: int) -> None:
    canvas.fill(area, " ", f"bg:{_panel(canvas)}")
    _draw_title(canvas, area._replace(h=1), seat, needed)
    body = Rect(area.x + 1, area.y + 1, area.w - 2, area.h - 1)
    if body.h < 4:
        _draw_low_body(canvas, body.inset(-1, 0), seat)
        return
    low = 3 if body.h >= 6 else 2
    cards = body._replace(h=body.h - low)
    if seat.held and cards.h >= 3:
        faded = blend(badge_of(canvas, seat)[1], _panel(canvas), 0.5)
        name = Rect(cards.x, cards.y + (cards.h - 2) // 2, cards.w, 3)
        draw_large(canvas, name, seat.name, f"fg:{faded}")
    _draw_card_row(canvas, cards, seat)
    wide = 7 if body.w >= 24 else 5
    slots = Rect(area.right - wide - (1 if wide > 5 else 0), cards.bottom, wide, low)
    label_x = slots.right - max(slots.w, text_width.width(seat.pairs_label))
    canvas.put(label_x, slots.y, seat.pairs_label, "fg:muted")
    _draw_slots(canvas, slots._replace(y=slots.y + 1, h=low - 1), seat)
    _draw_figures(canvas, Rect(body.x, cards.bottom, slots.x - body.x, low), seat)


def _draw_low_body(canvas: Canvas, area: Rect, seat: SeatInfo) -> None:
    """Two rows: the cards over the slots, and as many figures as there is room for."""
    left = max(area.x + 9, _draw_chips(canvas, area, seat) - 1)
    end = _draw_slots(canvas, Rect(area.x, area.y + 1, 7, 1), seat)
    if seat.foxes:
        end = canvas.put(end, area.y + 1, f"×{seat.foxes}", "bold fg:fox")
    x = area.right
    for name, had in (("fox", seat.foxes), ("crown", seat.emperor), ("sheep", seat.sheep)):
        w = 5 if name == "crown" else 4
        if had and x - w >= left:
            x -= w
            draw_figure(canvas, Rect(x, area.y, w, 2), name)
        elif had and name == "crown":
            canvas.put(end + 1, area.y + 1, "♛", palette.GOLD)


def _draw_chips(canvas: Canvas, line: Rect, seat: SeatInfo) -> int:
    """The cards on one row. Returns the column that follows."""
    x = line.x
    if seat.held:
        return x
    for card in seat.cards:
        text, style = card_span(card)
        x = canvas.put(x, line.y, text.strip() if card.kind else _BACKS[canvas.painted], style) + 1
    return x


def _draw_card_row(canvas: Canvas, area: Rect, seat: SeatInfo) -> None:
    if seat.held or not seat.cards:
        return
    step = min(card_width(area.h) + 1, (area.w + 1) // max(4, len(seat.cards)))
    for place, card in enumerate(seat.cards):
        at = Rect(area.x + step * place, area.y, max(2, step - 1), area.h)
        if canvas.painted and not card.kind:
            draw_back(canvas, at, 1)
        else:
            draw_card(canvas, at, card)


def _panel(canvas: Canvas) -> str:
    return canvas.theme.raised if canvas.light else canvas.theme.panel


def _draw_slots(canvas: Canvas, area: Rect, seat: SeatInfo) -> int:
    """One for each pair that a win takes. Returns the column that follows."""
    w = (area.w - 1) // seat.pairs_to_win
    for place in range(seat.pairs_to_win):
        slot = Rect(area.x + (w + 1) * place, area.y, w, area.h)
        laid = place < len(seat.pairs)
        colour = "good" if laid else "line"
        canvas.fill(slot, " ", f"bg:{colour}")
        text, ink = (str(seat.pairs[place]), "on_accent") if laid else ("·", "muted")
        canvas.centre(slot, slot.y + slot.h // 2, text, f"bold fg:{ink}")
    return area.right


def _draw_figures(canvas: Canvas, area: Rect, seat: SeatInfo) -> None:
    """An Emperor always has a Sheep, so that is the one to leave out if there is no room."""
    had = {"crown": seat.emperor, "sheep": seat.sheep, "fox": seat.foxes}
    names, rows = [name for name in had if had[name]], 3 if area.h > 2 and area.w >= 17 else 2
    if len(names) == len(had) and area.w < (25 if rows == 3 else 17):
        names.remove("sheep")
    x = area.x
    for name in names:
        w = 7 if rows == 3 else 5 if name == "crown" else 4
        draw_figure(canvas, Rect(x, area.bottom - rows, w, rows), name)
        x += w + 1
    if seat.foxes:
        canvas.put(x - 1, area.bottom - 1, f"×{seat.foxes}", "bold fg:fox")


def _draw_lines(canvas: Canvas, area: Rect, seat: SeatInfo, needed: int) -> None:
    canvas.box(area, *(palette.GOLD, DOUBLE) if seat.emperor else (palette.FAINT, ROUND))
    inside = area.inset(1, 1)
    _draw_title(canvas, Rect(inside.x, area.y, inside.w, 1), seat, needed)
    canvas.spans(inside.x, area.bottom - 1, tokens(seat, inside.w), inside.w)
    slots = [(f"[{number}]", palette.GOOD) for number in seat.pairs]
    slots += [("[ ]", palette.FAINT)] * (seat.pairs_to_win - len(slots))
    slots_w = sum(len(text) for text, _style in slots)
    end = inside.x
    if inside.h > 1:
        _draw_card_row(canvas, inside._replace(h=min(3, inside.h - 1)), seat)
    else:
        end = _draw_chips(canvas, inside, seat) - 1
    if end > inside.right - slots_w:  # the cards leave room only for the pairs that are laid
        slots = slots[: len(seat.pairs)]
        slots_w = sum(len(text) for text, _style in slots)
    canvas.spans(inside.right - slots_w, inside.bottom - 1, slots, slots_w)


def _draw_bubble(canvas: Canvas, area: Rect, bubble: Bubble) -> None:
    text = f"{_FACES[bubble.reaction]} {bubble.text}" if bubble.reaction else bubble.text
    room, most = area.w - 3, 1 if area.h < 5 else 2
    lines = list(text_width.wrap(text, room))
    if len(lines) > most:
        lines[most - 1 :] = [text_width.fit(" ".join(lines[most - 1 :]), room)]
    w = max(map(text_width.width, lines), default=0) + 2
    box = Rect(area.right - w, area.y + 1, w, len(lines))
    paper = "#ffe787" if bubble.reaction else "#ffffff"
    style = f"bold fg:#262626 bg:{paper}" if canvas.painted else "bold reverse"
    canvas.fill(box, " ", style)
    canvas.picture(box.x + 1, box.y, lines, style)
    canvas.put(box.x - 1, box.y, "◄", f"fg:{paper}" if canvas.painted else palette.BOLD)
