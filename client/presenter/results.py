"""How a game ended, and how the match or the party stands."""

from collections.abc import Iterator

from kinapa.client.presenter.description import Grid, Result, Row, ScoresPage, Text
from kinapa.client.presenter.dialogs import Reading
from kinapa.client.presenter.draft import Draft
from kinapa.client.session import Session
from kinapa.client.texts import Texts, prompts
from kinapa.client.texts.names import Names
from kinapa.client.texts.recap import Recap, champions_line, next_round, ratings_line
from kinapa.protocol.text import printable


def result(session: Session, recap: Recap | None, names: Names) -> Result | None:
    _, winner = names.texts, names.view.winner
    if not recap:
        return None
    wins = (
        {score.name: score.wins for score in session.roster.match.scores} if session.roster else {}
    )
    rows = []
    for player, (name, tally) in enumerate(zip(recap.record.players, recap.tallies, strict=True)):
        figures = wins.get(name, 0), tally.bluffs, tally.bluffs - tally.unseen, tally.decoys
        rows.append(Row((printable(name), *map(str, figures)), mine=player == session.you))
    grid = Grid(("", _("wins"), _("bluffs"), _("caught"), _("decoys")), tuple(rows))
    won = "" if winner is None else _("{name} wins the game.", name=names.player(winner))
    lines = Text(ratings_line(session, _), "wanted"), Text(recap.verdict(), "strong")
    return Result(f"{won} {champions_line(session, _)}".strip(), grid, lines)


def scores(session: Session, _: Texts) -> Grid | None:
    """Best first. Those who are seated and have yet to play are listed too."""
    if not session.roster:
        return None
    marks = {score.name: (score.wins, score.pairs) for score in session.roster.match.scores}
    for person in session.roster.people:
        if person.seated:
            marks.setdefault(person.name, (0, 0))
    ranked, me = list(marks.values()), session.welcome and session.welcome.name
    rows = (
        Row((f"{ranked.index(mark) + 1:>2} {printable(name)}", *map(str, mark)), mine=name == me)
        for name, mark in marks.items()
    )
    return Grid(("", _("wins"), _("pairs")), tuple(rows))


def party_scores(session: Session, _: Texts) -> Grid | None:
    return scores(session, _) if session.roster and session.roster.options.party else None


def scores_page(draft: Draft, session: Session, _: Texts) -> ScoresPage:
    grid, hold_up = scores(session, _), prompts.hold_up(session, _)
    assert session.roster and grid
    match = session.roster.match
    if match.next_at is not None and (left := session.until(match.next_at)) > 0:
        draft.stale_in(left % 1 or 1)
    headline = champions_line(session, _) or next_round(session, _)
    return ScoresPage(
        headline, grid, bool(match.champions), Text(hold_up, "warning") if hold_up else None
    )


def recap_page(recap: Recap, _: Texts) -> Reading:
    def paragraphs() -> Iterator[Text]:
        yield Text(recap.verdict(), "strong")
        yield Text(
            _("A bluff is raising with the card. A decoy is staying down without it."), "quiet"
        )
        for asked, hands, deceptions in recap.turns():
            yield Text(asked.text, "heading")
            yield Text(" · ".join(hand.replace(" ", "\xa0") for hand in hands), "quiet")
            yield from (Text(sentence.text, sentence.tone) for sentence in deceptions)

    return Reading(_("Who lied?"), paragraphs())
