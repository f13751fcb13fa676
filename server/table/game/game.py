"""One game at a table: whom it awaits, and for how long. Validate, save, then send."""

from functools import partial
from typing import Literal, NamedTuple, Protocol

from msgspec.structs import replace

from kinapa.engine import rules
from kinapa.engine.legal import check_choice, question_for
from kinapa.engine.moves import Ask, Give, Move
from kinapa.engine.record import MAX_MOVES, Record, replay
from kinapa.engine.refusal import Refusal
from kinapa.engine.state import State
from kinapa.engine.teams import winners_with
from kinapa.protocol import durations, messages
from kinapa.protocol.clock import Alarm
from kinapa.protocol.positions import Positions
from kinapa.server.services import Services
from kinapa.server.state.member import Member, broadcast
from kinapa.server.state.table import SavedGame, Tallies
from kinapa.server.table.game.bot_reactions import BotReactions
from kinapa.server.table.game.count import RunningCount
from kinapa.server.table.game.guesses import Guesses
from kinapa.server.table.game.opening import opening_reports
from kinapa.server.table.game.past import past_of
from kinapa.server.table.game.rating import closing_about, with_choices
from kinapa.server.table.game.stand_in import SeatBots
from kinapa.server.table.game.turn_timer import TurnTimer
from kinapa.server.table.people.members import Members


class GameListener(Protocol):
    def game_ended(self, game: "Game") -> None:
        """It saves the outcome, and then has the game send its last position and its result."""

    def save_failed(self, why: Refusal) -> None: ...
    def send_roster(self) -> None: ...
    def update(self) -> None: ...


class Decision(NamedTuple):
    """A move that has been chosen, and waits for a pause to end or for the disk."""

    move: Move
    by: Literal["person", "bot", "rules"]


