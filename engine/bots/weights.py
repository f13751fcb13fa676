"""What `hard` pays for each outcome, by the size of the table.

Laying a first pair is worth about 1. The numbers were tuned together by simulation, against
`normal` and against fixed habits, so one of them says little without the rest.
"""

from typing import NamedTuple

from kinapa.engine.view import View


class Weights(NamedTuple):
    turn: float  # the crown, whatever the hand
    ready: float  # the crown, by what the crowned seat can do with it
    double: float  # a crown that can then be passed to the reserve
    bid: float  # raising a seat that has no Sheep
    bid_with_sheep: float  # raising one that has
    lie: float  # the cost of raising with the card in hand
    caught: float  # Foxes with no crown to show for them
    robbed: float  # a draw from a hand with a pair in it
    first_pair: float  # letting a rival lay a first pair, for which Emperors then shun them
    last_pair: float  # letting a rival lay the second
    stays: float  # a rival playing twice running
    again: float  # playing twice running oneself
    steal: float  # asking for a card of a seat that is ahead
    gift: float  # a given card making a pair where it lands
    to_rival: float  # the cost of giving a useful card to a rival
    to_reserve: float  # the gain of giving one to the reserve
    spare: float  # keeping a card for a second known object
    grudge: float  # the cost of crowning a player who raises at every count
    blind: float  # the odds of laying a pair with no known object to aim at
    hurry: float  # how much more a second pair is worth than a first
    held: float  # a pair in hand, beside one that is laid
    paired: float  # how far a card counts for less towards a new pair when it is in one
    unlaid: float  # the part of its price that a pair keeps while its object is not found
    wait: float  # a first pair is kept in hand if this and the next two come to more than 0
    wait_behind: float  # once a rival has laid one
    wait_safe: float  # if the next number cannot use up the only known object
    explore: float  # a new object is turned if more than this share of the singles lack theirs
    explore_ahead: float  # the same, with a pair laid or kept
    explore_behind: float  # added to either once a rival has laid a pair
    raises_holding: float  # how often a stranger is expected to raise with the card
    raises_lacking: float  # and without it
    prior_weight: float  # that expectation weighs as much as this many of their answers


TWO_PLAYERS = Weights(
    turn=-0.65,
    ready=2.76,
    double=1.94,
    bid=-0.51,
    bid_with_sheep=-0.16,
    lie=0.33,
    caught=0.38,
    robbed=0.07,
    first_pair=0.93,
    last_pair=1.17,
    stays=-0.57,
    again=2.34,
    steal=0.98,
    gift=0.92,
    to_rival=0.38,
    to_reserve=1.41,
    spare=0.37,
    grudge=0.41,
    blind=0.03,
    hurry=0.88,
    held=0.38,
    paired=0.55,
    unlaid=0.26,
    wait=-1.26,
    wait_behind=2.94,
    wait_safe=-0.27,
    explore=0.38,
    explore_ahead=-0.17,
    explore_behind=-0.36,
    raises_holding=0.46,
    raises_lacking=0.93,
    prior_weight=7.93,
)

FOUR_SEATS = Weights(
    turn=0.62,
    ready=1.71,
    double=0,
    bid=-0.18,
    bid_with_sheep=-0.17,
    lie=-0.66,
    caught=2.22,
    robbed=0.08,
    first_pair=0.03,
    last_pair=0.65,
    stays=0.17,
    again=0.13,
    steal=0.92,
    gift=0.81,
    to_rival=0.5,
    to_reserve=0,
    spare=0.23,
    grudge=0.23,
    blind=0.37,
    hurry=4.22,
    held=0.39,
    paired=0.82,
    unlaid=0.02,
    wait=-2.25,
    wait_behind=0.65,
    wait_safe=2.62,
    explore=1.13,
    explore_ahead=0.96,
    explore_behind=0.77,
    raises_holding=0.46,
    raises_lacking=0.94,
    prior_weight=9.58,
)

MORE_SEATS = Weights(
    turn=0.22,
    ready=1.09,
    double=0,
    bid=-0.21,
    bid_with_sheep=-0.12,
    lie=-0.06,
    caught=1.6,
    robbed=1.22,
    first_pair=0.03,
    last_pair=2.6,
    stays=0.05,
    again=1.14,
    steal=-0.09,
    gift=0.46,
    to_rival=0.59,
    to_reserve=0,
    spare=1.23,
    grudge=0.0,
    blind=0.36,
    hurry=1.99,
    held=0.91,
    paired=0.44,
    unlaid=0.18,
    wait=0.3,
    wait_behind=-0.01,
    wait_safe=0.51,
    explore=0.7,
    explore_ahead=0.64,
    explore_behind=-0.08,
    raises_holding=0.07,
    raises_lacking=0.95,
    prior_weight=5.39,
)


def weights_for(view: View) -> Weights:
    if len(view.seats) > 4:
        return MORE_SEATS
    return TWO_PLAYERS if view.seats[0].reserve or view.seats[1].reserve else FOUR_SEATS
