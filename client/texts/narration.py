"""What a move showed, moment by moment, in sentences."""

from typing import Literal, NamedTuple

from kinapa.client.texts.names import Names
from kinapa.client.texts.teams import team_name, team_win
from kinapa.engine import cards, events
from kinapa.engine.cards import Card
from kinapa.engine.teams import team_of
from kinapa.protocol.durations import MomentKind, moments

Tone = Literal["plain", "quiet", "strong", "heading", "wanted", "good", "bad", "warning", "chat"]


class Sentence(NamedTuple):
    text: str
    tone: Tone = "plain"
    public: str | None = None  # in its place, where the reader's cards are hidden
    lasting: str | None = None  # in its place in a log, where it is for the memory alone

    def shown(self, discreet: bool) -> str:
        return self.public if discreet and self.public is not None else self.text


class Telling(NamedTuple):
    """The words for one moment."""

    kind: MomentKind | None  # None for what is only logged
    headline: Sentence
    detail: str = ""
    log: tuple[Sentence, ...] | None = None  # by default, the headline
    aside: str = ""
    large: str = ""
    seat: int | None = None
    object: int | None = None
    cards: tuple[Card, ...] = ()
    private: bool = False  # whether the cards are for the reader alone
    brief: Sentence | None = None  # the few words, or none, that tell all of it by ear

    @property
    def logged(self) -> tuple[Sentence, ...]:
        aside = [Sentence(self.aside, public="", lasting="")] if self.aside else []
        return (*((self.headline,) if self.log is None else self.log), *aside)


def object_key(index: int) -> str:
    """The letter by which an object, a seat or a card in hand is picked."""
    return chr(ord("a") + index)


def narrate(names: Names) -> list[Telling]:
    told = [_tell(kind, event, names) for kind, event in moments(names.view)]
    match names.view.events:
        case [*_switches, events.Started(seat, card)]:
            _, facts = names.texts, {"name": names.seat(seat), "card": names.card(card)}
            if names.holds(seat):
                return [*told, Telling(None, Sentence(_("You have {card} and start.", **facts)))]
            return [*told, Telling(None, Sentence(_("{name} has {card} and starts.", **facts)))]
    return told


def _tell(kind: MomentKind, event: events.Event, names: Names) -> Telling:
    _ = names.texts
    match event:
        case events.Started():
            return _opening_look(names) if kind == "look" else _opening_switch(names)
        case events.Answered():
            return _hands(event, names) if kind == "hands" else _verdict(event, names)
        case events.Denied(seat) | events.Demanded(seat) if kind == "look":
            return _look(seat, names)
        case events.Demanded():
            return _denial(names) if kind == "denial" else _demand(kind, event, names)
        case events.Drawn() | events.Given():
            return _exchange(event, names)
        case events.Flipped(index) if kind == "suspense":
            headline = Sentence(_("This flip could win the game…"), "warning", lasting="")
            return Telling(kind, headline, seat=names.view.emperor, object=index)
        case events.Flipped():
            return _flip(event, names)
        case events.Laid():
            return _lay(event, names)
        case events.Crowned() | events.Stayed():
            return _crown(event, names) if kind == "crown" else _switch(names)
        case events.Won(player) if kind == "win":
            name, seat = names.player(player), names.view.emperor
            headline = Sentence(_("{name} wins the game.", name=name), "strong")
            if player == names.you:
                headline = Sentence(_("You win!"), "good")
            if names.teams:
                ours = player == names.you or names.is_partner(seat)
                text = team_win(player, name, names.you, _)
                headline = Sentence(text, "good" if ours else "strong")
                name = team_name(team_of(player), _)
            return Telling(kind, headline, large=name, seat=seat)
    return Telling(kind, Sentence(_("Everything is turned over.")), log=())


def _hands(answered: events.Answered, names: Names) -> Telling:
    _, emperor = names.texts, names.view.emperor
    facts = {"name": names.seat(emperor), "number": answered.number}
    asked = _("{name} asked for {number}.", **facts)
    if names.holds(emperor):
        asked = _("You asked for {number}.", **facts)
    down = _("Hands down: {down}.", down=names.seats(answered.down))
    log, meaning = Sentence(f"{asked} {down}", "strong"), _("A hand up says: “I don't have it.”")
    aside = ""
    if names.held in answered.down and answered.raised:
        aside = _("You stayed down, so you cannot be crowned this turn.")
    return Telling("hands", Sentence(asked), meaning, (log,), aside, seat=emperor)


