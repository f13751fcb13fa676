"""Keeps a session's finished games, and exchanges its league's with the server."""

import atexit
from collections import deque
from collections.abc import Callable
from functools import cached_property, partial

from kinapa.client.history.mark_sync import MarkSync
from kinapa.client.history.ratings import Rating
from kinapa.client.session import Change, News, Session
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits, messages
from kinapa.protocol.clock import Alarm
from kinapa.protocol.text import name_key
from kinapa.storage.archive import Archive, summarise
from kinapa.storage.exchange import batch, differing, digests, take_in
from kinapa.storage.game_writer import GameWriter
from kinapa.storage.ladder import Ladder
from kinapa.storage.work_queue import WorkQueue

LOOK_AGAIN_AFTER = 5.0


class ArchiveSync:
    def __init__(self, session: Session, open_archive: Callable[[], Archive]) -> None:
        self._session, self._open_archive = session, open_archive
        self._work_queue = WorkQueue(session.clock, lambda: bool(session.count), self._complain)
        self._writer = GameWriter(
            session.clock, lambda: self._archive, session.report_error, self._kept
        )
        self._rating_queue = WorkQueue(session.clock, lambda: False, self._give_up_rating)
        self._rating: Rating | None = None  # of the game just ended, until it is told
        self._ladders: dict[str, Ladder] = {}
        self._marks = MarkSync(session, lambda: self._archive)
        self._next_look = Alarm(session.clock)
        self._offer: messages.LeagueDigests | None = None  # yet to be looked into
        self._league = ""  # while an exchange is under way
        self._buckets = ""
        self._held = 0
        self._give: deque[str] = deque()
        self._want: deque[str] = deque()

    @cached_property
    def _archive(self) -> Archive:
        return self._open_archive()

    @property
    def _today(self) -> float:
        return self._session.clock.date()

    def hear(self, news: News) -> None:
        match news:
            case messages.Over() if (deal := self._session.deal) and deal.you is not None:
                self._keep(messages.FinishedGame(news.record, news.about, deal.teams))
            case messages.Missed(entry):
                self._keep(entry, rate=False)
            case messages.Marks():
                self._work_queue.add(partial(self._marks.take, news))
            case messages.Roster(playing=True) | messages.Deal():
                self._finish_rating()  # while that game is still the one on show
            # An empty name would stand for all the games that are in no league.
            case messages.LeagueDigests() if name_key(news.name):
                self._offer = news
                self._work_queue.add(self._compare)
                self._work_queue.add(partial(self._compare_marks, news))
            case messages.Swapped() if self._league:
                for entry in news.games[: limits.LEAGUE_BATCH]:
                    self._work_queue.add(partial(self._take, self._league, entry))
                self._work_queue.add(partial(self._go_on, news))
            case Change.LINK_LOST | messages.Refused("too_fast"):
                self._league = ""
                self._marks.interrupt()
            case Change.ENDED:
                self._finish_rating()
                self._work_queue.clear()
                self._next_look.clear()
                if not self._writer.unkept:
                    self._kept()

    def _keep(self, entry: messages.FinishedGame, rate: bool = True) -> None:
        try:
            if entry.about.league and entry.about.date > self._today + limits.CLOCKS_DIFFER:
                raise Refusal("dated_ahead")
            game = summarise(entry)
        except Refusal as why:
            self._complain(why)
            return
        self._writer.keep(entry, game)
        atexit.register(self._writer.write_before_exit)
        self._writer.write()  # at once, since a script may leave as soon as it hears of the end
        if rate and Ladder.rates(game):
            self._rating = Rating(game, self._ladders)
            self._rating_queue.add(self._rate_further)

    def _kept(self) -> None:
        atexit.unregister(self._writer.write_before_exit)
        if self._session.ended and "_archive" in vars(self):
            self._archive.close()

    def _rate_further(self) -> None:
        self._rate_stretch()
        if self._rating:
            self._rating_queue.add(self._rate_further)

    def _rate_stretch(self) -> None:
        unkept = (game for _, game in self._writer.unkept)
        moves = self._rating.advance(self._archive, unkept) if self._rating else None
        if moves is not None:
            self._rating = None
        if moves:
            self._session.rate(moves)

    def _finish_rating(self) -> None:
        try:
            while self._rating:
                self._rate_stretch()
        except Refusal as why:
            self._give_up_rating(why)

    def _give_up_rating(self, why: Refusal) -> None:
        self._rating = None
        if not self._writer.unkept:  # Otherwise the writer reports the same fault.
            self._session.report_error(why)

    def _compare_marks(self, offer: messages.LeagueDigests, held: int | None = None) -> None:
        """It looks again now and then, since a page or a command may add a mark to this folder."""
        roster = self._session.roster
        if held is not None and not (
            roster and name_key(roster.options.league) == name_key(offer.name)
        ):
            return
        count = self._archive.marks.count(offer.name)
        again = partial(self._work_queue.add, partial(self._compare_marks, offer, count))
        self._next_look.after(LOOK_AGAIN_AFTER, again)
        if count != held:
            self._marks.compare(offer)

    def _compare(self) -> None:
        if self._league or not (offer := self._offer):
            return
        ids = self._archive.ids(offer.name)
        self._buckets = differing(digests(ids), offer.digests)
        self._offer, self._held = None, len(ids)
        self._give, self._want = deque(), deque()
        if self._buckets:
            self._league = offer.name
            self._ask()
        else:
            self._note_meeting(offer.name)

    def _note_meeting(self, league: str) -> None:
        if not self._session.is_host:
            self._work_queue.add(partial(self._archive.marks.note_meeting, league, self._today))

    def _take(self, league: str, entry: messages.FinishedGame) -> None:
        take_in(self._archive, league, entry, self._held, self._today)
        self._held += 1

    def _go_on(self, reply: messages.Swapped) -> None:
        if not self._league:
            return
        if reply.closed:
            self._buckets, self._give, self._want = "", deque(), deque()
        ours = {
            game for bucket in reply.buckets for game in self._archive.ids(self._league, bucket)
        }
        self._give += sorted(ours - set(reply.ids))
        self._want += [*reply.later, *sorted(set(reply.ids) - ours)]
        self._buckets = "".join(bucket for bucket in self._buckets if bucket not in reply.buckets)
        self._ask()

    def _ask(self) -> None:
        """A request with nothing in it ends the exchange."""
        league = self._league
        if self._give or self._want:
            want = [self._want.popleft() for _ in range(min(len(self._want), limits.LEAGUE_BATCH))]
            swap = messages.Swap(league, "", batch(self._archive, league, self._give), tuple(want))
        else:
            swap = messages.Swap(league, self._buckets)
        if swap == messages.Swap(league):
            self._league = ""
            self._work_queue.add(self._compare)
            self._note_meeting(league)
        self._session.send(swap)

    def _complain(self, why: Refusal) -> None:
        if why.code != "league_game_unsound":
            self._league = ""
            self._marks.interrupt()
        if why.code != "not_connected":
            self._session.report_error(why)
