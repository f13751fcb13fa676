"""One game at a table: whom it awaits, and for how long. Validate, save, then send."""

from functools import partial
from random import Random
from typing import Protocol

from msgspec.structs import replace

from kinapa.engine import rules
from kinapa.engine.legal import check_choice, question_for
from kinapa.engine.moves import Ask, Move
from kinapa.engine.record import MAX_MOVES, Record, replay
from kinapa.engine.refusal import Refusal
from kinapa.engine.setup import has_dummy, shuffle
from kinapa.engine.state import State
from kinapa.protocol import limits
from kinapa.protocol.clock import Alarm
from kinapa.protocol.messages import (
    About,
    Answer,
    Deadline,
    Deal,
    Notice,
    Over,
    Play,
    Position,
    Report,
)
from kinapa.protocol.options import Options
from kinapa.protocol.positions import Positions, pauses_after
from kinapa.server.schema import SavedGame
from kinapa.server.services import Services
from kinapa.server.table.count import Count
from kinapa.server.table.members import Member, Members, broadcast
from kinapa.server.table.stand_in import StandIn

# In pauses: how long a bot seems to think, and how long at first, while people read their cards.
_THINKING, _OPENING = 0.6, 2.0
_LINGERING = 3.0


class GameListener(Protocol):
    def game_ended(self, game: "Game") -> None: ...
    def save_failed(self, why: Refusal) -> None: ...