def _verdict(answered: events.Answered, names: Names) -> Telling:
    _, view, number = names.texts, names.view, answered.number
    mine, facts = names.holds(view.emperor), {"name": names.seat(view.emperor), "number": number}
    if events.Shown(view.emperor, number) in view.events:
        text = (
            _("You show a pair of {number}.", **facts)
            if mine
            else _("{name} shows a pair of {number}.", **facts)
        )
        detail = (
            _("A hand is down, so there must be a draw.")
            if answered.down
            else _("Every hand is up, so no card moves.")
        )
        log = Sentence(text), Sentence(detail, lasting="")
        return Telling("verdict", log[0], detail, log, seat=view.emperor, cards=cards.pair(number))
    aside = ""
    if view.phase == "draw":
        facts["count"] = len(answered.down)
        text = (
            _("{count} down: you draw.", **facts)
            if mine
            else _("{count} down: {name} draws.", **facts)
        )
        detail = _("One card at random, from a seat that is down.")
        if names.held in answered.raised and cards.held_of(number, names.hand):
            aside = _("Your bluff has worked: the {number} is safe.", number=number)
    else:
        text = (
            _("You demand the {number}.", **facts)
            if mine
            else _("{name} demands the {number}.", **facts)
        )
        detail = _("Only one stayed down: {down}.", down=names.seats(answered.down))
        if not answered.down:
            detail = _("Every hand is up, so somebody is lying…")
    log = Sentence(text, lasting=""), Sentence(detail, lasting="")
    return Telling("verdict", Sentence(text), detail, log, aside, seat=view.emperor)


def _seen_in(seat: int | None, names: Names) -> tuple[Card, ...]:
    looks = (event for event in names.view.events if isinstance(event, events.Looked))
    return next((look.cards for look in looks if seat in (None, look.seat)), ())


def _look(seat: int, names: Names) -> Telling:
    _, owner, seen = names.texts, names.view.seats[seat].player, _seen_in(seat, names)
    assert owner is not None
    text = _("{name} looks through their reserve.", name=names.player(owner))
    if owner == names.you:
        text = _("You look through your reserve.")
    said = f"{text} " + _("It holds {cards}.", cards=names.cards(seen)) if seen else text
    log = (Sentence(said, public=text, lasting=text),)
    detail = _("Remember what you see.") if seen else ""
    return Telling("look", Sentence(text), detail, log, seat=seat, cards=seen, private=True)


def _opening_look(names: Names) -> Telling:
    _, seen = names.texts, () if names.you is None else _seen_in(None, names)
    text = _("The cat 1 is in a reserve, so both players switch.")
    said = f"{text} " + _("You put down {cards}.", cards=names.cards(seen)) if seen else text
    detail = _("A last look at the hand that you put down.") if seen else ""
    log = (Sentence(said, public=text, lasting=text),)
    return Telling("look", Sentence(text), detail, log, cards=seen, private=True)


def _opening_switch(names: Names) -> Telling:
    _ = names.texts
    text = (
        _("You pick up your other cards.") if names.hand else _("Both pick up their other cards.")
    )
    return Telling("switch", Sentence(text), log=(), cards=names.hand, private=True)


def _denial(names: Names) -> Telling:
    _ = names.texts
    for event in names.view.events:
        if isinstance(event, events.Denied):
            text = _("{name} hasn't got it…", name=names.seat(event.seat))
            if names.holds(event.seat):
                text = _("You haven't got it…")
            return Telling("denial", Sentence(text), seat=event.seat)
    return Telling("denial", Sentence(_("Nobody hands it over…"), lasting=""))


def _demand(kind: MomentKind, demanded: events.Demanded, names: Names) -> Telling:
    _, seat, mine = names.texts, demanded.seat, names.holds(demanded.seat)
    number = cards.number_of(demanded.card)
    facts = {"name": names.seat(seat), "card": names.card(demanded.card), "number": number}
    if kind == "liar":
        text = (
            _("You had the {number} all along!", **facts)
            if mine
            else _("{name} had the {number} all along!", **facts)
        )
        log = (Sentence(_("“Liar!”") + " " + text, "bad"),)
        return Telling(kind, Sentence(text, "bad"), log=log, large=_("LIAR!"), seat=seat)
    if kind == "foxes":
        text = _("{name} hands over {card}, and takes two Foxes.", **facts)
        if mine:
            text = _("You hand over {card}, and take two Foxes.", **facts)
        detail = _("Cards face up and hand down, while a Fox is left.")
        return Telling(kind, Sentence(text, "bad"), detail, seat=seat)
    text = _("You hand over {card}.", **facts) if mine else _("{name} hands over {card}.", **facts)
    return Telling(kind, Sentence(text), seat=seat)


