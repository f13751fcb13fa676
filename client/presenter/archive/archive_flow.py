"""The pages that show the archive share this base."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from kinapa.client.history.marking import Marker
from kinapa.client.presenter.archive.access import Access
from kinapa.client.presenter.core.description import Offer, Text
from kinapa.client.presenter.core.dialogs import Menu
from kinapa.client.presenter.core.draft import Act, Draft
from kinapa.client.presenter.core.presenter import Flow, Presenter
from kinapa.client.texts import listings
from kinapa.engine.refusal import Refusal
from kinapa.protocol.messages import Mark
from kinapa.storage.steps import SteppedWork, Steps, in_one_step
from kinapa.storage.work_queue import READERS_GAP, WorkQueue

T = TypeVar("T")

# So many steps are taken before a page is first shown, so that a small archive never says "wait".
STEPS_AT_ONCE = 4


class ArchiveFlow(Flow):
    """A flow reads the archive when the player acts, so that describing it needs no disk."""

    def __init__(self, presenter: Presenter, access: Access) -> None:
        super().__init__(presenter)
        self.access, self.archive = access, access.archive
        self.on_close: Act = lambda: None
        self.progress: Text | None = None  # It says that work is under way, or why it failed.
        queue = access.guests_queue or WorkQueue(
            presenter.clock, lambda: False, presenter.complain, READERS_GAP
        )
        self._work = SteppedWork(queue, self._fail)

    def closed(self) -> None:
        self._work.stop()
        self.on_close()

    def back(self, draft: Draft) -> Offer:
        _ = self.texts
        return draft.offer("back", _("back"), partial(self.presenter.close, self), "escape")

    def work_out(self, steps: Steps[T], take: Callable[[T], object]) -> None:
        """Does the work a step at a time, so that keys and counts are heard meanwhile."""
        _ = self.texts

        def finish(result: T) -> None:
            self.progress = None
            take(result)
            self.presenter.refresh()

        self.progress = Text(_("One moment…"), "quiet")
        self._work.start(steps, finish, 0 if self.access.is_guest else STEPS_AT_ONCE)

    def open_over(self, flow: Callable[[], Flow]) -> None:
        """Opens a page that takes some work to make."""
        self.work_out(in_one_step(flow), self.presenter.open)

    def marked(self, mark: Mark) -> None:
        """A subclass reads its data again here, since a mark has just been made."""

    def marker(self, league: str) -> Marker:
        assert not self.access.is_guest, "no guest is offered a mark"
        return Marker(self.archive, league, self.access.name, self.archive.today())

    def tell_of(self, mark: Mark) -> None:
        self.presenter.notify(listings.mark_sentence(mark, self.texts), "good")
        self.marked(mark)

    def confirm(self, league: str, title: str, effect: str, make: Callable[[Marker], Mark]) -> None:
        """A dialog says what a mark would do, and makes it if the reader agrees."""
        _ = self.texts

        def items(draft: Draft) -> list[Offer]:
            return [
                draft.offer("no", _("Not now"), lambda: None, "n"),
                draft.offer(
                    "confirm", _("Yes, do it"), lambda: self.tell_of(make(self.marker(league))), "y"
                ),
            ]

        spread = _("The whole league gets this change, under your name. Anybody can undo it.")
        self.ask(Menu(title, items, f"{effect} {spread}"))

    def _fail(self, why: Refusal) -> None:
        """A guest is not told the cause, which may name a path on the host's machine."""
        _ = self.texts
        text = (
            _("The host's games cannot be read now.") if self.access.is_guest else self.explain(why)
        )
        self.progress = Text(text, "bad")
        self.presenter.notify(text, "bad")
