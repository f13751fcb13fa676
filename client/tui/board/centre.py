"""The large moments, drawn in the middle of the table: the count, the reveal, a lie, a win."""

from functools import partial

from kinapa.client.tui.board.snapshot import Snapshot
from kinapa.client.tui.toolkit import art, palette
from kinapa.client.tui.toolkit.canvas import FRAME, Canvas, Rect
from kinapa.engine.state import Turn
from kinapa.protocol.messages import Count

RISING = 0.25
_PANEL = 13


def draw_count(canvas: Canvas, area: Rect, snapshot: Snapshot, count: Count, pointed: int) -> None:
    session = snapshot.session
    gone = min(1.0, max(0.0, -session.until(count.start) / count.length))
    block = area.centred(area.w - 2, 8)
    free = block.w - _PANEL * len(count.seats)
    titles = [_question(count.number, *stretches) for stretches in ((2, 2), (1, 2), (1, 1))]
    title = next((title for title in titles if len(title[0]) + 25 <= free), titles[-1])
    stretch = 2 if len(title[0]) + 25 <= free else 1
    digits_w = 12 * stretch
    gap = (free - len(title[0]) - digits_w) // 3
    canvas.picture(block.x + gap, block.y + 1, title, palette.TITLE)
    beat = min(2, int(3 * gone))
    for digit in range(3):
        x = block.x + 2 * gap + len(title[0]) + stretch * (1 + 4 * digit)
        picture = art.large(str(digit + 1), stretch)
        if digit == beat:
            canvas.picture(x, block.y + 1, picture, palette.GOLD)
        else:
            shade = "▒" if digit < beat else "░"
            canvas.picture(x, block.y + 1, (row.replace("█", shade) for row in picture), "dim")
    draw_bar(canvas, Rect(block.x + 1, block.y + 7, free - 3, 1), gone)

    for place, seat in enumerate(count.seats):
        panel = Rect(block.x + free + _PANEL * place, block.y, _PANEL, 8)
        _draw_answer(canvas, panel, snapshot, seat, len(count.seats) > 1 and seat == pointed)
        canvas.on_click(panel, partial(snapshot.toggle, seat))
    if session.counting:
        canvas.redraw_in(FRAME)


def draw_bar(canvas: Canvas, line: Rect, share: float) -> None:
    whole, eighths = divmod(round(8 * line.w * share), 8)
    x = canvas.put(line.x, line.y, "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip(), palette.GOLD)
    canvas.put(x, line.y, "░" * (line.right - x), palette.FAINT)


def draw_reveal(canvas: Canvas, area: Rect, snapshot: Snapshot, turn: Turn, age: float) -> None:
    _ = snapshot.names.texts
    seats = sorted(turn.raised + turn.down)
    each = min(18, area.w // len(seats))
    block = area.centred(each * len(seats), 7)
    for place, seat in enumerate(seats):
        column = Rect(block.x + each * place, block.y, each, 7)
        raised = seat in turn.raised
        height = round(min(1.0, 0.1 + age / RISING), 1) if raised else 0
        style = palette.GOOD if raised else palette.FAINT
        canvas.picture(column.centred(9, 5).x, column.y, art.hand(height), style)
        canvas.centre(column.inset(1, 0), column.y + 5, snapshot.names.seat(seat), palette.BOLD)
        canvas.centre(column, column.y + 6, "▲ " + _("up") if raised else "▼ " + _("down"), style)
    if age < RISING:
        canvas.redraw_in(FRAME)


def draw_cry(
    canvas: Canvas, area: Rect, word: str, emblem: art.Picture, caption: str, style: str
) -> None:
    """One word in large letters, between two emblems if they fit."""
    letters = art.large(word, 2 if len(art.large(word, 2)[0]) <= area.w - 2 else 1)
    block = area.centred(len(letters[0]), 7)
    canvas.picture(block.x, block.y, letters, style)
    margin = len(emblem[0]) + 3
    if block.x - margin >= area.x:
        canvas.picture(block.x - margin, block.y + 5 - len(emblem), emblem, style)
        canvas.picture(block.right + 3, block.y + 5 - len(emblem), emblem, style)
    canvas.centre(area, block.y + 6, caption, palette.BOLD)


def _question(number: int, word_stretch: int, number_stretch: int) -> art.Picture:
    parts = art.large("KINAPA", word_stretch), art.large(str(number), number_stretch)
    return [(" " * (2 * word_stretch + 1)).join(row) for row in zip(*parts, strict=True)]


def _draw_answer(canvas: Canvas, panel: Rect, snapshot: Snapshot, seat: int, pointed: bool) -> None:
    _, raised = snapshot.names.texts, seat in snapshot.session.answer
    style = palette.GOOD if raised else palette.PLAIN
    owner = _("your hand") if snapshot.names.holds(seat) else _("reserve")
    canvas.centre(
        panel, panel.y, f"►{owner}◄" if pointed else owner, palette.KEY if pointed else ""
    )
    canvas.picture(panel.x + 2, panel.y + 1, art.hand(int(raised)), style)
    chip = Rect(panel.x, panel.y + 7, panel.w - 1, 1)
    chip_style = palette.RAISED if raised else palette.LOWERED
    canvas.fill(chip, " ", chip_style)
    canvas.centre(chip, chip.y, "▲ " + _("UP") if raised else "▼ " + _("DOWN"), chip_style)
