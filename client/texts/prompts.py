"""Who is awaited and for what, in sentences that every front shares."""

from collections.abc import Collection

from kinapa.client.session import Session
from kinapa.client.texts import Texts
from kinapa.client.texts.names import Names, some_names
from kinapa.client.texts.narration import object_key
from kinapa.client.texts.recap import next_round
from kinapa.engine import cards
from kinapa.engine.moves import Ask, Crown, Draw, Flip, Give, Move
from kinapa.engine.refusal import Refusal
from kinapa.protocol.holds import hold_reason
from kinapa.protocol.messages import Count, Position
from kinapa.protocol.text import printable

GIVEN_UP_AFTER = 12.0  # seconds without a link, after which the host has probably gone


def host_is_gone(session: Session) -> bool:
    return session.lost_at is not None and session.clock.now() - session.lost_at >= GIVEN_UP_AFTER


def hold_up(session: Session, _: Texts) -> str | None:
    """Gives the reason why the game is not going on, if it is not."""
    roster = session.roster
    reason = (roster.hold or hold_reason(roster)) if roster else None
    if session.follower.moving or (reason == "moving" and not host_is_gone(session)):
        return _("The table is moving to another laptop…")
    if host_is_gone(session):
        return _("The host's laptop is gone or asleep, or your Wi-Fi is down. Still trying…")
    if session.lost_at is not None:
        return _("The link is down. Reconnecting…")
    if not roster or reason in (None, "reading"):  # Only some games wait for readers.
        return None
    match reason:
        case "unsaved":
            return _("The server cannot save: its disk may be full. The game waits until it can.")
        case "paused":
            return _("{name} has paused the game.", name=printable(roster.paused_by or ""))
        case "gathering":
            return _("The server is back. Waiting for the players to return…")
        case "returning":
            names = some_names(roster.returning, _)
            return _("The table has moved. Waiting for {names} to join it here.", names=names)
    return _("The game waits for the others.")


def readers(session: Session, _: Texts) -> str:
    me = session.welcome and session.welcome.name
    others = [name for name in session.roster.reading if name != me] if session.roster else []
    if not others:
        return ""
    return _("Waiting for {names} to read this table's rules.", names=some_names(others, _))


def who_asks(names: Names) -> str:
    """The number completes it."""
    _, emperor = names.texts, names.view.emperor
    if names.holds(emperor):
        return _("You ask: who doesn't have…")
    return _("{name} asks: who doesn't have…", name=names.seat_to_choose(emperor))


def awaited(position: Position, names: Names, choosing: bool) -> str:
    _, view = names.texts, position.view
    partner = position.turn.partner if position.turn else None
    facts = {
        "name": names.seat(view.emperor),
        "other": "" if partner is None else names.seat(partner),
    }
    if view.phase == "give" and partner is not None and names.is_dummy(partner):
        if choosing:
            return _("Give the dummy a card in return.")
        if not names.holds(view.emperor):
            return _("Waiting for {name} to give the dummy a card.", **facts)
    if choosing:
        return {
            "ask": _("You are the Emperor. Ask for the number of one of your cards."),
            "draw": _("Choose whom to draw a card from."),
            "give": _("Give {other} a card in return.", **facts),
            "flip": _("Flip an object."),
            "crown": _("Pass the crown to a seat that raised."),
        }[view.phase]
    if names.holds(view.emperor) and view.phase != "over":
        forced = view.phase in ("draw", "crown")
        return _("There is no other choice, so this move makes itself.") if forced else ""
    return {
        "ask": _("Waiting for {name} to ask for a number.", **facts),
        "draw": _("Waiting for {name} to draw a card.", **facts),
        "give": _("Waiting for {name} to give {other} a card.", **facts),
        "flip": _("Waiting for {name} to flip an object.", **facts),
        "crown": _("Waiting for {name} to pass the crown.", **facts),
        "over": _("The game is over."),
    }[view.phase]


def closed_reasons(position: Position) -> list[Refusal]:
    """Why choices are closed, the least evident reason first."""
    worth_telling = (c for c in position.closed if isinstance(c.move, (Crown, Draw, Give)))
    reasons = [Refusal(closed.code, **closed.facts) for closed in worth_telling]
    return sorted(reasons, key=lambda why: why.code == "crown_not_raised")


