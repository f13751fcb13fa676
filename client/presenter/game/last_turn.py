"""The last turn is kept, so that it can be told again in full."""

from collections.abc import Iterable, Iterator

from kinapa.client.texts.narration import Sentence, Telling


class LastTurn:
    """This keeps the last whole turn, and what has been told of the next.

    A listener often asks after the next turn has begun, and still means the one before.
    """

    def __init__(self) -> None:
        self._whole: list[Telling] = []
        self._begun: list[Telling] = []

    def note(self, told: Iterable[Telling]) -> None:
        for telling in told:
            if telling.kind in ("switch", "turn_over") and not self._begun:
                self._whole.append(telling)  # These follow the crown or the win that ends a turn.
                continue
            self._begun.append(telling)
            if telling.kind in ("crown", "win", None):
                self._whole, self._begun = self._begun, []

    def sentences(self, memory_aid: bool) -> Iterator[Sentence]:
        """What players must remember is left out, unless the table has the memory aid."""
        for telling in (*self._whole, *self._begun):
            for sentence in telling.logged:
                yield (
                    Sentence(sentence.lasting) if sentence.lasting and not memory_aid else sentence
                )
