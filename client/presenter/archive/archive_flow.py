"""The pages that show the archive share this base."""

import time
from collections.abc import Callable
from functools import partial

from kinapa.client.history.marking import Marker
from kinapa.client.presenter.core.description import Offer
from kinapa.client.presenter.core.dialogs import Menu
from kinapa.client.presenter.core.draft import Draft
from kinapa.client.presenter.core.presenter import Flow, Presenter
from kinapa.client.settings import login_name
from kinapa.client.texts import listings
from kinapa.protocol.messages import Mark
from kinapa.storage.archive import Archive


class ArchiveFlow(Flow):
    """A flow reads the archive when the player acts, so that describing it needs no disk."""

    def __init__(self, presenter: Presenter, archive: Archive, name: str = "") -> None:
        """The reader's marks are signed with `name`."""
        super().__init__(presenter)
        self.archive, self.name = archive, name or presenter.settings.chosen.name or login_name()

    def back(self, draft: Draft) -> Offer:
        _ = self.texts
        return draft.offer("back", _("back"), partial(self.presenter.close, self), "escape")

    def marked(self) -> None:
        """A subclass reads its data again here, since a mark has just been made."""

    def confirm(self, league: str, title: str, effect: str, make: Callable[[Marker], Mark]) -> None:
        """A dialog says what a mark would do, and makes it if the reader agrees."""
        _ = self.texts

        def mark() -> None:
            made = make(Marker(self.archive, league, self.name, time.time()))
            self.marked()
            self.presenter.notify(listings.mark_sentence(made, _), "good")

        def items(draft: Draft) -> list[Offer]:
            return [
                draft.offer("no", _("Not now"), lambda: None, "n"),
                draft.offer("confirm", _("Yes, do it"), mark, "y"),
            ]

        spread = _("The whole league gets this change, under your name. Anybody can undo it.")
        self.ask(Menu(title, items, f"{effect} {spread}"))
