"""The short lines that tell a game by ear.

Another player's whole turn must fit in 30 words, and the opening of its count in five, in every
language. So a card is only its number, and the Emperor is named only as the crown passes.
"""

from collections.abc import Iterable, Sequence

from kinapa.client.texts.names import Names
from kinapa.client.texts.narration import Sentence, Telling, narrate, object_key
from kinapa.client.texts.prompts import known_object
from kinapa.engine import cards, events
from kinapa.engine.cards import Card
from kinapa.engine.moves import Ask, Crown, Draw, Flip, Move
from kinapa.protocol.durations import MomentKind, moments
from kinapa.protocol.messages import Count, Position

# The seats that are down are named if that takes no more words than this, and otherwise counted.
MOST_WORDS_FOR_NAMES = 3


def narrate_with_short_lines(names: Names) -> list[Telling]:
    """Each moment of the last move is told in full, and has its short line too."""
    told = narrate(names)
    if any(isinstance(event, events.Started) for event in names.view.events):
        return told  # A game's opening is not part of any turn, so it has time for whole sentences.
    return [
        telling._replace(brief=_short_line(kind, event, names))
        for telling, (kind, event) in zip(told, moments(names.view), strict=True)
    ]


def count_opening(count: Count, names: Names, discreet: bool) -> str:
    """The number comes first, and then whether the reader holds it."""
    _, held, seats = names.texts, names.held, names.view.seats
    said = [_("{number}?", number=count.number)]
    if held is None or held == names.view.emperor:
        return said[0]
    if not discreet:
        said.append(_("Yours.") if cards.held_of(count.number, names.hand) else _("Not yours."))
    if held not in count.seats:
        said.append(_("Fox."))
    elif names.is_partner(names.view.emperor):
        said.append(_("Partner."))
    elif count.raised:
        said.append(_("Reserve raised.") if seats[count.raised[0]].reserve else _("Dummy raised."))
    return " ".join(said)


def choices(position: Position, names: Names, keys: Sequence[str]) -> str:
    """This asks the reader for their move. Each legal move is chosen by its entry in `keys`."""
    _, phase = names.texts, position.view.phase
    if phase == "ask":
        return _which_number(position, names)
    if phase == "flip":
        return _which_object(position, names)
    if phase == "give":
        return _("Give which? {numbers}.", numbers=", ".join(filter(str.isdigit, keys)))
    question = _("Draw from?") if phase == "draw" else _("Crown whom?")
    listed = (
        _("{key}: {label}", key=key, label=_label(move, names))
        for key, move in zip(keys, position.legal, strict=True)
    )
    return f"{question} {'; '.join(listed)}"


def _numbers(held: Iterable[Card]) -> str:
    return ", ".join(str(cards.number_of(card)) for card in held)


def _short_line(kind: MomentKind, event: events.Event, names: Names) -> Sentence:
    _ = names.texts
    match kind, event:
        case "verdict", events.Answered():
            return Sentence(_verdict(event, names))
        case "look", events.Denied(seat) | events.Demanded(seat):
            seen = [look.cards for look in _looks(names) if look.seat == seat]
            text = _("Reserve: {numbers}.", numbers=_numbers(seen[0])) if seen else ""
            return Sentence(text, public="")
        case "liar", events.Demanded():
            return Sentence(_liar(event, names))
        case "transfer", events.Demanded(seat):
            if names.holds(seat):
                return Sentence(_("You gave it."))
            return Sentence(_("{name} gave it.", name=names.seat(seat)))
        case "transfer", events.Drawn():
            return _drawn(event, names)
        case "transfer", events.Given():
            return _given(event, names)
        case "flip", events.Flipped(index, thing):
            return Sentence(_("{key} is {object}.", key=object_key(index).upper(), object=thing))
        case "lay", events.Laid(number=number):
            if names.holds(names.view.emperor):
                return Sentence(_("You lay {number}!", number=number))
            return Sentence(_("Lays {number}!", number=number))
        case "crown", events.Crowned() | events.Stayed():
            return Sentence(_next_emperor(event, names))
        case "win", events.Won(player):
            if player == names.you:
                return Sentence(_("You win!"))
            if names.is_partner(names.view.emperor):
                return Sentence(_("Your team wins!"))
            if names.teams:
                return Sentence(_("{team} win!", team=names.side(names.view.emperor)))
            return Sentence(_("{name} wins!", name=names.player(player)))
    return Sentence("")


