"""A table: its options and its games, one after another.

Every change to a table's state is made in this file, which keeps these true between calls:

- `playing` is true exactly while one of `games` is running, and only then can it be paused.
- `options` change only between games, but for the join code. A game keeps those of its deal.
- What anybody has been shown is in the store. While saving fails, every game is held.
- Everybody connected has the current roster.
- A table without people has told `on_empty`, and is not used again.

Whoever changes a table or its members ends by calling `update`, which works out all that follows.
Nothing that `update` calls comes back into it.
"""

import dataclasses
import logging
import math
from collections.abc import Callable, Collection

from kinapa.engine import setup
from kinapa.engine.refusal import Refusal
from kinapa.protocol.clock import Alarm
from kinapa.protocol.messages import Hello, Listing, Moved, Notice, Report, Roster, Welcome
from kinapa.protocol.options import DEFAULT_TABLE, Options
from kinapa.server.net.peer import Peer
from kinapa.server.schema import SavedGame, SavedMatch, SavedTable
from kinapa.server.services import Services
from kinapa.server.table.absence import Absences
from kinapa.server.table.audience import move_watchers, show_games
from kinapa.server.table.chat import TableChat
from kinapa.server.table.deal import deal
from kinapa.server.table.game import Game
from kinapa.server.table.guarded import GuardedClock
from kinapa.server.table.league import LeagueExchange
from kinapa.server.table.match import Match
from kinapa.server.table.members import Member, Members, broadcast
from kinapa.server.table.ownership import Ownership
from kinapa.server.table.party import Party
from kinapa.server.table.starting import Starter
from kinapa.server.table.succession import Succession, redirect
from kinapa.storage.run_files import GatewayInfo, GatewayRole

SAVE_AGAIN_AFTER = 2.0

log = logging.getLogger(__name__)


