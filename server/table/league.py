"""A table's side of the exchange of a league's games. Clients lead, one request at a time."""

import logging
from collections import deque
from collections.abc import Callable
from functools import partial

from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits, messages
from kinapa.protocol.text import name_key
from kinapa.server.services import Services
from kinapa.server.table.game import Game
from kinapa.server.table.members import Member, Members, broadcast
from kinapa.storage.exchange import batch, digests, take_in
from kinapa.storage.folder import StorageFault
from kinapa.storage.keeper import Keeper
from kinapa.storage.work_queue import WorkQueue

IDS_A_REPLY = 2000

log = logging.getLogger(__name__)


class League:
    """It also keeps the table's own games, whether or not they are played for a league."""

    def __init__(self, services: Services, members: Members, busy: Callable[[], bool]) -> None:
        self._archive, self._members = services.archive, members
        self._work_queue = WorkQueue(services.clock, busy, self._complain)
        self._name = ""
        self._keeper = Keeper(services.clock, lambda: self._archive, self._tell_unkept, self._kept)
        self._held = 0
        self._offering = False
        self._swapping: set[object] = set()  # connections that await a reply
        self._offered: dict[Member, tuple[object, messages.League]] = {}

    def keep(self, game: Game) -> None:
        self._keeper.keep(messages.FinishedGame(game.record, game.saved.about))
        self._archive.before_close.add(self._keeper.write_before_exit)

    def review(self, name: str) -> None:
        """Keep what has been played, and tell whoever has not heard what the server now holds."""
        self._name = name
        self._keeper.write()
        self._plan_offer()

    def close(self) -> None:
        """A game that is still to be written is tried again, even so."""
        self._name = ""
        self._keeper.write()
        self._work_queue.clear()

    def awaits(self, member: Member, swap: messages.Swap) -> bool:
        return bool(self._name and (swap.give or swap.want)) and member.peer not in self._swapping

    def swap(self, member: Member, swap: messages.Swap) -> None:
        if not self._name or name_key(swap.league) != name_key(self._name):
            member.send(messages.Swapped(closed=True))
            return
        if not (swap.buckets or swap.give or swap.want):
            self.review(self._name)  # the others may lack what this one gave
            return
        if member.peer in self._swapping:
            raise Refusal("unexpected_message")
        self._swapping.add(member.peer)
        for entry in swap.give:
            self._work_queue.add(partial(self._take, member, self._name, entry))
        self._work_queue.add(partial(self._reply, member, member.peer, self._name, swap))

    def _kept(self) -> None:
        self._archive.before_close.discard(self._keeper.write_before_exit)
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
        ids = self._archive.ids(self._name)
        self._held, offer = len(ids), messages.League(self._name, digests(ids))
        before, self._offered = self._offered, {m: (m.peer, offer) for m in self._members.present}
        for member, offered in self._offered.items():
            if before.get(member) != offered:
                member.send(offer)

    def _take(self, member: Member, league: str, entry: messages.FinishedGame) -> None:
        try:
            take_in(self._archive, league, entry, self._held)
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
