"""A grid of words and figures as lines, each exactly as wide as was asked."""

from collections.abc import Sequence

from msgspec.structs import replace

from kinapa.client.presenter.core.description import Grid, Row
from kinapa.client.tui.toolkit import palette, text_width
from kinapa.client.tui.toolkit.canvas import Canvas, Span
from kinapa.client.tui.toolkit.lines import Line, flowed, line_width, padded
from kinapa.client.tui.toolkit.theme import badge

_BETWEEN = 3  # cells, between the parts of a grid that is cut into columns
_LONG_NAME = 12  # beyond which a name is cut, if that lets more of them show


def grid_width(grid: Grid, gap: int = 1) -> int:
    widths = _column_widths(grid)
    return sum(widths) + gap * (len(widths) - 1)


def grid_lines(
    canvas: Canvas, grid: Grid, room: int, gap: int = 1, chosen: int | None = None
) -> list[Line]:
    """The last column of words takes up any slack, and the widest gives way if there is none."""
    widths, slack = _column_widths(grid), room - grid_width(grid, gap)
    widths[grid.words - 1] += max(0, slack)
    for _cell in range(-slack):
        widths[max(range(grid.words), key=widths.__getitem__)] -= 1

    def texts(cells: Sequence[str]) -> list[str]:
        return [
            padded(cell, width, at >= grid.words or (at < grid.words - 1 and cell.isdigit()))
            for at, (cell, width) in enumerate(zip(cells, widths, strict=True))
        ]

    space, name = " " * gap, grid.words - 1
    lines: list[Line] = [[(space.join(texts(grid.headings)), palette.FAINT)]]
    for index, row in enumerate(grid.rows):
        style = palette.CHOSEN if index == chosen else _row_style(canvas, row)
        cells, name_style = list(row.cells), style
        if row.person and cells[name].endswith(row.person):
            before = cells[name].removesuffix(row.person)
            left = widths[name] - text_width.width(before) - (0 if row.badge is None else 2)
            cells[name] = before + canvas.short_name(row.person, left)
        if row.badge is not None:
            emblem, colour = badge(row.badge, canvas)
            cells[name] = f"{emblem} {cells[name]}"
            name_style = style if index == chosen else f"{style} fg:{colour}"
        parts = texts(cells)
        before, after = space.join([*parts[:name], ""]), space.join(["", *parts[name + 1 :]])
        lines.append([(before, style), (parts[name], name_style), (after, style)])
    return lines


def column_count(grid: Grid, room: int, rows: int) -> int:
    """Into how many parts to cut it, so that all of it fits in `rows` if it can."""
    least = grid_width(grid) - max(0, _column_widths(grid)[grid.words - 1] - _LONG_NAME)
    wanted = -(-len(grid.rows) // max(1, rows - 1))
    return max(1, min((room + _BETWEEN) // (least + _BETWEEN), wanted))


def column_lines(canvas: Canvas, grid: Grid, room: int, columns: int) -> list[Line]:
    """Cut into parts that stand side by side. Unlike the others, these may be narrower."""
    each = min((room + _BETWEEN) // columns - _BETWEEN, grid_width(grid, 2) + 8)
    head, *rows = grid_lines(canvas, grid, each, 2 if each >= grid_width(grid, 2) else 1)
    tall, rule = -(-len(rows) // columns), (" │ ", "fg:line" if canvas.painted else palette.FAINT)
    lines = [[*head]] + [[*row] for row in rows[:tall]]
    for first in range(tall, len(rows), max(1, tall)):
        part = [head, *rows[first : first + tall], *[[(" " * each, "")]] * tall]
        for line, more in zip(lines, part, strict=False):
            line += [rule, *more]
    return [*lines]


def best_of(grid: Grid, most: int) -> Grid:
    """The first rows, but the reader is never left out."""
    shown = grid.rows[:most]
    if left_out := [row for row in grid.rows[most:] if row.mine]:
        shown = (*shown[:-1], left_out[0])
    return replace(grid, rows=shown)


def legend_lines(grid: Grid, room: int) -> list[Line]:
    """Each entry stays on one line, if that takes no more lines."""
    entries = [
        ((name, palette.BOLD), (f" {meaning}", palette.FAINT)) for name, meaning in grid.legend
    ]
    spans = [span for name, rest in entries for span in ((f"  {name[0]}", name[1]), rest)]
    tight, whole = flowed(tuple(spans), room), pack(entries, room)
    fits = len(whole) <= len(tight) and all(line_width(line) <= room for line in whole)
    return whole if fits else [*tight]


def pack(entries: Sequence[Line], room: int) -> list[Line]:
    """As many whole entries on each line as fit."""
    lines: list[list[Span]] = []
    for entry in entries:
        if lines and line_width(lines[-1]) + 2 + line_width(entry) <= room:
            lines[-1] += [("  ", ""), *entry]
        else:
            lines.append([*entry])
    return [*lines]


def _row_style(canvas: Canvas, row: Row) -> str:
    if not row.mine:
        return palette.PLAIN
    return "bold bg:raised" if canvas.painted else palette.KEY


def _column_widths(grid: Grid) -> list[int]:
    lines = [grid.headings, *(row.cells for row in grid.rows)]
    widths = [max(map(text_width.width, column)) for column in zip(*lines, strict=True)]
    if any(row.badge is not None for row in grid.rows):
        widths[grid.words - 1] += 2
    return widths