class Game:
    """A game starts held, so nothing happens until `hold(False)`."""

    def __init__(
        self, listener: GameListener, services: Services, saved: SavedGame, members: Members
    ) -> None:
        self.saved = saved
        self.players = members.players_named(saved.players)
        self._player_of = {member: player for player, member in enumerate(self.players)}
        self._members = members
        self._listener, self._services, self._clock = listener, services, services.clock
        self._options = saved.options
        self.states = list(replay(self.record))
        self._positions = Positions(self.states[0])
        for state in self.states[1:]:
            self._positions.advance(state)
        self._step_sent = self._positions.step
        self._held = True
        self._decision: Decision | None = None
        self._count: RunningCount | None = None
        self._counts = 0
        self._bots = SeatBots(saved, self.players, services.chance)
        self._alarm = Alarm(self._clock)
        self._reactions = BotReactions(self._clock, saved, self.players, self._send)
        self._guesses = Guesses()
        self._readers: list[Member] = []
        first_pause = 0 if saved.moves else self._pause_for_moments()
        self._timer = TurnTimer(self._clock, self._options.turn_time, first_pause)
        self.reading_ends_at = self._clock.now() + durations.READING * self._options.pause
        if self.running:
            members.begin_playing(self.players)
        elif not saved.closed:  # The server died as the game ended.
            self._close()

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
    def winners(self) -> list[Member]:
        """A seat that was given up wins nothing."""
        winners = winners_with(self.state.winner, len(self.players), self._options.teams)
        return [self.players[player] for player in winners if player not in self.saved.about.left]

    @property
    def progress(self) -> messages.Progress:
        seats = self._positions.public
        pairs = (len(seats.seats[seats.seat_of(p) or 0].pairs) for p in range(len(self.players)))
        return messages.Progress(self.saved.id, self.saved.players, tuple(pairs))

    @property
    def counting(self) -> bool:
        return bool(self._count and self._count.open)

    @property
    def seen_at(self) -> float:
        """Gives the time at which a finished game has been on show for long enough."""
        return self._timer.ready_at + durations.RESULT * self._options.pause

    @property
    def readers(self) -> list[Member]:
        """Gives those for whom the opening waits."""
        if self.saved.moves or self.saved.announced or self._clock.now() >= self.reading_ends_at:
            return []
        return [member for member in self._readers if member.peer and member.playing]

    @property
    def record(self) -> Record:
        return Record(self.saved.players, self.saved.setup, tuple(self.saved.moves))

    @property
    def finished(self) -> messages.FinishedGame:
        return messages.FinishedGame(self.record, self.saved.about, self._options.teams)

    def show(self, member: Member, with_past: bool = True) -> None:
        """Brings a member up to date, however much they have missed."""
        self._members.show_game(member, self.saved.id)
        if not member.peer:
            return
        player = self._player(member)
        for report in opening_reports(self.saved, player, member.peer):
            member.send(report)
        if with_past and self.running and self.saved.moves:
            member.send(past_of(self.saved.id, self.states))
        member.send(self._position(player))
        if self._count and self._count.open:
            guess = self._guesses.made_by(member.name)
            member.send(replace(self._count.report_for(player), guess=guess))
        if not self.running:
            for report in self._result():
                member.send(report)

    def awaits(self, member: Member, request: messages.Play | messages.Answer) -> bool:
        player = self._player(member)
        if player is None or request.game != self.saved.id:
            return False
        if isinstance(request, messages.Answer):
            return self._count is not None and self._count.awaits(player, request)
        return player == self.state.mover and self._awaiting_choice()

    def play(self, member: Member, play: messages.Play) -> None:
        if not self.running:
            raise Refusal("game_over")
        if (play.game, play.step) != (self.saved.id, self._positions.step):
            raise Refusal("move_stale")
        check_choice(self.state, self._player(member), play.move)
        if not self._awaiting_choice():
            raise Refusal("move_made")
        if self._held or self._clock.now() < self._timer.ready_at:
            self._decision = Decision(play.move, "person")
            self._schedule()
        else:
            self._decide(Decision(play.move, "person"))

    def answer(self, member: Member, answer: messages.Answer) -> None:
        player = self._player(member)
        if player is None:
            raise Refusal("not_playing")
        if self._count and (answer.game, answer.count) == self._count_id:
            self._count.hear(player, answer)
        elif answer.raised:
            raise Refusal("answer_late")

    def point(self, member: Member, point: messages.Point) -> None:
        if isinstance(point.move, (Ask, Give)):
            raise Refusal("point_secret")
        # A pointer that comes late is no fault, and is just not passed on.
        if (point.game, point.step) == (self.saved.id, self._positions.step):
            check_choice(self.state, self._player(member), point.move)
            self._send(messages.Pointing(point.step, point.move))

    def guess(self, member: Member, guess: messages.Guess) -> None:
        count, player = self._count, self._player(member)
        if not count or not count.open or (guess.game, guess.count) != self._count_id:
            raise Refusal("no_count")
        if count.report_for(player).seats:
            raise Refusal("guess_not_free")
        if not 0 <= guess.seat < len(self.state.seats):
            raise Refusal("no_such_seat", index=guess.seat)
        self._guesses.hear(member.name, player, guess.seat)

    def rename_guesser(self, old: str, new: str) -> None:
        self.saved.tallies = self._guesses.rename(self.saved.tallies, old, new)

    def set_reading(self, member: Member, reading: bool) -> None:
        others = [reader for reader in self._readers if reader is not member]
        self._readers = [*others, member] if reading else others

    def hold(self, held: bool) -> None:
        """Stops or restarts the game's timers. A count that has begun runs to its end."""
        if held != self._held:
            self._held = held
            before = self._timer.deadline
            self._set_timer()
            if self._timer.deadline != before:
                self._send(messages.Deadline(self._timer.deadline))
        self._schedule()

    def interrupt(self) -> None:
        """Forgets the count under way, so that the same number is counted again."""
        self._timer.refill()
        if self._count and self._count.open:
            self._count.cancel()
            self._count = None

    def abandon(self) -> None:
        """Ends the game with no winner. The listener is not told, since it is the one that asks."""
        self.interrupt()
        self._alarm.clear()
        self.saved.abandoned = True
        self._close()

    def mark_scored(self) -> None:
        self.saved.scored = True

    def send_result(self) -> None:
        if self._step_sent != self._positions.step:
            self._send_position()
        for report in self._result():
            self._send(report)

    def _schedule(self) -> None:
        """Decides what happens next, and when, if no person acts first."""
        self._alarm.clear()
        if self._held or not self.running or self.counting:
            return
        # A bot has thought while the last moment was up.
        first_look = 0 if self.saved.moves else durations.FIRST_LOOK * self._options.pause
        thought = self._timer.ready_at + first_look
        if self.saved.announced:
            self._alarm.after(0, partial(self._open_count, self.saved.announced))
        elif self._decision:
            self._alarm.at(self._timer.ready_at, partial(self._decide, self._decision))
        elif forced := self._positions.forced:
            self._alarm.at(thought, partial(self._decide, Decision(forced, "rules")))
        elif self.players[self.state.mover].automatic:
            self._alarm.at(thought, self._bot_points)
        elif self._timer.deadline is not None:
            self._alarm.at(self._timer.deadline, self._time_runs_out)

    def _time_runs_out(self) -> None:
        member = self.players[self.state.mover]
        self._send(messages.Notice("time_ran_out", {"name": member.name}))
        self._members.note_time_out(member)
        self._listener.update()
        if self.running and not self._held:  # Their being idle may have decided a vote to abandon.
            self._decide(self._bot_decision())

    def _bot_points(self) -> None:
        decision, pause = self._bot_decision(), self._options.pause
        if isinstance(decision.move, (Ask, Give)) or not pause:
            self._decide(decision)
        else:
            self._send(messages.Pointing(self._positions.step, decision.move))
            self._alarm.after(durations.POINTING * pause, partial(self._decide, decision))

    def _bot_decision(self) -> Decision:
        return Decision(self._bots.move(self.state.mover), "bot")

    def _decide(self, decision: Decision) -> None:
        self._alarm.clear()
        self._decision = decision  # If saving fails, it is tried again.
        move, tallies = decision.move, self.saved.tallies
        if decision.by != "rules":
            tallies = with_choices(tallies, {self.state.mover: decision.by == "person"})
        if not isinstance(move, Ask):
            self._commit(rules.with_chance(self.state, move, self._services.chance), tallies)
        elif self._save(move, tallies, announced=True):
            self.saved.announced = move
            self._open_count(move)

    def _open_count(self, ask: Ask) -> None:
        self._decision = None
        self._timer.stop()
        self._reactions.cancel()
        self._counts += 1
        self._count = count = RunningCount(
            self._clock,
            self._counts,
            self._options.window,
            self.players,
            partial(question_for, self.state, ask),
            self._bots.answer,
            partial(self._reveal, ask),
            self._standing_answers(ask),
        )
        for member in self.audience:
            member.send(count.report_for(self._player(member)))

    def _standing_answers(self, ask: Ask) -> dict[int, tuple[int, ...]]:
        """Gives the reserves that their owners have left raised, unless a bot answers for them."""
        answers = {}
        for player, member in enumerate(self.players):
            if member.reserve_up and not member.automatic:
                seats = question_for(self.state, ask, player).seats
                answers[player] = tuple(seat for seat in seats if self.state.seats[seat].reserve)
        return answers

    def _reveal(self, ask: Ask, raised: list[int]) -> None:
        answering = (player for player in range(len(self.players)) if player != self.state.mover)
        own = {player: not self.players[player].automatic for player in answering}
        tallies = self._guesses.judge(with_choices(self.saved.tallies, own), self.state, ask.number)
        self._commit(rules.with_answers(ask, raised), tallies)

    def _commit(self, move: Move, tallies: Tallies) -> None:
        state = rules.apply(self.state, move)
        if not self._save(move, tallies, announced=False):
            return
        self.saved.moves.append(move)
        self.states.append(state)
        self.saved.announced = self._decision = None
        progress = self.progress if self._options.party else None
        self._positions.advance(state)
        self._timer.next_move(self._pause_for_moments())
        self._set_timer()
        self._reactions.follow(self._positions.public, self._positions.step, self._options.pause)
        if not self.running or len(self.saved.moves) >= MAX_MOVES:
            self.saved.abandoned = self.running
            self._close()
            self._listener.game_ended(self)
            return
        self._send_position()
        if progress and progress != self.progress:
            self._listener.send_roster()
        self._schedule()

    def _close(self) -> None:
        self.saved.about, self.saved.closed = closing_about(self.saved, self.players), True
        self._members.stop_playing(self.players)

    def _save(self, move: Move, tallies: Tallies, announced: bool) -> bool:
        store, step = self._services.store, self._positions.step
        try:
            store.save_move(self.saved.id, step, move, announced, tallies)
        except Refusal as why:
            self._listener.save_failed(why)
            return False
        self.saved.tallies = tallies
        return True

    def _awaiting_choice(self) -> bool:
        decided = self._decision or self.saved.announced or self._positions.forced
        return self.running and not decided

    def _set_timer(self) -> None:
        if not self._held and self._awaiting_choice() and not self.players[self.state.mover].is_bot:
            self._timer.run()
        else:
            self._timer.stop()

    def _position(self, player: int | None) -> messages.Position:
        awaited = player == self.state.mover and self._awaiting_choice()
        aid = self._options.memory_aid
        return self._positions.of(player, self._timer.ready_at, self._timer.deadline, awaited, aid)

    def _result(self) -> list[messages.Report]:
        saved = self.saved
        over = messages.Over(saved.id, self.record, saved.abandoned, saved.about)
        guesses = saved.tallies.guesses
        return [messages.Guessed(saved.id, guesses), over] if guesses else [over]

    def _pause_for_moments(self) -> float:
        bots = [player for player, member in enumerate(self.players) if member.is_bot]
        return sum(durations.pauses_of(self._positions.public, bots)) * self._options.pause

    @property
    def _count_id(self) -> tuple[str, int]:
        return self.saved.id, self._counts

    def _player(self, member: Member) -> int | None:
        return self._player_of.get(member)

    def _send_position(self) -> None:
        self._step_sent = self._positions.step
        for member in self.audience:
            member.send(self._position(self._player_of.get(member)))

    def _send(self, report: messages.Report) -> None:
        broadcast(self.audience, report)