def _exchange(event: events.Drawn | events.Given, names: Names) -> Telling:
    _, emperor = names.texts, names.view.emperor
    facts = {"name": names.seat(emperor), "other": names.seat(event.seat)}

    def told(card: str) -> str:
        if isinstance(event, events.Drawn):
            if names.holds(emperor):
                return _("You draw {card} from {other}.", card=card, **facts)
            return _("{name} draws {card} from {other}.", card=card, **facts)
        if names.is_dummy(event.seat):
            if names.holds(emperor):
                return _("You give {card} to the dummy.", card=card)
            return _("{name} gives {card} to the dummy.", card=card, **facts)
        if names.holds(emperor):
            return _("You give {card} to {other}.", card=card, **facts)
        if names.holds(event.seat):
            return _("{name} gives you {card}.", card=card, **facts)
        return _("{name} gives {card} to {other}.", card=card, **facts)

    unseen = told(_("a card"))
    headline = Sentence(told(names.card(event.card)) if event.card else unseen, public=unseen)
    return Telling("transfer", headline, seat=event.seat)


def _flip(flipped: events.Flipped, names: Names) -> Telling:
    _, emperor = names.texts, names.view.emperor
    facts = {
        "name": names.seat(emperor),
        "object": flipped.object,
        "key": object_key(flipped.index),
    }
    if names.holds(emperor):
        text, missed = _("You flip {object}.", **facts), _("You flip, and miss.")
    else:
        text, missed = _("{name} flips {object}.", **facts), _("{name} flips, and misses.", **facts)
    said = _("Object {key} is {object}.", **facts)
    if any(isinstance(event, events.Laid) for event in names.view.events):
        log = Sentence(said, lasting="")
        return Telling("flip", Sentence(text), log=(log,), seat=emperor, object=flipped.index)
    log, headline = Sentence(f"{missed} {said}", lasting=missed), Sentence(text, lasting=missed)
    return Telling("flip", headline, _("No pair fits."), (log,), seat=emperor, object=flipped.index)


def _lay(laid: events.Laid, names: Names) -> Telling:
    _, emperor = names.texts, names.view.emperor
    facts = {"name": names.seat(emperor), "number": laid.number}
    text = (
        _("You lay the pair of {number}!", **facts)
        if names.holds(emperor)
        else _("{name} lays the pair of {number}!", **facts)
    )
    detail = "" if names.view.phase == "over" else _("That earns another flip.")
    pair = cards.pair(laid.number)
    return Telling(
        "lay", Sentence(text, "good"), detail, seat=emperor, object=laid.index, cards=pair
    )


def _crown(event: events.Crowned | events.Stayed, names: Names) -> Telling:
    _, view = names.texts, names.view
    mine, name = names.holds(event.seat), names.seat(event.seat)
    if isinstance(event, events.Stayed):
        text = (
            _("Nobody raised: you keep the crown.")
            if mine
            else _("Nobody raised: {name} keeps the crown.", name=name)
        )
        return Telling("crown", Sentence(text), seat=event.seat)
    text = _("You get the crown.") if mine else _("{name} gets the crown.", name=name)
    log = [Sentence(text)]
    for other in view.events:
        if isinstance(other, events.Herded):
            log.append(Sentence(_("Every seat had a Sheep, so the others go back."), "quiet"))
        elif isinstance(other, events.Pardoned):
            log.append(Sentence(_pardon(other, names), "quiet"))
    switches = any(isinstance(other, events.Switched) for other in view.events)
    detail = _switch(names).headline.text if switches and not mine else ""
    return Telling("crown", log[0], detail, tuple(log), seat=event.seat)


def _pardon(pardoned: events.Pardoned, names: Names) -> str:
    _, name = names.texts, names.seat(pardoned.seat)
    if pardoned.foxes:
        return _("One Fox fewer for {name}.", name=name)
    return _("No more Fox for {name}: the cards are hidden again.", name=name)


def _switch(names: Names) -> Telling:
    _, view = names.texts, names.view
    switched = next(event for event in view.events if isinstance(event, events.Switched))
    mine, name = switched.player == names.you, names.player(switched.player)
    if view.seats[switched.left].reserve:
        text = (
            _("You pick up your other cards.")
            if mine
            else _("{name} picks up their other cards.", name=name)
        )
    else:
        text = (
            _("You change seats with the dummy.")
            if mine
            else _("{name} changes seats with the dummy.", name=name)
        )
    hand = names.hand if mine else ()
    return Telling("switch", Sentence(text), seat=switched.seat, cards=hand, private=True)
