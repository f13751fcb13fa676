"""What `hard` has learned: for each kind of decision, a network with one hidden layer."""

from collections.abc import Collection, Sequence
from functools import cache
from importlib.resources import files
from operator import mul

import msgspec

WEIGHTS = "weights.json"


class Unit(msgspec.Struct, frozen=True, array_like=True):
    output: float
    bias: float
    position: tuple[float, ...]
    choice: tuple[float, ...]


Network = tuple[Unit, ...]


def name_of(kind: str, teams: bool) -> str:
    """A kind of decision is a phase, or "answer"."""
    return f"team {kind}" if teams else kind


@cache
def learned() -> dict[str, Network]:
    """By `name_of`. Read when first needed, since most tables have no `hard` bot."""
    return msgspec.json.decode(
        files(__package__).joinpath(WEIGHTS).read_bytes(), type=dict[str, Network]
    )


def prices(
    network: Network, position: Sequence[float], choices: Collection[tuple[float, ...]]
) -> list[float]:
    """One choice's price less another's is what it adds to the odds of winning."""
    shared = [unit.bias + sum(map(mul, unit.position, position)) for unit in network]
    # Objects that were never seen are all one choice, and there may be sixteen.
    by_choice = {
        choice: sum(
            unit.output * max(start + sum(map(mul, unit.choice, choice)), 0)
            for unit, start in zip(network, shared, strict=True)
        )
        for choice in set(choices)
    }
    return [by_choice[choice] for choice in choices]
