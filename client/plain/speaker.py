"""Writes lines, and remembers what has been said so that nothing is said twice."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence

from kinapa.client.plain import words
from kinapa.client.presenter.core.description import Description, Offer
from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.texts import Texts
from kinapa.protocol.text import printable

Write = Callable[[str], None]


class Speaker:
    def __init__(self, presenter: Presenter, write: Write) -> None:
        self._presenter, self._write = presenter, write
        self._said: dict[str, Hashable] = {}  # for each topic, what it last was

    @property
    def brief(self) -> bool:
        return self._presenter.settings.chosen.brief

    def say(self, *lines: str, call: bool = False) -> None:
        """`call` rings the bell, for those who want it."""
        bell = "\a" if call and self._presenter.settings.chosen.bell else ""
        for line in filter(None, lines):
            self._write(bell + printable(line))
            bell = ""

    def say_each(self, lines: Iterable[str]) -> None:
        """The lines are taken one by one, since their source may say others on the way."""
        for line in lines:
            self.say(line)

    def is_new(self, topic: str, state: Hashable) -> bool:
        """This tells whether a topic has changed, and takes its new state as said."""
        was, self._said[topic] = self._said.get(topic), state
        return was != state

    def note(self, topic: str, state: Hashable) -> None:
        self._said[topic] = state

    def has_said(self, topic: str) -> bool:
        return topic in self._said

    def forget(self, *topics: str) -> None:
        for topic in topics:
            self._said.pop(topic, None)

    def forget_all_but(self, *topics: str) -> None:
        self._said = {topic: self._said.get(topic) for topic in topics}


def command_hints(description: Description, _: Texts) -> Iterator[str]:
    """These lines name the word for each command that a screen would offer by a key."""
    told = description.bar.offers if description.bar else ()
    return hints([o for o in description.commands if not o.closed and o not in told], _)


def hints(offers: Sequence[Offer], _: Texts) -> Iterator[str]:
    for offer in offers:
        if offer.key and (word := words.for_offer(offer.name, _)):
            yield _("Type “{word}”: {label}", word=word, label=offer.label)
