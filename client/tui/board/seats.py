"""Each seat: its player, its cards, its pairs, its Sheep and Foxes, and its answer."""

from kinapa.client.presenter.description import Bubble, SeatInfo
from kinapa.client.tui.board.cards import card_span, card_width, draw_card
from kinapa.client.tui.board.figures import draw_figure, draw_large
from kinapa.client.tui.board.pieces import draw_pointer, key_of, key_span
from kinapa.client.tui.toolkit import palette, text_width
from kinapa.client.tui.toolkit.canvas import DOUBLE, ROUND, Canvas, Rect, Span
from kinapa.client.tui.toolkit.intents import Act
from kinapa.client.tui.toolkit.theme import badge
from kinapa.client.tui.toolkit.widgets import span

PAIRS_TO_WIN = 2
_MOST_PIPS = 5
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
        canvas.on_click(area, Act(seat.guess.id))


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
    won, to_win = "*." if canvas.ascii_only else "●○"
    return (won * seat.wins).ljust(needed, to_win)


def _draw_title(canvas: Canvas, line: Rect, seat: SeatInfo, needed: int) -> None:
    """Short of room, the wins go first, and then the end of the name."""
    (emblem, colour), mark = badge_of(canvas, seat), answer_mark(seat)
    key = key_span(canvas, seat_key(seat), bool(seat.choice and seat.choice.pointed))
    tag, wins = span(seat.tag, " "), (pips(canvas, seat, needed), palette.GOLD)
    lead, style = (f"{emblem} ".lstrip(), f"fg:{colour}"), palette.BOLD
    if canvas.painted:
        plain = f"fg:on_accent bg:{colour}"
        canvas.fill(line, " ", plain)
        lead, style, wins = (f" {lead[0]}", plain), f"bold {plain}", (f"{wins[0]} ", plain)
        tag = tag if seat.tag and seat.tag.tone in ("bad", "warning") else (tag[0], plain)
        tag = tag if tag[1] == plain else (tag[0], f"{tag[1]} bg:panel")
        mark = (mark[0], "bold bg:raised") if mark[1] == palette.BOLD else mark
    if key[0]:
        lead = (lead[0].rstrip()[-1:], lead[1]) if canvas.painted else ("", "")
    room = line.w - sum(text_width.width(text) for text, _style in (key, lead, tag, mark))
    if text_width.width(seat.name) + len(wins[0]) >= room:
        wins = "", ""
    name = text_width.fit(seat.name, max(3, room))
    canvas.spans(line.x, line.y, [key, lead, (name, style), tag], line.w - len(mark[0]))
    canvas.spans(line.right - len(wins[0]) - len(mark[0]), line.y, [wins, mark], line.w)


def _draw_painted(canvas: Canvas, area: Rect, seat: SeatInfo, needed: int) -> None:
    canvas.fill(area, " ", "bg:raised" if canvas.light else "bg:panel")
    _draw_title(canvas, area._replace(h=1), seat, needed)
    body = Rect(area.x + 1, area.y + 1, area.w - 2, area.h - 1)
    if body.h < 4:
        _draw_card_row(canvas, Rect(body.x - 1, body.y, 10, 1), seat)
        end = _draw_slots(canvas, Rect(body.x - 1, body.y + 1, 7, 1), seat)
        if seat.foxes:
            canvas.put(end, body.y + 1, f"×{seat.foxes}", "bold fg:fox")
        _draw_figures(canvas, Rect(body.right - 8, body.y, 9, 2), seat)
        return
    low = 3 if body.h >= 6 else 2
    cards = body._replace(h=body.h - low)
    if seat.held and seat.tag and cards.h >= 3:
        draw_large(canvas, cards._replace(h=3, y=cards.bottom - 3), seat.tag.text, "fg:line")
    _draw_card_row(canvas, cards, seat)
    slots = Rect(body.right - 7, cards.bottom, 7, low)
    if body.w < 24:
        slots = Rect(body.right - 4, cards.bottom, 5, low)
    _draw_slots(canvas, slots, seat)
    _draw_figures(canvas, Rect(body.x, cards.bottom, slots.x - body.x, low), seat)


