"""One table: its parts, and the order in which a change is worked out, saved and sent.

The parts share one `TableState`, and each of its fields is written by one of them. Between calls:

- `playing` is true exactly while one of the games is running.
- The options change only between games, but for the join code. A game keeps those of its deal.
- Any deal or move that has been shown is in the store. While saving fails, every game is held.
- Everybody connected has the current roster, and every heir the current snapshot.
- A table without people has told its listener that it is closed, and is not used again.

Every change ends with `update`. Nothing that `update` calls comes back into it.
"""

import dataclasses
import logging
import math
from collections.abc import Collection, Mapping
from typing import Protocol

from kinapa.engine.refusal import Refusal
from kinapa.protocol.clock import Alarm
from kinapa.protocol.messages import Hello, Listing, Moved, Notice, Report, Roster, Welcome
from kinapa.protocol.options import Options
from kinapa.protocol.permissions import name_objection
from kinapa.server.clocks import GuardedClock
from kinapa.server.net.peer import Peer
from kinapa.server.services import Services
from kinapa.server.state.member import Member, broadcast
from kinapa.server.state.presence import Event
from kinapa.server.state.table import Forwarding, TableState
from kinapa.server.table.backlog import Backlog
from kinapa.server.table.deals import Deals
from kinapa.server.table.game.game import Game
from kinapa.server.table.match.starting import Starter
from kinapa.server.table.moving.copies import Copies
from kinapa.server.table.moving.forwarding import redirect
from kinapa.server.table.moving.handover import Handovers
from kinapa.server.table.moving.heirs import Heirs
from kinapa.server.table.options import OptionChanges
from kinapa.server.table.people.attendance import EXPIRES_AFTER, Attendance
from kinapa.server.table.people.entry import EntryRequests
from kinapa.server.table.people.members import Members
from kinapa.server.table.people.teams import Lineup
from kinapa.server.table.roster import listing_of, roster_of

SAVE_AGAIN_AFTER = 2.0

log = logging.getLogger(__name__)


class TableListener(Protocol):
    def game_finished(self, table: "Table", game: Game) -> None:
        """It may be told of the same game again, after a restart."""

    def table_saved(self, table: "Table") -> None: ...
    def table_closed(self, table: "Table", forwarding: Forwarding | None) -> None:
        """It has emptied or, with `forwarding`, has moved."""


