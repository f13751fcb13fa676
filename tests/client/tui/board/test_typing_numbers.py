"""A card is asked for, or given, by typing its number."""

import pytest

from kinapa.engine import cards
from kinapa.engine.moves import Ask, Give
from kinapa.engine.setup import Setup
from tests.support.screen import table

NAMES = "Ana", "Bo", "Cy", "Di", "Eli", "Flo", "Gus", "Hal"


def eight_with(*hand):
    """Ana starts, with the cat 1 and these cards."""
    hand = "1a", *hand
    rest = [card for number in range(1, 17) for card in cards.pair(number) if card not in hand]
    deal = hand, *(tuple(rest[first::7]) for first in range(7))
    objects = tuple(cards.object_for(number) for number in range(1, 17))
    world, screens = table(Setup(8, False, deal, objects), NAMES)
    return world, screens[0]


@pytest.mark.parametrize(
    ("hand", "keys", "asked"),
    [
        (("2a", "3a", "4a"), "1", 1),
        (("2a", "11a", "12a"), "2", 2),
        (("2a", "11a", "12a"), "12", 12),
        (("2a", "11a", "12a"), "11", 11),
        (("2a", "11a", "12a"), ["1", "enter"], 1),
        (("2a", "10a", "12a"), "&à", 10),
        (("2a", "11a", "12a"), ["1", "left", "2"], 2),
        (("2a", "11a", "12a"), "1", None),
        (("3a", "11a", "12a"), "13", None),
    ],
)
def test_a_number_asks_as_soon_as_it_can_be_no_other_card(hand, keys, asked):
    _, ana = eight_with(*hand)
    ana.tap(*keys, gap=0.1)
    assert (ana.session.count and ana.session.count.number) == asked


def test_a_number_that_is_half_typed_or_not_held_is_explained():
    _, ana = eight_with("3a", "11a", "12a")
    ana.press("1")
    assert "1_ type the next digit  Enter ask for 1" in ana.text
    ana.press("3")
    assert "You have no 13." in ana.text and "1 3 11 12 ask" in ana.text


def test_of_a_pair_the_card_that_may_be_given_is_given():
    world, (ana, _, cy, di) = table()
    ana.tap("7", gap=0.1)
    cy.tap(" ")
    di.tap(" ")
    ana.wait_for("Give Bo a card")
    ana.press("v", "v", "7")
    assert world.moves == [Ask(7, (2, 3)), Give("7a")]
