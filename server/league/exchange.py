"""The server's side of a league's exchange with the people at one table.

Clients lead, one request at a time. All the work goes through a queue that waits during a count.
"""

from collections import deque
from collections.abc import Mapping
from functools import partial
from typing import Protocol

from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits, messages
from kinapa.protocol.clock import Alarm, Clock
from kinapa.protocol.options import knows_option
from kinapa.protocol.text import name_key
from kinapa.server.league.results import log_archive_fault
from kinapa.server.league.standings import StandingsBuilder
from kinapa.server.net.peer import Peer
from kinapa.server.state.member import Member, broadcast
from kinapa.storage.archive import Archive, Summary
from kinapa.storage.exchange import batch, digests, take_in, take_in_marks
from kinapa.storage.folder import StorageFault
from kinapa.storage.seasons import begin_due_season
from kinapa.storage.work_queue import WorkQueue

IDS_A_REPLY = 2000
# Another program may add a mark to the folder, and a season's last day may pass, unannounced.
LOOK_AGAIN_AFTER = 5.0


class Company(Protocol):
    """This is all that a league needs to know of a table."""

    @property
    def connected(self) -> list[Member]: ...
    @property
    def counting(self) -> bool: ...
    def ratings_changed(self, ratings: Mapping[str, float]) -> None:
        """It is given the current season's, by the key of each name."""


