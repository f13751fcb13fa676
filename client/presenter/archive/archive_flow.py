"""What the pages that show the archive share. It is read as the player acts, never to describe."""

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
    def __init__(self, presenter: Presenter, archive: Archive, name: str = "") -> None:
        """`name` is the reader's, which signs their marks."""
        super().__init__(presenter)
        self.archive, self.name = archive, name or presenter.settings.chosen.name or login_name()

    def back(self, draft: Draft) -> Offer:
        _ = self.texts
        return draft.offer("back", _("back"), partial(self.presenter.close, self), "escape")

    def marked(self) -> None:
        """A mark was made, so what is shown must be read again."""

    def confirm(self, league: str, title: str, effect: str, make: Callable[[Marker], Mark]) -> None:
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
