"""All that a perfect memory can tell of the objects. Every flip is public, so all know the same."""

from collections import Counter
from collections.abc import Collection

from kinapa.engine import cards
from kinapa.engine.cards import Object
from kinapa.engine.events import Flipped
from kinapa.engine.view import View

COPIES = 2  # of each object (1.4)


class Objects:
    def __init__(self) -> None:
        self.seen: dict[int, Object] = {}
        self._free: Counter[Object | None] = Counter()  # uncovered, with None for those never seen
        self._laid: set[int] = set()

    def see(self, view: View) -> None:
        self.seen |= {it.index: it.object for it in view.events if isinstance(it, Flipped)}
        self._free = Counter(self.seen.get(i) for i, it in enumerate(view.objects) if not it.pair)
        self._laid = {spot.pair for spot in view.objects if spot.pair}

    def share_known(self) -> float:
        return 1 - self._free[None] / self._free.total()

    def known(self, number: int) -> int:
        """How many objects for this number are uncovered, in a place that is known."""
        return self._free.get(cards.object_for(number), 0)

    def turns_up(self, number: int) -> float:
        """The odds that an object never seen is this number's."""
        covered = (number in self._laid) + (_sibling(number) in self._laid)
        return (COPIES - self.known(number) - covered) / max(self._free[None], 1)

    def finds(self, number: int, after: Collection[int] = ()) -> float:
        """The odds of flipping this number's object at the first try, `after` laying those."""
        used = (number in after) + (_sibling(number) in after)
        return 1 if self.known(number) > used else self.turns_up(number)

    def is_safe(self, number: int) -> bool:
        """Whether a known object will be left for this number, whatever else is laid."""
        return self.known(number) + (_sibling(number) in self._laid) == COPIES


def _sibling(number: int) -> int:
    """The other number that is laid on the same object."""
    return number + 1 if number % 2 else number - 1
