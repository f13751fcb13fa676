"""Who is at a table. Every change to a member is made in this file, which keeps these true:

- No two members have the same `name_key`, and nobody is added whose name looks like another's.
- A bot has no token and no peer. A person is connected (`peer`), away (`away_since`) or has
  `left`: exactly one of the three, from the moment that the table has let them in.
- `playing` is true from a game's deal to its end, for its players alone. Nobody who is playing is
  dropped, so a running game's names stay taken.
- `stood_in` is true only of somebody who is playing and away.
- `idle` is true only of somebody who is connected.
- A token that was barred proves nobody.
"""

import hashlib
import hmac
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from msgspec import convert
from msgspec.structs import asdict

from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.clock import Clock
from kinapa.protocol.codec import encode
from kinapa.protocol.messages import Person, Report
from kinapa.protocol.options import Options
from kinapa.protocol.text import look_alike, name_key
from kinapa.server.net.peer import Peer
from kinapa.server.schema import SavedMember

BOT_NAMES = (
    "Minou Médor Pistache Filou Caramel Biscotte Réglisse Moustache "
    "Praline Nougat Câpre Brioche Cachou Noisette Pépite Muscade"
)
UNCLAIMED = ""  # in place of a token: the place goes to whoever comes under its name
STAND_IN_AFTER = 10.0  # a shorter absence changes nothing for anybody
TIME_OUTS = 2  # in a row, after which somebody is idle
_MOST_BARRED = 200


@dataclass(eq=False, slots=True)
class Member:
    """Somebody at a table. A member outlives any one connection."""

    name: str
    token: str | None  # the digest of the person's secret; a bot has none
    watches: bool = False  # by choice, and so is never dealt in
    left: bool = False  # by choice, in mid-game: the seat is a bot's unless they come back
    last_deal: int = 0  # the last of the table's deals that they were in
    streak: int = 0  # how many deals in a row, for taking turns at a full table
    organises: bool = False  # has set the options, and so keeps the controls even if watching
    program: bool = False  # somebody's own bot, which connects as a person does
    owns: bool = False  # the server's folder
    sits_out: bool = False
    reserve_up: bool = False
    peer: Peer | None = None
    shown_game: str | None = None  # the id of the game that they play or watch
    playing: bool = False
    away_since: float | None = None
    stood_in: bool = False
    ready: bool = False
    abandons: bool = False
    time_outs: int = 0
    quit: bool = False  # by choice, but keeping the seat
    removed: bool = False
    seen: bool = False  # since the server started, or since the host chose to play on alone
    heard_until: float | None = None  # what was sent before this has reached them

    @property
    def idle(self) -> bool:
        return self.time_outs >= TIME_OUTS and self.peer is not None

    @property
    def wants_to_play(self) -> bool:
        return not (self.watches or self.sits_out)

    @property
    def is_bot(self) -> bool:
        return self.token is None

    @property
    def automatic(self) -> bool:
        """Whether a bot decides for this member now."""
        return self.is_bot or self.left or self.stood_in or self.idle

    def send(self, report: Report) -> None:
        if self.peer:
            self.peer.send(report)


def broadcast(members: Iterable[Member], report: Report) -> None:
    data = encode(report)
    for member in members:
        if member.peer and member.peer.understands(report):
            member.peer.write(data)


def digest(token: str) -> str:
    """What the server keeps of a token: enough to know it, too little to use it."""
    return hashlib.sha256(token.encode()).hexdigest()


