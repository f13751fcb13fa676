"""The help: each section is a heading and its paragraphs."""

from kinapa.client.texts import Texts
from kinapa.engine.view import View


def rules(_: Texts, view: View | None, teams_play: bool = False) -> list[list[str]]:
    """For this kind of table, or for every kind before a game."""
    sections = [
        [
            _("The goal"),
            _(
                "Be the first to lay two pairs. A pair is an animal and its shelter, with the "
                "same number. It is laid on a face-down object that bears that number."
            ),
        ],
        [
            _("A turn"),
            _("1. The Emperor asks for a number that they hold: “KINAPA 7?”, who doesn't have 7?"),
            _("2. The others raise a hand to say “I don't have it”, or stay down. They may lie."),
            _(
                "3. With one hand down or none, the Emperor demands the card, and gets it. With "
                "more, or with the pair in hand, they draw at random from a seat that is down. "
                "Either way they give another card back."
            ),
            _(
                "4. The Emperor flips an object. A pair that fits is laid on it, and earns "
                "another flip. Otherwise it is turned back: remember it."
            ),
            _(
                "5. The Emperor crowns a seat that raised: first a liar without a Sheep, then any "
                "seat without one. If nobody raised, they play again."
            ),
        ],
        [
            _("Sheep and Foxes"),
            _("A Sheep marks who has had the crown. When every seat has one, they go back."),
            _(
                "Whoever raised and has to hand over the card takes two Foxes: their cards lie "
                "face up and their hand stays down. One Fox goes back each time the crown passes."
            ),
        ],
    ]
    if not view or any(seat.reserve for seat in view.seats):
        sections.append([_("Two players: reserves"), reserves(_)])
    if not view or any(seat.player is None for seat in view.seats):
        sections.append([_("The dummy"), dummy(_)])
    if not view or teams_play:
        sections.append([_("Teams (our own addition)"), teams(_), covering(_)])
    return sections


def reserves(_: Texts) -> str:
    return _(
        "Each player has a hand and a face-down reserve. The reserve's answer is a card that you "
        "can turn at any time, and that stays as you leave it. When a reserve is crowned, its "
        "owner switches to it. Lay both pairs from one seat to win."
    )


def dummy(_: Texts) -> str:
    return _(
        "The dummy is a seat that nobody holds. The Emperor sets it up or down as they ask. To "
        "crown it, they name another player, who takes that seat and leaves their own as the dummy."
    )


def teams(_: Texts) -> str:
    return _(
        "Hearts play against Spades, in alternate seats. Whoever lays their second pair wins for "
        "their team. Partners don't see each other's cards, and may talk only in everybody's "
        "hearing."
    )


def covering(_: Texts) -> str:
    return _(
        "Tell a partner the truth, and crown one when you can. When the other team asks, you can "
        "cover for a partner's bluff by staying down without the card: with two hands down, there "
        "is no demand."
    )
