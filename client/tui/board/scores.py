"""A party's scoreboard: beside a game, and on the whole screen between rounds and at the end."""

from kinapa.client.presenter.core.description import Grid, LogLine, ScoresPage
from kinapa.client.tui.board import podium
from kinapa.client.tui.toolkit import palette
from kinapa.client.tui.toolkit.canvas import Canvas, Rect
from kinapa.client.tui.toolkit.grids import best_of, column_count, column_lines, legend_lines
from kinapa.client.tui.toolkit.lines import Line, draw_lines, line_width, wrapped
from kinapa.client.tui.toolkit.scenery import draw_felt
from kinapa.client.tui.toolkit.widgets import prompt_span, span

_SMALL_PODIUM, _LARGE_PODIUM, _AWARD_ROWS = 10, 18, 6  # rows


def draw_scores(canvas: Canvas, area: Rect, grid: Grid) -> None:
    draw_lines(canvas, area, _score_lines(canvas, area, grid), centred=True)


def draw_scores_page(canvas: Canvas, area: Rect, page: ScoresPage, notice: LogLine | None) -> None:
    heading = [
        *wrapped(page.headline, palette.GOLD if page.podium else palette.TITLE, area.w),
        *wrapped(page.finalists, palette.BOLD, area.w),
    ]
    large = area.h >= 38 and area.w >= 100
    margin = int(large or not page.podium)
    tall = 0 if not page.podium or area.h < 20 else _LARGE_PODIUM if large else _SMALL_PODIUM
    if large and tall:  # what the totals do not need
        tall += max(0, min(4, area.h - 33 - len(page.grid.rows)))
    stage = Rect(area.x, area.y + margin + len(heading), area.w, tall or margin)
    if canvas.painted:
        draw_felt(canvas, Rect(0, area.y, canvas.area.w, stage.bottom + 1 - area.y))
        if tall and large:
            podium.draw_confetti(canvas, stage._replace(h=tall - 2))
    draw_lines(canvas, area._replace(y=area.y + margin), heading, centred=True)

    y = stage.bottom + 1
    beside = bool(tall and page.awards and not large)
    if beside:
        stage = stage.centred(96, tall)
        side = Rect(stage.x + stage.w * 11 // 20, stage.y, stage.w * 9 // 20, tall)
        _draw_award_list(canvas, side, page)
        stage = stage._replace(w=side.x - stage.x - 2)
    if tall:
        podium.draw_podium(canvas, stage, page.podium)
    if page.awards and not beside and area.bottom - y > 2 * _AWARD_ROWS:
        podium.draw_award_row(canvas, Rect(area.x, y, area.w, _AWARD_ROWS), page.awards)
        y += _AWARD_ROWS + 1
    foot = span(notice) if notice else prompt_span(page.prompt)
    canvas.centre(area, area.bottom - 1, *foot)
    _draw_totals(canvas, Rect(area.x, y, area.w, area.bottom - y - bool(foot[0])), page.grid)


def _draw_award_list(canvas: Canvas, area: Rect, page: ScoresPage) -> None:
    lines = [line for award in page.awards for line in podium.award_lines(award, area.w, False)]
    draw_lines(canvas, area.centred(area.w, len(lines)), lines)


def _draw_totals(canvas: Canvas, area: Rect, grid: Grid) -> None:
    legend = legend_lines(grid, min(area.w, 120))
    lines = _score_lines(canvas, Rect(0, 0, area.w - 2, area.h - len(legend)), grid)
    spare = area.h - len(lines) - len(legend)
    top = area.y + min(2, (spare + 1) // 3)
    sheet = area.centred(line_width(lines[0]) + 4, 1)._replace(y=top, h=len(lines))
    if canvas.painted:
        canvas.fill(sheet, " ", "bg:panel")
    y = draw_lines(canvas, sheet, lines, centred=True) + (spare > 2)
    draw_lines(canvas, Rect(area.x, y, area.w, area.bottom - y), legend, centred=True)


def _score_lines(canvas: Canvas, area: Rect, grid: Grid) -> list[Line]:
    """As many as fit, best first."""
    columns = column_count(grid, area.w, area.h)
    return column_lines(canvas, best_of(grid, columns * max(1, area.h - 1)), area.w, columns)
