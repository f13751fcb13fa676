"""What each typed line does."""

from collections.abc import Callable, Iterator
from functools import partial

from kinapa.client.plain import words
from kinapa.client.plain.narrator import Narrator, Write
from kinapa.client.presenter.core.description import (
    Description,
    GamePage,
    HomePage,
    ListPage,
    LobbyPage,
    Offer,
    WaitingPage,
)
from kinapa.client.presenter.core.presenter import FrontTraits, Presenter
from kinapa.protocol.clock import Alarm
from kinapa.protocol.text import printable

# A line takes longer to type than a key, and a question must be read out before it is answered.
TRAITS = FrontTraits(("bell", "mute"), words.help_lines, reaction_time=1.0, tutorial_count=10.0)

Actions = tuple[tuple[str, str], ...]  # each the id of an offer, and its text


class PlainFront:
    def __init__(self, presenter: Presenter, write: Write) -> None:
        self._presenter, self._texts = presenter, presenter.texts
        self._narrator = Narrator(presenter, write)
        self.on_change: Callable[[], object] = lambda: None
        # What arrives together is told together.
        self._telling = Alarm(presenter.clock)
        presenter.listeners.append(partial(self._telling.after, 0, self._tell))

    @property
    def ended(self) -> bool:
        return self._presenter.ended

    @property
    def listening(self) -> bool:
        description = self._presenter.description
        page = description.page
        busy = isinstance(page, WaitingPage) or (isinstance(page, HomePage) and page.searching)
        return bool(description.dialog) or not busy

    def quit(self) -> None:
        self._presenter.quit()

    def read(self, line: str) -> None:
        _, presenter, line = self._texts, self._presenter, printable(line).strip()
        self._tell()
        read = partial(self._actions, line)
        actions = presenter.meant(read)
        if come_back := presenter.description.command("come_back"):
            presenter.act(come_back.id)
        if actions:
            for offer, text in actions:
                presenter.act(offer, text)
        elif read(presenter.description):
            self._narrator.say(_("That came just after the table changed, so it was not used."))
            self._narrator.repeat()
        elif line or not come_back:
            self._reply(line, presenter.description)
        self._tell()

    def _tell(self) -> None:
        self._narrator.tell()
        self.on_change()

    def _actions(self, line: str, description: Description) -> Actions | None:
        """A command that takes no words is obeyed only alone, so stray chat does nothing."""
        word, rest = words.split(line, self._texts)
        page, dialog = description.page, description.dialog
        if dialog and dialog.field and (word not in ("quit", "leave") or rest):
            text = line or dialog.field.suggestion
            return ((dialog.field.submit.id if text else dialog.cancel.id, text),)
        if word == "say":
            return ((description.say.submit.id, rest),) if description.say else None
        if word in words.ANSWERS and not rest:
            if isinstance(page, GamePage) and (answers := _answers(word, page)):
                return answers
            word = "go_on" if not line else None
        if word == "start" and not rest and isinstance(page, LobbyPage):
            word = "force" if page.items[0].name == "start" else word
        names, text = words.offer_for(word, rest, self._texts)
        named = [offer for name in names for offer in _offers(description) if offer.name == name]
        if offer := next(iter(named), None) or self._picked(line, description):
            return ((offer.id, text),)
        return None

    def _picked(self, line: str, description: Description) -> Offer | None:
        """By the number that was said for it, or by a word for a move."""
        page, typed = description.page, words.fold(line).replace(" ", "").rstrip(".")
        if isinstance(page, GamePage) and page.turn and not description.dialog:
            return next((move.offer for move in page.turn.moves if typed in move.words), None)
        guesses = (seat.guess for seat in page.seats) if isinstance(page, GamePage) else ()
        if guess := next((offer for offer in guesses if offer and offer.key == typed), None):
            return guess
        numbers = {offer: str(number) for number, offer in enumerate(self._narrator.numbered, 1)}
        rows = page.grid.rows if isinstance(page, ListPage) and page.grid else ()
        for first, *others in filter(
            None, (*(row.offers for row in rows), *zip(_offers(description)))
        ):
            if number := numbers.get(first.id):
                choices = {number: first} | {number + other.key: other for other in others}
                if typed in choices:
                    return choices[typed]
        return None

    def _reply(self, line: str, description: Description) -> None:
        """To a line that names no action."""
        _, narrator, page = self._texts, self._narrator, description.page
        word, rest = words.split(line, _)
        if word in ("hand", "seats", "objects") and not rest:
            narrator.say(
                *_look(word, page) if isinstance(page, GamePage) else [_("No game is under way.")]
            )
        elif (
            word in words.ANSWERS
            and not rest
            and isinstance(page, GamePage)
            and not (page.turn or page.result or page.lesson)
        ):
            narrator.say(_("No count is running, so there is nothing to answer."))
        elif word in ("turn", *words.ANSWERS) or not description.say or description.dialog:
            narrator.repeat()
        elif line[:1].isdigit():
            narrator.say(_("That is not one of the choices now."))
            narrator.repeat()
        elif word and not rest:
            narrator.say(_("That cannot be done here, or is so already."))
        else:
            narrator.say(
                _("Not understood. Type “{help}”, or “{say}” and a message.", **words.spoken(_))
            )


def _offers(description: Description) -> Iterator[Offer]:
    page = description.page
    if description.dialog:
        yield from description.dialog.items
    if isinstance(page, HomePage):
        yield from page.tables
    if isinstance(page, HomePage | LobbyPage):
        yield from page.items
    yield from description.commands + description.reactions


def _answers(word: str, page: GamePage) -> Actions:
    hand = page.count.answer if page.count and page.count.state == "open" else None
    offers = []
    if hand and word != "reserve":
        offers.append(hand.down if word == "down" else hand.up)
    if page.reserve and (word == "reserve" or (hand and word == "both")):
        offers.append(
            page.reserve.down if word == "reserve" and page.reserve.raised else page.reserve.up
        )
    return tuple((offer.id, "") for offer in offers)


def _look(word: str, page: GamePage) -> list[str]:
    if word == "hand":
        return [*page.hand_spoken, page.watching]
    return [thing.spoken for thing in (page.seats if word == "seats" else page.objects)]
