"""A party's scoreboard: beside a game, and on the whole screen between rounds."""

from kinapa.client.session import Session
from kinapa.client.texts import Texts
from kinapa.client.texts.recap import champions_line, next_round
from kinapa.client.tui.toolkit import art, palette
from kinapa.client.tui.toolkit.canvas import Canvas, Rect, Span
from kinapa.client.tui.toolkit.dialogs import Dialog
from kinapa.client.tui.toolkit.widgets import draw_columns

COLUMN = 25


def draw_scores(canvas: Canvas, area: Rect, session: Session, _: Texts) -> None:
    """As many as fit, best first; the reader is never left out."""
    assert session.roster
    scores = {score.name: (score.wins, score.pairs) for score in session.roster.match.scores}
    for person in session.roster.people:
        if person.seated:
            scores.setdefault(person.name, (0, 0))
    marks, me = list(scores.values()), session.me.name if session.me else ""
    rows = {name: (f"{marks.index(m) + 1:>2} {name}", *m) for name, m in scores.items()}
    tall = max(1, area.h - 1)
    columns = max(1, min(area.w // COLUMN, -(-len(rows) // tall)))
    shown = list(rows.values())[: columns * tall]
    if me in rows and rows[me] not in shown:
        shown[-1] = rows[me]
    tall, each = -(-len(shown) // columns), min(38, area.w // columns)
    for place in range(columns):
        column = Rect(area.centred(each * columns, 1).x + each * place, area.y, each - 2, tall + 1)
        headings = "", _("wins"), _("pairs")
        mine = rows[me][0] if me in rows else None
        draw_columns(canvas, column, headings, shown[tall * place :][:tall], mine)


def draw_interval(canvas: Canvas, session: Session, _: Texts, trouble: Span | None) -> None:
    assert session.roster
    area, match = canvas.area.inset(1, 1), session.roster.match
    area = area.centred(area.w, 10 + min(22, max(len(match.scores), 4)))
    y = area.y + 1
    if match.champions and area.h >= 16:
        canvas.picture(area.centred(len(art.CROWN[0]), 1).x, y, art.CROWN, palette.GOLD)
        y += len(art.CROWN)
    if match.champions:
        canvas.centre(area, y, f" {champions_line(session, _)} ", palette.CROWN)
    else:
        canvas.centre(area, y, next_round(session, _), palette.TITLE)
    if trouble:
        canvas.centre(area, y + 1, *trouble)
    if match.next_at is not None and (left := session.until(match.next_at)) > 0:
        canvas.redraw_in(left % 1 + 0.001)
    draw_scores(canvas, Rect(area.x, y + 2, area.w, area.bottom - y - 2), session, _)


class Scores(Dialog):
    def __init__(self, session: Session, texts: Texts) -> None:
        super().__init__(texts)
        self._session = session

    def draw(self, canvas: Canvas) -> None:
        _, roster = self.texts, self._session.roster
        rows = 1 + max(len(roster.people), len(roster.match.scores)) if roster else 1
        width = 40 if rows <= canvas.area.h - 4 else 4 * COLUMN
        draw_scores(canvas, self.frame(canvas, _("Scores"), width, rows), self._session, _)

    def press(self, key: str) -> None:
        self.done = key.lower() in ("escape", "enter", "s", "q")
