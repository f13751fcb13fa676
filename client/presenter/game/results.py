"""How a game ended, and how the match or the party stands."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from kinapa.client.presenter.core.description import (
    Award,
    AwardKind,
    Badge,
    CountMark,
    Grid,
    PodiumPlace,
    Result,
    Row,
    ScoresPage,
    TableInfo,
    Text,
    Tone,
)
from kinapa.client.presenter.core.dialogs import Reading
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.game.badges import badge_of, badges_at
from kinapa.client.presenter.game.pieces import card_info
from kinapa.client.session import Change, News, Session
from kinapa.client.texts import Texts, prompts
from kinapa.client.texts.advice import advice_lines
from kinapa.client.texts.recap import Recap, champions_line, next_round, ratings_line
from kinapa.engine.cards import number_of
from kinapa.engine.recap import PastCount
from kinapa.protocol import messages
from kinapa.protocol.text import printable


@dataclass
class _Ending:
    """What is known of a game that is over. The score and the ratings follow its record."""

    recap: Recap
    winner: int | None
    badges: tuple[Badge, ...]
    guesses: tuple[int, int] | None  # the reader's: right, and in all
    wins: dict[str, int] = field(default_factory=dict)
    ratings: str = ""


class Endings:
    def __init__(self, session: Session, texts: Texts) -> None:
        self._session, self._texts = session, texts
        self._guessed: messages.Guessed | None = None
        self._current: _Ending | None = None  # of the game that is on show
        self._last: _Ending | None = (
            None  # a game that was only watched replaces none that was played
        )

    @property
    def any(self) -> bool:
        return self._last is not None

    def hear(self, news: News) -> None:
        session = self._session
        if isinstance(news, messages.Guessed):
            self._guessed = news
        elif isinstance(news, messages.Over):
            self._current = self._ending(news)
            if session.you is not None or not self._last or self._last.recap.you is None:
                self._last = self._current
        if self._current and session.over and session.roster:
            self._current.wins = {score.name: score.wins for score in session.roster.match.scores}
            if news is Change.RATED:
                self._current.ratings = ratings_line(session, self._texts)

    def current_result(self) -> Result | None:
        return self._result(self._current) if self._current else None

    def last_result(self) -> Reading:
        assert self._last
        _, result = self._texts, self._result(self._last)
        lines = Text(result.headline, "heading"), Text(result.best_bluff), *result.lines
        return Reading(_("Last result"), [line for line in lines if line.text], lambda: result.grid)

    def who_lied(self) -> Reading:
        """A row for each turn, and a column for each player."""
        _, ending = self._texts, self._current if self._session.over else self._last
        assert ending
        recap, players = ending.recap, range(len(ending.badges))
        words: dict[CountMark, str] = {
            "asked": _("asked"),
            "bluff": _("bluff"),
            "caught": _.pgettext("one bluff", "caught"),
            "decoy": _("decoy"),
        }
        rows = []
        for count, about in zip(recap.past_counts, recap.turns(), strict=True):
            marks = tuple(_mark(count, player) for player in players)
            cells = f"{count.ask.number}?", *(words.get(mark, "") for mark in marks)
            rows.append(Row(cells, about=about, marks=marks))
        legend = (
            ("asked", _("asked for this number")),
            ("bluff", _("raised with the card, and got away")),
            ("caught", _("raised with the card, and was caught")),
            ("decoy", _("stayed down without it")),
        )
        headings = "", *map(recap.player, players)
        grid = Grid(headings, tuple(rows), len(headings), legend, ending.badges)
        return Reading(_("Who lied?"), [Text(recap.verdict(), "strong")], lambda: grid)

    @property
    def played(self) -> bool:
        return bool(self._last and self._last.recap.you is not None)

    def advice(self) -> Reading:
        """On the last game that the reader played."""
        assert self._last and self._last.recap.you is not None
        _, record, you = self._texts, self._last.recap.record, self._last.recap.you
        first, *rest = advice_lines(record, you, _)
        return Reading(
            _("The choice that mattered most"), [Text(first, "strong"), *map(Text, rest)]
        )

    def _ending(self, over: messages.Over) -> _Ending:
        session, guessed = self._session, self._guessed
        guessers = guessed.guessers if guessed and guessed.game == over.game else {}
        return _Ending(
            Recap(over.record, self._texts, session.you),
            session.position.view.winner if session.position else None,
            tuple(badge_of(name, session) for name in over.record.players),
            guessers.get(session.welcome.name) if session.welcome else None,
        )

    def _result(self, ending: _Ending) -> Result:
        _, recap = self._texts, ending.recap
        rows = []
        for player, (name, tally) in enumerate(
            zip(recap.record.players, recap.tallies, strict=True)
        ):
            figures = (
                ending.wins.get(name, 0),
                tally.bluffs,
                tally.bluffs - tally.unseen,
                tally.decoys,
            )
            cells = recap.player(player), *map(str, figures)
            rows.append(Row(cells, player == recap.you, badge=ending.badges[player]))
        legend = (
            (_("wins"), _("in this match")),
            (_("bluffs"), _("raised with the card")),
            (_("caught"), _("bluffs found out")),
            (_("decoys"), _("stayed down without it")),
        )
        grid = Grid(("", *(heading for heading, _meaning in legend)), tuple(rows), legend=legend)
        lines = [Text(ending.ratings, "wanted"), Text(recap.verdict(), "strong")]
        if ending.guesses:
            right, tried = ending.guesses
            lines.append(
                Text(
                    _("Your guesses: {right} right of {tried}.", right=right, tried=tried), "strong"
                )
            )
        mood: Tone = "good" if ending.winner is not None and ending.winner == recap.you else "plain"
        headline = _("You win the game!") if mood == "good" else _("This game was abandoned.")
        if ending.winner not in (None, recap.you):
            headline = _("{name} wins the game.", name=recap.player(ending.winner or 0))
        story, hand, number = recap.best_bluff()
        shown = tuple(replace(card_info(card, _), lit=number_of(card) == number) for card in hand)
        return Result(
            headline, grid, tuple(line for line in lines if line.text), mood, story, shown
        )


def _mark(count: PastCount, player: int) -> CountMark:
    if player == count.before.mover:
        return "asked"
    kinds = [deception.kind for deception in count.deceptions if deception.player == player]
    return min(kinds, key=("caught", "bluff", "decoy").index) if kinds else "honest"


def scores(session: Session, roster: messages.Roster, _: Texts) -> Grid:
    """Best first. Those who are seated and have yet to play are listed too."""
    marks = {score.name: (score.wins, score.pairs) for score in roster.match.scores}
    for person in roster.people:
        if person.seated:
            marks.setdefault(person.name, (0, 0))
    ranked, me = list(marks.values()), session.welcome and session.welcome.name
    totals = {
        total.name: (total.unseen + total.caught, total.caught) for total in roster.match.totals
    }
    legend = [(_("wins"), _("games won")), (_("pairs"), _("pairs laid, which break a tie"))]
    if totals:
        legend += [(_("bluffs"), _("raised with the card")), (_("caught"), _("bluffs found out"))]
    rows = []
    for name, mark in marks.items():
        label = f"{ranked.index(mark) + 1:>2} " + (_("You") if name == me else printable(name))
        figures = (*mark, *totals.get(name, (0, 0)))[: len(legend)]
        rows.append(Row((label, *map(str, figures)), name == me, badge=badge_of(name, session)))
    return Grid(("", *(heading for heading, _meaning in legend)), tuple(rows), legend=tuple(legend))


def party_scores(session: Session, roster: messages.Roster, _: Texts) -> Grid | None:
    return scores(session, roster, _) if roster.options.party else None


def party_tables(session: Session, _: Texts) -> Iterator[TableInfo]:
    for number, game in enumerate(session.roster.games if session.roster else (), 1):
        yield TableInfo(
            _("Table {number}", number=number),
            tuple(map(printable, game.players)),
            tuple(badges_at(game.players).values()),
            game.pairs,
            shown=bool(session.deal and session.deal.game == game.game),
        )


def scores_page(draft: Draft, session: Session, _: Texts) -> ScoresPage:
    assert session.roster
    match, hold_up = session.roster.match, prompts.hold_up(session, _)
    if match.next_at is not None and (left := session.until(match.next_at)) > 0:
        draft.stale_in(left % 1 or 1)
    finalists = _.join(map(printable, match.finalists))
    prompt = Text(prompts.after_game(session, _), "strong") if match.champions else None
    return ScoresPage(
        champions_line(session, _) or next_round(session, _),
        scores(session, session.roster, _),
        tuple(_podium(session, match, _)) if match.champions else (),
        tuple(_awards(match, _)),
        _("In the final: {names}.", names=finalists) if match.finalists else "",
        Text(hold_up, "warning") if hold_up else prompt,
    )


def _podium(session: Session, match: messages.MatchState, _: Texts) -> Iterator[PodiumPlace]:
    def rank(score: messages.Score) -> tuple[int, int]:
        """A party's champion won its final, whoever won most."""
        return (-1_000_000, 0) if score.name in match.champions else (-score.wins, -score.pairs)

    ranks = sorted(map(rank, match.scores))
    for score in sorted(match.scores, key=rank)[:3]:
        place, wins = ranks.index(rank(score)) + 1, _.ngettext("{n} win", "{n} wins", score.wins)
        yield PodiumPlace(place, printable(score.name), badge_of(score.name, session), wins)


def _awards(match: messages.MatchState, _: Texts) -> Iterator[Award]:
    def best(field: str) -> tuple[str, int]:
        most = max((getattr(total, field) for total in match.totals), default=0)
        return _.join(printable(t.name) for t in match.totals if getattr(t, field) == most), most

    (liars, unseen), (caught, times) = best("unseen"), best("caught")
    (recallers, pairs), (guessers, right) = best("recalled"), best("guessed")
    awards: list[tuple[int, AwardKind, str, str, str]] = [
        (
            unseen,
            "liar",
            _("Best liar"),
            liars,
            _.ngettext("{n} bluff unseen", "{n} bluffs unseen", unseen),
        ),
        (
            times,
            "caught",
            _("Most caught"),
            caught,
            _.ngettext("caught {n} time", "caught {n} times", times),
        ),
        (
            pairs,
            "memory",
            _("Best memory"),
            recallers,
            _.ngettext("{n} object recalled", "{n} objects recalled", pairs),
        ),
        (
            right,
            "guesser",
            _("Best guesser"),
            guessers,
            _.ngettext("{n} right guess", "{n} right guesses", right),
        ),
    ]
    return (
        Award(kind, title, names, detail) for count, kind, title, names, detail in awards if count
    )