class Table:
    def __init__(
        self, services: Services, saved: SavedTable, on_empty: Callable[["Table"], None]
    ) -> None:
        services = dataclasses.replace(services, clock=GuardedClock(services.clock, self._recover))
        self.name, self.ownership = saved.name, Ownership(saved)
        self.moved, self._visited = saved.moved, saved.visited
        self._closed = False
        self.deals, self.playing, self.paused_by = saved.deals, saved.playing, saved.paused_by
        self._services, self._clock, self._on_empty = services, services.clock, on_empty
        self.members = Members(self._clock, saved.members, saved.barred)
        self._absences = Absences(self._clock, self.members)
        self._match = self._new_match(saved.match)
        self.league = LeagueExchange(
            services, self.members, lambda: any(g.counting for g in self.games)
        )
        self.chat = TableChat(self._clock, self.members)
        self.starter = Starter(self._clock, self.members)
        self.succession = Succession(services, self.members, saved, self._move_away)
        self._alarm = Alarm(self._clock)
        self._unsaved = False
        self._last_roster: Roster | None = None
        self.games = [self._game(game) for game in saved.games]
        show_games(self.games, self.members)

    # Reading

    @property
    def options(self) -> Options:
        return self.ownership.options

    def listing(self) -> Listing:
        first, web = self.members.first, self._gateway("web")
        return Listing(
            self.name,
            first=first.name if first else None,
            people=len(self.members.present),
            bots=len(self.members.bots) if self.members.people else self.options.bots,
            playing=self.playing,
            locked=bool(self.options.code),
            party=self.options.party,
            lineage=self.succession.lineage,
            web=web.port if web else None,
        )

    def game_of(self, member: Member) -> Game | None:
        """The one that they play or watch."""
        return next((game for game in self.games if game.saved.id == member.shown_game), None)

    # What people do

    def enter(
        self, member: Member, peer: Peer, hello: Hello, options: Options | None, owns: bool
    ) -> None:
        """The options apply only for somebody who is alone at a table without an owner."""
        self.members.connect(member, peer, hello.watch, hello.bot, owns)
        self._match.welcome(member.name)
        if options and self.members.people == [member] and not self.playing:
            self.ownership.suggest(options)
        log.info("%s is at %s, from %s", member.name, self.name, peer.host)
        self._try_saving()
        peer.start_heartbeat()
        addresses = tuple(self._services.addresses())
        features = tuple(sorted(peer.features))
        peer.send(Welcome(self.name, member.name, addresses, features, member.reserve_up))
        self.chat.catch_up(member)
        self.league.catch_up(member)
        self._last_roster = None
        if game := self.game_of(member) or next(iter(self._running()), None):
            self.send_roster()
            game.show(member, with_past=True)
        self.update()

    def lose(self, member: Member) -> None:
        log.info("%s is away from %s", member.name, self.name)
        self.members.disconnect(member)
        self.update()

    def release(self, member: Member, why: Refusal | None = None) -> None:
        self.members.leave(member, why)
        self.succession.forget(member.name)
        self.send(Notice("left", {"name": member.name}))

    def configure(self, member: Member, options: Options) -> None:
        self.ownership.configure(options, member.owns)
        self.members.set_organiser(member)

    def obey(self, options: Options, flags: Collection[str]) -> None:
        """The owner's flags. Those that a match already has leave it be."""
        if self.deals and self.ownership.has(options, flags):
            return
        if all(member.owns for member in self.members.present):
            self.put_away()
        self.ownership.obey(options, flags)
        if not self.playing:
            self.ownership.between_games()

    def put_away(self) -> None:
        """End the match and its games, unrated, and keep no place for the absent."""
        self.abandon_games()
        self._start_afresh()
        for member in list(self.members):
            if not member.peer:
                self.members.drop(member)
        self.succession.start_afresh()

    def abandon_games(self) -> None:
        for game in self._running():
            game.abandon()
            self._publish_result(game)
        self._score_games()
        self.playing, self.paused_by = False, None

    def pause(self, by: Member | None) -> None:
        self.paused_by = by.name if by else None
        if not by and self._absences.alone:
            self._absences.play_on()

    def reschedule(self, final: bool) -> None:
        self._match.reschedule(final, self.options)

    def show_game(self, member: Member, game_id: str) -> None:
        if member.playing:
            raise Refusal("game_under_way")
        for game in self._running():
            if game.saved.id == game_id != member.shown_game:
                game.show(member, with_past=True)

    def start(self) -> None:
        members, options = self.members, self.options
        if self.succession.due:
            raise Refusal("said", text="The table is moving.", exactly="table_moving")
        if not members.willing:
            raise Refusal("too_few_players", exactly="nobody_plays")
        if len(members.next_players(options)) < setup.MIN_PLAYERS:
            raise Refusal("too_few_players")
        if self.starter.all_are_new(self._match, self.deals):
            self._start_afresh()
        self.starter.reset()
        seatings = self._match.seatings(members, options, self._services.chance)
        final, saved = self._match.final_is_due(options), self._saved()
        saved.games = [deal(players, options, self._services, final) for players in seatings]
        saved.deals, saved.playing = self.deals + 1, True
        dealt = {name for game in saved.games for name in game.players}
        saved.members = members.save_as_dealt(dealt, saved.deals)
        if not self._try_saving(saved):  # nobody sees a deal that could be lost
            return
        self.games, self.deals, self.playing = list(map(self._game, saved.games)), saved.deals, True
        log.info("game %d starts at %s, with %d players", self.deals, self.name, len(dealt))
        members.deal_in(dealt, self.deals)
        self._match.review(self.games, options)
        self._hold_games()
        self.send_roster()
        show_games(self.games, self.members)

    # What games and the server report

    def resume(self) -> None:
        """The server has restarted, or woken from a suspension."""
        self._absences.gather()
        for game in self.games:
            game.interrupt()
        self.update()

    def close(self) -> None:
        self._closed = True
        for part in (self.league, self.succession):
            part.close()
        self._alarm.clear()
        for game in self.games:
            game.hold(True)
            game.interrupt()

    def _move_away(self, moved: Moved) -> None:
        """A running game stays behind, and counts for nothing."""
        log.info("%s has moved to %s", self.name, moved.heir.name)
        self.close()
        self.moved = moved
        for member in self.members.present:
            assert member.peer
            redirect(member.peer, moved)
        self._on_empty(self)

    def _recover(self) -> None:
        self.send(Notice("server_error", {}))
        self.resume()

    def game_ended(self, game: Game) -> None:
        self._publish_result(game)
        self.update()

    def save_failed(self, why: Refusal) -> None:
        """No game goes on while its moves could be lost."""
        if not self._unsaved:
            log.error("cannot save %s: %s %s", self.name, why.code, why.facts)
        self._unsaved = True
        self._hold_games()
        self.send_roster()
        self._alarm.after(SAVE_AGAIN_AFTER, self.update)

    # All that follows from a change

    def update(self, saved: bool = False) -> None:
        """With `saved`, the change was none that is stored, or has saved itself."""
        if self._closed:
            return
        self._alarm.clear()
        for game in self._running():
            if self._absences.should_abandon(game, paused=bool(self.paused_by)):
                game.abandon()
                self._publish_result(game)
        self._absences.review(stand_ins=self.options.turn_time > 0)
        if not self._running():
            self.playing, self.paused_by = False, None
        self._score_games()
        if not self.members.people:
            self.close()
            self._on_empty(self)
            return
        if self.succession.review(self.playing):
            self.send(Notice("handover_failed", {}))
        if not self.playing:
            self._between_games()
        move_watchers(self.games, self._clock.now())
        self.league.review(self.options.league)
        self._plan_update()
        if self._unsaved or not saved:
            self._try_saving()
        self._hold_games()
        self.send_roster()

    def send(self, report: Report) -> None:
        broadcast(self.members, report)

    def send_roster(self) -> None:
        if self.playing:
            seated = [member for game in self.games for member in game.players]
        else:
            seated = self.members.next_players(self.options)
        first, host, succession = self.members.first, self.members.host, self.succession
        ssh, web = self._gateway("ssh"), self._gateway("web")
        at_party = self.options.party and self.playing
        roster = Roster(
            self.members.describe(seated),
            first.name if first else None,
            self.options,
            deals=self.deals,
            playing=self.playing,
            paused_by=self.paused_by,
            gathering=self._absences.gathering,
            unsaved=self._unsaved,
            match=self._match.standings(self.members, self.options),
            ssh=(ssh.port, ssh.alias) if ssh else None,
            web=web.port if web else None,
            games=tuple(game.progress for game in self.games) if at_party else (),
            reading=tuple(member.name for game in self.games for member in game.readers),
            lineage=succession.lineage,
            host=host.name if host else None,
            heirs=succession.heirs,
            handover=succession.handover,
            alone=self._absences.alone,
            owned_code=self.ownership.holds_code,
            starts_at=self.starter.ends_at,
            addresses=tuple(self._services.addresses()),
        )
        if roster != self._last_roster:
            self._last_roster = roster
            self.send(roster)

    def _gateway(self, role: GatewayRole) -> GatewayInfo | None:
        return self._services.gateways.get(role) if self.name == DEFAULT_TABLE else None

    def _running(self) -> list[Game]:
        return [game for game in self.games if game.running]

    def _score_games(self) -> None:
        crowned = self._match.champions
        for game in self._match.review(self.games, self.options):
            self.league.keep(game)
        if self._match.champions and not crowned:
            self.league.crown(self._match.champions, self.options.party)

    def _publish_result(self, game: Game) -> None:
        log.info("game %d is over at %s", self.deals, self.name)
        self._try_saving()
        game.send_result()

    def _plan_update(self) -> None:
        """At the next moment at which time alone may change something."""
        match = self._match.standings(self.members, self.options)
        moments = [*self._absences.moments(), match.ends_at, match.next_at]
        moments += [self.succession.fails_at, self.starter.ends_at, self.starter.stopped_until]
        moments += [game.seen_at for game in self.games if self.playing and not game.running]
        moments += [game.reading_ends_at for game in self.games if game.readers]
        now = self._clock.now()
        # A hair late, since a timer may fire a hair early; and never a wait that rounds to none.
        if coming := [at + 0.001 for at in moments if at is not None and at + 0.0005 > now]:
            self._alarm.at(min(coming), self.update)

    def _between_games(self) -> None:
        self.ownership.between_games()
        members, options = self.members, self.options
        forgotten = members.willing and self.starter.all_are_new(self._match, self.deals, math.inf)
        if forgotten or options.party != isinstance(self._match, Party):
            self._start_afresh()
        members.fit_bots(self._match.bots_wanted(members, options))
        if not self.succession.due and self.starter.is_due(self._match, options, self.deals):
            self.send_roster()
            self.start()

    def _start_afresh(self) -> None:
        self.deals, self.games, self._match = 0, [], self._new_match(SavedMatch())
        self.members.forget_games()

    def _new_match(self, saved: SavedMatch) -> Match:
        kind = Party if self.options.party else Match
        return kind(self._clock, saved, (bot.name for bot in self.members.bots))

    def _game(self, saved: SavedGame) -> Game:
        return Game(self, self._services, saved, self.members)

    def _hold_games(self) -> None:
        waiting = self.paused_by or self._absences.gathering or self._unsaved
        waiting = waiting or self._absences.alone or self.succession.due
        for game in self.games:
            game.hold(bool(waiting or game.readers) or not self.members.present)

    def _saved(self) -> SavedTable:
        if self.members.present or self._visited is None:
            self._visited = self._clock.date()
        return SavedTable(
            self.name,
            self.options,
            self.members.save(),
            self.members.barred,
            [game.saved for game in self.games],
            self.deals,
            self.playing,
            self.paused_by,
            self._match.save(),
            self.ownership.owned,
            self.ownership.coming,
            self.succession.lineage,
            list(self.succession.rivals.values()),
            self.moved,
            self._services.fingerprint,
            self._visited,
        )

    def _try_saving(self, saved: SavedTable | None = None) -> bool:
        try:
            self._services.store.save_table(saved or self._saved())
            self._unsaved = False
        except Refusal as why:
            self.save_failed(why)
        return not self._unsaved
