"""A table: its options and its games, one after another.

Every change to a table's state is made in this file, which keeps these true between calls:

- `playing` is true exactly while one of `games` is running, and only then can it be paused.
- `options` change only between games. A game keeps those that it was dealt with.
- What anybody has been shown is in the store. While saving fails, every game is held.
- Everybody connected has the current roster.
- A table without people has told `on_empty`, and is not used again.

Whoever changes a table or its members ends by calling `update`, which works out all that follows.
Nothing that `update` calls comes back into it.
"""

import logging
from collections.abc import Callable
from typing import get_args

from kinapa.engine import setup
from kinapa.engine.refusal import Refusal
from kinapa.protocol.clock import Alarm
from kinapa.protocol.messages import Hello, Listing, Notice, Report, Roster, Welcome
from kinapa.protocol.options import DEFAULT_TABLE, Options
from kinapa.server.net.peer import Peer
from kinapa.server.schema import SavedGame, SavedMatch, SavedTable
from kinapa.server.services import Services
from kinapa.server.table.absence import Absences
from kinapa.server.table.game import Game, deal
from kinapa.server.table.league import League
from kinapa.server.table.match import Match
from kinapa.server.table.members import Member, Members, broadcast
from kinapa.server.table.party import Party
from kinapa.storage.run_files import GatewayRole

SAVE_AGAIN_AFTER = 2.0

log = logging.getLogger(__name__)


