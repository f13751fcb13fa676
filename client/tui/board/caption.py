"""The words under the table: what happened, who is awaited, and which keys act."""

import math

from kinapa.client.texts import prompts
from kinapa.client.texts.refusals import explain
from kinapa.client.tui.board.chooser import Chooser
from kinapa.client.tui.board.snapshot import Snapshot
from kinapa.client.tui.toolkit import palette, text_width
from kinapa.client.tui.toolkit.canvas import Canvas, Rect, Span
from kinapa.client.tui.toolkit.widgets import Hint
from kinapa.protocol.messages import Count

HURRY = 10


def draw_caption(canvas: Canvas, area: Rect, snapshot: Snapshot, aside: Span | None) -> None:
    """`aside` is an error, and takes the place of the hint."""
    happened, wanted, hint = _sentences(snapshot)
    timer = _timer(canvas, snapshot)
    lines = [
        [(line, style) for line in text_width.wrap(text, room)]
        for (text, style), room in (
            (happened, area.w),
            (wanted, area.w - text_width.width(timer[0]) - 1),
            (aside or hint, area.w),
        )
    ]
    # Short of rows, a mere hint goes first, and then the end of what happened.
    if not aside and sum(map(len, lines)) > area.h:
        lines[2] = []
    room = max(0, area.h - len(lines[1]) - len(lines[2]))
    above = lines[0][:room] or [("", "")][:room]
    for y, line in enumerate([*above, *lines[1], *lines[2]][: area.h], area.y):
        canvas.put(area.x, y, *line)
    canvas.put(area.right - text_width.width(timer[0]), area.y + len(above), *timer)


def draw_lesson(canvas: Canvas, area: Rect, lesson: str) -> int:
    """Returns the row that follows."""
    end = canvas.paragraph(
        Rect(area.x + 2, area.y, area.w - 2, area.h), area.y, lesson, palette.LESSON
    )
    canvas.fill(Rect(area.x, area.y, 1, end - area.y), "█", palette.LESSON)
    return end


def key_hints(snapshot: Snapshot) -> list[Hint]:
    _, session, chooser = snapshot.names.texts, snapshot.session, snapshot.chooser
    if session.count and session.counting and session.count.seats:
        hints = [Hint(_("Space or ↑"), _("raise"), "up"), Hint("↓", _("hand down"), "down")]
        if len(session.count.seats) > 1:
            hints.append(Hint("←→", _("hand or reserve"), "right"))
        return hints
    if not chooser:
        return []
    if snapshot.timeline.suspense:
        return [Hint(_("Enter"), _("go on"), "enter")]
    verbs = {
        "ask": _("ask"),
        "draw": _("draw"),
        "give": _("give"),
        "flip": _("flip"),
        "crown": _("crown"),
    }
    verb, keys = verbs[snapshot.position.view.phase], [chooser.key_of(t) for t in chooser.open]
    direct = " ".join(keys) if len(keys) <= 5 else f"{keys[0]}-{keys[-1]}"
    hints = [Hint("←→", _("choose"), "right"), Hint(_("Enter"), verb, "enter")]
    if chooser.signal:
        does = _("set it down") if chooser.signalling else _("raise it")
        hints.append(Hint("↓", does, "down") if chooser.signalling else Hint("↑", does, "up"))
    if chooser.naming is not None:
        hints.append(Hint(_("Esc"), _("back"), "escape"))
    return [*hints, Hint(direct, _("at once"))]


def _sentences(snapshot: Snapshot) -> tuple[Span, Span, Span]:
    _, session, names = snapshot.names.texts, snapshot.session, snapshot.names
    nothing = "", ""
    if session.count and snapshot.asking:
        hint = "" if snapshot.discreet else prompts.answer_hint(session.count, names)
        question = prompts.question(session.count, names), palette.TITLE
        return question, _my_answer(snapshot, session.count), (hint, palette.PLAIN)

    lines = list(snapshot.timeline.latest())
    tone = palette.TONES[lines[0].tone] if lines else ""
    happened = " ".join(line.shown(snapshot.discreet) for line in lines), tone
    if snapshot.note:
        return happened, snapshot.note, nothing
    if hold_up := prompts.hold_up(session, _):
        return happened, (f" {hold_up} ", palette.ALERT), nothing
    if snapshot.timeline.suspense:
        return happened, nothing, nothing
    if session.over:
        return happened, (prompts.after_game(session, _), palette.BOLD), nothing
    if chooser := snapshot.chooser:
        wanted = prompts.awaited(snapshot.position, names, choosing=True)
        if chooser.naming is not None:
            wanted = _("Name the player who takes the dummy's seat, and the crown with it.")
        return happened, (f"► {wanted}", palette.KEY), (_hint(snapshot, chooser), palette.PLAIN)
    if session.moved or session.count:
        return happened, (_("One moment…"), palette.FAINT), nothing
    return happened, (prompts.awaited(snapshot.position, names, False), palette.BOLD), nothing


def _my_answer(snapshot: Snapshot, count: Count) -> Span:
    _, session = snapshot.names.texts, snapshot.session
    if not session.counting:
        return _("Time is up. The answers are on their way…"), palette.FAINT
    if not count.seats:
        return _("The others are answering."), palette.BOLD
    said = []
    for seat in count.seats:
        if snapshot.names.holds(seat):
            up, down = _("Your hand is UP: “I don't have it.”"), _("Your hand is DOWN: “Maybe.”")
        else:
            up, down = _("Your reserve is UP."), _("Your reserve is DOWN.")
        said.append(up if seat in session.answer else down)
    return "► " + " ".join(said), palette.GOOD if session.answer else palette.KEY


def _hint(snapshot: Snapshot, chooser: Chooser) -> str:
    _, names, phase = snapshot.names.texts, snapshot.names, snapshot.position.view.phase
    if chooser.signal:
        seat = names.seats(chooser.signal)
        if chooser.signalling:
            return _("{seat} will answer UP, as you set it.", seat=seat)
        return _("{seat} will answer DOWN, as you set it.", seat=seat)
    if phase == "flip":
        return "" if snapshot.discreet else prompts.flip_hint(names)
    if phase == "ask":
        return _("Ask for a card that you hold singly, to make a pair.")
    reasons = prompts.closed_reasons(snapshot.position) if chooser.naming is None else []
    return explain(reasons[0], _, names, cite=False) if reasons else ""


def _timer(canvas: Canvas, snapshot: Snapshot) -> Span:
    _, session, deadline = snapshot.names.texts, snapshot.session, snapshot.position.deadline
    if (
        deadline is None
        or session.count
        or session.over
        or session.lost_at
        or snapshot.timeline.suspense
    ):
        return "", ""
    left = max(0.0, session.until(deadline))
    if left:
        canvas.redraw_in(left % 1 + 0.001)
    seconds = math.ceil(min(left, deadline - snapshot.position.ready_at) - 1e-6)
    return _("{seconds} s", seconds=seconds), palette.BAD if seconds <= HURRY else palette.FAINT
