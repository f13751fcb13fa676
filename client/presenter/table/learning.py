"""Taking the tutorial while waiting at a table, which is told so that it shows who is learning."""

from collections.abc import Iterator
from functools import partial

from kinapa.client.presenter.core.description import Offer
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.core.presenter import Flow
from kinapa.client.presenter.game.chat import ChatPresenter
from kinapa.client.presenter.table.controls import Controls
from kinapa.client.presenter.tutorial.flow import TutorialFlow
from kinapa.client.session import News, Session
from kinapa.client.texts.lessons import FIRST_CHAPTER, Chapter, chapter_for
from kinapa.protocol import messages


class Learning:
    def __init__(
        self, flow: Flow, session: Session, controls: Controls, chat: ChatPresenter
    ) -> None:
        self._flow, self._session, self._controls, self._chat = flow, session, controls, chat
        self._learning = False

    def hear(self, news: News) -> None:
        if isinstance(news, messages.Welcome) and self._learning:
            self._tell(messages.Learn(True))

    def uncovered(self) -> None:
        if self._learning:
            self._learning = False
            self._tell(messages.Learn(False))

    def offers(self, draft: Draft, key: str) -> Iterator[Offer]:
        """Offers the tutorial, and the chapter for a table of this kind if it has one."""
        _, roster = self._flow.texts, self._controls.roster
        about = _("Three minutes, while you wait. You are brought back if the game starts.")
        closed = _("You are in a game.") if self._controls.in_game else ""
        take = partial(self._take, FIRST_CHAPTER)
        yield draft.offer("learn", _("Take the tutorial"), take, key, about, closed=closed)
        if chapter := chapter_for(sum(it.seated for it in roster.people), roster.options.teams):
            take, about = partial(self._take, chapter), _("Under a minute.")
            yield draft.offer("chapter", _(chapter.title), take, "u", about, closed=closed)

    def _take(self, chapter: Chapter) -> None:
        presenter, name = self._flow.presenter, self._session.details.name
        self._learning = True
        self._tell(messages.Ready(False))
        self._tell(messages.Learn(True))
        on_done = partial(self._tell, messages.Ready(True))
        presenter.open(TutorialFlow(presenter, name, on_done, chapter, self._chat))

    def _tell(self, request: messages.Request) -> None:
        if not self._session.objection(request):
            self._session.send(request)