class Members:
    def __init__(self, clock: Clock, saved: list[SavedMember], barred: list[str]) -> None:
        self._clock = clock
        self._all = [Member(**asdict(member)) for member in saved]
        self.barred = barred

    # Reading

    def __iter__(self) -> Iterator[Member]:
        return iter(self._all)

    @property
    def people(self) -> list[Member]:
        return [member for member in self._all if not member.is_bot and not member.left]

    @property
    def present(self) -> list[Member]:
        return [member for member in self._all if member.peer]

    @property
    def willing(self) -> list[Member]:
        return [member for member in self._all if member.peer and member.wants_to_play]

    @property
    def bots(self) -> list[Member]:
        return [member for member in self._all if member.is_bot]

    @property
    def first(self) -> Member | None:
        """Who has the controls: the owner, else the earliest player, watcher or program.

        They stay with somebody whose link has only just dropped.
        """
        people = self.people
        first = min(
            filter(self.is_here, people),
            key=lambda m: (not m.owns, m.program, m.watches and not m.organises),
            default=None,
        )
        if first and first.watches and not (first.owns or first.organises or self.willing):
            return next((member for member in people if not member.watches), first)
        return first

    @property
    def host(self) -> Member | None:
        return next((m for m in self._all if m.owns and self.is_here(m)), None)

    def away_for(self, member: Member) -> float:
        return 0 if member.away_since is None else self._clock.now() - member.away_since

    def is_here(self, member: Member) -> bool:
        """Connected, or so lately that they are waited for."""
        gone = member.away_since is None or member.quit or self.away_for(member) >= STAND_IN_AFTER
        return member.peer is not None or not gone

    def named(self, name: str) -> Member | None:
        key = name_key(name)
        return next((member for member in self._all if name_key(member.name) == key), None)

    def _looking_like(self, name: str) -> list[Member]:
        return [member for member in self._all if look_alike(member.name, name)]

    def returning(self, name: str, token: str) -> Member | None:
        """The member whom this name and this token together prove."""
        member = self.named(name)
        proven = member and member.token and hmac.compare_digest(member.token, token)
        return member if proven and token not in self.barred else None

    def audience(self, game: str) -> list[Member]:
        """Those who are connected, and play or watch this game."""
        return [member for member in self._all if member.peer and member.shown_game == game]

    def next_players(self, options: Options) -> list[Member]:
        """People who are here, those who have waited longest first; then bots in the seats left."""
        willing = self.willing
        chosen = sorted(willing, key=lambda m: (m.last_deal, m.streak))[: options.capacity]
        people = [member for member in willing if member in chosen]
        return people + self.bots[: options.capacity - len(people)]

    def describe(self, seated: list[Member]) -> tuple[Person, ...]:
        return tuple(
            Person(
                member.name,
                bot=member.is_bot,
                seated=member in seated,
                away=not member.is_bot and not member.peer,
                stood_in=member.automatic and not member.is_bot,
                poor_link=member.peer is not None and member.peer.heartbeat.poor,
                ready=member.ready,
                abandons=member.abandons,
                idle=member.idle,
                sits_out=member.sits_out,
            )
            for member in sorted(self._all, key=lambda member: member.is_bot)
        )

    def save(self) -> list[SavedMember]:
        return [convert(member, SavedMember, from_attributes=True) for member in self._all]

    def save_as_dealt(self, dealt: Collection[str], deal: int) -> list[SavedMember]:
        """As they will be after `deal_in`, since a deal is saved before it is made."""
        saved = self.save()
        for member in saved:
            _count_deal(member, dealt, deal)
        return saved

    # Coming and going

    def add(self, name: str, token: str) -> Member:
        if token in self.barred:
            raise Refusal("removed")
        if (place := self.named(name)) and place.token == UNCLAIMED:
            place.token = token
            return place
        namesakes = self._looking_like(name)
        if any(not namesake.is_bot or namesake.playing for namesake in namesakes):
            raise Refusal("name_taken", name=name)
        if len(self.people) >= limits.PEOPLE_AT_A_TABLE:
            raise Refusal("table_full", most=limits.PEOPLE_AT_A_TABLE)
        for namesake in namesakes:
            self.drop(namesake)
        self._all.append(Member(name, token))
        return self._all[-1]

    def connect(self, member: Member, peer: Peer, watches: bool, program: bool, owns: bool) -> None:
        """The newest connection to a seat wins, even if an older one's hello was held up."""
        old = member.peer
        if old and old.heartbeat.connected_at > peer.heartbeat.connected_at:
            raise Refusal("replaced")
        if not member.playing:
            member.watches, member.program = watches, program
        self._note_last_heard(member)
        member.owns, member.quit, member.seen = owns, False, True
        member.peer, member.away_since, member.stood_in, member.left = peer, None, False, False
        if old:
            old.dismiss(Refusal("replaced"))

    def disconnect(self, member: Member) -> None:
        self._note_last_heard(member)
        member.peer, member.away_since, member.ready = None, self._clock.now(), False

    @staticmethod
    def _note_last_heard(member: Member) -> None:
        if member.peer:
            member.heard_until = member.peer.heartbeat.last_pong - member.peer.heartbeat.worst_trip

    def expect(self, people: Iterable[Person], playing: bool) -> None:
        """Those of an inherited table. A game that was cut short needs no new agreement."""
        for person in people:
            if (member := self.named(person.name)) and not member.is_bot:
                member.ready, member.quit = playing or person.ready, person.away

    def forget_tokens(self) -> None:
        for member in self.people:
            member.token = UNCLAIMED

    def leave(self, member: Member, why: Refusal | None) -> None:
        """They are dropped once they are not playing. Until then a bot has their seat."""
        peer, member.peer = member.peer, None
        member.left, member.away_since, member.stood_in = True, None, False
        if peer and why:
            peer.dismiss(why)
        elif peer:
            peer.close()

    def bar(self, member: Member) -> None:
        member.removed = True
        if member.token:
            self.barred = [*self.barred, member.token][-_MOST_BARRED:]

    def drop(self, member: Member) -> None:
        assert not member.playing
        self._all.remove(member)

    def restart_absence(self, members: Iterable[Member]) -> None:
        """Those of them who are away have been so only from now."""
        for member in members:
            if not (member.peer or member.is_bot or member.left):
                member.away_since = self._clock.now()

    def fit_bots(self, count: int) -> None:
        for bot in self.bots[count:]:
            self.drop(bot)
        if missing := count - len(self.bots):
            names = (name for name in _bot_names() if not self._looking_like(name))
            self._all += [Member(next(names), None) for _ in range(missing)]

    # Games

    def deal_in(self, dealt: Collection[str], deal: int) -> None:
        for member in self._all:
            member.ready = member.abandons = member.quit = False
            _count_deal(member, dealt, deal)

    def players_named(self, names: Iterable[str]) -> list[Member]:
        """A finished game may name somebody who has gone since."""
        here = {member.name: member for member in self._all}
        return [here.get(name) or Member(name, None) for name in names]

    def begin_playing(self, players: Iterable[Member]) -> None:
        for member in players:
            member.playing = True

    def stop_playing(self, players: list[Member]) -> None:
        for member in players:
            member.playing = member.stood_in = False

    def show_game(self, member: Member, game: str) -> None:
        member.shown_game = game

    def forget_games(self) -> None:
        for member in self._all:
            member.last_deal, member.streak, member.shown_game = 0, 0, None

    def set_stood_in(self, member: Member, stood_in: bool) -> None:
        member.stood_in = stood_in

    # What they ask for

    def set_ready(self, member: Member, ready: bool) -> None:
        member.ready = ready

    def set_abandons(self, member: Member, agrees: bool) -> None:
        member.abandons = agrees

    def turn_reserve(self, member: Member, up: bool) -> None:
        member.reserve_up = up

    def set_quit(self, member: Member) -> None:
        member.quit = True

    def set_sits_out(self, member: Member, out: bool) -> None:
        member.sits_out, member.watches = out, member.watches and out

    def note_time_out(self, member: Member) -> None:
        member.time_outs += 1

    def note_act(self, member: Member) -> None:
        member.time_outs = 0

    def give_up_on_the_absent(self) -> None:
        for member in self._all:
            member.seen = member.peer is not None

    def set_organiser(self, member: Member) -> None:
        member.organises = True


def _count_deal(member: Member | SavedMember, dealt: Collection[str], deal: int) -> None:
    if member.name in dealt:
        member.last_deal, member.streak = deal, member.streak + 1
    else:
        member.streak = 0


def _bot_names() -> Iterator[str]:
    yield from BOT_NAMES.split()
    for serial in range(2, limits.PEOPLE_AT_A_TABLE):
        yield from (f"{name} {serial}" for name in BOT_NAMES.split())