class Table:
    def __init__(
        self, services: Services, saved: SavedTable, on_empty: Callable[["Table"], None]
    ) -> None:
        self.name, self.options = saved.name, saved.options
        self.deals, self.playing, self.paused_by = saved.deals, saved.playing, saved.paused_by
        self._services, self._clock, self._on_empty = services, services.clock, on_empty
        self.members = Members(self._clock, saved.members, saved.barred)
        self._absences = Absences(self._clock, self.members)
        self._match = self._new_match(saved.match)
        self.league = League(services, self.members, lambda: any(g.counting for g in self.games))
        self._alarm = Alarm(self._clock)
        self._unsaved = False
        self._last_roster: Roster | None = None
        self.games = [self._game(game) for game in saved.games]
        self._show_games()

    # Reading

    def listing(self) -> Listing:
        first = self.members.first
        return Listing(
            self.name,
            first=first.name if first else None,
            people=len(self.members.present),
            bots=len(self.members.bots) if self.members.people else self.options.bots,
            playing=self.playing,
            locked=bool(self.options.code),
            party=self.options.party,
        )

    def game_of(self, member: Member) -> Game | None:
        """The one that they play or watch."""
        return next((game for game in self.games if game.saved.id == member.shown_game), None)

    # What people do

    def enter(self, member: Member, peer: Peer, hello: Hello, options: Options | None) -> None:
        """The options apply only for somebody who is alone at the table."""
        self.members.connect(member, peer, hello.watch, hello.bot)
        if options and self.members.people == [member] and not self.playing:
            self.options = options
        log.info("%s is at %s, from %s", member.name, self.name, peer.host)
        self._try_saving()
        peer.start_heartbeat()
        addresses = tuple(self._services.addresses())
        peer.send(Welcome(self.name, member.name, addresses, tuple(sorted(peer.features))))
        self._last_roster = None
        if game := self.game_of(member) or next(iter(self._running()), None):
            self.send_roster()
            game.show(member)
        self.update()

    def lose(self, member: Member) -> None:
        log.info("%s is away from %s", member.name, self.name)
        self.members.disconnect(member)
        self.update()

    def release(self, member: Member, why: Refusal | None = None) -> None:
        self.members.leave(member, why)
        self.send(Notice("left", {"name": member.name}))

    def configure(self, member: Member, options: Options) -> None:
        self.options = options
        self.members.set_organiser(member)

    def pause(self, by: Member | None) -> None:
        self.paused_by = by.name if by else None

    def start(self) -> None:
        members, options = self.members, self.options
        if not members.willing:
            raise Refusal("too_few_players", exactly="nobody_plays")
        if len(members.next_players(options)) < setup.MIN_PLAYERS:
            raise Refusal("too_few_players")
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
        self._show_games()

    # What games and the server report

    def resume(self) -> None:
        """The server has restarted, or woken from a suspension."""
        self._absences.gather()
        for game in self.games:
            game.interrupt()
        self.update()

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

    def update(self) -> None:
        self._alarm.clear()
        for game in self._running():
            if self._absences.should_abandon(game, paused=bool(self.paused_by)):
                game.abandon()
                self._publish_result(game)
        self._absences.review(stand_ins=self.options.turn_time > 0)
        if not self._running():
            self.playing, self.paused_by = False, None
        for game in self._match.review(self.games, self.options):
            self.league.keep(game)
        if not self.members.people:
            self.league.close()
            self._on_empty(self)
            return
        if not self.playing:
            self._between_games()
        self._move_watchers()
        self.league.review(self.options.league)
        self._plan_update()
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
        first, gateways = self.members.first, self._services.gateways
        ssh, web = (
            gateways.get(role) if self.name == DEFAULT_TABLE else None
            for role in get_args(GatewayRole)
        )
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
            games=tuple(
                game.progress for game in self.games if self.options.party and self.playing
            ),
            reading=tuple(member.name for game in self.games for member in game.readers),
        )
        if roster != self._last_roster:
            self._last_roster = roster
            self.send(roster)

    def _running(self) -> list[Game]:
        return [game for game in self.games if game.running]

    def _publish_result(self, game: Game) -> None:
        log.info("game %d is over at %s", self.deals, self.name)
        self._try_saving()
        game.send_result()

    def _plan_update(self) -> None:
        """At the next moment at which time alone may change something."""
        match = self._match.standings(self.members, self.options)
        moments = [*self._absences.moments(), match.ends_at, match.next_at]
        moments += [game.seen_at for game in self.games if self.playing and not game.running]
        moments += [game.reading_ends_at for game in self.games if game.readers]
        now = self._clock.now()
        # A hair late, since a timer may fire a hair early; and never a wait that rounds to none.
        if coming := [at + 0.001 for at in moments if at is not None and at + 0.0005 > now]:
            self._alarm.at(min(coming), self.update)

    def _between_games(self) -> None:
        members, options = self.members, self.options
        if options.party != isinstance(self._match, Party):
            self._start_afresh()
        members.fit_bots(self._match.bots_wanted(members, options))
        awaited = self._match.must_agree(members, self.deals)
        if self.deals and members.willing and not awaited:  # all are new, so it is a lobby
            self._start_afresh()
        seats = len(members.next_players(options))
        full = options.players is not None and seats >= options.players
        due = (self._match.agreed(awaited) if awaited else full) or self._match.overdue(members)
        if due and members.willing and seats >= setup.MIN_PLAYERS:
            self.send_roster()
            self.start()

    def _start_afresh(self) -> None:
        self.deals, self.games, self._match = 0, [], self._new_match(SavedMatch())
        self.members.forget_games()

    def _new_match(self, saved: SavedMatch) -> Match:
        return (Party if self.options.party else Match)(self._clock, saved)

    def _move_watchers(self) -> None:
        """At a party, those whose game is over watch one that is not."""
        running, now = self._running(), self._clock.now()
        for game in self.games if running else ():
            if not game.running and now >= game.seen_at:
                for member in game.audience:
                    running[0].show(member)

    def _game(self, saved: SavedGame) -> Game:
        return Game(self, self._services, saved, self.members)

    def _show_games(self) -> None:
        for member in self.members:
            own = [game for game in self.games if member in game.players]
            for game in (own or self._running() or self.games)[:1]:
                game.show(member)

    def _hold_games(self) -> None:
        waiting = self.paused_by or self._absences.gathering or self._unsaved
        for game in self.games:
            game.hold(bool(waiting or game.readers) or not self.members.present)

    def _saved(self) -> SavedTable:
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
        )

    def _try_saving(self, saved: SavedTable | None = None) -> bool:
        try:
            self._services.store.save_table(saved or self._saved())
            self._unsaved = False
        except Refusal as why:
            self.save_failed(why)
        return not self._unsaved
