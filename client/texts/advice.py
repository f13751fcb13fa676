"""After a game: the one choice that the hard bot would most have changed."""

from kinapa.client.texts import Texts
from kinapa.client.texts.names import Names
from kinapa.client.texts.narration import object_key
from kinapa.engine.bots.review import GivenAnswer, review
from kinapa.engine.moves import Ask, Crown, Draw, Flip, Give, Move
from kinapa.engine.record import Record


def advice_lines(record: Record, you: int, _: Texts, teams: bool = False) -> list[str]:
    advice = review(record, you, teams)
    if not advice:
        return [_("The hard bot found nothing to change in your play.")]
    names = Names(_, record.players, advice.view, you, teams)
    when = _("Turn {turn}: you were Emperor.", turn=advice.turn)
    if isinstance(advice.made, GivenAnswer):
        name, number = names.seat(advice.view.emperor), advice.made.number
        when = _(
            "Turn {turn}, {name}: KINAPA {number}?", turn=advice.turn, name=name, number=number
        )
    points = min(round(100 * advice.gap), 99)
    gain = _("By its estimate, that adds {points} points to your chance of winning.", points=points)
    if teams:
        gain = _("By its estimate, that adds {points} points to your team's chance.", points=points)
    return [
        when,
        *([_("You held {cards}.", cards=names.cards(names.hand))] if names.hand else []),
        _("Your choice: {choice}.", choice=_in_words(advice.made, names)),
        _("The hard bot's choice: {choice}.", choice=_in_words(advice.better, names)),
        gain,
        _("It judges only by what you could know then."),
    ]


def _in_words(choice: Move | GivenAnswer, names: Names) -> str:
    _ = names.texts
    match choice:
        case GivenAnswer(raised=raised, seats=seats):
            return _.join(_answer(seat, seat in raised, names) for seat in seats)
        case Ask(number, raised):
            signals = (_answer(seat, True, names) for seat in raised)
            return _.join([_("ask for the {number}", number=number), *signals])
        case Draw(seat):
            return _("draw a card from {name}", name=names.seat_to_choose(seat))
        case Give(card):
            return _("give away {card}", card=names.card(card))
        case Flip(index):
            return _("flip the object {key}", key=object_key(index))
        case Crown(seat, player):
            name = names.seat_to_choose(seat)
            if player is None:
                return _("pass the crown to {name}", name=name)
            return _("crown the dummy, played by {name}", name=names.player(player))


def _answer(seat: int, up: bool, names: Names) -> str:
    _, name = names.texts, names.seat(seat)
    if names.holds(seat):
        return _("put your hand up") if up else _("keep your hand down")
    return _("signal up for {name}", name=name) if up else _("signal down for {name}", name=name)
