"""Says what each description has that the one before had not."""

from collections.abc import Callable, Hashable, Iterator, Sequence

from kinapa.client.plain import words
from kinapa.client.presenter.core.description import (
    CountInfo,
    Description,
    Dialog,
    GamePage,
    Grid,
    HomePage,
    ListPage,
    LobbyPage,
    Offer,
    ScoresPage,
    TurnInfo,
)
from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.texts.columns import columns
from kinapa.protocol.text import printable

Write = Callable[[str], None]


class Narrator:
    def __init__(self, presenter: Presenter, write: Write) -> None:
        self._presenter, self._texts, self._write = presenter, presenter.texts, write
        self.numbered: list[str] = []  # ids: a number, once said, keeps its meaning
        self._said: dict[str, Hashable] = {}  # for each topic, what it last was
        self._log_serial = 0

    def say(self, *lines: str, call: bool = False) -> None:
        """`call` rings the bell, for those who want it."""
        bell = "\a" if call and self._presenter.settings.chosen.bell else ""
        for line in filter(None, lines):
            self._write(bell + printable(line))
            bell = ""

    def repeat(self) -> None:
        """Say again what is awaited, and what can be chosen."""
        for topic in ("prompt", "count", "lesson", "list", "dialog"):
            self._said.pop(topic, None)
        self.tell()

    def tell(self) -> None:
        description = self._presenter.description
        page, dialog, notice = description.page, description.dialog, description.notice
        news = [
            line for line in description.log + description.chat if line.serial > self._log_serial
        ]
        for message in sorted(news, key=lambda message: message.serial):
            self._log_serial = message.serial
            self.say(message.spoken or message.text)
        if notice and self._is_new("notice", notice.serial):
            self.say(notice.text)
        if self._is_new("page", (type(page), getattr(page, "id", ""))):
            self._said, self.numbered = (
                {key: self._said.get(key) for key in ("page", "notice", "bar")},
                [],
            )
        if self._is_new("bar", description.bar and description.bar.id) and description.bar:
            self.say(description.bar.text, *self._hints(description.bar.offers), call=True)
        if dialog:
            self._tell_dialog(dialog)
            return
        if self._said.pop("dialog", None):
            self.numbered = []
            self._said.pop("list", None)
        for line in self._page_lines(description):  # one by one, since some are said on the way
            self.say(line)

    def _is_new(self, topic: str, state: Hashable) -> bool:
        was, self._said[topic] = self._said.get(topic), state
        return was != state

    def _page_lines(self, description: Description) -> Iterator[str]:
        match page := description.page:
            case HomePage():
                yield from self._home(page)
            case LobbyPage():
                yield from self._lobby(page)
            case GamePage():
                yield from self._game(page, description)
            case ScoresPage():
                yield from self._scores(page, description)
            case ListPage() if self._is_new("list", (page.note, bool(page.grid))):
                yield from self._list(page, description)

    def _scores(self, page: ScoresPage, description: Description) -> Iterator[str]:
        _ = self._texts
        if self._is_new("scores", (page.podium, page.finalists)):
            yield from (page.headline, page.finalists, *_grid_lines(page.grid))
            for award in page.awards:
                yield _("{name}: {text}", name=award.title, text=f"{award.names} ({award.detail})")
        if self._is_new("prompt", page.prompt):
            yield from (page.prompt.text if page.prompt else "", *self._word_hints(description))

    def _tell_dialog(self, dialog: Dialog) -> None:
        _, field = self._texts, dialog.field
        paragraphs = [paragraph.text for paragraph in dialog.paragraphs]
        if not field and not dialog.items:  # it has been read as soon as it is said
            self.say(dialog.title, *paragraphs, *(_grid_lines(dialog.grid) if dialog.grid else ()))
            self._presenter.act(dialog.cancel.id)
            self.tell()
        elif not self._is_new(
            "dialog", (dialog.id, field and field.error, *(i.value for i in dialog.items))
        ):
            return
        elif field and field.suggestion:
            self.say(
                field.error or paragraphs[0],
                _("Enter alone answers {text}.", text=field.suggestion),
            )
        elif field:
            self.say(field.error or paragraphs[0], _("Enter alone goes back."))
        else:
            self.numbered = []
            self.say(dialog.title, *paragraphs, *self._menu(dialog.items))

    def _home(self, page: HomePage) -> Iterator[str]:
        _ = self._texts
        if page.searching:
            yield _("Looking for tables on this network…") if self._is_new("search", True) else ""
        elif self._is_new("list", True):
            yield from (page.advice, *self._menu([*page.tables, *page.items]))
        else:
            for table in page.tables:
                if table.id not in self.numbered:
                    yield from (_("A table has been found."), self._numbered_line(table))

    def _lobby(self, page: LobbyPage) -> Iterator[str]:
        _, spoken = self._texts, words.spoken(self._texts)
        if self._is_new("people", len(page.people)):
            yield page.people_spoken
        if self._is_new("invitations", page.invitations):
            for invitation in page.invitations:
                yield from (f"{invitation.label} {invitation.command}".strip(), invitation.note)
        if self._is_new("help", True):
            yield _(
                "Type “{help}” for the commands, “{rules}” for the rules, or “{learn}” for the "
                "tutorial.",
                **spoken,
            )
        go = page.items[0]
        if self._is_new("prompt", (page.prompt, go.name == "start")):
            yield page.prompt.text
            if go.name == "start":
                yield _(
                    "Type “{start}” to begin, “{bots} 3” for three bots, or “{first}” for a first "
                    "game's longer count.",
                    **spoken,
                )
            elif go.name == "ready" and not go.closed:
                yield _("Type “{ready}” when you are ready.", **spoken)
        last = next((item.label for item in page.items if item.name == "last_league"), None)
        if self._is_new("league", last) and last:
            yield _("Type “{word}”: {label}", word=spoken["league"], label=last)
        if self._is_new("standing", page.standing):
            yield page.standing
        if self._is_new("rules", page.rules_note):
            yield page.rules_note
        if self._is_new("advice", page.advice):
            yield page.advice

    def _game(self, page: GamePage, description: Description) -> Iterator[str]:
        _, turn, count = self._texts, page.turn, page.count
        if self._is_new("hand", (page.hand_spoken, page.watching)) and not page.result:
            yield from (*page.hand_spoken, page.watching)
        if page.lesson_serial and self._is_new("lesson", (page.lesson, page.lesson_serial)):
            self._said.pop("prompt", None)
            yield page.lesson
            yield _("Press Enter to go on.") if description.command("go_on") else ""
        if page.result and self._is_new("result", True):
            yield from (page.result.why, page.result.best_bluff)
            yield from (line.text for line in page.result.lines if line.tone == "strong")
        if (reserve := page.reserve) and self._is_new("reserve", reserve.raised) and not count:
            yield _("Your reserve is {word}. “r” turns it, at any time.", word=reserve.word)
        if count and count.state == "open" and self._is_new("count", count.id):
            self._said["prompt"] = page.prompt, None, None
            self._tell_count(page, count)
        elif self._is_new("prompt", (page.prompt, turn and turn.id, page.deadline)):
            if page.prompt.tone != "quiet" and (turn or count or not page.lesson):
                self.say(f"{page.prompt.text} {page.timer_spoken}".strip(), call=bool(turn))
            if turn and page.prompt.tone == "wanted":
                yield from self._choices(page, turn)
            if not page.lesson and not count:
                yield from self._word_hints(description)

    def _tell_count(self, page: GamePage, count: CountInfo) -> None:
        _, guesses = self._texts, [seat.guess for seat in page.seats if seat.guess]
        if not count.answer:
            self.say(page.happened.text, page.hint.text)
            if guesses:
                choices = (
                    _("{key}: {label}", key=guess.key, label=guess.label) for guess in guesses
                )
                self.say(page.prompt.text + " " + "; ".join(choices))
            return
        how = _("Enter raises your hand.")
        left = max(1, round(count.end - self._presenter.now()))
        seconds = _.ngettext("{n} second.", "{n} seconds.", left)
        # The number comes first, since a screen reader has three seconds for all of it.
        self.say(f"{self._presenter.description.call} {how} {seconds}", call=True)
        self.say(page.hint.text, page.happened.text)
        if count.answer.raised:
            self.say(page.prompt.text)

    def _choices(self, page: GamePage, turn: TurnInfo) -> Iterator[str]:
        _, moves = self._texts, [move for move in turn.moves if not move.offer.closed]
        lines = [_("{key}: {label}", key=move.words[0], label=move.offer.label) for move in moves]
        # There can be sixteen objects.
        yield from (page.hint.text, "; ".join(lines)) if turn.among == "objects" else lines
        yield from turn.reasons

    def _list(self, page: ListPage, description: Description) -> Iterator[str]:
        _, rows = self._texts, page.grid.rows if page.grid else ()
        yield from (page.heading, page.note.text if page.note else "")
        yield from (*(line.text for line in page.lines), page.plot.spoken if page.plot else "")
        if page.grid:
            headings, *lines = _grid_lines(page.grid)
            yield headings
            for row, line in zip(rows, lines, strict=True):
                yield self._numbered_line(row.offers[0], line) if row.offers else line
        if rows:
            for other in rows[0].offers[1:]:
                yield _("Add “{key}” to a number: {label}.", key=other.key, label=other.label)
        yield from self._menu([offer for offer in description.commands if offer.key])

    def _word_hints(self, description: Description) -> Iterator[str]:
        """What a screen would offer by a key."""
        told = description.bar.offers if description.bar else ()
        return self._hints([o for o in description.commands if not o.closed and o not in told])

    def _hints(self, offers: Sequence[Offer]) -> Iterator[str]:
        _ = self._texts
        for offer in offers:
            if offer.key and (word := words.for_offer(offer.name, _)):
                yield _("Type “{word}”: {label}", word=word, label=offer.label)

    def _menu(self, offers: Sequence[Offer]) -> Iterator[str]:
        _ = self._texts
        yield from (self._numbered_line(offer) for offer in offers if not offer.closed)
        yield _("Type the number of a choice, then Enter.")

    def _numbered_line(self, offer: Offer, label: str = "") -> str:
        _ = self._texts
        if offer.id not in self.numbered:
            self.numbered.append(offer.id)
        label = label or (f"{offer.label} ({offer.value})" if offer.value else offer.label)
        return _("{key}: {label}", key=self.numbered.index(offer.id) + 1, label=label)


def _grid_lines(grid: Grid) -> list[str]:
    if any(row.marks for row in grid.rows):  # a picture
        return [row.about for row in grid.rows]
    return columns(grid.headings, (row.cells for row in grid.rows), grid.words)
