"""One count. Until it ends, nothing that it sends depends on any answer or any card."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache

from kinapa.engine.legal import Question
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits, messages
from kinapa.protocol.clock import Alarm, Clock
from kinapa.server.state.member import Member

LONGEST_LEAD = LONGEST_GRACE = 0.5


def lead_for(round_trips: Iterable[float]) -> float:
    """Gives the time for the announcement to reach the slowest link, however lopsided it is."""
    return min(LONGEST_LEAD, 0.01 + 1.25 * max(round_trips, default=0))


def grace_for(round_trips: Iterable[float]) -> float:
    """Gives the time for a last answer to come back. It is waited out only if one does not."""
    return min(LONGEST_GRACE, 0.15 + 1.5 * max(round_trips, default=0))


class RunningCount:
    def __init__(
        self,
        clock: Clock,
        serial: int,
        length: float,
        players: Sequence[Member],
        question: Callable[[int | None], Question],
        bot_answer: Callable[[int, Question], Iterable[int]],
        reveal: Callable[[list[int]], None],
        standing: Mapping[int, tuple[int, ...]],
    ) -> None:
        """`standing` has the answers that players gave beforehand, by raising their reserves."""
        self.serial = serial
        self.open = True
        self._length, self._players = length, players
        self._question = cache(question)  # Each answer that comes needs several of them again.
        self._bot_answer, self._reveal = bot_answer, reveal
        self._answers = dict(standing)
        self._changes = [0] * len(players)
        self._final: set[int] = set()
        self._ended = False
        self._start = clock.now() + lead_for(m.peer.heartbeat.round_trip for m in players if m.peer)
        self._alarm = Alarm(clock)
        # Halfway, a bot's thinking can delay neither the announcement nor the reveal.
        self._alarm.at(self._start + length / 2, self._hear_bots)

    def report_for(self, player: int | None) -> messages.Count:
        question = self._question(player)
        answer = () if player is None else self._answers.get(player, ())
        return messages.Count(
            self.serial,
            question.number,
            self._start,
            self._length,
            question.raised,
            question.seats,
            answer,
        )

    def awaits(self, player: int, answer: messages.Answer) -> bool:
        if not self.open or answer.count != self.serial:
            return False
        first_final = answer.final and player not in self._final
        return first_final or self._changes[player] < limits.ANSWERS_A_COUNT

    def hear(self, player: int, answer: messages.Answer) -> None:
        raised = tuple(sorted(set(answer.raised)))
        if not self.open:
            if raised != self._answers.get(player, ()):
                raise Refusal("answer_late")
            return
        if not set(raised) <= set(self._question(player).seats):
            raise Refusal("answer_not_yours", rule="2.2")
        # An idle player's client still sends an empty answer, which must not replace the bot's.
        if raised or not self._players[player].idle:
            self._answers[player] = raised
        self._changes[player] += 1
        if answer.final:
            self._final.add(player)
            self._reveal_if_complete()

    def cancel(self) -> None:
        self.open = False
        self._alarm.clear()

    def _hear_bots(self) -> None:
        for player, member in enumerate(self._players):
            if member.automatic and player not in self._answers:
                question = self._question(player)
                if question.seats:
                    self._answers[player] = tuple(sorted(self._bot_answer(player, question)))
        self._alarm.at(self._start + self._length, self._end)

    def _end(self) -> None:
        self._ended = True
        grace = grace_for(m.peer.heartbeat.worst_trip for m in self._players if m.peer)
        self._alarm.at(self._start + self._length + grace, self._close)
        self._reveal_if_complete()

    def _reveal_if_complete(self) -> None:
        if self._ended and all(
            player in self._final or not member.peer or not self._question(player).seats
            for player, member in enumerate(self._players)
        ):
            self._close()

    def _close(self) -> None:
        self.cancel()
        self._reveal([seat for raised in self._answers.values() for seat in raised])
