"""How others join: commands to type, and a QR code in a column at the screen's right."""

from collections.abc import Sequence
from typing import NamedTuple

from kinapa.client.presenter.core.description import Invitation
from kinapa.client.tui.toolkit import palette, text_width
from kinapa.client.tui.toolkit.canvas import Canvas, Rect
from kinapa.client.tui.toolkit.lines import Line, draw_lines, line_width, wrapped
from kinapa.client.tui.toolkit.qr import draw_qr, qr_scales, qr_size

_ROOMY = 116  # columns that the page keeps before the code is drawn larger than it must be


class QrColumn(NamedTuple):
    invitation: Invitation
    area: Rect
    scale: int
    above: list[Line]
    below: list[Line]  # the invitation's note, if there is room for it


def place_qr(canvas: Canvas, invitation: Invitation | None, least: int) -> QrColumn | None:
    """None unless the whole code and its address fit, and leave `least` columns to the page."""
    if not (invitation and invitation.qr):
        return None
    screen, scales = canvas.area.inset(1, 1), qr_scales(canvas)
    for scale in scales:
        width, height = qr_size(invitation.qr, scale)
        above = _command_lines(invitation, width)
        if len(above) + height > screen.h:  # the address matters more than its label
            above = above[1:] or above
        spare, x = screen.h - len(above) - height, screen.right - width
        if spare < 0 or x - 1 < (least if scale == scales[-1] else max(least, _ROOMY)):
            continue
        below = wrapped(invitation.note, palette.FAINT, width) if invitation.note else []
        below = below if len(below) <= spare else []
        area = Rect(x, screen.y, width, screen.h).centred(width, len(above) + height + len(below))
        return QrColumn(invitation, area, scale, above, below)
    return None


def draw_qr_column(canvas: Canvas, column: QrColumn) -> None:
    area, rows = column.area, len(column.below)
    y = draw_lines(canvas, area, column.above, centred=True)
    draw_qr(canvas, area.x, y, column.invitation.qr, column.scale)
    draw_lines(canvas, area._replace(y=area.bottom - rows, h=rows), column.below, centred=True)


def draw_invitation_line(canvas: Canvas, room: Rect, invitation: Invitation) -> None:
    """At the right. The label gives way to the address, and then whatever is to its left does."""
    (line, *wrapped_part), command = _command_lines(invitation, room.w), invitation.command
    line = [(f" {command} ", palette.CROWN)] if wrapped_part else line
    x = max(0, room.right - line_width(line))
    canvas.spans(x, room.y, line, room.right - x)


def invitation_lines(invitations: Sequence[Invitation], width: int, notes: bool) -> list[Line]:
    lines: list[Line] = []
    for invitation in invitations:
        lines += _command_lines(invitation, width, " " if lines else "  ")
        if notes and invitation.note:
            lines.append([(invitation.note, palette.FAINT)])
    return lines


def _command_lines(invitation: Invitation, width: int, gap: str = " ") -> list[Line]:
    if not invitation.command:
        return wrapped(invitation.label, "", width)
    line: Line = [(invitation.label + gap, ""), (f" {invitation.command} ", palette.CROWN)]
    if line_width(line) <= width:
        return [line]
    parts = text_width.wrap(invitation.command, width - 2)
    return [[(invitation.label, "")], *([(f" {part} ", palette.CROWN)] for part in parts)]
