"""What a client knows and does, with no I/O: bytes and time come in, bytes and news go out.

Every front shows a session and acts through it. It holds no rules, and only it writes its fields.
"""

import dataclasses
from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from kinapa.client.session.chat import ChatLines
from kinapa.client.session.counting import LocalCount
from kinapa.client.session.follower import Follower
from kinapa.client.session.joining import JoinDetails
from kinapa.client.session.news import Change, LocalError, News
from kinapa.engine.moves import Move
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits, messages
from kinapa.protocol.clock import SILENCE, Alarm, Clock, ServerClock
from kinapa.protocol.codec import decode_report, encode
from kinapa.protocol.framing import Frames, Wire
from kinapa.protocol.messages import Report, Request
from kinapa.protocol.permissions import objection
from kinapa.protocol.sense import makes_sense
from kinapa.protocol.text import clean_chat, name_key

LEAVE_TIMEOUT = 0.6


class Session:
    def __init__(self, clock: Clock, details: JoinDetails) -> None:
        self.clock, self.details = clock, details
        self.listeners: list[Callable[[News], None]] = []
        # What the server has said
        self.welcome: messages.Welcome | None = None
        self.roster: messages.Roster | None = None
        self.deal: messages.Deal | None = None
        self.position: messages.Position | None = None
        self.over: messages.Over | None = None
        self.ratings: dict[str, tuple[float, float]] = {}  # after that game, and how they moved
        self._standings: messages.LeagueStandings | None = None
        # What the player has done
        self.move_sent = False  # A move is on its way, and has not been refused.
        self._reserve_up: bool | None = None  # It is None until the player or the server has said.
        self._leaving = False
        # The link
        self.heard_at = 0.0
        self.lost_at: float | None = None
        self.ended = False
        self.cause: Refusal | None = None  # This is why it ended, unless the player chose to go.
        self._wire: Wire | None = None
        self._token_for: Callable[[str], str] = str
        self._frames, self._server_clock = Frames(limits.REPORT_BYTES), ServerClock()
        self._watchdog = Alarm(clock)
        self._pass_ping: Callable[[messages.Ping], None] | None = None
        self.player_answers: Callable[[], bool] = lambda: True
        # Its parts
        self.follower = Follower(self, self._tell)
        self.local_count = LocalCount(clock, self.until, self._send_answer, self._tell)
        self._chat = ChatLines()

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
        """Gives the last that came, while the table still plays for that league."""
        last, league = self._standings, self.roster.options.league if self.roster else ""
        return last if last and league and name_key(last.league) == name_key(league) else None

    @property
    def legal(self) -> tuple[Move, ...]:
        """Gives the moves that can be made right now."""
        free = not (self.move_sent or self.count or self.over or self.lost_at)
        return self.position.legal if self.position and free else ()

    @property
    def count(self) -> messages.Count | None:
        return self.local_count.count

    @property
    def counting(self) -> bool:
        return self.local_count.stage == "open"

    @property
    def answer(self) -> tuple[int, ...]:
        return self.local_count.answer

    @property
    def reserve_up(self) -> bool:
        return bool(self._reserve_up)

    def supports(self, feature: str) -> bool:
        """Tells whether the server has named this feature too."""
        named = self.welcome.features if self.welcome else ()
        return not feature or (feature in named and feature in messages.FEATURES)

    def objection(self, request: Request) -> Refusal | None:
        """Gives the reason for which this request would be refused now, if there is one."""
        if self.lost_at is not None or not self.roster or not self.welcome:
            return Refusal("not_connected")
        if not self.supports(request.feature):
            return Refusal("server_lacks")
        return objection(self.roster, self.welcome.name, request)

    def person(self, name: str) -> messages.Person | None:
        people = self.roster.people if self.roster else ()
        return next((person for person in people if person.name == name), None)

    def until(self, server_time: float) -> float:
        return self._server_clock.local(server_time) - self.clock.now()

    def server_now(self) -> float:
        return -self.until(0)

    # What fronts do

    def play(self, move: Move) -> None:
        if not self.deal or not self.position:
            raise Refusal("no_game")
        self.send(messages.Play(self.deal.game, self.position.step, move))
        self.move_sent = True

    def raise_seats(self, seats: Iterable[int]) -> None:
        """Gives this player's whole answer."""
        self.local_count.raise_seats(seats)

    def turn_reserve(self, up: bool) -> None:
        """Sets the reserve's standing answer. The server keeps it, so that it outlasts a break."""
        self._reserve_up = up
        if self._wire and self.supports("reserve"):
            self.send(messages.TurnReserve(up))

    def point(self, move: Move) -> None:
        if not self.deal or not self.position:
            raise Refusal("no_game")
        self.send(messages.Point(self.deal.game, self.position.step, move))

    def guess(self, seat: int) -> None:
        if not self.deal or not self.count or not self.counting:
            raise Refusal("no_count")
        self.send(messages.Guess(self.deal.game, self.count.count, seat))

    def say(self, text: str) -> None:
        text = clean_chat(text)
        if self.lost_at:
            self.report_error(Refusal("chat_lost", text=text))
        else:
            self.send(messages.Say(text))
            self._chat.note_sent(text)

    def sit_out(self, out: bool) -> None:
        """Somebody who came to watch, and is dealt in, must not say otherwise on reconnecting."""
        self.send(messages.SitOut(out))
        self._change_details(watch=self.details.watch and out)

    def rename(self, name: str) -> None:
        self.send(messages.Rename(name, self._token_for(name)))

    def leave(self, keep_seat: bool) -> None:
        """The session ends once the server has hung up, or has had time to."""
        if self._wire and not self._leaving:
            self._leaving = True
            self.send(messages.Leave(keep_seat))
            self._watchdog.after(LEAVE_TIMEOUT, self.disconnect)
        else:
            self.end(None)

    def send(self, request: Request) -> None:
        if not self._wire:
            raise Refusal("not_connected")
        if not self.supports(request.feature):
            raise Refusal("server_lacks")
        data = encode(request)
        if len(data) > limits.REQUEST_BYTES:
            raise Refusal("frame_too_large", kib=limits.REQUEST_BYTES // 1024)
        self._wire.write(data)

    def rate(self, ratings: dict[str, tuple[float, float]]) -> None:
        self.ratings = ratings
        self._tell(Change.RATED)

    def report_error(self, why: Refusal) -> None:
        self._tell(LocalError(why))

    # What a gateway does, whose player is beyond a further link

    def relay(
        self, pass_ping: Callable[[messages.Ping], None], player_answers: Callable[[], bool]
    ) -> None:
        """Leaves pings and a count's end to the player's device, so that its link is measured."""
        self._pass_ping, self.player_answers = pass_ping, player_answers
        self.local_count.leave_closing_to_front()

    def pong(self, at: float) -> None:
        if self._wire:
            self.send(messages.Pong(at))

    # What the connection does

    def attach(self, wire: Wire) -> None:
        """Takes a wire in place of a connection. Its owner calls `hear`, on this same clock."""
        self._wire = wire

    def connect(self, wire: Wire, token_for: Callable[[str], str], owner_secret: str = "") -> None:
        """`token_for` gives a name's token at this server. Only a host has an `owner_secret`."""
        self._wire, self._token_for = wire, token_for
        self._frames, self._server_clock = Frames(limits.REPORT_BYTES), ServerClock()
        self.heard_at = self.clock.now()
        self._watch()
        self._chat.note_new_link()
        lineage, inheritance = self.follower.lineage, self.follower.inheritance
        token = token_for(self.details.name)
        self.send(
            self.details.hello(token, owner_secret, inheritance, lineage.id if lineage else "")
        )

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
                elif self.position:  # With none, it may be of a game that is no longer followed.
                    self.end(Refusal("not_kinapa"))

    def disconnect(self) -> None:
        """Takes note that the link is gone, or gives it up for dead."""
        if self._leaving:
            self.end(None)
        elif self._hang_up():
            if self.lost_at is None:
                self.lost_at = self.clock.now()
                self.follower.lose_link()
            self._tell(Change.LINK_LOST)

    def end(self, cause: Refusal | None) -> None:
        if not self.ended:
            self._hang_up()
            self.ended, self.cause = True, cause
            self.follower.hear(Change.ENDED)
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

    # What the server says

    def hear(self, report: Report) -> None:
        match report:
            case messages.Ping():
                self._hear_ping(report)
            case messages.Goodbye(code, facts) if self.follower.inheritance:
                self.follower.fail_to_open(Refusal(code, **facts))
            case messages.Goodbye(code, facts):
                self.end(Refusal(code, **facts))
            case messages.LatestSnapshot():
                self.follower.hear(report)
            case _ if self._take_in(report):
                self._tell(report)
                self._follow_up(report)

    def _hear_ping(self, ping: messages.Ping) -> None:
        if self._pass_ping:
            # The trips that it tells of are the device's, and would spoil this clock's estimate.
            self._server_clock.hear(messages.Ping(ping.at), self.heard_at)
            self._pass_ping(ping)
        else:
            self._server_clock.hear(ping, self.heard_at)
            self.pong(ping.at)
            self.local_count.time()

    def _take_in(self, report: Report) -> bool:
        """Tells whether the report is news, since some are sent again after a reconnection."""
        match report:
            case messages.Position():
                self._drop_count()
                self.position, self.move_sent = report, False
            case messages.Count():
                self._drop_count()
                self.local_count.announce(report)
            case messages.Deadline() if self.position:
                self.position = replace(self.position, deadline=report.deadline)
            case messages.Deal():
                if not self.deal or self.deal.game != report.game:
                    self.position = self.over = None
                self.deal = report
            case messages.Over():
                self._drop_count()
                if self.over:
                    return False
                self.over, self.ratings = report, {}
            case messages.Welcome():
                self._take_welcome(report)
            case messages.Roster():
                self._take_roster(report)
            case messages.Renamed(name) if self.welcome:
                self.welcome = replace(self.welcome, name=name)
                self._change_details(name=name)
            case messages.Moved(code=code) if code:
                self._change_details(code=code)
            case messages.LeagueStandings():
                self._standings = report
            case messages.Chat(name):
                return self._chat.is_new(report, bool(self.welcome and self.welcome.name == name))
            case messages.Refused(code) if code != "move_made":  # The first move still stands.
                self.move_sent = False
                if code.startswith("chat_"):
                    self._chat.note_refused()
        return True

    def _follow_up(self, report: Report) -> None:
        """Does what fronts must hear of only after the report itself."""
        match report:
            case messages.Count():
                self.local_count.time()
            case messages.Roster() | messages.Moved() if not self.ended:
                self.follower.hear(report)
            case messages.LeagueStandings() | messages.Over() if self.details.via:
                # A guest has no archive in which to rate the game, so takes the server's figures.
                over, standings = self.over, self.standings
                changes = standings.changes.get(over.game) if over and standings else None
                if changes and not self.ratings:
                    self.rate(changes)

    def _take_welcome(self, welcome: messages.Welcome) -> None:
        self.welcome, self.lost_at = welcome, None
        # A change of name may have been granted as the last link died.
        renamed = self.roster and name_key(welcome.name) != name_key(self.details.name)
        self._change_details(flags=(), name=welcome.name if renamed else self.details.name)
        self.follower.hear(welcome)
        if self._reserve_up is None:
            self._reserve_up = welcome.reserve_up
        elif self._reserve_up != welcome.reserve_up:
            self.turn_reserve(self._reserve_up)

    def _take_roster(self, roster: messages.Roster) -> None:
        self.roster = roster
        if self.welcome and roster.addresses:
            self.welcome = replace(self.welcome, addresses=roster.addresses)
        # If this table is lost while the link is down, it is opened again as it last was.
        self._change_details(code=roster.options.code, options=roster.options)
        game_goes_on = roster.playing and not self.follower.moving
        if not roster.deals or not (self.over or game_goes_on):
            self._drop_count()
            self.deal = self.position = self.over = None
        self.follower.arrive()
        for text in self._chat.take_lost():
            self.report_error(Refusal("chat_lost", text=text))

    def _change_details(self, **changes: Any) -> None:
        self.details = dataclasses.replace(self.details, **changes)

    def _drop_count(self) -> None:
        self.local_count.drop(ran_elsewhere=self._wire is not None)

    def _send_answer(self, final: bool) -> None:
        if self.deal and self.count:
            self.send(messages.Answer(self.deal.game, self.count.count, self.answer, final))

    def _tell(self, news: News) -> None:
        for listener in list(self.listeners):
            listener(news)
