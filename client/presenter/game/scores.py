"""The scores show how a match or a party stands: its ranking, podium and awards."""

from collections.abc import Container, Iterator, Mapping
from typing import get_args

from kinapa.client.presenter.core.description import (
    Award,
    AwardKind,
    Badge,
    Grid,
    PodiumPlace,
    Row,
    ScoresPage,
    TableInfo,
    Text,
)
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.game.badges import badge_in_match, badge_of, badges_at
from kinapa.client.session import Session
from kinapa.client.texts import Texts, prompts
from kinapa.client.texts.league import award_words
from kinapa.client.texts.names import some_names
from kinapa.client.texts.recap import champions_line, next_round
from kinapa.client.texts.teams import line_up, team_name, team_wins
from kinapa.protocol import messages
from kinapa.protocol.text import printable

MOST_NAMED = 3  # A step of the podium with more people on it says only how many.


def score_grid(session: Session, roster: messages.Roster, _: Texts) -> Grid:
    """The grid ranks the players, best first, with those who are seated and have yet to play."""
    points = {score.name: (score.wins, score.pairs) for score in roster.match.latest_scores}
    for person in roster.people:
        if person.seated:
            points.setdefault(person.name, (0, 0))
    match, me = roster.match, session.welcome and session.welcome.name
    badges = {name: badge_in_match(name, match, session) for name in points}
    places = _places(points, match.champions)
    if match.teams:
        places = _team_places(badges, match)
    bluffs = {
        total.name: (total.unseen + total.caught, total.caught) for total in roster.match.totals
    }
    legend = [(_("wins"), _("games won")), (_("pairs"), _("pairs laid, which break a tie"))]
    if match.teams:
        legend = [(_("wins"), _("games won by the team")), (_("pairs"), _("pairs laid"))]
    if bluffs:
        legend += [(_("bluffs"), _("raised with the card")), (_("caught"), _("bluffs found out"))]
    rows = []
    for name, rank in places.items():
        figures = points[name]
        called = _("You") if name == me else printable(name)
        cells = [f"{rank:>2} {called}", *map(str, figures)]
        if bluffs:
            cells += map(str, bluffs.get(name, (0, 0)))
        rows.append(Row(tuple(cells), name == me, badge=badges[name], person=called))
    return Grid(("", *(heading for heading, _meaning in legend)), tuple(rows), legend=tuple(legend))


def _places(points: Mapping[str, tuple[int, int]], champions: Container[str]) -> dict[str, int]:
    """Ranks people by wins and then pairs, best first. Those who are level share a place.

    A champion comes first, since a party's final counts for more than all its wins.
    """
    merits = {name: (1, 0, 0) if name in champions else (0, *it) for name, it in points.items()}
    ranked = sorted(merits.values(), reverse=True)
    best_first = sorted(merits, key=merits.__getitem__, reverse=True)
    return {name: ranked.index(merits[name]) + 1 for name in best_first}


def _team_places(badges: Mapping[str, Badge], match: messages.MatchState) -> dict[str, int]:
    """Partners share their team's place, and whoever is in neither team is left out."""
    wins = team_wins(match)
    of_team: dict[int, int] = {team: 1 + (won < max(wins.values())) for team, won in wins.items()}
    places = {name: of_team[badge] for name, badge in badges.items() if badge in of_team}
    return dict(sorted(places.items(), key=lambda item: (item[1], badges[item[0]])))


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
    about_final = _("In the final: {names}.", names=finalists) if match.finalists else ""
    if match.champions and session.roster.options.party:
        about_final = _("The final decides the champion, whatever the wins.")
    podium = _podium(session, match, _)
    if match.teams:
        winners = [[name for name in team if name in match.champions] for team in match.teams]
        podium, about_final = _team_podium(match, _), line_up(winners, _)
    return ScoresPage(
        champions_line(session, _) or next_round(session, _),
        score_grid(session, session.roster, _),
        tuple(podium) if match.champions else (),
        tuple(filter(None, _awards(match, _))),
        about_final,
        Text(hold_up, "warning") if hold_up else prompt,
    )


def _podium(session: Session, match: messages.MatchState, _: Texts) -> Iterator[PodiumPlace]:
    """Those who are level stand together on one step."""
    points = {score.name: (score.wins, score.pairs) for score in match.scores}
    places = _places(points, match.champions)
    for place in (1, 2, 3):
        if not (names := [name for name in places if places[name] == place]):
            continue
        who = _.join(map(printable, names))
        if len(names) > MOST_NAMED:
            who = _("{count} tied", count=len(names))
        wins = {points[name][0] for name in names}  # Those who share a title may differ in wins.
        figure = _wins_in_words(min(wins), _) if len(wins) == 1 else ""
        yield PodiumPlace(place, who, badge_of(names[0], session), figure, len(names) > 1)


def _team_podium(match: messages.MatchState, _: Texts) -> Iterator[PodiumPlace]:
    wins = team_wins(match)
    for team in sorted(wins, key=lambda team: -wins[team]):
        place, figure = 1 + (wins[team] < max(wins.values())), _wins_in_words(wins[team], _)
        yield PodiumPlace(place, team_name(team, _), team, figure, large=str(wins[team]))


def _wins_in_words(wins: int, _: Texts) -> str:
    return _.ngettext("{n} win", "{n} wins", wins)


def award_for(feat: messages.Feat, _: Texts) -> Award | None:
    kind = next((kind for kind in get_args(AwardKind) if kind == feat.kind), None)
    if not kind or not (words := award_words(feat, _)):
        return None
    return Award(kind, words[0], some_names(feat.names, _, MOST_NAMED), words[1])


def _awards(match: messages.MatchState, _: Texts) -> Iterator[Award | None]:
    """Each award goes to all who lead in one of the match's totals, unless that total is zero."""
    kinds = {"liar": "unseen", "caught": "caught", "memory": "recalled", "guesser": "guessed"}
    for kind, total_name in kinds.items():
        if most := max((getattr(total, total_name) for total in match.totals), default=0):
            leaders = [total for total in match.totals if getattr(total, total_name) == most]
            if kind == "liar":  # As in one game's result, being caught less often breaks a tie.
                least = min(total.caught for total in leaders)
                leaders = [total for total in leaders if total.caught == least]
            yield award_for(messages.Feat(kind, tuple(it.name for it in leaders), most), _)