def move_label(move: Move, position: Position, names: Names) -> str:
    _ = names.texts
    match move:
        case Ask(number, ()):
            return _("ask for {number}", number=number)
        case Ask(number, raised):
            return _(
                "ask for {number}, and raise {seats}", number=number, seats=names.seats(raised)
            )
        case Draw(seat):
            return _("draw from {name}", name=names.seat_to_choose(seat))
        case Give(card):
            return _("give {card}", card=names.card(card))
        case Flip(index):
            label, known = _("object {key}", key=object_key(index)), known_object(position, index)
            return f"{label} ({known})" if known else label
        case Crown(seat, int(player)):
            return _("crown the dummy, and seat {name} there", name=names.player(player))
    assert isinstance(move, Crown)
    return _("crown {name}", name=names.seat_to_choose(move.seat))


def known_object(position: Position, index: int) -> str | None:
    """The view also shows the object just flipped, which is said once and then is to remember."""
    thing = position.view.objects[index]
    all_open = all(place.object for place in position.view.objects)  # as at the end, or in a replay
    if thing.pair or all_open:
        return thing.object
    return position.aid.objects[index] if position.aid else None


def time_left(seconds: int, _: Texts) -> str:
    return _.ngettext("{n} second left.", "{n} seconds left.", seconds)


def my_answer(count: Count, raised: Collection[int], names: Names) -> str:
    _, said = names.texts, []
    for seat in sorted(count.seats, key=lambda seat: not names.holds(seat)):
        if names.holds(seat):
            up = _("Your hand is UP: “I don't have it.”")
            down = _("Your hand is DOWN. Only a raised hand can be crowned.")
        else:
            up, down = _("Your reserve is UP."), _("Your reserve is DOWN.")
        said.append(up if seat in raised else down)
    return " ".join(said)


def flip_hint(names: Names) -> str:
    _, view = names.texts, names.view
    pairs = cards.pairs_in(view.seats[view.emperor].cards)
    if not pairs:
        return _("You hold no pair. Remember what you see: you will need it.")
    things = list(dict.fromkeys(map(cards.object_for, pairs)))
    if len(things) > 1:
        return _("You hold pairs: any of the objects {objects} lays one.", objects=_.join(things))
    return _("You hold a pair: find the object {object} to lay it.", object=things[0])


def question(count: Count, names: Names) -> str:
    _ = names.texts
    facts = {"name": names.seat_to_choose(names.view.emperor), "number": count.number}
    if names.holds(names.view.emperor):
        text = _("You ask: KINAPA {number}? Who doesn't have {number}?", **facts)
    else:
        text = _("{name} asks: KINAPA {number}? Who doesn't have {number}?", **facts)
    if count.raised:
        text += " " + _("Raised openly: {seats}.", seats=names.seats(count.raised))
    return text


def answer_hint(count: Count, names: Names) -> str:
    """What the reader's cards say about the question."""
    _, held = names.texts, names.view.seat_of(names.you)
    if held is None or held == names.view.emperor:
        return ""
    if held not in count.seats:
        return _("You have a Fox, so your hand stays down.")
    has_it = cards.held_of(count.number, names.view.seats[held].cards)
    if has_it and names.is_partner(names.view.emperor):
        return _("Your partner wants your {number}: stay down to give it.", number=count.number)
    if names.teams and not has_it and not names.is_partner(names.view.emperor):
        return _("You have no {number}. Staying down can cover a partner.", number=count.number)
    if has_it:
        return _("You have {number} in hand, so raising is a bluff.", number=count.number)
    return _("You have no {number}, so raising is the truth.", number=count.number)


def after_game(session: Session, _: Texts) -> str:
    """Gives what the next game waits for."""
    roster, me = session.roster, session.me
    if not roster or not (me or session.details.television):
        return ""
    if roster.playing:
        return _("Waiting for the next game.") if roster.first else ""
    if roster.options.party and not roster.match.champions:
        return next_round(session, _)
    if me and me.sits_out:
        return _("You are sitting out.")
    awaited = _awaited_at_older_server(session) if roster.awaited is None else roster.awaited
    if me and not me.ready and (me.name in awaited or session.you is not None):
        if session.over and session.over.abandoned:
            return _("This game was abandoned. Another?")
        return _("Another match?") if roster.match.champions else _("Another game?")
    if awaited:
        names = some_names(awaited, _)
        return _("Waiting for {names} to agree to another game.", names=names)
    return _("Waiting for another player.")


def _awaited_at_older_server(session: Session) -> tuple[str, ...]:
    """A match waits for the last game's players, and a party for all of its own."""
    assert session.roster
    roster, played = session.roster, session.deal.players if session.deal else ()
    return tuple(
        person.name
        for person in roster.people
        if (person.seated if roster.options.party else person.name in played)
        and not (person.bot or person.away or person.ready or person.idle or person.sits_out)
    )
