"""How others join: commands to type, and a QR code in a column at the screen's right."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from kinapa.client.presenter.core.description import Invitation
from kinapa.client.tui.toolkit import palette, text_width
from kinapa.client.tui.toolkit.canvas import Canvas, Rect
from kinapa.client.tui.toolkit.lines import Line, draw_lines, line_width, wrapped
from kinapa.client.tui.toolkit.qr import draw_qr, qr_scales, qr_size

_ROOMY = 116  # columns that the page keeps before the code is drawn larger than it must be
_LEAST_ROWS_FOR_NOTES = 26  # With fewer, the page beside a code needs their rows.
_MARGINS = 4  # Words leave so many columns free, but a long command takes them too.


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


def draw_ways_above_qr(
    canvas: Canvas, invitations: Sequence[Invitation], least: int
) -> tuple[QrColumn, list[Invitation]] | None:
    """Draws the commands across the top of the screen, so that the QR code cuts none short.

    It returns the code's place and the invitations that are left to go beside it. If the code does
    not fit, with `least` columns to its left, it draws nothing.
    """
    phones = next((way for way in invitations if way.qr), None)
    screen, width = canvas.area.inset(1, 1), canvas.area.w
    if not phones or not (scale := _largest_scale(canvas, phones, screen.h - 1, least)):
        return None
    w, h = qr_size(phones.qr, scale)
    others = [way for way in invitations if way is not phones]
    if screen.h < _LEAST_ROWS_FOR_NOTES:
        others = [replace(way, note="") for way in others]
    rows = screen.h - h - 1  # One more is for the phones' address.
    above = invitation_lines([way for way in others if way.command], width, rows)
    beside = [way for way in others if not way.command]
    if len(above) > rows:
        if any(len(_spelled(way, width - w - 2)) > 1 for way in others if way.command):
            return None  # A phone can do without the code, but a command must be whole.
        above, beside = [], others
    y = draw_invitation_lines(canvas, screen.x + 1, screen.y, above)
    address = invitation_lines([replace(phones, note="")], width, screen.bottom - h - y)
    y = draw_invitation_lines(canvas, screen.right - w, y, address)
    note = wrapped(phones.note, palette.FAINT, w)
    note = note if y + h + len(note) <= screen.bottom else []
    return QrColumn(phones, Rect(screen.right - w, y, w, h + len(note)), scale, [], note), beside


def _largest_scale(canvas: Canvas, invitation: Invitation, rows: int, least: int) -> int | None:
    scales = qr_scales(canvas)
    for scale in scales:
        width, height = qr_size(invitation.qr, scale)
        left = canvas.area.w - width - 2
        if height <= rows and left >= (least if scale == scales[-1] else max(least, _ROOMY)):
            return scale
    return None


def invitation_lines(invitations: Sequence[Invitation], width: int, rows: int) -> list[Line]:
    """Gives lines in which each command is whole on one row, even if they are more than `rows`.

    While there are rows to spare, a label stands above its command, so that selecting the row
    copies nothing else. After that, it shares the row if it can. Notes get the rows that are left.
    """
    commands = [_spelled(invitation, width) for invitation in invitations]
    spare = max(0, rows - sum(map(len, commands)))
    labels_above = min(spare, sum(bool(invitation.command) for invitation in invitations))
    spare -= labels_above
    lines: list[Line] = []
    for invitation, block in zip(invitations, commands, strict=True):
        label = f"{invitation.label} ", ""
        if invitation.command and labels_above:
            block, labels_above = [[label], *block], labels_above - 1
        elif invitation.command and line_width([label, *block[0]]) <= width:
            block = [[label, *block[0]], *block[1:]]
        note = wrapped(invitation.note, palette.FAINT, width - _MARGINS) if invitation.note else []
        if len(note) <= spare:
            block, spare = block + note, spare - len(note)
        lines += block
    return lines


def draw_invitation_lines(canvas: Canvas, x: int, y: int, lines: Sequence[Line]) -> int:
    """A line that is too long to start at `x` starts further left. Returns the row that follows."""
    for row, line in enumerate(lines, y):
        start = max(0, min(x, canvas.area.w - line_width(line)))
        canvas.spans(start, row, line, canvas.area.w - start)
    return y + len(lines)


def _spelled(invitation: Invitation, width: int) -> list[Line]:
    """Gives the longest spelling that one row holds. Only a very narrow screen wraps one."""
    if not invitation.command:
        return wrapped(invitation.label, "", width - _MARGINS)
    for command in (invitation.command, *invitation.shorter):
        for text in (f" {command} ", command):
            if text_width.width(text) <= width:
                return [[(text, palette.CROWN)]]
    return wrapped(command, palette.CROWN, width)


def _command_lines(invitation: Invitation, width: int) -> list[Line]:
    if not invitation.command:
        return wrapped(invitation.label, "", width)
    line: Line = [(invitation.label + " ", ""), (f" {invitation.command} ", palette.CROWN)]
    if line_width(line) <= width:
        return [line]
    parts = text_width.wrap(invitation.command, width - 2)
    return [[(invitation.label, "")], *([(f" {part} ", palette.CROWN)] for part in parts)]
