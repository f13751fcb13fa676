"""Who is at a table: their names, their tokens, the bots, and who plays next."""

import hashlib
import hmac
from collections.abc import Iterator

from msgspec import convert
from msgspec.structs import asdict

from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits
from kinapa.protocol.messages import Person
from kinapa.protocol.options import Options
from kinapa.protocol.text import name_key
from kinapa.server.schema import SavedMember
from kinapa.server.table.member import Member

BOT_NAMES = (
    "Minou", "Médor", "Pistache", "Filou", "Caramel", "Biscotte", "Réglisse", "Moustache",
    "Praline", "Nougat", "Câpre", "Brioche", "Cachou", "Noisette", "Pépite", "Muscade",
)  # fmt: skip
_MOST_BARRED = 200


def digest(token: str) -> str:
    """What the server keeps of a token: enough to know it, too little to use it."""
    return hashlib.sha256(token.encode()).hexdigest()


class Company:
    def __init__(self, saved: list[SavedMember], barred: list[str]) -> None:
        self.members = [Member(**asdict(member)) for member in saved]
        self.barred = barred

    def __iter__(self) -> Iterator[Member]:
        return iter(self.members)

    @property
    def people(self) -> list[Member]:
        return [member for member in self.members if not member.is_bot and not member.left]

    @property
    def present(self) -> list[Member]:
        return [member for member in self.members if member.peer]

    @property
    def willing(self) -> list[Member]:
        return [member for member in self.present if not member.watches]

    @property
    def bots(self) -> list[Member]:
        return [member for member in self.members if member.is_bot]

    @property
    def first(self) -> Member | None:
        """Who has the table's controls: the earliest comer; players, then watchers, then bots."""
        return min(
            self.present, key=lambda m: (m.program, m.watches and not m.organises), default=None
        )

    def named(self, name: str) -> Member | None:
        key = name_key(name)
        return next((member for member in self.members if name_key(member.name) == key), None)

    def returning(self, name: str, token: str) -> Member | None:
        """The member whom this name and this token together prove."""
        member = self.named(name)
        proven = member and member.token and hmac.compare_digest(member.token, token)
        return member if proven and token not in self.barred else None

    def add(self, name: str, token: str, watches: bool) -> Member:
        if token in self.barred:
            raise Refusal("removed")
        namesake = self.named(name)
        if namesake and (not namesake.is_bot or namesake.playing):
            raise Refusal("name_taken", name=name)
        if len(self.people) >= limits.PEOPLE_AT_A_TABLE:
            raise Refusal("table_full", most=limits.PEOPLE_AT_A_TABLE)
        if namesake:
            self.drop(namesake)
        self.members.append(Member(name, token, watches))
        return self.members[-1]

    def drop(self, member: Member) -> None:
        self.members.remove(member)
        if member.game:
            member.game.audience.remove(member)
            member.game = None

    def bar(self, member: Member) -> None:
        if member.token:
            self.barred = [*self.barred, member.token][-_MOST_BARRED:]

    def next_players(self, options: Options) -> list[Member]:
        """People who are here, those who have waited longest first; then bots in the seats left."""
        willing = self.willing
        chosen = sorted(willing, key=lambda m: (m.last_round, m.streak))[: options.capacity]
        people = [member for member in willing if member in chosen]
        return people + self.bots[: options.capacity - len(people)]

    def fit_bots(self, count: int) -> None:
        for bot in self.bots[count:]:
            self.drop(bot)
        if missing := count - len(self.bots):
            taken = {name_key(member.name) for member in self.members}
            names = (name for name in _bot_names() if name_key(name) not in taken)
            self.members += [Member(next(names), None) for _ in range(missing)]

    def start_afresh(self) -> None:
        for member in self.members:
            member.last_round, member.streak, member.game = 0, 0, None

    def describe(self, seated: list[Member]) -> tuple[Person, ...]:
        return tuple(
            Person(
                member.name,
                bot=member.is_bot,
                seated=member in seated,
                away=not member.is_bot and not member.peer,
                stood_in=member.left or member.stood_in,
                poor_link=member.peer is not None and member.peer.heartbeat.poor,
                ready=member.ready,
                abandons=member.abandons,
            )
            for member in sorted(self.members, key=lambda member: member.is_bot)
        )

    def save(self) -> list[SavedMember]:
        return [convert(member, SavedMember, from_attributes=True) for member in self.members]


def _bot_names() -> Iterator[str]:
    yield from BOT_NAMES
    for serial in range(2, limits.PEOPLE_AT_A_TABLE):
        yield from (f"{name} {serial}" for name in BOT_NAMES)
