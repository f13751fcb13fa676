"""After a game: who lied, and how the match stands."""

import math
from collections.abc import Iterator
from functools import cached_property

from kinapa.client.session import Session
from kinapa.client.texts import Texts
from kinapa.client.texts.names import Names
from kinapa.client.texts.narration import Sentence
from kinapa.engine import recap
from kinapa.engine.record import Record
from kinapa.engine.view import open_view
from kinapa.protocol.options import Options
from kinapa.protocol.text import printable


class Recap:
    def __init__(self, record: Record, texts: Texts) -> None:
        self.record, self._texts = record, texts

    @cached_property
    def past_counts(self) -> list[recap.PastCount]:
        return recap.past_counts(self.record)

    @cached_property
    def tallies(self) -> list[recap.Tally]:
        return recap.tallies(self.past_counts, len(self.record.players))

    def verdict(self) -> str:
        _, best = self._texts, recap.best_liars(self.tallies)
        if not best:
            caught = any(tally.bluffs for tally in self.tallies)
            return _("No bluff got past the Emperor.") if caught else _("Nobody bluffed.")
        return _.ngettext(
            "Best liar: {names}, with {n} bluff unseen.",
            "Best liar: {names}, with {n} bluffs unseen.",
            self.tallies[best[0]].unseen,
            names=_.join(printable(self.record.players[player]) for player in best),
        )

    def turns(self) -> Iterator[tuple[Sentence, list[str], list[Sentence]]]:
        """For each count: its question, every seat's cards at that moment, and who feigned."""
        _ = self._texts
        for turn, count in enumerate(self.past_counts, 1):
            view = open_view(count.before)
            names, number = Names(_, self.record.players, view, None), count.ask.number
            asked = _(
                "Turn {turn}: {name} asks for {number}.",
                turn=turn,
                name=names.seat(view.emperor),
                number=number,
            )
            hands = [
                _("{name}: {text}", name=names.seat(index), text=" ".join(seat.cards))
                for index, seat in enumerate(view.seats)
            ]
            deceptions = [_deception(deception, names, number) for deception in count.deceptions]
            yield (
                Sentence(asked, "strong"),
                hands,
                deceptions or [Sentence(_("Everybody told the truth."))],
            )


def _deception(deception: recap.Deception, names: Names, number: int) -> Sentence:
    _, facts = names.texts, {"name": names.seat(deception.seat), "number": number}
    if deception.kind == "bluff":
        return Sentence(
            _("{name} raised with the {number}, and got away with it!", **facts), "good"
        )
    if deception.kind == "caught":
        return Sentence(_("{name} raised with the {number}, and was caught.", **facts), "bad")
    return Sentence(_("{name} stayed down without the {number}.", **facts))


def match_goal(options: Options, _: Texts) -> str:
    goals = [
        _.ngettext("{n} round", "{n} rounds", options.rounds_needed) * bool(options.rounds_needed)
        if options.party
        else _("first to {wins}", wins=options.wins_needed) * bool(options.wins_needed),
        _("{minutes} min", minutes=f"{options.minutes:g}") * bool(options.minutes),
    ]
    return ", ".join(filter(None, goals))


def match_title(session: Session, _: Texts) -> list[str]:
    """Which game this is, and how far the match has to go."""
    assert session.roster
    roster, match, options = session.roster, session.roster.match, session.roster.options
    if not roster.deals:
        return [_("party") if options.party else _("lobby")]
    goal = "" if options.party else match_goal(options, _)
    if match.champions:
        goal = _("match over")
    elif match.ends_at is not None and not match.final:
        minutes = math.ceil(session.until(match.ends_at) / 60 - 0.001)
        goal = _("{minutes} min left", minutes=minutes) if minutes > 0 else _("last game")
    if not options.party:
        return [_("game {number}", number=roster.deals), goal, score_line(session)]
    if match.final:
        return [_("final"), goal]
    if options.rounds_needed:
        return [_("round {round} of {most}", round=match.round, most=options.rounds_needed), goal]
    return [_("round {round}", round=match.round), goal]


def next_round(session: Session, _: Texts) -> str:
    """What a party is waiting for, between two rounds."""
    assert session.roster
    match = session.roster.match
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
        f"{name} {rating:.0f} ({change:+.0f})" if name == me else f"{name} {change:+.0f}"
        for name, (rating, change) in sorted(session.ratings.items(), key=lambda m: m[0] != me)
    ]
    return _("Ratings: {moves}", moves=", ".join(moves))


def score_line(session: Session) -> str:
    scores = session.roster.match.scores if session.roster else ()
    return ", ".join(f"{score.name} {score.wins}" for score in scores if score.wins)


def score_sentences(session: Session, _: Texts) -> Iterator[str]:
    scores = printable(score_line(session)) or _("no wins yet")
    state = next(filter(None, reversed(match_title(session, _)[:2])))
    yield _("Score: {scores} ({match}).", scores=scores, match=state)
    if champions := champions_line(session, _):
        yield champions


def champions_line(session: Session, _: Texts) -> str:
    champions = session.roster.match.champions if session.roster else ()
    if not champions:
        return ""
    if session.roster and session.roster.options.party:
        return _("{name} is the party's champion!", name=printable(champions[0]))
    return _.ngettext(
        "{names} wins the match!",
        "{names} share the match!",
        len(champions),
        names=_.join(map(printable, champions)),
    )
