"""Who lied, as a picture: a row for each turn and a column for each player."""

from kinapa.client.presenter.core.description import Grid
from kinapa.client.tui.toolkit import palette, text_width
from kinapa.client.tui.toolkit.canvas import Canvas, Span
from kinapa.client.tui.toolkit.grids import pack
from kinapa.client.tui.toolkit.lines import Line, padded
from kinapa.client.tui.toolkit.theme import badge

_WIDEST_CELL = 13
# A sign, and its style among 16 colours and when painted. Only deceptions are filled.
_MARKS: dict[str, tuple[str, str, str]] = {
    "asked": ("?", palette.KEY, palette.KEY),
    "bluff": ("▲", palette.CROWN, f"{palette.CROWN} bold"),
    "caught": ("×", palette.ALERT, "bold fg:on_accent bg:bad"),
    "honest": ("·", palette.FAINT, palette.FAINT),
}


def is_picture(grid: Grid) -> bool:
    return any(row.marks for row in grid.rows)


def picture_width(grid: Grid) -> int:
    return _label_width(grid) + (_WIDEST_CELL + 1) * (len(grid.headings) - 1)


def picture_lines(canvas: Canvas, grid: Grid, room: int) -> list[Line]:
    """The players' names come first."""
    players = len(grid.headings) - 1
    label = min(_label_width(grid), max(room // 4, room - 9 * players))
    each = max(1, min(_WIDEST_CELL, (room - label) // players - 1))
    head: list[Span] = [(padded(grid.headings[0], label), palette.FAINT)]
    for index, name in enumerate(grid.headings[1:]):
        style = palette.BOLD
        if index < len(grid.badges):
            emblem, colour = badge(grid.badges[index], canvas)
            name, style = f"{emblem} {name}" if each > 6 else emblem + name, f"bold fg:{colour}"
        head.append((" " + padded(name, each, 0.5), style))
    lines: list[Line] = [head]
    for row in grid.rows:
        lied = any(mark in ("bluff", "caught") for mark in row.marks)
        line = [(padded(row.cells[0], label), palette.BOLD if lied else palette.FAINT)]
        for mark, word in zip(row.marks, row.cells[1:], strict=True):
            line += [(" ", ""), _cell(canvas, mark, word, each)]
        lines.append(line)
    return lines


def key_lines(canvas: Canvas, grid: Grid, room: int) -> list[Line]:
    entries = [
        [_cell(canvas, mark, "", 3), (f" {meaning}", palette.FAINT)]
        if mark in _MARKS
        else [(mark, palette.BOLD), (f" {meaning}", palette.FAINT)]
        for mark, meaning in grid.legend
    ]
    return pack(entries, room)


def _cell(canvas: Canvas, mark: str, word: str, room: int) -> Span:
    sign, basic, painted = _MARKS[mark]
    if word and mark != "honest" and text_width.width(word) + 2 <= room:
        sign = f"{sign} {word}"
    return padded(sign, room, 0.5), painted if canvas.painted else basic


def _label_width(grid: Grid) -> int:
    return max(map(text_width.width, (grid.headings[0], *(row.cells[0] for row in grid.rows))))
