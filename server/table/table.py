"""A table: its company, its options and its games, one after another.

Whatever changes a table ends by calling `settle`, which works out all that follows from it.
"""

import logging
from collections.abc import Callable

from kinapa.engine import setup
from kinapa.engine.refusal import Refusal
from kinapa.protocol.clock import Alarm
from kinapa.protocol.messages import Listing, Notice, Report, Roster, Welcome
from kinapa.protocol.options import DEFAULT_TABLE
from kinapa.server.net.peer import Peer
from kinapa.server.schema import SavedGame, SavedMatch, SavedTable
from kinapa.server.services import Services
from kinapa.server.table.absence import Attendance
from kinapa.server.table.game import Game, deal
from kinapa.server.table.league import League
from kinapa.server.table.match import Match
from kinapa.server.table.member import Member, broadcast
from kinapa.server.table.members import Company
from kinapa.server.table.party import Party

SAVE_AGAIN_AFTER = 2.0

log = logging.getLogger(__name__)


class Table:
    def __init__(
        self, services: Services, saved: SavedTable, on_empty: Callable[["Table"], None]
    ) -> None:
        self.name, self.options = saved.name, saved.options
        self.round, self.playing, self.paused_by = saved.round, saved.playing, saved.paused_by
        self.company = Company(saved.members, saved.barred)
        self._services, self._clock, self._on_empty = services, services.clock, on_empty
        self._attendance = Attendance(self._clock, self.company)
        self._match = self._new_match(saved.match)
        self.league = League(services, self.company, lambda: any(g.counting for g in self.games))
        self._alarm = Alarm(self._clock)
        self._unsaved = False
        self._last_roster: Roster | None = None
        self.games = [self._game(game) for game in saved.games]
        self._show_games()

    def listing(self) -> Listing:
        first = self.company.first
        bots = len(self.company.bots) if self.company.people else self.options.bots
        return Listing(
            self.name, first.name if first else None, len(self.company.present), bots,
            self.playing, bool(self.options.code), self.options.party,
        )  # fmt: skip

    def enter(self, member: Member, peer: Peer) -> None:
        """The newest connection to a seat wins, even if an older one's hello was held up."""
        if member.peer and member.peer.heartbeat.connected_at > peer.heartbeat.connected_at:
            raise Refusal("replaced")
        old, member.peer = member.peer, peer
        if old:
            old.dismiss(Refusal("replaced"))
        member.away_since, member.stood_in, member.left = None, False, False
        log.info("%s is at %s, from %s", member.name, self.name, peer.host)
        self._try_saving()
        peer.seat(self, member)
        peer.send(Welcome(self.name, member.name, tuple(self._services.addresses())))
        self._last_roster = None
        if game := member.game or next((game for game in self.games if game.running), None):
            self.send_roster()
            game.show(member)
        self.settle()

    def lose(self, member: Member) -> None:
        log.info("%s is away from %s", member.name, self.name)
        member.peer, member.away_since, member.ready = None, self._clock.now(), False
        self.settle()

    def release(self, member: Member, why: Refusal | None = None) -> None:
        """A member goes. In a running game, a bot has their seat."""
        peer, member.peer = member.peer, None
        member.left, member.away_since = True, None
        if peer and why:
            peer.dismiss(why)
        elif peer:
            peer.close()
        self.send(Notice("left", {"name": member.name}))

    def wake(self) -> None:
        self._attendance.gather()
        for game in self.games:
            game.interrupt()
        self.settle()

    def start(self) -> None:
        company, chance = self.company, self._services.chance
        if len(company.next_players(self.options)) < setup.MIN_PLAYERS or not company.willing:
            raise Refusal("too_few_players")
        line_ups = self._match.line_ups(company, self.options, chance)
        final, saved = self._match.final_is_due(self.options), self._saved()
        saved.games = [deal(players, self.options, self._services, final) for players in line_ups]
        saved.round, saved.playing = self.round + 1, True
        dealt = {name for game in saved.games for name in game.players}
        for kept in saved.members:
            kept.streak = kept.streak + 1 if kept.name in dealt else 0
            kept.last_round = saved.round if kept.name in dealt else kept.last_round
        if not self._try_saving(saved):  # nobody sees a deal that could be lost
            return
        self.games, self.round, self.playing = list(map(self._game, saved.games)), saved.round, True
        log.info("game %d starts at %s, with %d players", self.round, self.name, len(dealt))
        for member, kept in zip(self.company, saved.members, strict=True):
            member.ready = member.abandons = False
            member.last_round, member.streak = kept.last_round, kept.streak
        self._match.review(self.games, self.options)
        self._hold_games()
        self.send_roster()
        self._show_games()

    def game_ended(self, game: Game) -> None:
        log.info("game %d is over at %s", self.round, self.name)
        self._attendance.count_afresh(game.players)
        self._try_saving()
        game.send_result()
        self.settle()

    def save_failed(self, why: Refusal) -> None:
        """No game goes on while its moves could be lost."""
        if not self._unsaved:
            log.error("cannot save %s: %s %s", self.name, why.code, why.facts)
        self._unsaved = True
        self._hold_games()
        self.send_roster()
        self._alarm.after(SAVE_AGAIN_AFTER, self.settle)

    def settle(self) -> None:
        self._alarm.clear()
        self._attendance.review(stand_ins=self.options.turn_time > 0)
        for game in self.games:
            if game.running and self._attendance.forsaken(game, paused=bool(self.paused_by)):
                game.abandon()  # which settles again
                return
        if not any(game.running for game in self.games):
            self.playing, self.paused_by = False, None
        for game in self._match.review(self.games, self.options):
            self.league.keep(game)
        if not self.company.people:
            self.league.close()
            self._on_empty(self)
            return
        if not self.playing:
            self._between_games()
        self._move_watchers()
        self.league.review(self.options.league)
        self._plan()
        self._try_saving()
        self._hold_games()
        self.send_roster()

    def send(self, report: Report) -> None:
        broadcast(self.company, report)

    def send_roster(self) -> None:
        if self.playing:
            seated = [member for game in self.games for member in game.players]
        else:
            seated = self.company.next_players(self.options)
        first, gate = self.company.first, self._services.gate()
        roster = Roster(
            self.company.describe(seated), first.name if first else None, self.options,
            self.round, self.playing, self.paused_by, self._attendance.gathering, self._unsaved,
            self._match.standings(self.options),
            (gate.port, gate.alias) if gate and self.name == DEFAULT_TABLE else None,
        )  # fmt: skip
        if roster != self._last_roster:
            self._last_roster = roster
            self.send(roster)

    def _plan(self) -> None:
        """Settle again at the next moment at which time alone may change something."""
        match = self._match.standings(self.options)
        moments = [*self._attendance.moments(), match.ends_at, match.next_at]
        moments += [game.seen_at for game in self.games if self.playing and not game.running]
        now = self._clock.now()
        # A hair late, since a timer may fire a hair early; and never a wait that rounds to none.
        if coming := [at + 0.001 for at in moments if at is not None and at + 0.0005 > now]:
            self._alarm.at(min(coming), self.settle)

    def _between_games(self) -> None:
        company, options = self.company, self.options
        if options.party != isinstance(self._match, Party):
            self._start_afresh()
        company.fit_bots(self._match.bots_wanted(company, options))
        veterans = self._match.veterans(company, self.round)
        if self.round and company.willing and not veterans:  # all are new, so it is a lobby
            self._start_afresh()
        seats = len(company.next_players(options))
        full = options.players is not None and seats >= options.players
        due = (self._match.agreed(veterans) if veterans else full) or self._match.overdue(company)
        if due and company.willing and seats >= setup.MIN_PLAYERS:
            self.send_roster()
            self.start()

    def _start_afresh(self) -> None:
        self.round, self.games, self._match = 0, [], self._new_match(SavedMatch())
        self.company.start_afresh()

    def _new_match(self, saved: SavedMatch) -> Match:
        return (Party if self.options.party else Match)(self._clock, saved)

    def _move_watchers(self) -> None:
        """At a party, those whose game is over watch one that is not."""
        running, now = [game for game in self.games if game.running], self._clock.now()
        for member in self.company.present if running else ():
            if member.game and not member.game.running and now >= member.game.seen_at:
                running[0].show(member)

    def _game(self, saved: SavedGame) -> Game:
        # A running game's names stay taken. A finished one may name somebody who has gone.
        here = {member.name: member for member in self.company}
        players = [here.get(name) or Member(name, None) for name in saved.players]
        return Game(self, self._services, saved, players)

    def _show_games(self) -> None:
        for member in self.company:
            own = [game for game in self.games if member in game.players]
            for game in (own or [game for game in self.games if game.running] or self.games)[:1]:
                game.show(member)

    def _hold_games(self) -> None:
        waiting = self.paused_by or self._attendance.gathering or self._unsaved
        for game in self.games:
            game.hold(bool(waiting) or not self.company.present)

    def _saved(self) -> SavedTable:
        return SavedTable(
            self.name, self.options, self.company.save(), self.company.barred,
            [game.saved for game in self.games], self.round, self.playing, self.paused_by,
            self._match.save(),
        )  # fmt: skip

    def _try_saving(self, saved: SavedTable | None = None) -> bool:
        try:
            self._services.store.save_table(saved or self._saved())
            self._unsaved = False
        except Refusal as why:
            self.save_failed(why)
        return not self._unsaved
