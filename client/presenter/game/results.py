"""A result shows how one game ended: who won, who lied, and what could have been played better."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from kinapa.client.presenter.core.description import (
    Badge,
    CountMark,
    Grid,
    LaidPair,
    ObjectInfo,
    Result,
    Row,
    Text,
    Tone,
)
from kinapa.client.presenter.core.dialogs import Reading
from kinapa.client.presenter.game.badges import badge_in_game
from kinapa.client.presenter.game.pieces import card_info, picture_of
from kinapa.client.session import Change, News, Session
from kinapa.client.texts import Texts
from kinapa.client.texts.advice import advice_lines
from kinapa.client.texts.narration import object_key
from kinapa.client.texts.recap import Recap, ratings_line
from kinapa.client.texts.teams import team_win
from kinapa.engine.cards import number_of, object_for, pair
from kinapa.engine.recap import PastCount
from kinapa.engine.rules import PAIRS_TO_WIN
from kinapa.engine.teams import in_teams, winners_with
from kinapa.engine.view import View
from kinapa.protocol import messages


@dataclass
class _Ending:
    """An ending holds what is known of a finished game. Its wins and ratings arrive later."""

    recap: Recap
    view: View | None  # as the game ended
    badges: tuple[Badge, ...]
    guesses: tuple[int, int] | None  # how many of the reader's were right, and how many in all
    left: tuple[int, ...]  # the players who gave up their seats
    wins: dict[str, int] = field(default_factory=dict)
    ratings: str = ""


class Endings:
    """This class remembers the games that end in a session, and describes their results."""

    def __init__(self, session: Session, texts: Texts) -> None:
        self._session, self._texts = session, texts
        self._guessed: messages.Guessed | None = None
        self._current: _Ending | None = None  # of the game that is on show
        # This is the last game that the reader played or, if they played none, that they watched.
        self._last: _Ending | None = None

    @property
    def any(self) -> bool:
        """This is true once a game has ended in this session."""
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
            self._current.wins = {
                score.name: score.wins for score in session.roster.match.latest_scores
            }
            if news is Change.RATED:
                self._current.ratings = ratings_line(session, self._texts)

    def current_result(self) -> Result | None:
        return self._result(self._current) if self._current else None

    def last_result(self) -> Reading:
        assert self._last
        _, result = self._texts, self._result(self._last)
        lines = [Text(result.headline, "heading"), Text(result.why), Text(result.best_bluff)]
        lines += result.lines
        return Reading(_("Last result"), [line for line in lines if line.text], lambda: result.grid)

    def who_lied(self) -> Reading:
        """The dialog has a row for each turn of the game, and a column for each player."""
        _, ending = self._texts, self._current if self._session.over else self._last
        assert ending
        recap, players = ending.recap, range(len(ending.badges))
        words: dict[CountMark, str] = {
            "asked": _("asked"),
            "bluff": _("bluff"),
            "caught": _.pgettext("one bluff", "caught"),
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
        )
        headings = "", *map(recap.player, players)
        grid = Grid(headings, tuple(rows), len(headings), legend, ending.badges)
        return Reading(_("Who lied?"), [Text(recap.verdict(), "strong")], lambda: grid)

    @property
    def played(self) -> bool:
        """This is true once the reader has finished a game as a player."""
        return bool(self._last and self._last.recap.you is not None)

    def advice(self) -> Reading:
        """The dialog gives the hard bot's advice on the last game that the reader played."""
        assert self._last and self._last.recap.you is not None
        _, record, you = self._texts, self._last.recap.record, self._last.recap.you
        first, *rest = advice_lines(record, you, _, self._last.recap.teams)
        return Reading(
            _("The choice that mattered most"), [Text(first, "strong"), *map(Text, rest)]
        )

    def _ending(self, over: messages.Over) -> _Ending:
        session, guessed = self._session, self._guessed
        guessers = guessed.guessers if guessed and guessed.game == over.game else {}
        return _Ending(
            Recap(over.record, self._texts, session.you, bool(session.deal and session.deal.teams)),
            session.position.view if session.position else None,
            tuple(badge_in_game(player, session) for player in range(len(over.record.players))),
            guessers.get(session.welcome.name) if session.welcome else None,
            over.about.left,
        )

    def _result(self, ending: _Ending) -> Result:
        _, recap = self._texts, ending.recap
        rows = []
        for player, (name, tally) in enumerate(
            zip(recap.record.players, recap.tallies, strict=True)
        ):
            figures = ending.wins.get(name, 0), tally.bluffs, tally.bluffs - tally.unseen
            cells = recap.player(player), *map(str, figures)
            badge = ending.badges[player]
            rows.append(Row(cells, player == recap.you, badge=badge, person=cells[0]))
        if recap.teams:
            rows = [row for team in in_teams(rows) for row in team]
        legend = (
            (_("wins"), _("in this match")),
            (_("bluffs"), _("raised with the card")),
            (_("caught"), _("bluffs found out")),
        )
        grid = Grid(("", *(heading for heading, _meaning in legend)), tuple(rows), legend=legend)
        lines = [Text(ending.ratings, "wanted"), Text(recap.verdict(), "strong")]
        if ending.guesses:
            right, tried = ending.guesses
            guesses = _("Your guesses: {right} right of {tried}.", right=right, tried=tried)
            lines.append(Text(guesses, "strong"))
        mood: Tone = "plain"
        winner = ending.view.winner if ending.view else None
        if winner is None:
            headline = _("This game was abandoned.")
        elif recap.teams:
            headline = team_win(winner, recap.player(winner), recap.you, _)
            mood = "good" if recap.you in winners_with(winner, len(rows), teams=True) else "plain"
        elif winner == recap.you:
            headline, mood = _("You win the game!"), "good"
        else:
            headline = _("{name} wins the game.", name=recap.player(winner))
        if left := [it for it in winners_with(winner, len(rows), recap.teams) if it in ending.left]:
            names = _.join(map(recap.player, left))
            lines.insert(
                0, Text(_("No win for {names}: a bot finished in their place.", names=names))
            )
        story, hand, number = recap.best_bluff()
        shown = tuple(replace(card_info(card, _), lit=number_of(card) == number) for card in hand)
        pairs = tuple(_winning_pairs(ending.view, _)) if ending.view else ()
        told = tuple(line for line in lines if line.text)
        return Result(headline, grid, told, mood, _in_words(pairs, _), pairs, story, shown)


def _winning_pairs(view: View, _: Texts) -> Iterator[LaidPair]:
    winning = (seat.pairs for seat in view.seats if len(seat.pairs) >= PAIRS_TO_WIN)
    for number in next(winning, ()):
        index = next(index for index, place in enumerate(view.objects) if place.pair == number)
        thing = object_for(number)
        shown = ObjectInfo(object_key(index), "", thing, picture_of(thing), face_up=True)
        yield LaidPair(tuple(card_info(card, _) for card in pair(number)), shown)


def _in_words(pairs: Sequence[LaidPair], _: Texts) -> str:
    each = (
        _("the pair of {number} on {object}", number=it.cards[0].number, object=it.object.object)
        for it in pairs
    )
    return _("Won with {pairs}.", pairs=_.join(each)) if pairs else ""


def _mark(count: PastCount, player: int) -> CountMark:
    """The mark says what a player did in one count. Of two deceptions, the graver shows."""
    if player == count.before.mover:
        return "asked"
    kinds = [deception.kind for deception in count.deceptions if deception.player == player]
    return min(kinds, key=("caught", "bluff").index) if kinds else "honest"
