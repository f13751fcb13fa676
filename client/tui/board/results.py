"""The end of a game: its summary in the middle of the table, and the whole recap as a page."""

from kinapa.client.texts import Texts
from kinapa.client.texts.recap import Recap, champions_line, ratings_line
from kinapa.client.tui.board.snapshot import Snapshot
from kinapa.client.tui.toolkit import palette
from kinapa.client.tui.toolkit.canvas import Canvas, Rect
from kinapa.client.tui.toolkit.dialogs import Page
from kinapa.client.tui.toolkit.widgets import draw_columns


def draw_summary(canvas: Canvas, area: Rect, snapshot: Snapshot, recap: Recap) -> None:
    _, session, winner = snapshot.names.texts, snapshot.session, snapshot.view.winner
    scores = session.roster.match.scores if session.roster else ()
    wins = {score.name: score.wins for score in scores}
    rows = [
        (name, wins.get(name, 0), tally.bluffs, tally.bluffs - tally.unseen, tally.decoys)
        for name, tally in zip(recap.record.players, recap.tallies, strict=True)
    ]
    headings = ("", _("wins"), _("bluffs"), _("caught"), _("decoys"))
    middle = (len(rows) + 1) // 2
    halves = [rows] if len(rows) <= area.h - 4 else [rows[:middle], rows[middle:]]
    each = min(48, area.w // len(halves))
    block = area.centred(each * len(halves), len(halves[0]) + 4)
    won = "" if winner is None else _("{name} wins the game.", name=snapshot.names.player(winner))
    canvas.centre(area, block.y, f"{won} {champions_line(session, _)}".strip(), palette.TITLE)
    for place, half in enumerate(halves):
        column = Rect(block.x + each * place, block.y + 1, each, len(half) + 1).inset(1, 0)
        if place:
            canvas.fill(Rect(column.x - 1, column.y, 1, column.h), "│", palette.FAINT)
            column = Rect(column.x + 1, column.y, column.w - 1, column.h)
        draw_columns(canvas, column, headings, half, session.details.name)
    canvas.centre(area, block.bottom - 2, ratings_line(session, _), palette.KEY)
    canvas.centre(area, block.bottom - 1, recap.verdict(), palette.BOLD)
    canvas.on_click(area, "r")


def recap_page(recap: Recap, _: Texts) -> Page:
    paragraphs = [
        (recap.verdict(), palette.TITLE),
        (_("A bluff is raising with the card. A decoy is staying down without it."), palette.FAINT),
    ]
    for asked, hands, deceptions in recap.turns():
        paragraphs += [("", ""), (asked.text, palette.BOLD)]
        paragraphs.append((" · ".join(hand.replace(" ", "\xa0") for hand in hands), palette.FAINT))
        paragraphs += [(line.text, palette.TONES[line.tone]) for line in deceptions]
    return Page(_, _("Who lied?"), paragraphs)
