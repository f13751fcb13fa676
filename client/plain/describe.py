"""The table as it stands, in sentences."""

from collections.abc import Iterator

from kinapa.client.session import Session
from kinapa.client.texts import Texts
from kinapa.client.texts.names import Names
from kinapa.client.texts.narration import object_key
from kinapa.client.texts.recap import Recap, champions_line, match_title, score_line
from kinapa.protocol.messages import Aid, Person, Position, Roster, Welcome
from kinapa.protocol.options import DEFAULT_TABLE
from kinapa.protocol.text import printable


def hand(names: Names, aid: Aid | None) -> Iterator[str]:
    _, held = names.texts, names.view.seat_of(names.you)
    if held is None:
        yield _("You are watching, and hold no cards.")
        return
    yield _("Your cards: {cards}.", cards=names.cards(names.view.seats[held].cards))
    if aid and aid.reserve:
        yield _("Your reserve, as you last saw it: {cards}.", cards=names.cards(aid.reserve))


def seats(names: Names) -> Iterator[str]:
    _ = names.texts
    for index, seat in enumerate(names.view.seats):
        parts = [
            _("you") * names.holds(index),
            _("Emperor") * (index == names.view.emperor),
            _.ngettext("{n} card", "{n} cards", seat.count),
            _("a Sheep") * seat.sheep,
            _.ngettext("{n} Fox", "{n} Foxes", seat.foxes) * bool(seat.foxes),
            *(_("pair of {number} laid", number=number) for number in seat.pairs),
            _("face up: {cards}", cards=names.cards(seat.face_up)) * bool(seat.face_up),
        ]
        yield _("{name}: {text}", name=names.seat(index), text=", ".join(filter(None, parts)))


def known_object(position: Position, index: int) -> str | None:
    """The view also shows the object just flipped, which is said once and then is to remember."""
    thing = position.view.objects[index]
    if thing.pair or position.view.phase == "over":
        return thing.object
    return position.aid.objects[index] if position.aid else None


def objects(position: Position, _: Texts) -> Iterator[str]:
    hidden = []
    for index, thing in enumerate(position.view.objects):
        key, known = object_key(index), known_object(position, index)
        if thing.pair:
            yield _("Object {key} is covered by the pair of {number}.", key=key, number=thing.pair)
        elif known:
            yield _("Object {key} is {object}.", key=key, object=known)
        else:
            hidden.append(key)
    if hidden:
        yield _("Face down: {keys}.", keys=", ".join(hidden))


def invitation(welcome: Welcome, roster: Roster, _: Texts) -> Iterator[str]:
    if not welcome.addresses:
        return
    first, *others = welcome.addresses
    command = f"kinapa join {first}"
    if welcome.table != DEFAULT_TABLE:
        command += f' --table "{welcome.table}"'
    if roster.options.code:
        command += f' --code "{roster.options.code}"'
    yield _("Others join with:") + " " + command
    if others:
        yield _("Other addresses: {addresses}.", addresses=", ".join(others))


def people_line(roster: Roster, _: Texts) -> str:
    def tagged(person: Person) -> str:
        tags = [
            _("bot") * person.bot,
            _("first player") * (person.name == roster.first),
            _("away") * person.away,
            _("lag") * person.poor_link,
            _("watching") * (not person.seated),
            _("ready") * (person.ready and not person.bot),
        ]
        return f"{person.name} ({', '.join(filter(None, tags))})" if any(tags) else person.name

    return _("At the table: {names}.", names=_.join(map(tagged, roster.people)))


def score(session: Session, _: Texts) -> Iterator[str]:
    scores = score_line(session) or _("no wins yet")
    state = next(filter(None, reversed(match_title(session, _)[:2])))
    yield _("Score: {scores} ({match}).", scores=scores, match=state)
    if champions := champions_line(session, _):
        yield champions


def whole_recap(recap: Recap, _: Texts) -> Iterator[str]:
    yield _("In a card's name, a is the animal and s its shelter.")
    for asked, hands, deceptions in recap.turns():
        yield asked.text
        yield "; ".join(map(printable, hands))
        yield from (line.text for line in deceptions)
    yield recap.verdict()
