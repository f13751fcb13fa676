"""Keeps a session's finished games, and exchanges its league's with the server."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import cached_property, partial

from kinapa.client.history.ratings import Ladder, rate_games
from kinapa.client.session import Change, News, Session
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits, messages
from kinapa.protocol.text import name_key
from kinapa.storage.archive import Archive, Summary
from kinapa.storage.exchange import batch, digests, take_in
from kinapa.storage.work_queue import WorkQueue


class ArchiveSync:
    def __init__(self, session: Session, open_archive: Callable[[], Archive]) -> None:
        self._session, self._open_archive = session, open_archive
        self._work_queue = WorkQueue(session.clock, lambda: bool(session.count), self._complain)
        self._offer: messages.League | None = None  # yet to be looked into
        self._league = ""  # while an exchange is under way
        self._buckets = ""
        self._held = 0
        self._give: deque[str] = deque()
        self._want: deque[str] = deque()

    @cached_property
    def _archive(self) -> Archive:
        return self._open_archive()

    def hear(self, news: News) -> None:
        match news:
            case messages.Over() if self._session.you is not None:
                try:  # at once, since a script may leave the moment that it hears of the end
                    summary = self._archive.add(messages.FinishedGame(news.record, news.about))
                    self._rate(news, summary)
                except Refusal as why:
                    self._complain(why)
            case messages.League() if name_key(news.name):  # with none, it would be all the rest
                self._offer = news
                self._work_queue.add(self._compare)
            case messages.Swapped() if self._league:
                for entry in news.games[: limits.LEAGUE_BATCH]:
                    self._work_queue.add(partial(self._take, self._league, entry))
                self._work_queue.add(partial(self._go_on, news))
            case Change.LINK_LOST | messages.Refused("too_fast"):
                self._league = ""
            case Change.ENDED:
                self._work_queue.clear()
                if "_archive" in vars(self):
                    self._archive.close()

    def _rate(self, over: messages.Over, game: Summary) -> None:
        def tell(ladder: Ladder) -> None:
            if self._session.over is over:
                self._session.rate(ladder.add(game))

        if Ladder.rates(game):
            self._rate_games(rate_games(self._archive, game.about.league, game.place), tell)

    def _rate_games(self, steps: Iterator[Ladder], then: Callable[[Ladder], None]) -> None:
        """Bring a ladder up to date, a stretch at a time."""

        def step(so_far: Ladder) -> None:
            if further := next(steps, None):
                self._work_queue.add(partial(step, further))
            else:
                then(so_far)

        self._work_queue.add(partial(step, Ladder({})))

    def _compare(self) -> None:
        if self._league or not (offer := self._offer):
            return
        ids = self._archive.ids(offer.name)
        ours, theirs = digests(ids), offer.digests
        self._buckets = "".join(s for s in "0123456789abcdef" if ours.get(s) != theirs.get(s))
        self._offer, self._held = None, len(ids)
        self._give, self._want = deque(), deque()
        if self._buckets:
            self._league = offer.name
            self._ask()

    def _take(self, league: str, entry: messages.FinishedGame) -> None:
        take_in(self._archive, league, entry, self._held)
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
            for ladder in (league, ""):  # so that it opens at once, however many games came
                self._rate_games(rate_games(self._archive, ladder), lambda ladder: None)
        self._session.send(swap)

    def _complain(self, why: Refusal) -> None:
        if why.code != "league_game_unsound":
            self._league = ""
        if why.code != "not_connected":
            self._session.report_error(why)
