"""A table's side of the exchange of a league's games. Clients lead, one request at a time."""

import logging
import math
from collections import deque
from collections.abc import Callable
from functools import partial

from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits, messages
from kinapa.protocol.text import name_key
from kinapa.server.services import Services
from kinapa.server.table.game import Game
from kinapa.server.table.members import Member, Members, broadcast
from kinapa.server.table.standings import StandingsBuilder
from kinapa.storage.archive import summarise
from kinapa.storage.exchange import batch, digests, take_in, take_in_marks
from kinapa.storage.folder import StorageFault
from kinapa.storage.game_writer import GameWriter
from kinapa.storage.work_queue import WorkQueue

IDS_A_REPLY = 2000
MISSED_GAMES = 20

log = logging.getLogger(__name__)


class LeagueExchange:
    """It also keeps the table's own games, whether or not they are played for a league."""

    def __init__(self, services: Services, members: Members, busy: Callable[[], bool]) -> None:
        self._archive, self._members = services.archive, members
        self._work_queue = WorkQueue(services.clock, busy, self._complain)
        self._name = ""
        self._writer = GameWriter(
            services.clock, lambda: self._archive, self._tell_unkept, self._kept
        )
        self._clock = services.clock
        self._standings = StandingsBuilder(
            self._archive, self._work_queue, self._clock.date, self._send_standings
        )
        self._latest: deque[tuple[float, messages.FinishedGame]] = deque(maxlen=MISSED_GAMES)
        self._holding: tuple[str, int, int] | None = None  # the league, its games and its marks
        self._last_offer = messages.LeagueDigests("", {})
        self._shown: dict[Member, tuple[object, messages.LeagueStandings]] = {}
        self._held = 0
        self._told_of_clock: list[object] = []
        self._offering = False
        self._swapping: set[object] = set()  # connections that await a reply
        self._offered: dict[Member, tuple[object, messages.LeagueDigests]] = {}

    def keep(self, game: Game) -> None:
        entry = messages.FinishedGame(game.record, game.saved.about)
        self._writer.keep(entry, summarise(entry, game.states))
        self._latest.append((self._clock.now(), entry))
        self._archive.before_close.add(self._writer.write_before_exit)

    def catch_up(self, member: Member) -> None:
        """Send the games that ended while they were away."""
        since = -math.inf if member.heard_until is None else member.heard_until
        for ended_at, entry in self._latest:
            if ended_at >= since and member.name in entry.record.players:
                member.send(messages.Missed(entry))

    def crown(self, champions: tuple[str, ...], party: bool) -> None:
        if self._name:
            kind, date = "party" if party else "match", round(self._clock.date(), 3)
            mark = messages.Mark(kind, self._name, champions[0], date, names=champions[:8])
            self._work_queue.add(partial(self._archive.marks.add, [mark]))

    def swap_marks(self, member: Member, swap: messages.SwapMarks) -> None:
        if member in self._swapping:
            raise Refusal("unexpected_message")
        if (
            abs(days := (swap.date - self._clock.date()) / 86_400) > 1
            and member.peer not in self._told_of_clock
        ):
            self._told_of_clock = [*self._told_of_clock[-9:], member.peer]
            facts: messages.Facts = {"name": member.name, "days": round(abs(days))}
            broadcast(self._members, messages.Notice("clocks_differ", facts))
        self._swapping.add(member)
        self._note_meeting(member)
        self._work_queue.add(partial(self._reply_marks, member, swap))

    def _note_meeting(self, member: Member) -> None:
        if self._name and not member.owns:
            note = partial(self._archive.marks.note_meeting, self._name, self._clock.date())
            self._work_queue.add(note)
            self._work_queue.add(partial(self._standings.refresh, self._name))

    def _reply_marks(self, member: Member, swap: messages.SwapMarks) -> None:
        self._swapping.discard(member)
        league, found = name_key(self._name), list[messages.Mark]()
        if league and name_key(swap.league) == league:
            given = (mark for mark in swap.give if name_key(mark.league) == league)
            if why := take_in_marks(self._archive, given, self._clock.date()):
                member.send(messages.Refused(why.code, why.facts))
            marks = self._archive.marks.of(league) if swap.bucket else {}
            found = [m for key, m in marks.items() if key[0] == swap.bucket and key > swap.after]
            self._plan_offer()
        member.send(messages.Marks(tuple(found[: limits.MARKS_BATCH])))

    def review(self, name: str) -> None:
        """Keep what has been played, and tell whoever has not heard what the server now holds."""
        self._name = name
        self._writer.write()
        self._plan_offer()

    def close(self) -> None:
        """A game that is still to be written is tried again, even so."""
        self._name = ""
        self._writer.write()
        self._work_queue.clear()

    def awaits(self, member: Member, swap: messages.Swap) -> bool:
        return bool(self._name and (swap.give or swap.want)) and member.peer not in self._swapping

    def swap(self, member: Member, swap: messages.Swap) -> None:
        if not self._name or name_key(swap.league) != name_key(self._name):
            member.send(messages.Swapped(closed=True))
            return
        if not (swap.buckets or swap.give or swap.want):
            self._note_meeting(member)
            self.review(self._name)  # the others may lack what this one gave
            return
        if member.peer in self._swapping:
            raise Refusal("unexpected_message")
        self._swapping.add(member.peer)
        for entry in swap.give:
            self._work_queue.add(partial(self._take, member, self._name, entry))
        self._work_queue.add(partial(self._reply, member, member.peer, self._name, swap))

    def _kept(self) -> None:
        self._archive.before_close.discard(self._writer.write_before_exit)
        self._plan_offer()

    def _tell_unkept(self, why: Refusal) -> None:
        self._complain(why)
        broadcast(self._members, messages.Notice("game_unkept", {}))

    def _plan_offer(self) -> None:
        if self._name and not self._offering:
            self._offering = True
            self._work_queue.add(self._offer)

    def _offer(self) -> None:
        self._offering = False
        if not self._name:
            return
        archive, name = self._archive, self._name
        holding = name, archive.count(name), archive.marks.count(name)  # nothing is ever taken out
        changed, self._holding, self._held = holding != self._holding, holding, holding[1]
        if changed:
            marks = digests(archive.marks.of(name))
            self._last_offer = messages.LeagueDigests(name, digests(archive.ids(name)), marks)
        before, offer = self._offered, self._last_offer
        self._offered = {member: (member.peer, offer) for member in self._members.present}
        told = [
            member for member, offered in self._offered.items() if before.get(member) != offered
        ]
        broadcast(told, offer)
        if changed or told:
            self._standings.refresh(name)

    def _send_standings(self) -> None:
        if report := self._standings.report:
            before, self._shown = self._shown, {m: (m.peer, report) for m in self._members.present}
            broadcast([m for m, shown in self._shown.items() if before.get(m) != shown], report)

    def _take(self, member: Member, league: str, entry: messages.FinishedGame) -> None:
        try:
            take_in(self._archive, league, entry, self._held, self._clock.date())
            self._held += 1
        except StorageFault:
            raise
        except Refusal as why:
            member.send(messages.Refused(why.code, why.facts))

    def _reply(self, member: Member, peer: object, league: str, swap: messages.Swap) -> None:
        self._swapping.discard(peer)
        reply = messages.Swapped(closed=True)
        try:
            buckets, ids = "", list[str]()
            for bucket in dict.fromkeys(swap.buckets):
                if len(ids) < IDS_A_REPLY:
                    buckets, ids = buckets + bucket, ids + self._archive.ids(league, bucket)
            wanted = deque(swap.want[: limits.LEAGUE_BATCH])
            games = batch(self._archive, league, wanted)
            reply = messages.Swapped(buckets, tuple(ids), games, tuple(wanted))
        finally:
            if member.peer is peer:
                member.send(reply)

    @staticmethod
    def _complain(why: Refusal) -> None:
        log.error("cannot use the archive: %s %s", why.code, why.facts)