class Table:
    def __init__(self, services: Services, state: TableState, listener: TableListener) -> None:
        clock = GuardedClock(services.clock, self._recover)
        self._services = services = dataclasses.replace(services, clock=clock)
        self.state, self._clock, self._listener = state, clock, listener
        self.members = members = Members(clock, state)
        self.attendance = Attendance(clock, state, members)
        self.entry = EntryRequests(clock, members)
        self.lineup = Lineup(services.chance, state, members)
        self.option_changes = OptionChanges(state)
        self.deals = Deals(services, state, members, self)
        self.starter = Starter(clock, state, members)
        self.heirs = Heirs(services, state, members)
        self.handovers = Handovers(clock, state, members)
        self.copies = Copies(services, state, members, self.heirs, self.update, self._give_way)
        self.backlog = Backlog(clock)
        self._alarm = Alarm(clock)
        self.last_roster: Roster | None = None
        # These have ended, and their results are yet to be sent.
        self._ended = [game for game in self.deals.games if not game.running]
        self._closed = False

    # Reading

    @property
    def connected(self) -> list[Member]:
        return self.members.connected

    @property
    def counting(self) -> bool:
        return any(game.counting for game in self.deals.games)

    def roster(self) -> Roster:
        parts = self.members, self.attendance, self.deals, self.starter, self.heirs, self.entry
        return roster_of(self._services, self.state, *parts)

    def listing(self) -> Listing:
        return listing_of(self._services, self.state, self.members)

    # Opening and closing

    def reopen_after_restart(self) -> None:
        state, date = self.state, self._clock.date()
        for member in self.members:
            self.members.apply(member, "restart")
        if date - (state.visited or date) > EXPIRES_AFTER:
            self._put_away()
        elif state.fingerprint not in ("", self._services.fingerprint):
            # No token proves anybody under a new certificate, and a name alone must show no cards.
            self._abandon(self.deals.running)
            self.members.forget_tokens()
        self.resume()

    def open_after_move(self, handed_over: bool) -> None:
        self.attendance.expect_after_move()
        self.deals.review()
        if handed_over:
            self.copies.note_handed_over()

    def resume(self) -> None:
        """Goes on after a time in which the server did not run."""
        self.attendance.gather()
        for game in self.deals.games:
            game.interrupt()
        self.update()

    def close(self) -> None:
        self._closed = True
        self.copies.close()
        self._alarm.clear()
        for game in self.deals.games:
            game.hold(True)
            game.interrupt()

    def _give_way(self, moved: Moved) -> None:
        """Sends everybody to another copy. A running game stays behind, and counts for nothing."""
        log.info("%s has moved to %s", self.state.name, moved.heir.name)
        self.close()
        people = self.members.people
        forwarding = Forwarding(
            moved,
            self.state.heirs,
            [member.token for member in people],
            self.state.options.code,
            host_told=all(member.peer for member in people if member.owns),
        )
        for member in people:
            if member.peer:
                redirect(member.peer, moved)
        self._listener.table_closed(self, forwarding)

    def _recover(self) -> None:
        self.send(Notice("server_error", {}))
        self.resume()

    # Changes that take several parts

    def add_member(self, name: str, token: str, owns: bool) -> Member:
        if not owns and self.members.is_barred(name, token):
            raise Refusal("removed")
        if place := self.members.claim(name, token):
            return place
        if why := name_objection(self.roster(), name):
            raise why
        if self.members.is_television(name):
            raise Refusal("name_taken", name=name)
        return self.members.add(name, token)

    def enter(
        self, member: Member, peer: Peer, hello: Hello, options: Options | None, owns: bool
    ) -> None:
        """The options apply only for somebody who is alone at a table without a host's."""
        self.members.connect(member, peer, hello, owns)
        self.deals.forget_bot(member.name)
        if options and self.members.is_alone(member) and not self.state.playing:
            self.option_changes.suggest(options, peer.is_guest)
        log.info("%s is at %s, from %s", member.name, self.state.name, peer.host)
        self._save()
        peer.start_heartbeat()
        addresses, features = tuple(self._services.addresses()), tuple(sorted(peer.features))
        peer.send(Welcome(self.state.name, member.name, addresses, features, member.reserve_up))
        self.backlog.catch_up(member)
        self.last_roster = None
        if game := self.deals.game_of(member):
            self.heirs.send_snapshot()
            self.send_roster()
            game.show(member)
        self.update()

    def lose(self, member: Member) -> None:
        log.info("%s is away from %s", member.name, self.state.name)
        self.members.apply(member, "drop")
        self.update()

    def part_with(self, member: Member, event: Event) -> None:
        """Hangs up on somebody who quits, leaves or is removed."""
        peer = member.peer
        self.members.apply(member, event)
        self.heirs.forget(member.name)
        if event == "remove":
            self.members.bar(member)
        if peer and event == "remove":
            peer.dismiss(Refusal("removed"))
        elif peer:
            peer.close()
        if event != "quit":
            self.send(Notice("left", {"name": member.name}))

    def rename(self, member: Member, name: str, token: str) -> None:
        for part in (self.deals, self.heirs, self.handovers):
            part.rename(member.name, name)
        self.members.rename(member, name, token)

    def obey(self, options: Options, flags: Collection[str]) -> None:
        """Applies the host's flags, unless a match that already has them is under way."""
        if self.state.deals and self.option_changes.already_has(options, flags):
            return
        if all(member.owns for member in self.members.present):
            self._put_away()
        self.option_changes.obey(options, flags)
        if not self.state.playing:
            self.option_changes.apply_waiting()

    def deal(self) -> None:
        if self.state.options.teams:
            self.lineup.before_deal()
        self.attendance.stop_expecting()
        if self.starter.all_are_new(self.deals.match):
            self.deals.start_afresh()
        self.starter.reset()
        self.deals.deal()
        log.info("game %d starts at %s", self.state.deals, self.state.name)

    def _put_away(self) -> None:
        """Ends the match and its games, unrated, and keeps no place for the absent."""
        self._abandon(self.deals.running)
        self.deals.start_afresh()
        for member in list(self.members):
            if not member.peer:
                self.members.drop(member)
        self.heirs.forget_absent()
        self.handovers.cancel()
        self.copies.start_afresh()

    def _abandon(self, games: list[Game]) -> None:
        for game in games:
            game.abandon()
        self._ended += games
        self.deals.review()

    # What games and the league report

    def ratings_changed(self, ratings: Mapping[str, float]) -> None:
        self.lineup.note_ratings(ratings)
        if self.state.options.teams and self.members.people:
            self.update()

    def game_ended(self, game: Game) -> None:
        self._ended.append(game)
        self.update()

    def save_failed(self, why: Refusal) -> None:
        self._note_unsaved(why)
        self.send_roster()

    # All that follows from a change

    def update(self) -> None:
        if self._closed:
            return
        self._review()
        if not self.members.people:
            self._keep(self._send_results())
            self.close()
            self._listener.table_closed(self, None)
            return
        self._publish()
        if self.starter.is_due(self.deals.match):
            self.deal()
            self._publish()

    def send(self, report: Report) -> None:
        broadcast(self.members, report)

    def send_roster(self) -> None:
        """Holds or releases the games as the roster says, and sends it if it has changed."""
        roster = self.roster()
        for game in self.deals.games:
            game.hold(bool(game.readers) if roster.hold == "reading" else bool(roster.hold))
        if roster != self.last_roster:
            self.last_roster = roster
            self.send(roster)

    def _review(self) -> None:
        """Works out what follows from the members, the games and the time. It sends no result."""
        deserted = self.attendance.should_abandon
        self._abandon(
            [game for game in self.deals.running if deserted(game.players, game.audience)]
        )
        self.attendance.review()
        self.entry.review()
        if self.handovers.has_failed():
            self.handovers.cancel()
            self.send(Notice("handover_failed", {}))
        self.handovers.review()
        self.copies.review()
        if not self.state.playing:
            self._prepare_next_deal()
        self.starter.review()

    def _prepare_next_deal(self) -> None:
        self.option_changes.apply_waiting()
        self.deals.follow_kind_of_match()
        if self.members.willing and self.starter.all_are_new(self.deals.match, math.inf):
            self.deals.start_afresh()
        self.deals.review()
        if self.state.options.teams:
            self.lineup.review()
        else:
            self.members.fit_bots(self.deals.match.bots_wanted)

    def _publish(self) -> None:
        """Saves the state, and then tells everybody. Heirs have a result before it is shown."""
        self._plan_update()
        self._save()
        self.heirs.send_snapshot()
        ended = self._send_results()
        self.send_roster()
        self._keep(ended)
        if not self.state.unsaved:
            self.deals.show()
            self._listener.table_saved(self)

    def _send_results(self) -> list[Game]:
        ended, self._ended = self._ended, []
        for game in ended:
            log.info("game %d is over at %s", self.state.deals, self.state.name)
            game.send_result()
        return ended

    def _keep(self, ended: list[Game]) -> None:
        for game in ended:
            self.backlog.add_game(game.finished)
            self._listener.game_finished(self, game)

    def _plan_update(self) -> None:
        """Sets the alarm for the next moment at which time alone may change something."""
        parts = self.attendance, self.entry, self.deals, self.starter
        moments = [self.handovers.fails_at, *(at for part in parts for at in part.moments())]
        now = self._clock.now()
        self._alarm.clear()
        # A timer may fire a hair early, so each is set a hair late, and none rounds to no wait.
        if coming := [at + 0.001 for at in moments if at is not None and at + 0.0005 > now]:
            self._alarm.at(min(coming), self.update)

    def _save(self) -> None:
        state = self.state
        self.deals.match.note_elapsed()
        state.fingerprint = self._services.fingerprint
        if self.members.present or state.visited is None:
            state.visited = self._clock.date()
        try:
            self._services.store.save_table(state)
            state.unsaved = False
        except Refusal as why:
            self._note_unsaved(why)

    def _note_unsaved(self, why: Refusal) -> None:
        if not self.state.unsaved:
            log.error("cannot save %s: %s %s", self.state.name, why.code, why.facts)
        self.state.unsaved = True
        self._alarm.after(SAVE_AGAIN_AFTER, self.update)
