"""The tutorial's flow adds the tutor's lessons to the usual game page."""

from functools import partial

from msgspec.structs import replace

from kinapa.client.presenter.core.description import Description, Offer, WaitingPage
from kinapa.client.presenter.core.draft import Act, Draft
from kinapa.client.presenter.core.presenter import Presenter
from kinapa.client.presenter.game.chat import ChatPresenter
from kinapa.client.presenter.game.session_flow import SessionFlow
from kinapa.client.presenter.tutorial.tutor import Tutor
from kinapa.client.texts.lessons import CHAPTERS, FIRST_CHAPTER, Chapter
from kinapa.protocol.options import FIRST_GAME, Options

# A game with these options follows the tutorial.
FIRST_PRACTICE = Options(bots=3, bot_level="easy", first_game=True, **FIRST_GAME)


class TutorialFlow(SessionFlow):
    def __init__(
        self,
        presenter: Presenter,
        name: str,
        on_done: Act = lambda: None,
        chapter: Chapter = FIRST_CHAPTER,
        table_chat: ChatPresenter | None = None,
    ) -> None:
        """`on_done` is called only if the tutorial is played to its end.

        `table_chat` is that of the table at which the learner is waiting, if there is one.
        """
        self._tutor = Tutor(presenter.clock, name, chapter, presenter.traits.tutorial_count)
        super().__init__(presenter, self._tutor.session)
        self._name, self._on_done, self._table_chat = name, on_done, table_chat
        self._tutor.on_lesson = presenter.refresh
        self._tutor.begin()

    def describe(self, draft: Draft) -> Description:
        description, chat = self._describe_lesson(draft), self._table_chat
        if not chat:
            return description
        keyed = any(reaction.key for reaction in description.reactions)
        with draft.within("table"):
            reactions = chat.reactions(draft, keyed)
            return replace(description, say=chat.field(draft), chat=chat.lines, reactions=reactions)

    def _describe_lesson(self, draft: Draft) -> Description:
        _, tutor, page = self.texts, self._tutor, self.game.page(draft)
        lesson, commands = _(tutor.lesson), []
        if self.game.timeline.pending:  # A lesson about a move waits until the move is shown.
            lesson = _("Watch the table.")
            commands.append(draft.offer("go_on", _("go on"), self.game.timeline.skip, "enter"))
        elif tutor.waiting:
            commands.append(
                draft.offer("go_on", _("go on"), self._go_on, "enter", subject=tutor.serial)
            )
        commands.append(draft.offer("leave", "", partial(self.presenter.close, self)))
        done = round(10 * tutor.progress)
        title = _("tutorial") + " " + "█" * done + "░" * (10 - done)
        if not page:
            return self.description(draft, WaitingPage(), title, commands)
        serial = 0 if self.game.timeline.pending else tutor.serial
        page = replace(page, lesson=lesson, lesson_serial=serial)
        return self.description(draft, page, title, commands)

    def menu_items(self, draft: Draft) -> list[Offer]:
        _ = self.texts
        leave = _("Back to the table") if self._table_chat else _("Leave the tutorial")
        return [
            draft.offer("back", _("Go on with the tutorial"), lambda: None),
            *(
                draft.offer(
                    "chapter",
                    _(chapter.title),
                    partial(self._open_chapter, chapter),
                    key,
                    subject=key,
                )
                for key, chapter in CHAPTERS.items()
            ),
            draft.offer("leave", leave, partial(self.presenter.close, self), "l"),
        ]

    def _open_chapter(self, chapter: Chapter) -> None:
        other = TutorialFlow(self.presenter, self._name, self._on_done, chapter, self._table_chat)
        self.presenter.close(self, then=other)

    def _go_on(self) -> None:
        self._tutor.go_on()
        if self._tutor.done:
            self.presenter.close(self)
            self._on_done()
