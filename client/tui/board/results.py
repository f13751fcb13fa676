"""The summary at the end of a game, in the middle of the table."""

from kinapa.client.presenter.core.description import CardInfo, Result
from kinapa.client.tui.board.cards import draw_card
from kinapa.client.tui.toolkit import palette
from kinapa.client.tui.toolkit.canvas import Canvas, Rect, Span
from kinapa.client.tui.toolkit.grids import column_lines, grid_width, legend_lines
from kinapa.client.tui.toolkit.lines import Line, draw_lines, flowed, line_width, wrapped
from kinapa.client.tui.toolkit.widgets import TITLE_BAR, span

_WIDEST = 112
_CARD_SIZES = ((13, 9), (10, 7), (8, 5), (7, 5))


def draw_result(canvas: Canvas, area: Rect, result: Result) -> None:
    canvas.on_click(area, "r")
    wide = _WIDEST if result.bluff_cards else max(76, grid_width(result.grid, 2) + 12)
    area = area.centred(wide, area.h)
    room, rows = area.w - 2, area.h - 1
    notes = [line for text in result.lines for line in wrapped(*span(text), room)]
    legend = legend_lines(result.grid, room)
    if not _draw_with_cards(canvas, area, result, legend, notes):
        story = [*flowed((*_chips(result.bluff_cards), (f" {result.best_bluff}", "")), room)]
        for columns, meanings in ((1, legend), (2, legend), (2, [])):
            parts = [column_lines(canvas, result.grid, room, columns), meanings, story, notes]
            if sum(map(len, parts)) <= rows:
                break
        if sum(map(len, parts)) > rows:  # the notes first, since they are told nowhere else
            words = [span(text, "  ") for text in result.lines]
            parts = [parts[0], [*flowed((*words, (f"  {result.best_bluff}", "")), room)]]
        lines = _spaced(parts, rows)
        draw_lines(canvas, _draw_sheet(canvas, area, result, len(lines)), lines, centred=True)


def _draw_with_cards(
    canvas: Canvas, area: Rect, result: Result, legend: list[Line], notes: list[Line]
) -> bool:
    """The grid, and the best bluff beside it. Returns whether there was room."""
    cards, left = result.bluff_cards, min(grid_width(result.grid, 2) + 2, area.w // 2)
    grid, right = column_lines(canvas, result.grid, left, 1), area.w - left - 6
    story = wrapped(result.best_bluff, palette.PLAIN, right)
    rows = area.h - 1 - len(legend) - len(notes)
    sizes = [(w, h) for w, h in _CARD_SIZES if w * len(cards) <= right and h + len(story) <= rows]
    if not (cards and sizes and len(grid) <= rows):
        return False
    (w, h), spare = sizes[0], rows - max(len(grid), sizes[0][1] + len(story))
    tall = max(len(grid), h + len(story))
    lines = _spaced([[[]] * tall, legend, notes], area.h - 1)
    inside = _draw_sheet(canvas, area, result, len(lines))
    top = inside.y + (spare >= 2 + bool(legend) + bool(notes))
    draw_lines(canvas, inside, lines, centred=True)
    draw_lines(canvas, Rect(inside.x + 1, top + (tall - len(grid)) // 2, left, len(grid)), grid)
    side = Rect(inside.right - right - 1, top, right, tall)
    x, step = side.centred(min(right, (w + 1) * len(cards)), h).x, min(w + 1, right // len(cards))
    for index, card in enumerate(cards):
        draw_card(canvas, Rect(x + step * index, top, w, h), card)
    draw_lines(canvas, side._replace(y=top + h, h=len(story)), story, centred=True)
    return True


def _spaced(parts: list[list[Line]], rows: int) -> list[Line]:
    """With an empty line between the parts and then around them, as far as there is room."""
    parts = [part for part in parts if part]
    spare, lines = rows - sum(map(len, parts)), parts[0]
    for gaps, part in enumerate(parts[1:], 1):
        lines = [*lines, [], *part] if gaps <= spare else [*lines, *part]
    return [[], *lines, []] if spare > len(parts) else lines[:rows]


def _draw_sheet(canvas: Canvas, area: Rect, result: Result, rows: int) -> Rect:
    """The headline, over room for so many rows, which is returned."""
    sheet, won = area.centred(area.w, rows + 1), result.mood == "good"
    if canvas.painted:
        canvas.fill(sheet, " ", "bg:panel")
        style = f"{palette.CROWN} bold" if won else TITLE_BAR
        canvas.fill(sheet._replace(h=1), " ", style)
    else:
        canvas.fill(sheet)
        style = palette.CROWN if won else palette.TITLE
    headline: Line = [(f"★ {result.headline} ★" if won else result.headline, style)]
    if line_width(headline) > sheet.w:
        headline = [(result.headline, style)]
    draw_lines(canvas, sheet, [headline], centred=True)
    return Rect(sheet.x + 1, sheet.y + 1, sheet.w - 2, rows)


def _chips(cards: tuple[CardInfo, ...]) -> list[Span]:
    """Their numbers, where the cards have no room. The spaces do not break."""
    return [
        (f"\xa0[{card.number}]\xa0", palette.CROWN)
        if card.lit
        else (f"\xa0{card.number}\xa0", palette.OBJECT)
        for card in cards
    ]
