"""What a client knows and does, with no I/O: bytes and time come in, bytes and news go out.

Every front shows a session and acts through it. It holds no rules.
"""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from kinapa.client.session.chat import ChatLines
from kinapa.client.session.joining import JoinDetails
from kinapa.client.session.news import Change, LocalError, News
from kinapa.engine.moves import Move
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits, messages
from kinapa.protocol.clock import SILENCE, Alarm, Clock, ServerClock
from kinapa.protocol.codec import decode_report, encode
from kinapa.protocol.framing import Frames, Wire
from kinapa.protocol.messages import Report, Request
from kinapa.protocol.sense import makes_sense
from kinapa.protocol.text import clean_chat, name_key

LEAVE_TIMEOUT = 0.6


class Session:
    def __init__(self, clock: Clock, details: JoinDetails) -> None:
        self.clock, self.details = clock, details
        self.listeners: list[Callable[[News], None]] = []
        self.welcome: messages.Welcome | None = None
        self.roster: messages.Roster | None = None
        self.deal: messages.Deal | None = None
        self.position: messages.Position | None = None
        self.over: messages.Over | None = None
        self.ratings: dict[str, tuple[float, float]] = {}  # after that game, and how they moved
        self._league_table: messages.LeagueStandings | None = None
        self.count: messages.Count | None = None  # from its announcement to its reveal
        self.counting = False  # whether the count is open on this machine
        self.count_ahead = 0.0  # it opens so much early, for a front that shows it on time itself
        self.answer: tuple[int, ...] = ()
        self._reserve_up: bool | None = None  # None until the player or the server has said
        self.moved = False  # a move is on its way, and not yet refused
        self.lost_at: float | None = None
        self.ended = False
        self.invite_guests: Callable[[], object] | None = None  # only the host can
        self.invite_phones: Callable[[], object] | None = None
        # For a player beyond a further link, who answers pings and closes counts from there.
        self.pass_ping: Callable[[messages.Ping], None] | None = None
        self.player_answers: Callable[[], bool] = lambda: True  # or else nobody to reconnect for
        self.cause: Refusal | None = None  # why it ended, unless the player chose to go
        self.table_offered = False  # by the host's choice, or because the host is silent
        self.table_accepted = False  # the host's offer, while it stands
        self.moving = False  # until seated at the table's next server
        self.renaming = False  # until seated again, under the new name
        self.open_table: Callable[[], object] | None = None  # only an heir can
        self.owner_secret = ""  # only while the server is this folder's own
        self.inherits: messages.Inheritance | None = None  # to be opened there
        self._chat = ChatLines()
        self._wire: Wire | None = None
        self._frames = Frames(limits.REPORT_BYTES)
        self._server = ServerClock()
        self.heard_at = 0.0
        self._answered = self._leaving = self._declined = False
        self._watchdog, self._count_alarm = Alarm(clock), Alarm(clock)

    # What fronts read

    @property
    def you(self) -> int | None:
        return self.deal.you if self.deal else None

    @property
    def me(self) -> messages.Person | None:
        return self.person(self.welcome.name) if self.welcome else None

    @property
    def has_controls(self) -> bool:
        return bool(self.roster and self.welcome and self.roster.first == self.welcome.name)

    @property
    def is_host(self) -> bool:
        return bool(self.roster and self.welcome and self.roster.host == self.welcome.name)

    @property
    def standings(self) -> messages.LeagueStandings | None:
        """The last that came, while the table still plays for that league."""
        table, league = self._league_table, self.roster.options.league if self.roster else ""
        return table if table and league and name_key(table.league) == name_key(league) else None

    @property
    def legal(self) -> tuple[Move, ...]:
        """The moves that can be made right now."""
        idle = not (self.moved or self.count or self.over or self.lost_at)
        return self.position.legal if self.position and idle else ()

    @property
    def reserve_up(self) -> bool:
        return bool(self._reserve_up)

    def supports(self, feature: str) -> bool:
        """Whether the server has named this feature too."""
        named = self.welcome.features if self.welcome else ()
        return not feature or feature in messages.shared_features(named)

    def person(self, name: str) -> messages.Person | None:
        people = self.roster.people if self.roster else ()
        return next((person for person in people if person.name == name), None)

    def until(self, server_time: float) -> float:
        return self._server.local(server_time) - self.clock.now()

    def server_now(self) -> float:
        return -self.until(0)

    # What fronts do

    def play(self, move: Move) -> None:
        if not self.deal or not self.position:
            raise Refusal("no_game")
        self.send(messages.Play(self.deal.game, self.position.step, move))
        self.moved = True

    def raise_seats(self, seats: Iterable[int]) -> None:
        """Give this player's whole answer."""
        late = self.count and not self.pass_ping and self._count_left(self.count) <= 0
        if not self.count or not self.counting or late:
            raise Refusal("no_count")
        raised = tuple(sorted(set(seats)))
        if not set(raised) <= set(self.count.seats):
            raise Refusal("answer_not_yours", rule="2.2")
        if raised != self.answer:
            self.answer = raised
            self._send_answer(final=False)

    def turn_reserve(self, up: bool) -> None:
        """Sets the reserve's standing answer. The server keeps it, so that it outlasts a break."""
        self._reserve_up = up
        if self._wire and self.supports("reserve"):
            self.send(messages.TurnReserve(up))

    def close_count(self) -> None:
        if self.counting:
            self._answered, self.counting = True, False
            if self.count and self.count.seats:
                self._send_answer(final=True)
            self._tell(Change.COUNT_CLOSED)

    def pong(self, at: float) -> None:
        if self._wire:
            self.send(messages.Pong(at))

    def point(self, move: Move) -> None:
        if not self.deal or not self.position:
            raise Refusal("no_game")
        self.send(messages.Point(self.deal.game, self.position.step, move))

    def guess(self, seat: int) -> None:
        if not self.deal or not self.count or not self.counting:
            raise Refusal("no_count")
        self.send(messages.Guess(self.deal.game, self.count.count, seat))

    def rate(self, ratings: dict[str, tuple[float, float]]) -> None:
        self.ratings = ratings
        self._tell(Change.RATED)

    def report_error(self, why: Refusal) -> None:
        self._tell(LocalError(why))

    def say(self, text: str) -> None:
        text = clean_chat(text)
        if self.lost_at:
            self.report_error(Refusal("chat_lost", text=text))
        else:
            self.send(messages.Say(text))
            self._chat.note_sent(text)

    def sit_out(self, out: bool) -> None:
        self.send(messages.SitOut(out))

    def hand_over(self, name: str, now: bool = False, leaving: bool = False) -> None:
        self.send(messages.OfferTable(name, now, leaving))

    def take_over(self) -> None:
        if not self.table_offered:
            raise Refusal("not_offered")
        if self.lost_at and self.open_table:
            self.open_table()
        else:
            self.send(messages.TakeOver(True))
            self.table_offered, self.table_accepted = False, True

    def decline_table(self) -> None:
        if (self.table_offered or self.table_accepted) and not self.lost_at:
            self.send(messages.TakeOver(False))
            self._declined = True
        self.table_offered = self.table_accepted = False

    def send(self, request: Request) -> None:
        if not self._wire:
            raise Refusal("not_connected")
        if not self.supports(request.feature):
            raise Refusal("server_lacks")
        data = encode(request)
        if len(data) > limits.REQUEST_BYTES:
            raise Refusal("frame_too_large", kib=limits.REQUEST_BYTES // 1024)
        self._wire.write(data)

    def rename(self, name: str) -> None:
        """The server hangs up on whoever leaves, and the next hello has the new name."""
        self.send(messages.Leave(False))
        self.details.name, self.renaming = name, True

    def leave(self, keep_seat: bool) -> None:
        """The session ends once the server has hung up, or has had time to."""
        if self._wire and not self._leaving:
            self._leaving = True
            self.send(messages.Leave(keep_seat))
            self._watchdog.after(LEAVE_TIMEOUT, self.disconnect)
        else:
            self.end(None)

    # What the connection does

    def attach(self, wire: Wire) -> None:
        """In place of a connection: whoever owns the wire calls `hear`, on this same clock."""
        self._wire = wire

    def connect(self, wire: Wire, token: str) -> None:
        self._wire = wire
        self._frames, self._server = Frames(limits.REPORT_BYTES), ServerClock()
        self.heard_at = self.clock.now()
        self._watch()
        self._chat.note_new_link()
        was_at = self.roster.lineage.id if self.roster and self.roster.lineage else ""
        self.send(self.details.hello(token, self.owner_secret, self.inherits, was_at))

    def offer_table(self) -> None:
        if not self.table_offered:
            self.table_offered = True
            self._tell(Change.TABLE_OFFERED)

    def receive(self, data: bytes) -> None:
        wire, self.heard_at = self._wire, self.clock.now()
        try:
            reports = [decode_report(body) for body in self._frames.feed(data)]
        except Refusal:
            self.end(Refusal("not_kinapa"))
            return
        for report in reports:
            if report and wire and self._wire is wire:
                if makes_sense(report, self.deal, self.position):
                    self.hear(report)
                elif self.position:  # or else it may be of a game that is no longer followed
                    self.end(Refusal("not_kinapa"))

    def disconnect(self) -> None:
        """The link is gone, or is given up for dead."""
        if self._leaving:
            self.end(None)
        elif self._hang_up():
            self.table_offered &= self.lost_at is not None
            self.lost_at = self.lost_at or self.clock.now()
            self._tell(Change.LINK_LOST)

    def end(self, cause: Refusal | None) -> None:
        if not self.ended:
            self._hang_up()
            self.ended, self.cause = True, cause
            self._tell(Change.ENDED)

    def _hang_up(self) -> bool:
        wire, self._wire = self._wire, None
        self._watchdog.clear()
        self._drop_count()
        if wire:
            wire.close()
        return wire is not None

    def _watch(self) -> None:
        left = self.heard_at + SILENCE - self.clock.now()
        if left > 0:
            self._watchdog.after(left + 0.001, self._watch)
        else:
            self.disconnect()

    def hear(self, report: Report) -> None:
        match report:
            case messages.Ping() if self.pass_ping:
                self._server.hear(messages.Ping(report.at), self.heard_at)  # not our trips
                self.pass_ping(report)
                return
            case messages.Ping():
                self._server.hear(report, self.heard_at)
                self.pong(report.at)
                self._time_count()
                return
            case messages.Goodbye(code, facts) if not self.inherits:  # else it is not the end
                self.end(Refusal(code, **facts))
                return
            case messages.Welcome():
                self.welcome, self.lost_at, self.inherits = report, None, None
                self.table_offered, self.details.flags = False, ()
                if self._reserve_up is None:
                    self._reserve_up = report.reserve_up
                elif self._reserve_up != report.reserve_up:
                    self.turn_reserve(self._reserve_up)
            case messages.Chat(name):
                if not self._chat.is_new(report, bool(self.welcome and self.welcome.name == name)):
                    return
            case messages.Roster():
                self._hear_roster(report)
            case messages.LeagueStandings():
                self._league_table = report
            case messages.Deal():
                if not self.deal or self.deal.game != report.game:
                    self.position = self.over = None
                self.deal = report
            case messages.Position():
                self._drop_count()
                self.position, self.moved = report, False
            case messages.Deadline() if self.position:
                self.position = replace(self.position, deadline=report.deadline)
            case messages.Count():
                self._drop_count()
                self.count, self.answer, self._answered = report, report.answer, False
            case messages.Over():
                self._drop_count()
                if self.over:
                    return
                self.over, self.ratings = report, {}
            case messages.Refused(code) if code != "move_made":  # the first one still stands
                self.moved = False
                if code.startswith("chat_"):
                    self._chat.note_refused()
        self._tell(report)
        if isinstance(report, messages.Count):
            self._time_count()
        elif isinstance(report, messages.Welcome):
            self.renaming = False
        elif isinstance(report, messages.Roster):
            self._review_offer(report.handover)

    def _review_offer(self, handover: messages.Handover | None) -> None:
        if not (handover and self.welcome and handover.to == self.welcome.name):
            self.table_offered = self.table_accepted = self._declined = False
        elif not (handover.accepted or self.table_accepted or self._declined):
            self.offer_table()

    def _hear_roster(self, roster: messages.Roster) -> None:
        self.roster = roster
        if self.welcome and roster.addresses:
            self.welcome = replace(self.welcome, addresses=roster.addresses)
        # If this table is lost while the link is down, it is opened again as it last was.
        self.details.code, self.details.options = roster.options.code, roster.options
        if not roster.deals or not (self.over or (roster.playing and not self.moving)):
            self._drop_count()
            self.deal = self.position = self.over = None
        if self.moving:
            self.moving = False
            self._tell(Change.TABLE_MOVED)
        for text in self._chat.take_lost():
            self.report_error(Refusal("chat_lost", text=text))

    def _time_count(self) -> None:
        """Open and close the count at the server's instants, by the best estimate so far."""
        count = self.count
        if not count or self._answered:
            return
        if not self.counting and (wait := self.until(count.start) - self.count_ahead) > 0:
            self._count_alarm.after(wait, self._open_count)
        elif not self.counting:
            self._open_count()
        elif not self.pass_ping:
            self._count_alarm.after(self._count_left(count), self.close_count)

    def _count_left(self, count: messages.Count) -> float:
        return self.until(count.start + count.length)

    def _open_count(self) -> None:
        self.counting = True
        self._time_count()
        self._tell(Change.COUNT_OPENED)

    def _drop_count(self) -> None:
        self._count_alarm.clear()
        if self.count and self._wire and not self._answered and not self.counting:
            self.counting = True  # over before it opened here; fronts still hear of both ends
            self._tell(Change.COUNT_OPENED)
        self.count = None
        if self.counting:
            self.counting = False
            self._tell(Change.COUNT_CLOSED)

    def _send_answer(self, final: bool) -> None:
        if self.deal and self.count:
            self.send(messages.Answer(self.deal.game, self.count.count, self.answer, final))

    def _tell(self, news: News) -> None:
        for listener in list(self.listeners):
            listener(news)