def _draw_card_row(canvas: Canvas, area: Rect, seat: SeatInfo) -> None:
    if seat.held or not seat.cards:
        return
    step = min(card_width(area.h) + 1, (area.w + 1) // len(seat.cards))
    for place, card in enumerate(seat.cards):
        at = Rect(area.x + step * place, area.y, max(2, step - 1), area.h)
        if area.h == 1 and not card.kind:
            canvas.put(at.x, at.y, "▐█", "fg:back")
        elif area.h == 1:
            # They touch, so every other one is shaded.
            ink = "animal" if card.kind in ("cat", "dog") else "shelter"
            paper = "#ffd7af" if place % 2 else "paper"
            canvas.put(at.x, at.y, f"{card.number:>2}", f"bold fg:{ink} bg:{paper}")
        else:
            draw_card(canvas, at, card)
            if canvas.painted and not card.kind:  # a pixel of the panel parts a back from the title
                canvas.sprite(at.x, at.y, ("p" * at.w,), {"p": _panel(canvas)})


def _panel(canvas: Canvas) -> str:
    return canvas.theme.raised if canvas.light else canvas.theme.panel


def _draw_slots(canvas: Canvas, area: Rect, seat: SeatInfo) -> int:
    """One for each pair that a win takes. Returns the column that follows."""
    w = (area.w - 1) // PAIRS_TO_WIN
    for place in range(PAIRS_TO_WIN):
        slot = Rect(area.x + (w + 1) * place, area.y, w, area.h)
        laid = place < len(seat.pairs)
        colour = "good" if laid else "line" if canvas.light else "raised"
        canvas.fill(slot, " ", f"bg:{colour}")
        if slot.h > 2:
            canvas.fill(slot._replace(h=1), "▄", f"fg:{colour} bg:{_panel(canvas)}")
        text, ink = (str(seat.pairs[place]), "on_accent") if laid else ("·", "muted")
        canvas.centre(slot, slot.y + slot.h // 2, text, f"bold fg:{ink}")
    return area.right


def _draw_figures(canvas: Canvas, area: Rect, seat: SeatInfo) -> None:
    """An Emperor always has a Sheep, so that is the one to leave out if there is no room."""
    had = {"crown": seat.emperor, "sheep": seat.sheep, "fox": seat.foxes}
    names, counted = [name for name in had if had[name]], area.w > 9
    wide = area.h > 2 and 8 * len(names) + (2 if seat.foxes else 0) <= area.w
    step = 8 if wide else 5
    if step * len(names) - 1 + (2 if seat.foxes and counted else 0) > area.w and seat.sheep:
        names.remove("sheep")
    x = area.x
    for name in names:
        w = 7 if wide else 5 if name == "crown" else 4
        rows = 3 if wide else 2
        draw_figure(canvas, Rect(x, area.bottom - rows, w, rows), name)
        x += w + (1 if counted or name != "crown" else 0)
    if seat.foxes and counted:
        canvas.put(x - 1, area.bottom - 1, f"×{seat.foxes}", "bold fg:fox")


def _draw_lines(canvas: Canvas, area: Rect, seat: SeatInfo, needed: int) -> None:
    canvas.box(area, *(palette.GOLD, DOUBLE) if seat.emperor else (palette.FAINT, ROUND))
    inside = area.inset(1, 1)
    _draw_title(canvas, Rect(inside.x, area.y, inside.w, 1), seat, needed)
    canvas.spans(inside.x, area.bottom - 1, tokens(seat, inside.w), inside.w)
    slots = [(f"[{number}]", palette.GOOD) for number in seat.pairs]
    slots += [("[ ]", palette.FAINT)] * (PAIRS_TO_WIN - len(slots))
    slots_w = sum(len(text) for text, _style in slots)
    canvas.spans(inside.right - slots_w, inside.bottom - 1, slots, slots_w)
    if inside.h > 1:
        _draw_card_row(canvas, inside._replace(h=min(3, inside.h - 1)), seat)
    elif not seat.held:
        spans, x = [card_span(card) for card in seat.cards], inside.x
        if 3 * len(spans) > inside.w - slots_w:
            spans = [(text.strip().replace("▒▒", "▒"), style) for text, style in spans]
        for text, style in spans:
            x = canvas.put(x, inside.y, text, style) + 1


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
