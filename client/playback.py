"""A record, shown on a session as if a server were playing it."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from kinapa.client.session import JoinDetails, Session
from kinapa.engine.legal import question_for, signal_in
from kinapa.engine.moves import Ask
from kinapa.engine.record import Record, replay
from kinapa.engine.state import State
from kinapa.engine.view import open_view
from kinapa.protocol import messages
from kinapa.protocol.clock import Clock
from kinapa.protocol.codec import decode_request
from kinapa.protocol.durations import pauses_of
from kinapa.protocol.options import DEFAULT_TABLE, Options
from kinapa.protocol.positions import Positions


class Playback:
    def __init__(
        self,
        clock: Clock,
        record: Record,
        bots: frozenset[int],
        obey: Callable[[messages.Request], None] = lambda request: None,
        teams: bool = False,
        states: Sequence[State] = (),
    ) -> None:
        """Pass the record's `states` if it has already been replayed."""
        self.record, self.states, self.step = record, states or list(replay(record)), 0
        self.session = Session(clock, JoinDetails(record.players[0]))
        self._clock, self._obey, self._counts = clock, obey, 0
        self._bots, self._teams = bots, teams
        people = (messages.Person(name, bot=i in bots) for i, name in enumerate(record.players))
        self._roster = messages.Roster(tuple(people), None, Options(), deals=1, playing=True)
        self.session.attach(self)

    def begin(self, you: int | None) -> None:
        """Call this once a front is listening."""
        name = "" if you is None else self.record.players[you]
        self.session.hear(messages.Welcome(DEFAULT_TABLE, name, ()))
        self.session.hear(self._roster)
        self.session.hear(messages.Deal("", self.record.players, you, self._teams))

    def position(
        self, step: int, awaited: bool = False, all_open: bool = False
    ) -> messages.Position:
        self.step, state = step, self.states[step]
        ready_at = (
            self._clock.now() + sum(pauses_of(open_view(state), self._bots)) * Options().pause
        )
        position = Positions(state).of(self.session.you, ready_at, None, awaited, aid=False)
        return replace(position, step=step, view=open_view(state) if all_open else position.view)

    def count(self, ask: Ask, length: float) -> None:
        self._counts += 1
        state = self.states[self.step]
        seats, signal = question_for(state, ask, self.session.you).seats, signal_in(state, ask)
        self.session.hear(
            messages.Count(self._counts, ask.number, self._clock.now(), length, signal, seats)
        )

    def finish(self) -> None:
        self.session.hear(messages.Over("", self.record))

    # The session's wire

    def write(self, data: bytes) -> None:
        request = decode_request(data[4:])
        if isinstance(request, messages.Leave):
            self._clock.call_later(0, self.session.disconnect)
        else:
            self._clock.call_later(0, lambda: self.session.ended or self._obey(request))

    def close(self) -> None:
        """There is nothing to hang up."""
