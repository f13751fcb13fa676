"""Players who move as `normal` does, and always answer the same case in the same way."""

from collections.abc import Callable
from itertools import product
from random import Random
from typing import NamedTuple

from kinapa.engine import cards
from kinapa.engine.bots import Normal
from kinapa.engine.view import View


class Case(NamedTuple):
    holds: bool  # or might, as a reserve
    sheep: bool
    leader_asks: bool  # the Emperor has a pair laid


HABITS: dict[str, Callable[[Case], bool]] = {
    "always raises": lambda case: True,
    "never raises": lambda case: False,
    "never lies": lambda case: not case.holds,
    "lies without a Sheep": lambda case: not (case.holds and case.sheep),
    "raises only without a Sheep": lambda case: not case.sheep,
    "blocks the leader": lambda case: not (case.leader_asks or (case.holds and case.sheep)),
}

CASES = [Case(*facts) for facts in product((False, True), repeat=len(Case._fields))]


def _table(ups: str) -> Callable[[Case], bool]:
    return lambda case: ups[CASES.index(case)] == "U"


# Every habit that there can be, named by its answer in each case: Up or Down.
TABLES = {ups: _table(ups) for ups in map("".join, product("UD", repeat=len(CASES)))}


class Habit(Normal):
    def __init__(self, player: int, rng: Random, raises_in: Callable[[Case], bool]) -> None:
        super().__init__(player, rng)
        self.raises_in = raises_in

    def raises(self, view: View, seat: int, number: int) -> bool:
        own = view.seats[seat]
        holds = own.reserve or bool(cards.held_of(number, own.cards))
        return self.raises_in(Case(holds, own.sheep, bool(view.seats[view.emperor].pairs)))