def _looks(names: Names) -> list[events.Looked]:
    return [event for event in names.view.events if isinstance(event, events.Looked)]


def _verdict(answered: events.Answered, names: Names) -> str:
    """A demand needs no words here, since the next line says who had the card."""
    _, view = names.texts, names.view
    if events.Shown(view.emperor, answered.number) in view.events:
        return _("Pair shown.")
    if view.phase != "draw" or names.holds(view.emperor):
        return ""
    down = ", ".join(str(names.seat(seat)) for seat in answered.down)
    if len(down.split()) > MOST_WORDS_FOR_NAMES:
        return _("{count} down.", count=len(answered.down))
    return _("Down: {down}.", down=down)


def _liar(demanded: events.Demanded, names: Names) -> str:
    _, seat = names.texts, demanded.seat
    if names.holds(seat):
        return _("Liar! Lost {number}.", number=cards.number_of(demanded.card))
    lied = _("{name} lied!", name=names.seat(seat))
    if _looks(names):  # A turn has room for only one list of cards, and a look cannot be asked for.
        return lied
    return lied + " " + _("Shows {numbers}.", numbers=_numbers(names.view.seats[seat].face_up))


def _drawn(drawn: events.Drawn, names: Names) -> Sentence:
    _, other = names.texts, names.seat(drawn.seat)
    unseen = _("Drew from {other}.", other=other)
    if not drawn.card:
        return Sentence(unseen)
    number = cards.number_of(drawn.card)
    if names.holds(drawn.seat):
        return Sentence(_("Took your {number}.", number=number), public=unseen)
    if names.holds(names.view.emperor):
        return Sentence(_("Got {number}.", number=number), public="")
    return Sentence(_("Drew {number} from {other}.", number=number, other=other))


def _given(given: events.Given, names: Names) -> Sentence:
    """A card always goes back, so it is worth a word only if it concerns the reader's hand."""
    _ = names.texts
    if given.card and names.holds(given.seat):
        return Sentence(_("Got {number}.", number=cards.number_of(given.card)), public="")
    if given.card and names.holds(names.view.emperor):
        return Sentence(_("Gave {number}.", number=cards.number_of(given.card)), public="")
    return Sentence("")


def _next_emperor(event: events.Crowned | events.Stayed, names: Names) -> str:
    _, view = names.texts, names.view
    mine, name = names.holds(event.seat), names.seat(event.seat)
    if isinstance(event, events.Stayed):
        return _("You again.") if mine else _("{name} again.", name=name)
    said = [_("Your turn.") if mine else _("{name}'s turn.", name=name)]
    for other in view.events:
        if isinstance(other, events.Switched):
            said.append(_("Other hand.") if view.seats[other.left].reserve else _("Dummy's seat."))
    return " ".join(said)


def _which_number(position: Position, names: Names) -> str:
    _ = names.texts
    question = _("You hold {numbers}. Ask which?", numbers=_numbers(names.hand))
    for move in position.legal:
        if isinstance(move, Ask) and move.raised:
            return question + " " + _("Add + to raise {seats}.", seats=names.seats(move.raised))
    return question


def _which_object(position: Position, names: Names) -> str:
    _, places = names.texts, range(len(position.view.objects))
    letters = [object_key(index).upper() for index in places]
    uncovered = [move.index for move in position.legal if isinstance(move, Flip)]
    said = [_("Flip {first} to {last}?", first=letters[0], last=letters[-1])]
    if covered := [letters[index] for index in places if index not in uncovered]:
        said.append(_("Not {letters}.", letters=", ".join(covered)))
    for thing in dict.fromkeys(map(cards.object_for, cards.pairs_in(names.hand))):
        said.append(_("You need {object}.", object=thing))
        if recalled := [index for index in uncovered if known_object(position, index) == thing]:
            said.append(_("It is {letter}.", letter=letters[recalled[0]]))
    return " ".join(said)


def _label(move: Move, names: Names) -> str:
    _ = names.texts
    assert isinstance(move, Draw | Crown)
    if isinstance(move, Crown) and move.player is not None:
        return _("{name} in the dummy's seat", name=names.player(move.player))
    return names.seat_to_choose(move.seat)