class Game:
    """Starts held: nothing happens until `hold(False)`."""

    def __init__(
        self, listener: GameListener, services: Services, saved: SavedGame, members: Members
    ) -> None:
        self.saved = saved
        self.players = members.players_named(saved.players)
        self._members = members
        self._listener, self._services, self._clock = listener, services, services.clock
        self._options: Options = saved.options
        states = replay(self.record)
        self._positions = Positions(next(states))
        for state in states:
            self._positions.advance(state)
        self._held = True
        self._chosen: Move | None = None  # sent during a pause, and waiting for its end
        self._count: Count | None = None
        self._counts = 0
        self._stand_ins: dict[int, StandIn] = {}
        self._alarm = Alarm(self._clock)
        self._ready_at = self._clock.now()
        self._deadline: float | None = None
        if self.running:
            members.begin_playing(self.players)
        elif not saved.scored:  # the server died as the game ended
            self._close_about()

    @property
    def audience(self) -> list[Member]:
        return self._members.audience(self.saved.id)

    @property
    def state(self) -> State:
        return self._positions.state

    @property
    def running(self) -> bool:
        return self.state.phase != "over" and not self.saved.abandoned

    @property
    def winner(self) -> Member | None:
        """A seat that was given up wins nothing."""
        winner = self.state.winner
        return None if winner is None or winner in self.saved.about.left else self.players[winner]

    @property
    def counting(self) -> bool:
        return bool(self._count and self._count.open)

    @property
    def seen_at(self) -> float:
        """When a finished game has been on show for long enough."""
        return self._ready_at + _LINGERING * self._options.pause

    @property
    def record(self) -> Record:
        return Record(self.saved.players, self.saved.setup, tuple(self.saved.moves))

    def show(self, member: Member) -> None:
        """Bring a member up to date, however much they have missed."""
        self._members.show_game(member, self.saved.id)
        if not member.peer:
            return
        player = self._player(member)
        member.send(Deal(self.saved.id, self.saved.players, player))
        member.send(self._position(player))
        if self._count and self._count.open:
            member.send(self._count.report_for(player))
        if not self.running:
            member.send(self._over())

    def awaits(self, member: Member, request: Play | Answer) -> bool:
        player = self._player(member)
        if player is None or request.game != self.saved.id:
            return False
        if isinstance(request, Answer):
            return self._count is not None and self._count.awaits(player, request)
        return player == self.state.mover and self._awaiting_choice()

    def play(self, member: Member, play: Play) -> None:
        if not self.running:
            raise Refusal("game_over")
        if (play.game, play.step) != (self.saved.id, self._positions.step):
            raise Refusal("move_stale")
        check_choice(self.state, self._player(member), play.move)
        if not self._awaiting_choice():
            raise Refusal("move_made")
        if self._held or self._clock.now() < self._ready_at:
            self._chosen = play.move
            self.schedule()
        else:
            self._choose(play.move)

    def answer(self, member: Member, answer: Answer) -> None:
        player = self._player(member)
        if player is None:
            raise Refusal("not_playing")
        if self._count and (answer.game, answer.count) == (self.saved.id, self._count.serial):
            self._count.hear(player, answer)
        elif answer.raised:
            raise Refusal("answer_late")

    def hold(self, held: bool) -> None:
        """Stop or restart the game's timers. A count that has begun runs to its end."""
        if held != self._held:
            self._held = held
            self._ready_at = max(self._ready_at, self._clock.now())
            before = self._deadline
            self._set_deadline()
            if self._deadline != before:
                self._send(Deadline(self._deadline))
        self.schedule()

    def interrupt(self) -> None:
        """Forget the count under way, so that the same number is counted again."""
        if self._count and self._count.open:
            self._count.cancel()
            self._count = None

    def abandon(self) -> None:
        """The listener is not told: it is the one that asks."""
        self.interrupt()
        self._alarm.clear()
        self.saved.abandoned = True
        self._end()

    def mark_scored(self) -> None:
        self.saved.scored = True

    def send_result(self) -> None:
        self._send(self._over())

    def schedule(self) -> None:
        """Decide what happens next, and when, if no person acts first."""
        self._alarm.clear()
        if self._held or not self.running or self.counting:
            return
        thought = (
            self._ready_at + (_THINKING if self.saved.moves else _OPENING) * self._options.pause
        )
        if self.saved.announced:
            self._alarm.after(0, partial(self._open_count, self.saved.announced))
        elif self._chosen:
            self._alarm.at(self._ready_at, partial(self._choose, self._chosen))
        elif forced := self._positions.forced:
            self._alarm.at(thought, partial(self._choose, forced))
        elif self.players[self.state.mover].automatic:
            self._alarm.at(thought, self._bot_moves)
        elif self._deadline is not None:
            self._alarm.at(self._deadline, self._time_runs_out)

    def _time_runs_out(self) -> None:
        self._send(Notice("time_ran_out", {"name": self.players[self.state.mover].name}))
        self._bot_moves()

    def _bot_moves(self) -> None:
        self._choose(self._stand_in(self.state.mover).move(self.saved.moves))

    def _choose(self, choice: Move) -> None:
        self._alarm.clear()
        self._chosen = choice  # kept if saving fails, to be tried again
        if not isinstance(choice, Ask):
            self._commit(rules.with_chance(self.state, choice, self._services.chance))
        elif self._save(choice, announced=True):
            self.saved.announced = choice
            self._open_count(choice)

    def _open_count(self, ask: Ask) -> None:
        self._chosen = self._deadline = None
        self._counts += 1
        self._count = count = Count(
            self._clock,
            self._counts,
            self._options.window,
            self.players,
            partial(question_for, self.state, ask),
            lambda player, question: self._stand_in(player).answer(self.saved.moves, question),
            lambda raised: self._commit(rules.with_answers(ask, raised)),
        )
        for member in self.audience:
            member.send(count.report_for(self._player(member)))

    def _commit(self, move: Move) -> None:
        state = rules.apply(self.state, move)
        if not self._save(move, announced=False):
            return
        self.saved.moves.append(move)
        self.saved.announced = self._chosen = None
        self._positions.advance(state)
        self._ready_at = self._clock.now() + pauses_after(state) * self._options.pause
        self._set_deadline()
        for member in self.audience:
            member.send(self._position(self._player(member)))
        if self.running and len(self.saved.moves) < MAX_MOVES:
            self.schedule()
            return
        self.saved.abandoned = self.running
        self._end()
        self._listener.game_ended(self)

    def _end(self) -> None:
        self._close_about()
        self._members.stop_playing(self.players)

    def _close_about(self) -> None:
        left = tuple(player for player, member in enumerate(self.players) if member.left)
        league = self.saved.about.league if len(self.saved.moves) <= limits.LEAGUE_MOVES else ""
        self.saved.about = replace(self.saved.about, left=left, league=league)

    def _save(self, move: Move, announced: bool) -> bool:
        try:
            self._services.store.save_move(self.saved.id, self._positions.step, move, announced)
        except Refusal as why:
            self._listener.save_failed(why)
            return False
        return True

    def _awaiting_choice(self) -> bool:
        decided = self._chosen or self.saved.announced or self._positions.forced
        return self.running and not decided

    def _set_deadline(self) -> None:
        person = not self.players[self.state.mover].is_bot
        timed = self._options.turn_time and person and not self._held and self._awaiting_choice()
        self._deadline = self._ready_at + self._options.turn_time if timed else None

    def _position(self, player: int | None) -> Position:
        awaited = player == self.state.mover and self._awaiting_choice()
        aid = self._options.memory_aid
        return self._positions.of(player, self._ready_at, self._deadline, awaited, aid)

    def _over(self) -> Over:
        return Over(self.saved.id, self.record, self.saved.abandoned, self.saved.about)

    def _stand_in(self, player: int) -> StandIn:
        if player not in self._stand_ins:
            level = self._options.bot_level if self.players[player].is_bot else "normal"
            rng = Random(self._services.chance.getrandbits(64))
            self._stand_ins[player] = StandIn(level, player, rng, self.saved.setup)
        return self._stand_ins[player]

    def _player(self, member: Member) -> int | None:
        return self.players.index(member) if member in self.players else None

    def _send(self, report: Report) -> None:
        broadcast(self.audience, report)


def deal(players: list[Member], options: Options, services: Services, final: bool) -> SavedGame:
    chance, names = services.chance, tuple(member.name for member in players)
    game_id = f"{chance.getrandbits(64):016x}"
    setup = shuffle(len(players), has_dummy(len(players), options.dummy), chance)
    bots = tuple(player for player, member in enumerate(players) if member.is_bot or member.program)
    about = About(round(services.clock.date(), 3), bots, league=options.league)
    return SavedGame(game_id, names, setup, options, about=about, final=final)
