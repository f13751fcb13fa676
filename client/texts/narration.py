"""What a move showed, and why, in sentences."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from kinapa.client.texts import Texts
from kinapa.client.texts.names import Names
from kinapa.engine import events
from kinapa.engine.events import Event
from kinapa.protocol.messages import Notice
from kinapa.protocol.text import printable

Tone = Literal["plain", "quiet", "strong", "heading", "wanted", "good", "bad", "warning", "chat"]


class Sentence(NamedTuple):
    text: str
    tone: Tone = "plain"
    public: str | None = None  # in its place, where the reader's cards are hidden
    lasting: str | None = None  # in its place in a log, where it is for the memory alone

    def shown(self, discreet: bool) -> str:
        return self.public if discreet and self.public is not None else self.text


def object_key(index: int) -> str:
    """The letter by which an object, or a card in hand, is known on screen."""
    return chr(ord("a") + index)


def narrate(event: Event, names: Names) -> Iterator[Sentence]:
    _, view = names.texts, names.view
    emperor, mine = names.seat(view.emperor), names.holds(view.emperor)
    match event:
        case events.Started(_seat, card):
            text = _("{name} has {card} and starts.", name=emperor, card=names.card(card))
            yield Sentence(_("You have {card} and start.", card=names.card(card)) if mine else text)
        case events.Answered(number, _raised, down):
            text = _("KINAPA {number}? Down: {down}.", number=number, down=names.seats(down))
            yield Sentence(text, "strong")
            yield Sentence(_why_this_exchange(event, names), lasting="")
        case events.Shown(_seat, number):
            yield Sentence(_("{name} shows a pair of {number}.", name=emperor, number=number))
        case events.Looked(seat, cards):
            looked = _("You look at {seat}.", seat=names.seat(seat))
            text = _("{seat} holds {cards}.", seat=names.seat(seat), cards=names.cards(cards))
            yield Sentence(text, public=looked, lasting=looked)
        case events.Denied(seat):
            yield Sentence(_("{name} hasn't got it.", name=names.seat(seat)))
        case events.Demanded(seat, card):
            name, thing = names.seat(seat), names.card(card)
            if events.Lied(seat) in view.events:
                cry = _("“Liar!” {name} owns up and hands over {card}.", name=name, card=thing)
                yield Sentence(cry, "bad")
            elif names.holds(seat):
                yield Sentence(_("You hand over {card}.", card=thing))
            else:
                yield Sentence(_("{name} hands over {card}.", name=name, card=thing))
        case events.Lied(seat):
            yield Sentence(
                _("{name} takes two Foxes, cards face up.", name=names.seat(seat)), "bad"
            )
        case events.Drawn() | events.Given():
            yield _exchange(event, names)
        case events.Flipped(index, thing):
            laid = any(isinstance(other, events.Laid) for other in view.events)
            facts = {"name": emperor, "key": object_key(index)}
            if not laid:
                text = _(
                    "{name} flips {key} and finds {object}. No pair fits.", object=thing, **facts
                )
                yield Sentence(text, lasting=_("{name} flips, and misses.", name=emperor))
        case events.Laid(index, number):
            text = _("{name} lays the pair of {number}!", name=emperor, number=number)
            yield Sentence(text, "good")
        case events.Stayed():
            yield Sentence(_("Nobody raised, so {name} keeps the crown.", name=emperor))
        case events.Crowned(seat, by):
            yield Sentence(_crowning(seat, by, names))
        case events.Switched(player, _seat, left):
            if view.seats[left].reserve:
                yield Sentence(
                    _("{name} switches to their other cards.", name=names.player(player))
                )
            else:
                yield Sentence(_("{name} changes seats with the dummy.", name=names.player(player)))
        case events.Herded():
            yield Sentence(_("All had a Sheep: only {name} keeps one.", name=emperor))
        case events.Pardoned(seat, foxes):
            name = names.seat(seat)
            if foxes:
                yield Sentence(_("{name} returns a Fox.", name=name))
            else:
                yield Sentence(_("{name} returns the last Fox, cards hidden again.", name=name))
        case events.Won(player):
            text = _("{name} wins!", name=names.player(player))
            yield Sentence(_("You win!") if player == names.you else text, "good")


def notice_line(notice: Notice, _: Texts) -> Sentence | None:
    name = printable(str(notice.facts.get("name", "")))
    texts = {
        "left": _("{name} has left.", name=name),
        "time_ran_out": _("Time ran out: a bot moves for {name}.", name=name),
    }
    return Sentence(texts[notice.code]) if notice.code in texts else None


def _why_this_exchange(answered: events.Answered, names: Names) -> str:
    _, view = names.texts, names.view
    mine = names.holds(view.emperor)
    facts = {"name": names.seat(view.emperor), "number": answered.number}
    if any(isinstance(event, events.Shown) for event in view.events):
        if answered.down:
            return _("A pair in hand, but a hand is down: there must be a draw.")
        return _("A pair in hand and every hand up: no exchange.")
    if view.phase == "draw":
        if mine:
            return _("Several stayed down, so you draw at random from one of them.")
        return _("Several stayed down, so {name} draws at random from one of them.", **facts)
    if not answered.down:
        if mine:
            return _("Every hand is up, so somebody is lying: you demand the {number}.", **facts)
        return _("Every hand is up, so somebody is lying: {name} demands the {number}.", **facts)
    facts["down"] = names.seats(answered.down)
    if mine:
        return _("Only {down} stayed down, so you demand the {number}.", **facts)
    return _("Only {down} stayed down, so {name} demands the {number}.", **facts)


def _exchange(event: events.Drawn | events.Given, names: Names) -> Sentence:
    _, emperor = names.texts, names.view.emperor
    facts = {"name": names.seat(emperor), "other": names.seat(event.seat)}

    def told(card: str) -> str:
        if isinstance(event, events.Drawn):
            if names.holds(emperor):
                return _("You draw {card} from {other}.", card=card, **facts)
            if names.holds(event.seat):
                return _("{name} draws {card} from you.", card=card, **facts)
            return _("{name} draws {card} from {other}.", card=card, **facts)
        if names.holds(emperor):
            return _("You give {card} to {other}.", card=card, **facts)
        if names.holds(event.seat):
            return _("{name} gives you {card}.", card=card, **facts)
        return _("{name} gives {card} to {other}.", card=card, **facts)

    unseen = told(_("a card"))
    return Sentence(told(names.card(event.card)) if event.card else unseen, public=unseen)


def _crowning(seat: int, by: int, names: Names) -> str:
    _, giver = names.texts, names.view.seats[by].player
    name = names.seat(by) if giver is None else names.player(giver)
    if giver == names.view.seats[seat].player:
        return _("{name} crowns their own reserve.", name=name)
    if names.holds(seat):
        return _("{name} crowns you.", name=name)
    return _("{name} crowns {other}.", name=name, other=names.seat(seat))
