"""Says what each description has that the one before had not."""

from collections.abc import Iterator, Sequence

from kinapa.client.plain import words
from kinapa.client.plain.game_narrator import GameNarrator, is_replay
from kinapa.client.plain.speaker import Speaker, command_hints, hints
from kinapa.client.presenter.core.description import (
    Description,
    Dialog,
    GamePage,
    Grid,
    HomePage,
    ListPage,
    LobbyPage,
    LogLine,
    Offer,
    ScoresPage,
)
from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.texts.columns import columns


class Narrator:
    def __init__(self, presenter: Presenter, speaker: Speaker) -> None:
        self._presenter, self._texts, self._speaker = presenter, presenter.texts, speaker
        self._say, self._is_new = speaker.say, speaker.is_new
        self._game = GameNarrator(presenter, speaker)
        self.numbered: list[str] = []  # ids: a number, once said, keeps its meaning
        self._log_serial = 0
        self._explained_brief = False

    def repeat(self, in_full: bool = False) -> None:
        """Say again what is awaited, and what can be chosen."""
        self._speaker.forget("prompt", "count", "lesson", "list", "dialog")
        description = self._presenter.description
        shortened = self._speaker.brief and not description.dialog and not is_replay(description)
        if in_full and shortened and isinstance(description.page, GamePage):
            self._game.repeat_in_full(description.page, description)
        self.tell()

    def repeat_bar(self) -> None:
        self._speaker.forget("bar")
        self.tell()

    def tell(self) -> None:
        description, speaker = self._presenter.description, self._speaker
        page, dialog, notice = description.page, description.dialog, description.notice
        news = [
            line for line in description.log + description.chat if line.serial > self._log_serial
        ]
        for message in sorted(news, key=lambda message: message.serial):
            self._log_serial = message.serial
            if speaker.brief and message.brief is not None:
                self._say(message.brief)
            else:
                self._say(message.spoken or message.text)
        if notice and self._is_new("notice", notice.serial):
            self._say(notice.text)
        if self._is_new("page", (type(page), getattr(page, "id", ""))):
            speaker.forget_all_but("page", "notice", "bar")
            self.numbered = []
        if self._is_new("bar", description.bar and description.bar.id) and description.bar:
            self._say(description.bar.text, *hints(description.bar.offers, self._texts), call=True)
        if dialog:
            self._tell_dialog(dialog)
            return
        if speaker.has_said("dialog"):
            self.numbered = []
            speaker.forget("dialog", "list")
        self._explain_brief(description)
        speaker.say_each(self._page_lines(description))

    def _explain_brief(self, description: Description) -> None:
        """A short count has no room for what is at stake, so that is said once beforehand."""
        _ = self._texts
        if not self._speaker.brief:
            self._explained_brief = False
        elif not self._explained_brief and _is_at_a_table(description):
            self._explained_brief = True
            self._say(
                _("In a count, Enter raises your hand. Only a raised hand can be crowned."),
                _(
                    "“{again}” tells the last turn in full, and “{turn}” your choices.",
                    **words.spoken(_),
                ),
            )

    def _page_lines(self, description: Description) -> Iterator[str]:
        match page := description.page:
            case HomePage():
                yield from self._home(page)
            case LobbyPage():
                yield from self._lobby(page, description.notice)
            case GamePage():
                yield from self._game.lines(page, description)
            case ScoresPage():
                yield from self._scores(page, description)
            case ListPage() if self._is_new("list", (page.note, bool(page.grid), page.lines)):
                yield from self._list(page, description)

    def _scores(self, page: ScoresPage, description: Description) -> Iterator[str]:
        _ = self._texts
        if self._is_new("scores", (page.podium, page.finalists)):
            yield from (page.headline, page.finalists, *_grid_lines(page.grid))
            for award in page.awards:
                yield _("{name}: {text}", name=award.title, text=f"{award.names} ({award.detail})")
        if self._is_new("prompt", page.prompt):
            yield from (page.prompt.text if page.prompt else "", *command_hints(description, _))

    def _tell_dialog(self, dialog: Dialog) -> None:
        _, field = self._texts, dialog.field
        paragraphs = [paragraph.text for paragraph in dialog.paragraphs]
        if not field and not dialog.items:  # it has been read as soon as it is said
            self._say(dialog.title, *paragraphs, *(_grid_lines(dialog.grid) if dialog.grid else ()))
            self._presenter.act(dialog.cancel.id)
            self.tell()
        elif not self._is_new(
            "dialog", (dialog.id, field and field.error, *(i.value for i in dialog.items))
        ):
            return
        elif field and field.suggestion:
            self._say(
                field.error or paragraphs[0],
                _("Enter alone answers {text}.", text=field.suggestion),
            )
        elif field:
            self._say(field.error or paragraphs[0], _("Enter alone goes back."))
        else:
            self.numbered = []
            self._say(dialog.title, *paragraphs, *self._menu(dialog.items))

    def _home(self, page: HomePage) -> Iterator[str]:
        _ = self._texts
        if self._is_new("about", True):
            yield page.about
        if page.searching:
            yield _("Looking for tables on this network…") if self._is_new("search", True) else ""
        elif self._is_new("list", True):
            yield from (page.advice, *self._menu([*page.tables, *page.items, page.not_listed]))
            if any(item.id == page.suggested and item.name == "learn" for item in page.items):
                number = self.numbered.index(page.suggested) + 1
                yield _("If you are new, type {number} to learn to play.", number=number)
        else:
            for table in page.tables:
                if table.id not in self.numbered:
                    yield from (_("A table has been found."), self._numbered_line(table))

    def _lobby(self, page: LobbyPage, notice: LogLine | None) -> Iterator[str]:
        _, spoken = self._texts, words.spoken(self._texts)
        if self._is_new("people", len(page.people)):
            yield page.people_spoken
        just_told = notice and page.teams_spoken in notice.text
        if self._is_new("teams", page.teams_spoken) and not just_told:
            yield page.teams_spoken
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
        if (
            self._is_new("prompt", (page.prompt, go.name == "start"))
            and page.prompt.tone != "quiet"
        ):
            yield page.prompt.text
            if go.name == "start" and not any(item.name == "bots" for item in page.items):
                yield _("Type “{start}” to begin.", **spoken)
            elif go.name == "start":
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
        if not page.loading:  # The rows that are about to come must get the first numbers.
            yield from self._menu([offer for offer in description.commands if offer.key])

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


def _is_at_a_table(description: Description) -> bool:
    return isinstance(description.page, LobbyPage | GamePage) and not is_replay(description)


def _grid_lines(grid: Grid) -> list[str]:
    if any(row.marks for row in grid.rows):  # a picture
        return [row.about for row in grid.rows]
    return columns(grid.headings, (row.cells for row in grid.rows), grid.words)
