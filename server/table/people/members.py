"""A table's members. Every change to one is made in this file, which keeps these true:

- No two members have the same `name_key`.
- A member's presence changes only as `presence.TRANSITIONS` allows.
- `playing` is true from a game's deal to its end, for its players alone. Nobody who is playing is
  dropped, so a running game's names stay taken.
- Only somebody who is playing has a stand-in.
"""

import hashlib
import hmac
from collections.abc import Collection, Iterable, Iterator

from msgspec.structs import replace

from kinapa.engine.refusal import Refusal
from kinapa.engine.teams import TEAMS, Team
from kinapa.protocol import limits
from kinapa.protocol.clock import Clock
from kinapa.protocol.messages import Hello
from kinapa.protocol.options import Options
from kinapa.protocol.text import look_alike, name_key
from kinapa.server.net.peer import Peer
from kinapa.server.state.member import UNCLAIMED, Member
from kinapa.server.state.presence import Away, Computer, Connected, Event, Left, next_presence
from kinapa.server.state.table import TableState

BOT_NAMES = (
    "Minou Médor Pistache Filou Caramel Biscotte Réglisse Moustache "
    "Praline Nougat Câpre Brioche Cachou Noisette Pépite Muscade"
)
_MOST_BARRED = 200
_HAS_A_PLACE = Connected, Away


def digest(token: str) -> str:
    """Gives what the server keeps of a token: enough to know it, and too little to use it."""
    return hashlib.sha256(token.encode()).hexdigest()


def is_from_television(hello: Hello, peer: Peer) -> bool:
    """Only a gateway is believed, since a television is in no list and cannot be removed."""
    return hello.television and hello.watch and peer.is_guest