class LeagueExchange:
    def __init__(self, clock: Clock, archive: Archive, company: Company) -> None:
        self._clock, self._archive, self._company = clock, archive, company
        self._work_queue = WorkQueue(clock, lambda: company.counting, log_archive_fault)
        self._standings = StandingsBuilder(
            archive, self._work_queue, clock.date, self._send_standings
        )
        self._league = ""
        self._offer = messages.LeagueDigests("", {})
        self._offer_was_of: tuple[str, int, int] | None = None  # a league, its games and its marks
        self._offer_is_planned = False
        self._next_look = Alarm(clock)
        self._season_ends_at: float | None = None
        self._games_held = 0
        self._ratings: dict[str, float] = {}
        # What each connection was last sent, so that nobody is sent the same twice.
        self._offered: dict[Peer, messages.Report] = {}
        self._shown: dict[Peer, messages.Report] = {}
        self._told_of_clock: deque[Peer] = deque(maxlen=10)
        self._awaiting_games: set[Peer] = set()
        self._awaiting_marks: set[Peer] = set()

    def follow(self, league: str) -> None:
        """Takes the league that the table now plays for, which may be none."""
        self._league = league
        self.plan_offer()

    def note_game(self, game_id: str, summary: Summary, deal: int) -> None:
        self._standings.note_game(game_id, summary, deal)

    def plan_offer(self) -> None:
        """Has whoever has not heard it be told what the server now holds."""
        if self._league and not self._offer_is_planned:
            self._offer_is_planned = True
            self._work_queue.add(self._send_offer)

    def close(self) -> None:
        self._league = ""
        self._work_queue.clear()
        self._next_look.clear()

    def awaits(self, peer: Peer, swap: messages.Swap) -> bool:
        return bool(self._league and (swap.give or swap.want)) and peer not in self._awaiting_games

    def swap(self, member: Member, peer: Peer, swap: messages.Swap) -> None:
        if not self._league or name_key(swap.league) != name_key(self._league):
            peer.send(messages.Swapped(closed=True))
        elif not (swap.buckets or swap.give or swap.want):  # This ends the exchange.
            self._note_meeting(member)
            self.plan_offer()  # The others may lack what this one gave.
        elif peer in self._awaiting_games:
            raise Refusal("unexpected_message")
        else:
            self._awaiting_games.add(peer)
            for entry in swap.give:
                self._work_queue.add(partial(self._take_game, peer, self._league, entry))
            self._work_queue.add(partial(self._reply_games, peer, self._league, swap))

    def swap_marks(self, member: Member, peer: Peer, swap: messages.SwapMarks) -> None:
        if peer in self._awaiting_marks:
            raise Refusal("unexpected_message")
        days = abs(swap.date - self._clock.date()) / 86_400
        if days > 1 and peer not in self._told_of_clock:
            self._told_of_clock.append(peer)
            facts: messages.Facts = {"name": member.name, "days": round(days)}
            broadcast(self._company.connected, messages.Notice("clocks_differ", facts))
        self._awaiting_marks.add(peer)
        self._note_meeting(member)
        self._work_queue.add(partial(self._reply_marks, peer, swap))

    def _note_meeting(self, member: Member) -> None:
        """The host's client has the server's own folder, so meeting it shows nothing."""
        if self._league and not member.owns:
            note = partial(self._archive.marks.note_meeting, self._league, self._clock.date())
            self._work_queue.add(note)
            self._work_queue.add(partial(self._standings.refresh, self._league))

    def _send_offer(self) -> None:
        self._offer_is_planned = False
        archive, league = self._archive, self._league
        if not league:
            return
        if self._company.connected:
            self._next_look.after(LOOK_AGAIN_AFTER, self.plan_offer)
        if self._season_ends_at is not None and self._clock.date() >= self._season_ends_at:
            self._season_ends_at = None
            begin_due_season(archive, league)
        # Nothing is ever taken out of an archive, so the same counts mean the same contents.
        holding = league, archive.count(league), archive.marks.count(league)
        changed = holding != self._offer_was_of
        if changed:
            planned = archive.in_force(league).planned_end
            self._season_ends_at = planned.time if planned else None
            marks = digests(archive.marks.ids_to_exchange(league, is_current=True))
            self._offer = messages.LeagueDigests(league, digests(archive.ids(league)), marks)
        self._offer_was_of, self._games_held = holding, holding[1]
        before, self._offered = self._offered, self._send_once(self._offer, self._offered)
        if changed or self._offered.keys() - before.keys():
            self._standings.refresh(league)

    def _send_standings(self, report: messages.LeagueStandings) -> None:
        self._shown = self._send_once(report, self._shown)
        ratings = {key: row.rating for row in report.rows for key in (row.name, *row.merged)}
        if ratings != self._ratings:
            self._ratings = ratings
            self._company.ratings_changed({name_key(name): it for name, it in ratings.items()})

    def _send_once(
        self, report: messages.Report, sent: dict[Peer, messages.Report]
    ) -> dict[Peer, messages.Report]:
        """Sends a report to those who lack it, and gives what each connection now has."""
        connected = self._company.connected
        broadcast((m for m in connected if m.peer and sent.get(m.peer) != report), report)
        return {member.peer: report for member in connected if member.peer}

    def _take_game(self, peer: Peer, league: str, entry: messages.FinishedGame) -> None:
        try:
            take_in(self._archive, league, entry, self._games_held, self._clock.date())
            self._games_held += 1
        except StorageFault:
            raise
        except Refusal as why:
            peer.send(messages.Refused(why.code, why.facts))

    def _reply_games(self, peer: Peer, league: str, swap: messages.Swap) -> None:
        self._awaiting_games.discard(peer)
        reply = messages.Swapped(closed=True)  # If the archive fails, this ends the client's wait.
        try:
            buckets, ids = "", list[str]()
            for bucket in dict.fromkeys(swap.buckets):
                if len(ids) < IDS_A_REPLY:
                    buckets, ids = buckets + bucket, ids + self._archive.ids(league, bucket)
            wanted = deque(swap.want[: limits.LEAGUE_BATCH])
            games = batch(self._archive, league, wanted)
            reply = messages.Swapped(buckets, tuple(ids), games, tuple(wanted))
        finally:
            peer.send(reply)

    def _reply_marks(self, peer: Peer, swap: messages.SwapMarks) -> None:
        self._awaiting_marks.discard(peer)
        marks, league, found = self._archive.marks, name_key(self._league), list[str]()
        if league and name_key(swap.league) == league:
            given = (mark for mark in swap.give if name_key(mark.league) == league)
            if why := take_in_marks(self._archive, given, self._clock.date()):
                peer.send(messages.Refused(why.code, why.facts))
            if swap.bucket:
                ids = marks.ids_to_exchange(league, knows_option(peer.features, "teams"))
                found = [key for key in ids if key[0] == swap.bucket and key > swap.after]
            self.plan_offer()
        peer.send(messages.Marks(marks.with_ids(found[: limits.MARKS_BATCH])))
