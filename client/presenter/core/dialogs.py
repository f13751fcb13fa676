"""A dialog is one of three kinds: something to read, a menu, or a question."""

from collections.abc import Callable, Iterable, Sequence

from kinapa.client.presenter.core.description import Dialog, Field, Grid, Offer, Text
from kinapa.client.presenter.core.draft import Act, Draft
from kinapa.client.presenter.core.offer_names import OfferName
from kinapa.client.texts import Texts
from kinapa.client.texts.refusals import explain
from kinapa.engine.refusal import Refusal
from kinapa.protocol import limits


class _Dialog:
    def __init__(self, title: str, on_cancel: Act | None = None) -> None:
        self.done = False
        self._title, self._on_cancel = title, on_cancel

    def close(self) -> None:
        self.done = True

    def _cancel_offer(self, draft: Draft, _: Texts) -> Offer:
        def cancel() -> None:
            self.done = True
            if self._on_cancel:
                self._on_cancel()

        return draft.offer("cancel", _("back"), cancel, "escape", subject=self._title)


class Reading(_Dialog):
    """A reading shows paragraphs and perhaps a grid, until it is closed."""

    def __init__(
        self,
        title: str,
        paragraphs: Iterable[Text] = (),
        grid: Callable[[], Grid | None] = lambda: None,
        on_cancel: Act | None = None,
    ) -> None:
        super().__init__(title, on_cancel)
        self._paragraphs, self._grid = tuple(paragraphs), grid

    def describe(self, draft: Draft, texts: Texts) -> Dialog:
        cancel = self._cancel_offer(draft, texts)
        return Dialog(cancel.id, self._title, cancel, self._paragraphs, self._grid())


class Menu(_Dialog):
    """A menu lists offers. It closes when one is used, unless that one is a setting."""

    def __init__(
        self,
        title: str,
        items: Callable[[Draft], Sequence[Offer]],
        text: str = "",
        on_cancel: Act | None = None,
    ) -> None:
        super().__init__(title, on_cancel)
        self._items, self._text = items, text

    def reword(self, title: str, text: str) -> None:
        self._title, self._text = title, text

    def describe(self, draft: Draft, texts: Texts) -> Dialog:
        with draft.within(self._title):
            items = tuple(self._items(draft))
        for item in items:
            if not (item.previous or item.closed):
                draft.handlers[item.id] = self._closing(draft.handlers[item.id])
        cancel = self._cancel_offer(draft, texts)
        paragraphs = (Text(self._text),) if self._text else ()
        return Dialog(cancel.id, self._title, cancel, paragraphs, items=items)

    def _closing(self, handler: Callable[[str], object]) -> Callable[[str], None]:
        def close_and_handle(text: str) -> None:
            self.done = True
            handler(text)

        return close_and_handle


class TextQuestion(_Dialog):
    """A question asks for a line of text. If `accept` refuses it, the reason shows."""

    def __init__(
        self,
        name: OfferName,
        title: str,
        about: str,
        accept: Callable[[str], object],
        suggestion: str = "",
        on_cancel: Act | None = None,
        error: str = "",
    ) -> None:
        super().__init__(title, on_cancel)
        self._name, self._about, self._accept, self._suggestion = name, about, accept, suggestion
        self._error = error

    def describe(self, draft: Draft, texts: Texts) -> Dialog:
        _ = texts

        def submit(text: str) -> None:
            self.done = True
            try:
                self._accept(text)
            except Refusal as why:
                self.done, self._error = False, explain(why, texts)

        offer = draft.text_offer(self._name, _("confirm"), submit, subject=id(self))
        # The field is long, because people paste a whole invitation when asked for a part of it.
        field = Field(offer, limits.PASTE_CHARS, self._suggestion, self._error)
        cancel = self._cancel_offer(draft, texts)
        return Dialog(offer.id, self._title, cancel, (Text(self._about),), field=field)
