"""The scores show how a match or a party stands: its ranking, podium and awards."""

from collections.abc import Iterator

from kinapa.client.presenter.core.description import (
    Award,
    Grid,
    PodiumPlace,
    Row,
    ScoresPage,
    TableInfo,
    Text,
)
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.game.badges import badge_of, badges_at
from kinapa.client.session import Session
from kinapa.client.texts import Texts, prompts
from kinapa.client.texts.recap import champions_line, next_round
from kinapa.protocol import messages
from kinapa.protocol.text import printable


def score_grid(session: Session, roster: messages.Roster, _: Texts) -> Grid:
    """The grid ranks the players, best first, with those who are seated and have yet to play."""
    points = {score.name: (score.wins, score.pairs) for score in roster.match.latest_scores}
    for person in roster.people:
        if person.seated:
            points.setdefault(person.name, (0, 0))
    ranked, me = list(points.values()), session.welcome and session.welcome.name
    bluffs = {
        total.name: (total.unseen + total.caught, total.caught) for total in roster.match.totals
    }
    legend = [(_("wins"), _("games won")), (_("pairs"), _("pairs laid, which break a tie"))]
    if bluffs:
        legend += [(_("bluffs"), _("raised with the card")), (_("caught"), _("bluffs found out"))]
    rows = []
    for name, figures in points.items():
        rank = ranked.index(figures) + 1  # Players who are level share a rank.
        cells = [f"{rank:>2} " + (_("You") if name == me else printable(name)), *map(str, figures)]
        if bluffs:
            cells += map(str, bluffs.get(name, (0, 0)))
        rows.append(Row(tuple(cells), name == me, badge=badge_of(name, session)))
    return Grid(("", *(heading for heading, _meaning in legend)), tuple(rows), legend=tuple(legend))


def party_scores(session: Session, roster: messages.Roster, _: Texts) -> Grid | None:
    return score_grid(session, roster, _) if roster.options.party else None


def party_tables(session: Session, _: Texts) -> Iterator[TableInfo]:
    if not session.roster:
        return
    for number, game in enumerate(session.roster.games, 1):
        yield TableInfo(
            _("Table {number}", number=number),
            tuple(map(printable, game.players)),
            tuple(badges_at(game.players).values()),
            game.pairs,
            shown=bool(session.deal and session.deal.game == game.game),
        )


def scores_page(draft: Draft, session: Session, _: Texts) -> ScoresPage:
    """The page shows a party between two rounds, or a match that is over."""
    assert session.roster
    match, hold_up = session.roster.match, prompts.hold_up(session, _)
    if match.next_at is not None and (left := session.until(match.next_at)) > 0:
        draft.stale_in(left % 1 or 1)
    finalists = _.join(map(printable, match.finalists))
    prompt = Text(prompts.after_game(session, _), "strong") if match.champions else None
    return ScoresPage(
        champions_line(session, _) or next_round(session, _),
        score_grid(session, session.roster, _),
        tuple(_podium(session, match, _)) if match.champions else (),
        tuple(_awards(match, _)),
        _("In the final: {names}.", names=finalists) if match.finalists else "",
        Text(hold_up, "warning") if hold_up else prompt,
    )


def _podium(session: Session, match: messages.MatchState, _: Texts) -> Iterator[PodiumPlace]:
    def rank(score: messages.Score) -> tuple[int, int]:
        """A champion comes first, since a party's final counts for more than all its wins."""
        return (-1_000_000, 0) if score.name in match.champions else (-score.wins, -score.pairs)

    ranks = sorted(map(rank, match.scores))
    for score in sorted(match.scores, key=rank)[:3]:
        place, wins = ranks.index(rank(score)) + 1, _.ngettext("{n} win", "{n} wins", score.wins)
        yield PodiumPlace(place, printable(score.name), badge_of(score.name, session), wins)


def _awards(match: messages.MatchState, _: Texts) -> Iterator[Award]:
    """Each award goes to all who lead in one of the match's totals, unless that total is zero."""

    def leaders(total_name: str) -> tuple[str, int]:
        figures = {total.name: getattr(total, total_name) for total in match.totals}
        most = max(figures.values(), default=0)
        return _.join(printable(name) for name, figure in figures.items() if figure == most), most

    names, most = leaders("unseen")
    if most:
        detail = _.ngettext("{n} bluff unseen", "{n} bluffs unseen", most)
        yield Award("liar", _("Best liar"), names, detail)
    names, most = leaders("caught")
    if most:
        detail = _.ngettext("caught {n} time", "caught {n} times", most)
        yield Award("caught", _("Most caught"), names, detail)
    names, most = leaders("recalled")
    if most:
        detail = _.ngettext("{n} object recalled", "{n} objects recalled", most)
        yield Award("memory", _("Best memory"), names, detail)
    names, most = leaders("guessed")
    if most:
        detail = _.ngettext("{n} right guess", "{n} right guesses", most)
        yield Award("guesser", _("Best guesser"), names, detail)
