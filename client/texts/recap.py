"""After a game: who lied, and how the match stands."""

import math
from collections.abc import Iterator
from functools import cached_property

from kinapa.client.session import Session
from kinapa.client.texts import Texts
from kinapa.client.texts.names import Names, some_names
from kinapa.client.texts.teams import champion_teams, team_name, team_wins
from kinapa.engine import recap
from kinapa.engine.cards import Card
from kinapa.engine.record import Record
from kinapa.engine.view import open_view
from kinapa.protocol.messages import MatchState, Roster
from kinapa.protocol.options import Options
from kinapa.protocol.text import printable


class Recap:
    def __init__(
        self, record: Record, texts: Texts, you: int | None = None, teams: bool = False
    ) -> None:
        self.record, self.you, self.teams, self._texts = record, you, teams, texts

    @cached_property
    def past_counts(self) -> list[recap.PastCount]:
        return recap.past_counts(self.record)

    @cached_property
    def tallies(self) -> list[recap.Tally]:
        return recap.tallies(self.past_counts, len(self.record.players))

    def player(self, index: int) -> str:
        _ = self._texts
        return _("You") if index == self.you else printable(self.record.players[index])

    def verdict(self) -> str:
        _, best = self._texts, recap.best_liars(self.tallies)
        if not best:
            caught = any(tally.bluffs for tally in self.tallies)
            return _("No bluff got past the Emperor.") if caught else _("Nobody bluffed.")
        names = some_names([_("you") if p == self.you else self.player(p) for p in best], _)
        return _.ngettext(
            "Best liar: {names}, with {n} bluff unseen.",
            "Best liar: {names}, with {n} bluffs unseen.",
            self.tallies[best[0]].unseen,
            names=names,
        )

    def best_bluff(self) -> tuple[str, tuple[Card, ...], int]:
        """Its story, the bluffer's cards, and the number that was asked for."""
        _, best = self._texts, recap.best_bluff(self.past_counts)
        if not best:
            return "", (), 0
        count, seat = best
        names, number = self._names(count), count.ask.number
        facts = {
            "name": names.seat(seat),
            "other": names.seat(names.view.emperor),
            "number": number,
        }
        story = _("Best bluff: {name} kept the {number} from {other}.", **facts)
        if names.holds(seat):
            story = _("Best bluff: you kept the {number} from {other}.", **facts)
        if names.view.seats[names.view.emperor].pairs:
            story += " " + _("That card could have won the game.")
        return story, names.view.seats[seat].cards, number

    def turns(self) -> Iterator[str]:
        """For each count: its question, and who deceived."""
        _ = self._texts
        for turn, count in enumerate(self.past_counts, 1):
            name, number = self._names(count).seat(count.before.emperor), count.ask.number
            asked = _("Turn {turn}, {name}: KINAPA {number}?", turn=turn, name=name, number=number)
            told = [self.tell(count, deception) for deception in count.deceptions]
            yield " ".join([asked, *(told or [_("Everybody told the truth.")])])

    def tell(self, count: recap.PastCount, deception: recap.Deception) -> str:
        _, names = self._texts, self._names(count)
        facts = {"name": names.seat(deception.seat), "number": count.ask.number}
        if deception.kind == "bluff":
            return _("{name}: raised with the {number}, and got away with it!", **facts)
        return _("{name}: raised with the {number}, and caught.", **facts)

    def _names(self, count: recap.PastCount) -> Names:
        return Names(self._texts, self.record.players, open_view(count.before), self.you)


def match_goal(options: Options, _: Texts) -> str:
    goals = []
    if options.party and options.rounds_needed:
        goals.append(_.ngettext("{n} round", "{n} rounds", options.rounds_needed))
    elif not options.party and options.wins_needed:
        goals.append(_.ngettext("first to {n} win", "first to {n} wins", options.wins_needed))
    if options.minutes:
        goals.append(_("{minutes} min", minutes=f"{options.minutes:g}"))
    return ", ".join(goals)