class Members:
    def __init__(self, clock: Clock, state: TableState) -> None:
        self._clock, self._state, self._all = clock, state, state.members

    # Reading

    def __iter__(self) -> Iterator[Member]:
        return iter(self._all)

    @property
    def people(self) -> list[Member]:
        """Gives those who have a place, whether they are connected or away."""
        return [member for member in self._all if isinstance(member.presence, _HAS_A_PLACE)]

    @property
    def connected(self) -> list[Member]:
        return [member for member in self._all if member.presence.peer]

    @property
    def present(self) -> list[Member]:
        """Gives those who are connected, without the televisions."""
        return [member for member in self.connected if not member.television]

    @property
    def willing(self) -> list[Member]:
        return [member for member in self._all if member.peer and member.wants_to_play]

    @property
    def expected(self) -> list[Member]:
        return [member for member in self._all if member.is_away("expected")]

    @property
    def bots(self) -> list[Member]:
        return [member for member in self._all if member.is_bot]

    @property
    def first(self) -> Member | None:
        """Gives who has the controls: the host, or else the earliest player, watcher or program."""
        first = min(
            (member for member in self._all if member.is_here and not member.television),
            key=lambda m: (not m.owns, m.program, m.watches and not m.organises),
            default=None,
        )
        if first and first.watches and not (first.owns or first.organises or self.willing):
            # A watcher who is left alone must not take the controls from players who are away.
            return next((member for member in self.people if not member.watches), first)
        return first

    @property
    def host(self) -> Member | None:
        return next((member for member in self._all if member.owns and member.is_here), None)

    def is_alone(self, member: Member) -> bool:
        """Tells whether nobody else has a place, but for televisions."""
        return all(other is member or other.television for other in self.people)

    def is_television(self, name: str) -> bool:
        member = self.named(name)
        return member is not None and member.television

    def away_for(self, member: Member) -> float:
        return self._clock.now() - member.absence.since if member.absence else 0

    def named(self, name: str) -> Member | None:
        key = name_key(name)
        return next((member for member in self._all if name_key(member.name) == key), None)

    def proven_by(self, name: str, token: str, reconnects: bool) -> Member | None:
        """Gives the member whose name and token these are.

        A client that `reconnects` may not have heard that its change of name was granted.
        """
        key = name_key(name)
        for member in self._all:
            proofs = [(member.name, member.token)]
            if reconnects and member.formerly:
                proofs.append(member.formerly)
            if any(hmac.compare_digest(t, token) and name_key(n) == key for n, t in proofs):
                return None if member.token in self._state.barred else member
        return None

    def audience(self, game: str) -> list[Member]:
        """Gives those who are connected, and play or watch this game."""
        return [
            member for member in self._all if member.shown_game == game and member.presence.peer
        ]

    def next_players(self, options: Options) -> list[Member]:
        """Gives the people who have waited longest for a game, and bots for the seats left."""
        willing = self.willing
        queue = sorted(willing, key=lambda member: (member.last_deal, member.streak))
        chosen = queue[: options.capacity]
        if options.teams:
            queues = ([member for member in queue if member.team == team] for team in TEAMS)
            chosen = [member for each in queues for member in each[: options.capacity // 2]]
        people = [member for member in willing if member in chosen]
        return people + self.bots[: options.capacity - len(people)]

    def players_named(self, names: Iterable[str]) -> list[Member]:
        """A finished game may name somebody who has since gone, or changed their name."""
        known = {member.formerly[0]: member for member in self._all if member.formerly}
        known |= {member.name: member for member in self._all}
        return [known.get(name) or Member(name, Left()) for name in names]

    # Coming and going

    def is_barred(self, name: str, token: str) -> bool:
        return token in self._state.barred or name_key(name) in self._state.barred_names

    def claim(self, name: str, token: str) -> Member | None:
        """Gives this name's place to its first comer, if the place came here with the table."""
        place = self.named(name)
        if not place or place.token != UNCLAIMED or place not in self.people:
            return None
        place.token = token
        return place

    def give_place(self, member: Member, token: str) -> None:
        """From now on this token proves their place, and their old one does not."""
        member.token, member.formerly = token, None

    def add(self, name: str, token: str) -> Member:
        """The name must have passed `name_objection`."""
        if len(self.people) >= limits.PEOPLE_AT_A_TABLE:
            raise Refusal("table_full", most=limits.PEOPLE_AT_A_TABLE)
        self._drop_bots_like(name)
        self._all.append(member := Member(name, token=token))
        return member

    def connect(self, member: Member, peer: Peer, hello: Hello, owns: bool) -> None:
        """The newest connection to a seat wins, even if an older one's hello was held up."""
        old = member.peer
        if old and old.heartbeat.connected_at > peer.heartbeat.connected_at:
            raise Refusal("replaced")
        if not member.playing:
            member.watches, member.program = hello.watch, hello.bot
            member.television = is_from_television(hello, peer)
        member.owns, member.learning = owns, False
        self.apply(member, "connect", peer)
        if old:
            old.dismiss(Refusal("replaced"))

    def apply(self, member: Member, event: Event, peer: Peer | None = None) -> None:
        """Changes their presence. It is for the caller to close a connection that they had."""
        if old := member.peer:
            member.heard_until = old.heartbeat.last_pong - old.heartbeat.worst_trip
        member.presence = next_presence(member.presence, event, self._clock.now(), peer)

    def bar(self, member: Member) -> None:
        """The name is barred too, since no token moves with the table."""
        state = self._state
        state.barred = [*state.barred, member.token][-_MOST_BARRED:]
        state.barred_names = [*state.barred_names, name_key(member.name)][-_MOST_BARRED:]

    def drop(self, member: Member) -> None:
        assert not member.playing
        self._all.remove(member)

    def restart_absences(self) -> None:
        """Times each absence from now, since nobody could come back while the server slept."""
        for member in self._all:
            if member.absence:
                member.presence = replace(member.absence, since=self._clock.now())

    def stand_in_for(self, member: Member, excused: bool = False) -> None:
        assert member.absence and member.playing
        excused = excused or member.absence.excused
        member.presence = replace(member.absence, stood_in=True, excused=excused)

    def forget_tokens(self) -> None:
        for member in self.people:
            member.token, member.formerly = UNCLAIMED, None

    def fit_bots(self, count: int) -> None:
        for bot in self.bots[count:]:
            self.drop(bot)
        names = (n for n in _bot_names() if not any(look_alike(m.name, n) for m in self._all))
        for _ in range(count - len(self.bots)):
            self._all.append(Member(next(names), Computer()))

    def _drop_bots_like(self, name: str) -> None:
        for bot in self.bots:
            if look_alike(bot.name, name):
                self.drop(bot)

    # Games

    def deal_in(self, dealt: Collection[str], deal: int) -> None:
        for member in self._all:
            member.ready = member.abandons = False
            if member.name in dealt:
                member.last_deal, member.streak = deal, member.streak + 1
            else:
                member.streak = 0

    def begin_playing(self, players: Iterable[Member]) -> None:
        for member in players:
            member.playing = True

    def stop_playing(self, players: Iterable[Member]) -> None:
        for member in players:
            member.playing = False
            if member.absence:
                member.presence = replace(member.absence, stood_in=False, excused=False)

    def show_game(self, member: Member, game: str) -> None:
        member.shown_game = game

    def forget_games(self) -> None:
        for member in self._all:
            member.last_deal = member.streak = 0

    # What they ask for

    def rename(self, member: Member, name: str, token: str) -> None:
        """The name must have passed `name_objection`."""
        self._drop_bots_like(name)
        member.formerly = member.name, member.token
        member.name, member.token = name, token

    def set_ready(self, member: Member, ready: bool) -> None:
        member.ready = ready

    def set_abandons(self, member: Member, agrees: bool) -> None:
        member.abandons = agrees

    def set_sits_out(self, member: Member, out: bool) -> None:
        """Somebody who came to watch is dealt in by the same request."""
        member.sits_out, member.watches = out, member.watches and out

    def set_team(self, member: Member, team: Team | None) -> None:
        member.team = team

    def set_learning(self, member: Member, learning: bool) -> None:
        member.learning = learning

    def set_organiser(self, member: Member) -> None:
        member.organises = True

    def turn_reserve(self, member: Member, up: bool) -> None:
        member.reserve_up = up

    def note_time_out(self, member: Member) -> None:
        member.time_outs += 1

    def note_act(self, member: Member) -> None:
        member.time_outs = 0


def _bot_names() -> Iterator[str]:
    yield from BOT_NAMES.split()
    for serial in range(2, limits.PEOPLE_AT_A_TABLE):
        yield from (f"{name} {serial}" for name in BOT_NAMES.split())
