"""What each typed line does."""

from collections.abc import Callable, Iterator
from functools import partial

from kinapa.client.plain import words
from kinapa.client.plain.game_narrator import is_replay
from kinapa.client.plain.narrator import Narrator
from kinapa.client.plain.speaker import Speaker, Write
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
TRAITS = FrontTraits(
    ("bell", "mute", "brief"),
    words.help_lines,
    reaction_time=1.0,
    tutorial_count=10.0,
    draws_qr_codes=False,
)

Actions = tuple[tuple[str, str], ...]  # each the id of an offer, and its text


class PlainFront:
    def __init__(self, presenter: Presenter, write: Write) -> None:
        self._presenter, self._texts = presenter, presenter.texts
        self._speaker = Speaker(presenter, write)
        self._narrator = Narrator(presenter, self._speaker)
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

    def interrupt(self) -> None:
        self._presenter.interrupt()

    def read(self, line: str) -> None:
        _, presenter, line = self._texts, self._presenter, printable(line).strip()
        self._tell()
        read = partial(self._actions, line)
        actions = presenter.meant(read)
        if come_back := presenter.description.command("come_back"):
            presenter.act(come_back.id)
        if actions:
            self._act(actions)
        elif read(presenter.description):
            self._speaker.say(_("That came just after the table changed, so it was not used."))
            self._narrator.repeat()
        elif line or not come_back:
            self._reply(line, presenter.description)
        self._tell()

    def _act(self, actions: Actions) -> None:
        before = self._presenter.description
        for offer, text in actions:
            self._presenter.act(offer, text)
        refused = [offer.id for offer in before.bar.offers if offer.closed] if before.bar else []
        if actions[0][0] in refused:  # The bar may have been said many lines ago.
            self._narrator.repeat_bar()
        elif is_replay(before) and self._presenter.description is before:
            self._narrator.repeat()  # There was nowhere to go, and silence would not say so.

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
        if offer := _by_key(words.fold(line), description):
            return ((offer.id, ""),)
        if word == "again":
            word = "repeat" if _game_is_on(description) else "start"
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
        _, speaker, narrator, page = self._texts, self._speaker, self._narrator, description.page
        word, rest = words.split(line, _)
        if word in ("hand", "seats", "objects") and not rest:
            speaker.say(*_look(word, description) or [_("No game is under way.")])
        elif word == "help" and is_replay(description):
            speaker.say(*words.help_lines(_))
        elif word == "brief" and (not rest or words.meaning(rest, _) in ("on", "off")):
            self._set_brief(words.meaning(rest, _) == "on" if rest else not speaker.brief)
        elif (
            word in words.ANSWERS
            and not rest
            and isinstance(page, GamePage)
            and not (page.turn or page.result or page.lesson)
        ):
            if page.count and page.count.state == "open":
                speaker.say(_("You cannot raise."))
            elif speaker.brief:
                speaker.say(_("No count now."))
            else:
                speaker.say(_("No count is running, so there is nothing to answer."))
        elif word == "turn" and isinstance(page, GamePage) and page.moment and not page.prompt.text:
            speaker.say(_("One moment…"))
        elif word in ("turn", *words.ANSWERS) or not description.say or description.dialog:
            narrator.repeat(in_full=word == "turn")
        elif line[:1].isdigit():
            speaker.say(_("That is not one of the choices now."))
            narrator.repeat()
        elif word and not rest:
            speaker.say(_("That cannot be done here, or is so already."))
        else:
            speaker.say(
                _("Not understood. Type “{help}”, or “{say}” and a message.", **words.spoken(_))
            )

    def _set_brief(self, brief: bool) -> None:
        _ = self._texts
        self._speaker.say(_("Turns are told briefly.") if brief else _("Turns are told in full."))
        self._presenter.remember(brief=brief)
        self._presenter.refresh()


def _game_is_on(description: Description) -> bool:
    page, ready = description.page, description.command("ready")
    return isinstance(page, GamePage) and not page.result and not (ready and ready.key)


def _by_key(typed: str, description: Description) -> Offer | None:
    """A bar and a replay take the full screen's letters, and Enter alone steps a replay on."""
    if description.dialog:
        return None
    offers = description.bar.offers if description.bar else ()
    if is_replay(description):
        offers, typed = description.commands, typed or "right"
    return next((offer for offer in offers if typed and offer.key == typed), None)


def _offers(description: Description) -> Iterator[Offer]:
    page = description.page
    if description.dialog:
        yield from description.dialog.items
    if isinstance(page, HomePage):
        yield from (*page.tables, page.not_listed)
    if isinstance(page, HomePage | LobbyPage):
        yield from page.items
    if isinstance(page, LobbyPage):
        yield from page.more_options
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


def _look(word: str, description: Description) -> list[str]:
    page = description.page
    if not isinstance(page, GamePage):
        return []
    if word == "hand":  # In a replay, what stands in place of a hand is about the screen's keys.
        return [*page.hand_spoken, "" if is_replay(description) else page.watching]
    return [thing.spoken for thing in (page.seats if word == "seats" else page.objects)]