def match_title(session: Session, roster: Roster, _: Texts) -> list[str]:
    """Which game this is, and how far the match has to go."""
    match, options = roster.match, roster.options
    if not roster.deals:
        return [_("party") if options.party else _("lobby")]
    goal = "" if options.party else match_goal(options, _)
    if match.champions:
        goal = _("match over")
    elif match.final_next:
        goal = _("final next")
    elif match.ends_at is not None and not match.final:
        left = session.until(match.ends_at) if match.time_left is None else match.time_left
        minutes = math.ceil(left / 60 - 0.001)
        goal = _("{minutes} min left", minutes=minutes) if minutes > 0 else _("last game")
    close = [name for name, wins in _wins(match, _).items() if 0 < wins == options.wins_needed - 1]
    if close and not match.champions and not options.party:
        goal = _("match point for {names}", names=some_names(close, _, most=2))
    if not options.party:
        return [_("game {number}", number=roster.deals), goal]
    if match.final:
        return [_("final"), goal]
    if options.rounds_needed:
        return [_("round {round} of {most}", round=match.round, most=options.rounds_needed), goal]
    return [_("round {round}", round=match.round), goal]


def next_round(session: Session, _: Texts) -> str:
    """What a party is waiting for, between two rounds."""
    assert session.roster
    match = session.roster.match
    if session.roster.paused_by:
        return _("The party is paused.")
    seconds = 0 if match.next_at is None else math.ceil(session.until(match.next_at))
    if seconds <= 0:
        return _("Waiting for the players to return…")
    if match.final:
        return _("The best play the final in {seconds} s.", seconds=seconds)
    return _("Round {round} starts in {seconds} s.", round=match.round, seconds=seconds)


def ratings_line(session: Session, _: Texts) -> str:
    """How the game just ended moved the ratings, the reader's first."""
    if not session.over or not session.ratings:
        return ""
    me = session.me.name if session.me else ""
    moves = [
        _("you") + f" {rating:.0f} ({change:+.0f})" if name == me else f"{name} {change:+.0f}"
        for name, (rating, change) in sorted(session.ratings.items(), key=lambda m: m[0] != me)
    ]
    return _("Ratings: {moves}", moves=", ".join(moves))


def _wins(match: MatchState, _: Texts) -> dict[str, int]:
    """Gives the wins of each team or, without teams, of each person who has any."""
    if match.teams:
        return {team_name(team, _): wins for team, wins in team_wins(match).items()}
    return {score.name: score.wins for score in match.latest_scores if score.wins}


def _wins_of_each(session: Session, _: Texts) -> list[str]:
    wins = _wins(session.roster.match, _) if session.roster else {}
    return [f"{name} {count}" for name, count in wins.items()]


def standing_line(session: Session, _: Texts) -> str:
    """Gives the last result and the leaders' wins, for a lobby that has no result to show."""
    leaders = _wins_of_each(session, _)
    if not session.roster or not leaders:
        return ""
    match, last = session.roster.match, champions_line(session, _)
    if match.last_winners and not last:
        winners = some_names(match.last_winners, _)
        last = _("Last game won by {names}.", names=winners)
    wins = some_names(leaders, _)
    return (last + " " + _("Wins: {wins}.", wins=wins)).strip()


def score_sentences(session: Session, _: Texts) -> Iterator[str]:
    assert session.roster
    scores = printable(", ".join(_wins_of_each(session, _))) or _("no wins yet")
    state = next(filter(None, reversed(match_title(session, session.roster, _))))
    yield _("Score: {scores} ({match}).", scores=scores, match=state)
    if champions := champions_line(session, _):
        yield champions


def champions_line(session: Session, _: Texts) -> str:
    champions = session.roster.match.champions if session.roster else ()
    if not champions:
        return ""
    if session.roster and (teams := champion_teams(session.roster.match)):
        if len(teams) > 1:
            return _("The two teams share the match!")
        if session.welcome and session.welcome.name in champions:
            return _("Your team wins the match!")
        return _("The {team} win the match!", team=team_name(teams[0], _))
    if session.welcome and champions == (session.welcome.name,):
        return _("You are the champion!")
    if session.roster and session.roster.options.party:
        return _("{name} is the party's champion!", name=printable(champions[0]))
    names = some_names(champions, _)
    return _.ngettext(
        "{names} wins the match!", "{names} share the match!", len(champions), names=names
    )
